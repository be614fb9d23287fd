// setTimeout and its relatives: a binary heap by due time, and a table by id.
#include "runtime/web/timers.h"

#include "runtime/web/web.h"
#include "support/os/clock.h"
#include "support/os/stack.h"

enum { MIN_INTERVAL = 1, FIRST_PASSED_ARGUMENT = 2 };

typedef struct Timer {
    double due;
    uint64_t sequence; // Orders timers that are due at the same moment.
    int32_t interval; // Zero unless it repeats.
    Value id, callback;
    Realm *realm;
    uint32_t place; // In the heap.
    uint32_t argument_count;
    Value arguments[];
} Timer;

struct Timers {
    HEAP_VECTOR(Timer *) heap;
    OrderedTable by_id;
    int32_t last_id;
    uint64_t last_sequence;
    double last_start;
};

static bool timer_precedes(const Timer *left, const Timer *right)
{
    return left->due < right->due || (left->due == right->due && left->sequence < right->sequence);
}

static void put_timer(Vm *vm, Timers *timers, Timer *timer, uint32_t place)
{
    HEAP_SET(timers->heap.items[place], timer);
    timer->place = place;
}

// Puts the timer where it belongs, starting from a place that is free for it.
static void settle_timer(Vm *vm, Timers *timers, Timer *timer, uint32_t place)
{
    Timer **heap = timers->heap.items;
    for (; place && timer_precedes(timer, heap[(place - 1) / 2]); place = (place - 1) / 2)
        put_timer(vm, timers, heap[(place - 1) / 2], place);
    for (uint32_t child; (child = 2 * place + 1) < timers->heap.count; place = child) {
        if (child + 1 < timers->heap.count && timer_precedes(heap[child + 1], heap[child]))
            child++;
        if (!timer_precedes(heap[child], timer))
            break;
        put_timer(vm, timers, heap[child], place);
    }
    put_timer(vm, timers, timer, place);
}

// Starts never go back, so no timer overtakes one that started earlier with no longer a delay.
static void start_timer(Vm *vm, Timers *timers, Timer *timer, double start, int32_t delay)
{
    timers->last_start = MAX(timers->last_start, start);
    timer->due = timers->last_start + delay;
    timer->sequence = ++timers->last_sequence;
    settle_timer(vm, timers, timer, timer->place);
}

static bool timer_is_set(const Timers *timers, const Timer *timer)
{
    return timer->place < timers->heap.count && timers->heap.items[timer->place] == timer;
}

// An id is a positive WebIDL `long`, so a program that runs for long enough reuses them.
static Value take_unused_id(Vm *vm, Timers *timers)
{
    do
        timers->last_id = timers->last_id % INT32_MAX + 1;
    while (table_find(vm, &timers->by_id, value_from_int32(timers->last_id)));
    return value_from_int32(timers->last_id);
}

static void remove_timer(Vm *vm, Timers *timers, const Timer *timer)
{
    Timer *last = timers->heap.items[--timers->heap.count];
    timers->heap.items[timers->heap.count] = NULL;
    if (last != timer)
        settle_timer(vm, timers, last, timer->place);
    table_delete(vm, &timers->by_id, timer->id);
}

// HTML #timer-initialisation-steps, except that only a function can be the handler.
Value global_set_timer(Vm *vm, const Arguments *args)
{
    TRY(require_callable(vm, argument(args, 0)));
    int32_t wanted = TRY(to_int32(vm, argument(args, 1))), delay = MAX(wanted, 0);
    Timers *timers = SUBSYSTEM_STATE(timers, NULL);
    timers->by_id.entry_size = MAP_ENTRY_SIZE;
    uint32_t count = args->count - MIN(args->count, FIRST_PASSED_ARGUMENT);
    Timer *timer = TRY(heap_try_allocate(vm, sizeof(Timer) + (uint64_t)count * sizeof(Value)));
    timer->interval = callee_variant(args) == TIMER_REPEATING ? MAX(delay, MIN_INTERVAL) : 0;
    timer->id = take_unused_id(vm, timers);
    timer->callback = args->values[0];
    timer->realm = vm_realm(vm);
    timer->argument_count = count;
    memcpy(timer->arguments, args->values + FIRST_PASSED_ARGUMENT, count * sizeof(Value));

    TRY(heap_vector_reserve(vm, &timers->heap, (uint64_t)timers->heap.count + 1));
    TRY(table_set(vm, &timers->by_id, timer->id, value_from_cell(timer)));
    timer->place = timers->heap.count++;
    start_timer(vm, timers, timer, monotonic_milliseconds(), delay);
    return timer->id;
}

Value global_clear_timer(Vm *vm, const Arguments *args)
{
    Value id = value_from_int32(TRY(to_int32(vm, argument(args, 0))));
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
    Timers *timers = vm->timers;
    Timer *timer = timers->heap.items[0];
    double due = timer->due;
    if (timer->interval) {
        timer->due = __builtin_inf(); // Or another fiber could run it while its callback waits.
        settle_timer(vm, timers, timer, 0);
    } else {
        remove_timer(vm, timers, timer);
    }
    stack_clear_shallow();
    bool has_succeeded = !vm_has_exception(vm)
        && call_function(
            vm, timer->callback, VALUE_UNDEFINED, timer->argument_count, timer->arguments);
    // An interval starts again after the timers that its callback has set. It keeps its beat where
    // that order allows, but does not make up for the ticks that it has missed.
    if (timer_is_set(timers, timer)) {
        double start = due + timer->interval > now ? due : now;
        start_timer(vm, timers, timer, start, timer->interval);
    }
    return has_succeeded;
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
