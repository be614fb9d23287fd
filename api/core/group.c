// A group's life.
#include "api/core/group.h"

#include "api/engine.h"
#include "runtime/heap/collector.h"
#include "support/os/process.h"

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
    Vm *vm = engine_create(options);
    if (!vm)
        return NULL;
    Group *group = heap_allocate_bounded(vm, sizeof(Group));
    group->vm = vm;
    group->reference_count = 1;
    mutex_init(&group->mutex);
    condition_variable_init(&group->call_ended);
    vm->host_data = group;
    return group;
}

void group_retain(Group *group)
{
    __atomic_fetch_add(&group->reference_count, 1, __ATOMIC_RELAXED);
}

void group_release(Group *group)
{
    collector_enter_thread();
    bool took_lock = group_lock(group);
    if (!__atomic_sub_fetch(&group->reference_count, 1, __ATOMIC_RELAXED) && !group->depth)
        group_destroy(group);
    else if (took_lock)
        group_unlock(group);
}

void group_destroy(Group *group)
{
    group->depth = 1; // A finalizer that calls in must neither run jobs nor destroy it again.
    engine_destroy(group->vm);
    weak_set_release(&group->class_bindings);
    group_unlock(group);
    condition_variable_destroy(&group->call_ended);
    mutex_destroy(&group->mutex);
    // A stray pointer to the group must not keep all that it held.
    memset(group, 0, sizeof *group);
}

Group *group_begin_scope(Group *group)
{
    collector_enter_thread();
    return group_lock(group) ? group : NULL;
}

void group_end_scope(Group *const *locked)
{
    if (*locked)
        group_unlock(*locked);
}
