// The threshold, the helper thread, and pacing.
#include "runtime/heap/scheduler.h"

#include "runtime/heap/collector.h"
#include "runtime/heap/freed_pages.h"
#include "runtime/heap/full_collection.h"
#include "runtime/heap/monitor.h"
#include "runtime/heap/page_map.h"
#include "runtime/vm.h"
#include "support/os/clock.h"
#include "support/os/memory.h"

enum {
    MIN_THRESHOLD = 8 << 20,
    MIN_EXTERNAL_THRESHOLD = 32 << 20,
    MAX_LIVE_TO_DOUBLE = 128 << 20, // Of what is alive beyond that, half may be added.
    SMALL_LIVE_BYTES = 32 << 20, // Below this, one batch of a script's work can double it.
    // A busy process would fault given-back pages in again, so it keeps this much.
    MIN_KEPT_WHILE_BUSY = 64 << 20,
    // In percent of the threshold: the growth at which a VM is slowed, and at which it waits. The
    // threshold itself counts until the collection that it has caused has ended.
    SLOWING_PERCENT = 150,
    CHURNING_SLOWING_PERCENT = 105,
    WAITING_PERCENT = 300,
    MIN_PACING_THRESHOLD = 16 << 20,
    MIN_GROWTH_TO_PACE = 4 << 20, // A VM that has added less is not the cause.
    SLOWED_BYTES_PER_MICROSECOND = 256,
    // A larger heap is collected now and then however little it grows, in case it has shrunk.
    MIN_LIVE_TO_COLLECT_IDLY = 32 << 20,
    IDLE_TIMES_DURATION = 50,
    MIN_FREED_TO_GIVE_BACK = 16 << 20,
    HEAP_BYTES_PER_BYTE_OF_MALLOC = 8, // Roughly, for a VM's own tables.
    // A stale pointer on a stack may keep a released VM's blocks, but is soon overwritten.
    MAX_RETRIES_AFTER_RELEASE = 4,
    RETRY_TIMES_DURATION = 3,
    MAX_LIVE_TO_CATCH_UP_AT_ONCE = 16 << 20,
    MAX_GROWTH_AT_ONCE = 1 << 30, // Keeps sums from overflowing 32 bits.
};

// Of the time, that collections take.
#define BUSY_PART_TO_BEGIN_CHURN 0.5
#define BUSY_PART_TO_END_CHURN 0.2
#define MIN_IDLE_MILLISECONDS 2000
#define MILLISECONDS_BETWEEN_LOOKS 1 // At requests to stop, while a VM waits.

static struct {
    size_t growth, live_bytes; // Atomic.
    size_t external_bytes, freed_bytes; // Atomic. Both are malloc's.
    size_t doomed_bytes; // For the thread that collects.
    bool is_marking, is_churning; // Atomic.
    // The rest are under the monitor.
    bool is_turn_taken;
    bool is_requested;
    bool has_helper; // Also atomic.
    bool has_kept_pages;
    bool will_retry;
    unsigned retries_left;
    uint32_t turn_count; // Of those that have ended.
    double last_end;
    double idle_time; // When the next collection is worth running without being due.
    Thread helper;
} scheduler;

static size_t current_growth(void)
{
    return __atomic_load_n(&scheduler.growth, __ATOMIC_RELAXED);
}

static size_t live_bytes(void)
{
    return __atomic_load_n(&scheduler.live_bytes, __ATOMIC_RELAXED);
}

static bool is_churning(void)
{
    return __atomic_load_n(&scheduler.is_churning, __ATOMIC_RELAXED);
}

static size_t threshold(void)
{
    size_t live = live_bytes(), modest = MIN(live, MAX_LIVE_TO_DOUBLE);
    size_t for_churn = is_churning() ? MAX(modest, SMALL_LIVE_BYTES) : 0;
    return MAX(live / 2 + modest / 2 + for_churn, MIN_THRESHOLD);
}

static bool is_due(void)
{
    return current_growth() >= threshold();
}

void scheduler_note_collection_start(void)
{
    __atomic_store_n(&scheduler.growth, 0, __ATOMIC_RELAXED);
    __atomic_store_n(&scheduler.is_marking, true, __ATOMIC_RELAXED);
    scheduler.doomed_bytes = 0;
}

void scheduler_note_doomed(size_t size)
{
    scheduler.doomed_bytes += size;
}

// What has grown meanwhile is among the used bytes, alive or not.
void scheduler_note_collection_end(size_t used_bytes)
{
    used_bytes -= MIN(used_bytes, scheduler.doomed_bytes);
    size_t growth = MIN(current_growth(), used_bytes / 4 * 3);
    __atomic_store_n(&scheduler.is_marking, false, __ATOMIC_RELAXED);
    __atomic_store_n(&scheduler.live_bytes, used_bytes - growth, __ATOMIC_RELAXED);
}

// The next five are under the monitor.

static void take_turn(void)
{
    while (scheduler.is_turn_taken)
        monitor_wait();
    scheduler.is_turn_taken = true;
}

static void end_turn(void)
{
    scheduler.is_turn_taken = false;
    scheduler.turn_count++;
    monitor_notify();
    monitor_wake_sleeper();
}

// Scripts that replace their live data as fast as it is marked gain nothing by running meanwhile:
// allocation holds the marker up, and all that is new must be traced too. They do better with
// collections that are further apart, and that end soon.
static void look_for_churn(size_t live_before, double start, double end)
{
    double busy_part = (end - start) / (end - scheduler.last_end);
    bool is_steady = live_bytes() < live_before + live_before / 4
        || (is_churning() && live_before && live_bytes() < SMALL_LIVE_BYTES);
    __atomic_store_n(&scheduler.is_churning,
        is_steady
            && busy_part > (is_churning() ? BUSY_PART_TO_END_CHURN : BUSY_PART_TO_BEGIN_CHURN),
        __ATOMIC_RELAXED);
    scheduler.last_end = end;
}

static void plan_idle_collection(double now, double duration)
{
    scheduler.will_retry = scheduler.retries_left && freed_pages_orphan_bytes() >= threshold();
    scheduler.retries_left -= scheduler.will_retry;
    scheduler.idle_time = now
        + (scheduler.will_retry ? duration * RETRY_TIMES_DURATION
                                : MAX(MIN_IDLE_MILLISECONDS, duration * IDLE_TIMES_DURATION));
}

typedef enum Occasion {
    ON_GROWTH,
    ON_DEMAND, // Perhaps for want of memory.
    WHILE_IDLE,
} Occasion;

// A process that is busy will soon need its free pages again.
static void collect_in_turn(Occasion occasion)
{
    take_turn();
    scheduler.is_requested = false;
    monitor_unlock();
    double start = monotonic_milliseconds();
    size_t live_before = live_bytes();
    collector_collect(occasion != ON_DEMAND);
    __atomic_store_n(&scheduler.is_marking, false, __ATOMIC_RELAXED);
    full_collection_tidy_idle_vms(false);
    freed_pages_discard(
        occasion == ON_GROWTH ? MAX(2 * threshold(), MIN_KEPT_WHILE_BUSY) : MIN_THRESHOLD);
    double end = monotonic_milliseconds();
    monitor_lock();
    scheduler.has_kept_pages = occasion == ON_GROWTH;
    look_for_churn(occasion == ON_GROWTH ? live_before : 0, start, end);
    plan_idle_collection(end, end - start);
    end_turn();
}

static bool is_large(void)
{
    uint64_t external = __atomic_load_n(&scheduler.external_bytes, __ATOMIC_RELAXED);
    return live_bytes() + external >= MIN_LIVE_TO_COLLECT_IDLY;
}

static bool may_have_shrunk(void)
{
    return is_large() && current_growth();
}

static bool has_much_to_give_back(void)
{
    return __atomic_load_n(&scheduler.freed_bytes, __ATOMIC_RELAXED) >= MIN_FREED_TO_GIVE_BACK;
}

void scheduler_give_back_buffers(void)
{
    if (has_much_to_give_back()) {
        __atomic_store_n(&scheduler.freed_bytes, 0, __ATOMIC_RELAXED);
        memory_give_back();
    }
}

static void discard_in_turn(void)
{
    take_turn();
    monitor_unlock();
    full_collection_tidy_idle_vms(true);
    freed_pages_discard(MIN_THRESHOLD);
    scheduler_give_back_buffers();
    monitor_lock();
    scheduler.has_kept_pages = false;
    end_turn();
}

static void run_helper(void *unused)
{
    monitor_lock();
    for (;;) {
        if (scheduler.is_turn_taken)
            monitor_wait();
        else if (scheduler.is_requested || is_due())
            collect_in_turn(ON_GROWTH);
        else if (monotonic_milliseconds() < scheduler.idle_time)
            monitor_sleep_until(scheduler.idle_time);
        else if (scheduler.will_retry || may_have_shrunk()
            || (is_large() && scheduler.has_kept_pages))
            collect_in_turn(WHILE_IDLE);
        else if (scheduler.has_kept_pages || has_much_to_give_back())
            discard_in_turn();
        else
            break;
    }
    __atomic_store_n(&scheduler.has_helper, false, __ATOMIC_RELAXED);
    monitor_unlock();
}

// Returns false if there is none, and none can start.
static bool wake_helper(bool is_requested)
{
    if (!collector_is_concurrent())
        return false;
    monitor_lock();
    if (!scheduler.has_helper && thread_start(&scheduler.helper, run_helper, NULL)) {
        thread_detach(&scheduler.helper);
        __atomic_store_n(&scheduler.has_helper, true, __ATOMIC_RELAXED);
    }
    bool has_helper = scheduler.has_helper;
    scheduler.is_requested |= has_helper && is_requested;
    if (!scheduler.is_turn_taken)
        monitor_wake_sleeper();
    monitor_unlock();
    return has_helper;
}

static void begin_waiting(Vm *vm)
{
    __atomic_store_n(&vm->heap.is_collecting, true, __ATOMIC_RELAXED);
    monitor_lock();
}

static void end_waiting(Vm *vm)
{
    monitor_unlock();
    __atomic_store_n(&vm->heap.is_collecting, false, __ATOMIC_RELAXED);
}

// A VM's time limit pays only for its own part of what the last collection found alive.
static void excuse_time_since(Vm *vm, double start)
{
    double own_bytes
        = (double)__atomic_load_n(&vm->heap.page_map->surviving_bytes, __ATOMIC_RELAXED);
    double others_part = 1 - MIN(own_bytes / (double)MAX(live_bytes(), 1), 1);
    vm->heap.excused_milliseconds += (monotonic_milliseconds() - start) * others_part;
}

static void collect_on_own_thread(Vm *vm, bool waits_for_turn)
{
    double start = monotonic_milliseconds();
    Parking parking;
    stack_capture(&parking.snapshot);
    visitor_prune(vm->heap.mutator.visitor, parking.snapshot.top, vm->heap.mutator.stack_base);
    mutator_park_at(vm, &parking);
    begin_waiting(vm);
    if (waits_for_turn || !scheduler.is_turn_taken)
        collect_in_turn(waits_for_turn ? ON_DEMAND : ON_GROWTH);
    end_waiting(vm);
    excuse_time_since(vm, start);
    mutator_unpark(vm, &parking);
}

static void start_collection(Vm *vm, bool is_requested)
{
    if (!vm->options.use_concurrent_gc || !wake_helper(is_requested))
        collect_on_own_thread(vm, false);
}

void scheduler_request(Vm *vm)
{
    start_collection(vm, true);
}

void scheduler_collect_now(Vm *vm)
{
    collect_on_own_thread(vm, true);
}

static void add_growth(size_t size)
{
    if (current_growth() < SIZE_MAX / 2)
        __atomic_fetch_add(&scheduler.growth, MIN(size, MAX_GROWTH_AT_ONCE), __ATOMIC_RELAXED);
}

static void publish_growth(Heap *heap)
{
    heap->growth = MIN(heap->growth + heap->deferred_growth, MAX_GROWTH_AT_ONCE);
    add_growth(heap->deferred_growth);
    heap->deferred_growth = 0;
}

static void keep_helper_for_idle_collection(void)
{
    if ((may_have_shrunk() || has_much_to_give_back())
        && !__atomic_load_n(&scheduler.has_helper, __ATOMIC_RELAXED))
        wake_helper(false);
}

void scheduler_note_growth(Vm *vm, size_t size)
{
    Heap *heap = &vm->heap;
    heap->deferred_growth += MIN(size, MAX_GROWTH_AT_ONCE - heap->deferred_growth);
    if (vm->deferral_depth)
        return;
    publish_growth(heap);
    if (is_due())
        start_collection(vm, false);
    else if (vm->options.use_concurrent_gc)
        keep_helper_for_idle_collection();
}

size_t scheduler_weigh_external(size_t size)
{
    return (size_t)((uint64_t)size * (threshold() / MIN_THRESHOLD)
        / (MAX(threshold(), MIN_EXTERNAL_THRESHOLD) / MIN_THRESHOLD));
}

void scheduler_note_buffer(size_t size)
{
    __atomic_fetch_add(&scheduler.external_bytes, size, __ATOMIC_RELAXED);
}

static void add_freed(size_t size)
{
    if (!has_much_to_give_back())
        __atomic_fetch_add(
            &scheduler.freed_bytes, MIN(size, MIN_FREED_TO_GIVE_BACK), __ATOMIC_RELAXED);
}

void scheduler_note_freed_buffer(size_t size)
{
    __atomic_fetch_sub(&scheduler.external_bytes, size, __ATOMIC_RELAXED);
    add_freed(size);
}

void scheduler_note_released(size_t size, bool may_start_thread)
{
    add_growth(size);
    add_freed(size / HEAP_BYTES_PER_BYTE_OF_MALLOC);
    if (size >= threshold()) {
        monitor_lock();
        scheduler.retries_left = MAX_RETRIES_AFTER_RELEASE;
        monitor_unlock();
    }
    if (!is_due()) {
        if (may_start_thread)
            keep_helper_for_idle_collection();
    } else if (!may_start_thread || !wake_helper(false)) {
        monitor_lock();
        if (!scheduler.is_turn_taken)
            collect_in_turn(ON_GROWTH);
        monitor_unlock();
    }
}

// Until the deadline, or the end of the collection that is running or due.
static void wait_for_collection(Vm *vm, double deadline)
{
    Parking parking;
    mutator_park(vm, &parking);
    begin_waiting(vm);
    uint32_t turn_count = scheduler.turn_count;
    double start = monotonic_milliseconds(), now;
    while (scheduler.turn_count == turn_count
        && (scheduler.is_turn_taken || (scheduler.has_helper && is_due()))
        && (now = monotonic_milliseconds()) < deadline && !vm_has_stop_request(vm))
        monitor_wait_until(MIN(deadline, now + MILLISECONDS_BETWEEN_LOOKS));
    end_waiting(vm);
    excuse_time_since(vm, start);
    mutator_unpark(vm, &parking);
}

static uint64_t growth_in_percent(size_t added)
{
    uint64_t being_collected
        = __atomic_load_n(&scheduler.is_marking, __ATOMIC_RELAXED) ? threshold() : 0;
    return (being_collected + current_growth() + added) * 100
        / MAX(threshold(), MIN_PACING_THRESHOLD);
}

void scheduler_pace(Vm *vm, size_t size)
{
    uint64_t percent = growth_in_percent(size);
    if (LIKELY(percent < (is_churning() ? CHURNING_SLOWING_PERCENT : SLOWING_PERCENT))
        || vm->deferral_depth || (uint64_t)vm->heap.growth + size < MIN_GROWTH_TO_PACE)
        return;
    double delay = (double)size / SLOWED_BYTES_PER_MICROSECOND / 1e3;
    wait_for_collection(
        vm, percent < WAITING_PERCENT ? monotonic_milliseconds() + delay : __builtin_inf());
}

void scheduler_pace_new_vm(Vm *vm)
{
    if (growth_in_percent(0) >= WAITING_PERCENT)
        wait_for_collection(vm, __builtin_inf());
}

void scheduler_catch_up(Vm *vm)
{
    publish_growth(&vm->heap);
    uint64_t percent = growth_in_percent(0);
    if (current_growth() < threshold() / 2 || !vm->heap.growth)
        return;
    if (live_bytes() <= MAX_LIVE_TO_CATCH_UP_AT_ONCE || percent >= WAITING_PERCENT)
        collect_on_own_thread(vm, percent >= WAITING_PERCENT);
    else
        start_collection(vm, true);
}

void scheduler_take_turn(void)
{
    monitor_lock();
    take_turn();
    monitor_unlock();
}

void scheduler_end_turn(void)
{
    monitor_lock();
    end_turn();
    monitor_unlock();
}

void scheduler_forget_helper(void)
{
    scheduler.has_helper = scheduler.is_requested = false;
}
