// setTimeout and its relatives: a binary heap by due time, and a table by id.
#include "runtime/web/timers.h"

#include "runtime/web/web.h"
#include "support/clock.h"

enum { MAX_DELAY = INT32_MAX, MIN_INTERVAL = 1, FIRST_PASSED_ARGUMENT = 2 };

typedef struct Timer {
    double due;
    double interval; // Zero unless it repeats.
    Value id, callback;
    Realm *realm;
    uint32_t place; // In the heap.
    uint32_t argument_count;
    Value arguments[];
} Timer;

struct Timers {
    HEAP_VECTOR(Timer *) heap;
    OrderedTable by_id;
    int64_t last_id;
};

static bool timer_precedes(const Timer *left, const Timer *right)
{
    return left->due < right->due
        || (left->due == right->due && value_as_number(left->id) < value_as_number(right->id));
}

static void put_timer(Timers *timers, Timer *timer, uint32_t place)
{
    timers->heap.items[place] = timer;
    timer->place = place;
}

// Puts the timer where it belongs, starting from a place that is free for it.
static void settle_timer(Timers *timers, Timer *timer, uint32_t place)
{
    Timer **heap = timers->heap.items;
    for (; place && timer_precedes(timer, heap[(place - 1) / 2]); place = (place - 1) / 2)
        put_timer(timers, heap[(place - 1) / 2], place);
    for (uint32_t child; (child = 2 * place + 1) < timers->heap.count; place = child) {
        if (child + 1 < timers->heap.count && timer_precedes(heap[child + 1], heap[child]))
            child++;
        if (!timer_precedes(heap[child], timer))
            break;
        put_timer(timers, heap[child], place);
    }
    put_timer(timers, timer, place);
}

static void remove_timer(Vm *vm, Timers *timers, const Timer *timer)
{
    Timer *last = timers->heap.items[--timers->heap.count];
    timers->heap.items[timers->heap.count] = NULL;
    if (last != timer)
        settle_timer(timers, last, timer->place);
    table_delete(vm, &timers->by_id, timer->id);
}

// HTML #timer-initialisation-steps, except that only a function can be the handler.
Value global_set_timer(Vm *vm, const Arguments *args)
{
    TRY(require_callable(vm, argument(args, 0)));
    double wanted = TRY(to_number(vm, argument(args, 1)));
    double delay = wanted > 0 ? MIN(wanted, MAX_DELAY) : 0;
    if (!vm->timers) {
        vm->timers = HEAP_NEW(Timers);
        vm->timers->by_id.entry_size = MAP_ENTRY_SIZE;
    }
    Timers *timers = vm->timers;
    uint32_t count = args->count - MIN(args->count, FIRST_PASSED_ARGUMENT);
    Timer *timer = TRY(heap_try_allocate(vm, sizeof(Timer) + (uint64_t)count * sizeof(Value)));
    timer->due = monotonic_milliseconds() + delay;
    timer->interval = callee_variant(args) == TIMER_REPEATING ? MAX(delay, MIN_INTERVAL) : 0;
    timer->id = value_from_int64(++timers->last_id);
    timer->callback = args->values[0];
    timer->realm = vm_realm(vm);
    timer->argument_count = count;
    memcpy(timer->arguments, args->values + FIRST_PASSED_ARGUMENT, count * sizeof(Value));

    TRY(heap_vector_reserve(vm, &timers->heap, (uint64_t)timers->heap.count + 1));
    TRY(table_add(vm, &timers->by_id, timer->id))->value = value_from_cell(timer);
    settle_timer(timers, timer, timers->heap.count++);
    return timer->id;
}

Value global_clear_timer(Vm *vm, const Arguments *args)
{
    Value id = value_from_number(TRY(to_number(vm, argument(args, 0))));
    const TableEntry *entry = vm->timers ? table_find(vm, &vm->timers->by_id, id) : NULL;
    const Timer *timer = entry ? value_as_cell(entry->value) : NULL;
    if (timer && timer->realm == vm_realm(vm))
        remove_timer(vm, vm->timers, timer);
    return vm_has_exception(vm) ? VALUE_THROWN : VALUE_UNDEFINED;
}

double timers_next_due(const Vm *vm)
{
    return vm->timers && vm->timers->heap.count ? vm->timers->heap.items[0]->due : __builtin_inf();
}

bool timers_run_next(Vm *vm)
{
    double now = monotonic_milliseconds();
    if (timers_next_due(vm) > now)
        return true;
    Timer *timer = vm->timers->heap.items[0];
    if (timer->interval) {
        // It keeps its beat, but does not make up for the turns that it has missed.
        double next = timer->due + timer->interval;
        timer->due = next > now ? next : now + timer->interval;
        settle_timer(vm->timers, timer, 0);
    } else {
        remove_timer(vm, vm->timers, timer);
    }
    return !vm_has_exception(vm)
        && call_function(
            vm, timer->callback, VALUE_UNDEFINED, timer->argument_count, timer->arguments);
}

void timers_clear_realm(Vm *vm, const Realm *realm)
{
    if (!vm->timers)
        return;
    TableCursor cursor = { 0 };
    for (const TableEntry *entry; (entry = table_next(&vm->timers->by_id, &cursor));) {
        const Timer *timer = value_as_cell(entry->value);
        if (timer->realm == realm)
            remove_timer(vm, vm->timers, timer);
    }
}
