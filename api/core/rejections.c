// Tells a context's callback of promises that were rejected with no handler.
#include "api/core/rejections.h"

#include "runtime/builtins/promise/promise.h"

struct Rejection {
    Rejection *next;
    Promise *promise;
    const Context *context;
};

static void track_rejection(Vm *vm, Promise *promise)
{
    const Context *context = vm_context(vm);
    if (promise->is_handled || !context || !context->rejection_callback)
        return;
    Group *group = context->group;
    Rejection *rejection = HEAP_NEW(Rejection);
    *rejection = (Rejection) { .promise = promise, .context = context };
    *(group->first_rejection ? &group->last_rejection->next : &group->first_rejection) = rejection;
    group->last_rejection = rejection;
}

void rejections_set_callback(Context *context, Value callback)
{
    context->rejection_callback = callback;
    context->group->vm->track_rejection = track_rejection;
}

bool rejection_report_next(Group *group)
{
    Vm *vm = group->vm;
    Rejection *rejection = group->first_rejection;
    if (!rejection)
        return false;
    group->first_rejection = rejection->next;
    if (!rejection->next)
        group->last_rejection = NULL;
    rejection->next = NULL;
    Promise *promise = rejection->promise;
    if (!promise->is_handled)
        CALL(rejection->context->rejection_callback, VALUE_NULL, value_from_cell(promise),
            promise->result);
    return true;
}
