// The timers behind setTimeout.
#include "shell/timers.h"

#include "shell/shell.h"

enum { MAX_DELAY = INT32_MAX, FIRST_ARGUMENT = 2, MAX_ARGUMENTS = 1024 };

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

static bool queue_insert(Timers *timers, Timer timer)
{
    if (!vector_push(&timers->queue, timer))
        return false;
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

bool timers_find_next(JSContextRef context, Timers *timers, double *due)
{
    for (; timers->queue.count; queue_remove_first(timers)) {
        Timer first = timers->queue.items[0];
        JSValueRef id = JSValueMakeNumber(context, first.id);
        if (JSObjectHasPropertyForKey(context, timers->calls, id, NULL)) {
            *due = first.due;
            return true;
        }
    }
    return false;
}

void timers_run_next(JSContextRef context, Timers *timers, JSValueRef *exception)
{
    Timer timer = timers->queue.items[0];
    queue_remove_first(timers);
    JSValueRef id = JSValueMakeNumber(context, timer.id);
    JSObjectRef call = (JSObjectRef)JSObjectGetPropertyForKey(context, timers->calls, id, NULL);
    JSObjectDeletePropertyForKey(context, timers->calls, id, NULL);
    if (!timers->queue.count)
        timers->calls = NULL; // Or it would keep a hole for every id.

    JSValueRef arguments[MAX_ARGUMENTS];
    for (unsigned index = 0; index < timer.argument_count; index++)
        arguments[index] = JSObjectGetPropertyAtIndex(context, call, FIRST_ARGUMENT + index, NULL);
    JSObjectRef callback = (JSObjectRef)JSObjectGetPropertyAtIndex(context, call, 0, NULL);
    JSObjectCallAsFunction(context, callback, NULL, timer.argument_count, arguments, exception);
}

HOST_FUNCTION(global_set_timeout)
{
    Timers *timers = &shell_of_thread()->timers;
    if (!require_function(context, ARGUMENT(0), exception))
        return NULL;
    size_t argument_count = count - MIN(count, FIRST_ARGUMENT);
    if (argument_count > MAX_ARGUMENTS)
        return throw_new(context, exception, "RangeError",
            "setTimeout passes on at most %d arguments", MAX_ARGUMENTS);
    double delay = JSValueToNumber(context, ARGUMENT(1), exception);
    JSObjectRef call = *exception ? NULL : JSObjectMakeArray(context, count, arguments, exception);
    if (!call)
        return NULL;

    if (!timers->calls) {
        timers->calls = JSObjectMake(context, NULL, NULL);
        JSObjectSetPrototype(context, timers->calls, JSValueMakeNull(context));
    }
    double due = monotonic_milliseconds() + (delay > 0 ? MIN(delay, MAX_DELAY) : 0);
    if (!queue_insert(timers, (Timer) { due, ++timers->last_id, argument_count }))
        return throw_new(context, exception, "RangeError", "Out of memory");
    JSValueRef id = JSValueMakeNumber(context, timers->last_id);
    JSObjectSetPropertyForKey(
        context, timers->calls, id, call, kJSPropertyAttributeNone, exception);
    return id;
}

HOST_FUNCTION(global_clear_timeout)
{
    Timers *timers = &shell_of_thread()->timers;
    if (timers->calls)
        JSObjectDeletePropertyForKey(context, timers->calls, ARGUMENT(0), exception);
    return JSValueMakeUndefined(context);
}
