// A context's life.
#include "api/core/context.h"

Context *context_create(Group *group)
{
    GROUP_LOCK_SCOPE(group);
    Vm *vm = group->vm;
    Realm *realm = vm_is_on_known_stack(vm) && register_file_take(vm) ? realm_create(vm) : NULL;
    if (!realm)
        return NULL;
    Context *context = HEAP_NEW(Context);
    context->group = group;
    context->realm = realm;
    HEAP_SET(realm->host_data, context);
    context_retain(context);
    return context;
}

void context_retain(Context *context)
{
    Group *group = context->group;
    GROUP_LOCK_SCOPE(group);
    group_retain(group);
    if (context->reference_count++)
        return;
    Vm *vm = group->vm;
    HEAP_SET(context->next, group->retained_contexts);
    if (context->next)
        HEAP_SET(context->next->previous, context);
    group->retained_contexts = context;
}

static void drop_reference(Group *group, Context *context)
{
    GROUP_LOCK_SCOPE(group);
    if (--context->reference_count)
        return;
    Vm *vm = group->vm;
    vm_hand_out(vm, context->realm->global); // JSContextGetGlobalObject does not log it.
    HEAP_SET(
        *(context->previous ? &context->previous->next : &group->retained_contexts), context->next);
    if (context->next)
        HEAP_SET(context->next->previous, context->previous);
    context->previous = context->next = NULL;
}

void context_release(Context *context)
{
    Group *group = context->group;
    drop_reference(group, context);
    group_release(group);
}
