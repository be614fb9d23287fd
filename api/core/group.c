// A group's life.
#include "api/core/group.h"

#include "api/engine.h"
#include "support/os/process.h"

#include <stdlib.h>

Options options_from_environment(void)
{
    static const char prefix[] = "JSC_";
    Options options = options_default();
    for (char *const *variable = process_environment(); *variable; variable++) {
        if (**variable == *prefix && !strncmp(*variable, prefix, strlen(prefix)))
            options_set(&options, *variable + strlen(prefix));
    }
    return options;
}

Group *group_create(const Options *options)
{
    Group *group = calloc(1, sizeof(Group));
    Vm *vm = group ? engine_create(options) : NULL;
    if (!vm) {
        free(group);
        return NULL;
    }
    group->vm = vm;
    group->reference_count = 1;
    vm->host_data = group;
    vm->host_data_size = sizeof(Group);
    vm_unlock(vm, LOCK_TAKEN);
    return group;
}

void group_retain(Group *group)
{
    __atomic_fetch_add(&group->reference_count, 1, __ATOMIC_RELAXED);
}

void group_release(Group *group)
{
    VmLock lock = vm_lock(group->vm, __builtin_frame_address(0));
    __atomic_fetch_sub(&group->reference_count, 1, __ATOMIC_RELAXED);
    group_unlock_or_destroy(group, lock);
}

void group_destroy_unless_in_use(Group *group, VmLock lock)
{
    Vm *vm = group->vm;
    if (call_chains_are_in_progress(vm)) {
        vm_unlock(vm, lock);
        return;
    }
    vm->calls.depth = 1; // A finalizer that calls in must neither run jobs nor destroy it again.
    engine_destroy(vm);
    weak_set_release(&group->class_bindings);
    free(group);
}

void group_begin_scope(GroupScope *scope, const Group *group)
{
    *scope = (GroupScope) { group->vm, vm_lock(group->vm, scope) };
}

void group_end_scope(const GroupScope *scope)
{
    vm_unlock(scope->vm, scope->lock);
}
