// The timers behind setTimeout.
#include "shell/timers.h"

#include "shell/shell.h"

enum { MAX_DELAY = INT32_MAX };

void sleep_until(double milliseconds)
{
    // The collector's signals cut a sleep short.
    for (double left; (left = milliseconds - monotonic_milliseconds()) > 0;) {
        struct timespec duration = timespec_from_milliseconds(left);
        nanosleep(&duration, NULL);
    }
}

static bool timer_precedes(Timer left, Timer right)
{
    return left.due < right.due || (left.due == right.due && left.id < right.id);
}

static bool queue_insert(Vm *vm, Timers *timers, Timer timer)
{
    TRY(heap_vector_push(vm, &timers->queue, timer));
    Timer *items = timers->queue.items;
    uint32_t index = timers->queue.count - 1;
    for (; index && timer_precedes(timer, items[(index - 1) / 2]); index = (index - 1) / 2)
        items[index] = items[(index - 1) / 2];
    items[index] = timer;
    return true;
}

static void queue_remove_first(Timers *timers)
{
    Timer *items = timers->queue.items;
    uint32_t count = --timers->queue.count;
    uint32_t index = 0;
    for (uint32_t child; (child = 2 * index + 1) < count; index = child) {
        if (child + 1 < count && timer_precedes(items[child + 1], items[child]))
            child++;
        if (!timer_precedes(items[child], items[count]))
            break;
        items[index] = items[child];
    }
    items[index] = items[count];
}

bool timers_find_next(Vm *vm, Timers *timers, double *due)
{
    for (; timers->queue.count; queue_remove_first(timers)) {
        Timer first = timers->queue.items[0];
        if (object_has_own_property(vm, timers->calls, key_from_index(vm, first.id))) {
            *due = first.due;
            return true;
        }
    }
    return false;
}

bool timers_run_next(Vm *vm, Timers *timers)
{
    PropertyKey id = key_from_index(vm, timers->queue.items[0].id);
    queue_remove_first(timers);
    const Array *call = value_as_cell(TRY(object_get(vm, timers->calls, id)));
    TRY(object_delete(vm, timers->calls, id));
    if (!timers->queue.count)
        timers->calls = NULL; // Or it would keep a hole for every id.
    const Value *values = call->elements.values;
    return call_function(vm, values[0], VALUE_UNDEFINED, call->elements.length - 1, values + 1);
}

Value global_set_timeout(Vm *vm, const Arguments *args)
{
    Timers *timers = &shell_of(vm)->timers;
    TRY(require_callable(vm, argument(args, 0)));
    double delay = TRY(to_number(vm, argument(args, 1)));
    Array *call = TRY(array_from_values(vm, args->values, 1));
    for (uint32_t index = 2; index < args->count; index++)
        TRY(array_push(vm, call, args->values[index]));

    if (!timers->calls)
        timers->calls = object_create(vm, NULL);
    Timer timer
        = { monotonic_milliseconds() + (delay > 0 ? MIN(delay, MAX_DELAY) : 0), ++timers->last_id };
    TRY(queue_insert(vm, timers, timer));
    TRY(create_data_property(
        vm, timers->calls, key_from_index(vm, timer.id), value_from_cell(call)));
    return value_from_int64((int64_t)timer.id);
}

Value global_clear_timeout(Vm *vm, const Arguments *args)
{
    Timers *timers = &shell_of(vm)->timers;
    PropertyKey id = TRY(to_property_key(vm, argument(args, 0)));
    if (timers->calls)
        TRY(object_delete(vm, timers->calls, id));
    return VALUE_UNDEFINED;
}
