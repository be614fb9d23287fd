// Tells a context's callback of promises that were rejected with no handler.
#include "api/core/rejections.h"

#include "runtime/builtins/promise/promise.h"

struct Rejection {
    Rejection *next;
    Promise *promise;
    const Context *context;
};

static void rejections_append(Vm *vm, Rejections *list, Rejection *rejection)
{
    HEAP_SET(*(list->first ? &list->last->next : &list->first), rejection);
    list->last = rejection;
    list->count++;
}

static Rejection *rejections_take_first(Rejections *list)
{
    Rejection *rejection = list->first;
    if (!rejection)
        return NULL;
    list->first = rejection->next;
    rejection->next = NULL; // Else one stray pointer to it would keep every later one alive.
    if (!--list->count)
        list->last = NULL;
    return rejection;
}

// Nothing is reported until the jobs run out, which a loop that awaits may never let happen.
static void rejections_note_handled(Vm *vm, Rejections *list)
{
    if (++list->handled_count <= list->count / 2)
        return;
    Rejections unhandled = { 0 };
    for (Rejection *rejection; (rejection = rejections_take_first(list));) {
        if (!rejection->promise->is_handled)
            rejections_append(vm, &unhandled, rejection);
    }
    *list = unhandled;
}

static void track_rejection(Vm *vm, Promise *promise)
{
    Rejections *list = &vm_group(vm)->rejections;
    const Context *context = vm_context(vm);
    if (promise->is_handled) {
        rejections_note_handled(vm, list);
    } else if (context && context->rejection_callback) {
        Rejection *rejection = HEAP_NEW(Rejection);
        *rejection = (Rejection) { .promise = promise, .context = context };
        rejections_append(vm, list, rejection);
    }
}

void rejections_set_callback(Context *context, Value callback)
{
    Vm *vm = context->group->vm;
    HEAP_SET(context->rejection_callback, callback);
    SUBSYSTEM_STATE(rejection_tracker, NULL)->track = track_rejection;
}

bool rejection_report_next(Group *group)
{
    Vm *vm = group->vm;
    const Rejection *rejection = rejections_take_first(&group->rejections);
    if (!rejection)
        return false;
    Promise *promise = rejection->promise;
    if (!promise->is_handled)
        CALL(rejection->context->rejection_callback, VALUE_NULL, value_from_cell(promise),
            promise->result);
    return true;
}
