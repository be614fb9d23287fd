// Sets up Boehm GC, starts its collections, and follows their events.
#include "runtime/heap/collector.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/full_collection.h"
#include "runtime/heap/old_space.h"
#include "runtime/heap/registry.h"
#include "runtime/heap/scheduler.h"
#include "support/os/clock.h"
#include "support/os/pages.h"
#include "support/os/process.h"
#include "support/os/signals.h"

// Sweeping cannot pause, only start over where it was. It gets so long before it has to.
#define MIN_SWEEP_MILLISECONDS 0.25

enum {
    INITIAL_HEAP_SIZE = 4 << 20, // Untouched until used.
    // Another copy of the engine disables collection for a moment whenever it allocates.
    MAX_ATTEMPTS_WHILE_DISABLED = 40,
    MICROSECONDS_BETWEEN_ATTEMPTS = 100,
    MAX_SHIELDED_BLOCKS = 16,
};

static struct {
    bool is_concurrent;
    GC_push_other_roots_proc outer_push_roots;
    GC_on_collection_event_proc outer_on_event;
    bool is_routine; // For the thread whose turn it is.
    // The rest are under Boehm GC's lock.
    ThreadId concurrent_thread; // Atomic. It is about to collect, or collecting.
    enum { SWEEPING, ABANDONED, CLEARING, MARKING } stage; // Of its collection.
    double sweep_deadline;
    bool holds_all_vms;
    void *const *stack_base; // Of the concurrent thread's frames in Boehm GC.
    void *sentinel; // NULL without memory, and once feeding has ended.
    GC_word sentinel_collection;
    void *shielded[MAX_SHIELDED_BLOCKS];
    size_t shielded_count;
} collector;

static bool collection_is_concurrent(void)
{
    return __atomic_load_n(&collector.concurrent_thread, __ATOMIC_RELAXED) == thread_current();
}

// Boehm GC scans its own frames, in whose gaps sweeping has left the addresses of pages. A block
// there could keep a whole released group alive. One that is marked already is passed over.
static NEVER_INLINE NO_ADDRESS_SANITIZER void shield_blocks_from_own_frames(void)
{
    for (void *const *word = __builtin_frame_address(0);
         word < collector.stack_base && collector.shielded_count < MAX_SHIELDED_BLOCKS; word++) {
        void *block = old_space_scanned_block_around(*word);
        if (block && !GC_is_marked(block)) {
            GC_set_mark_bit(block);
            collector.shielded[collector.shielded_count++] = block;
        }
    }
}

static void unshield_blocks(void)
{
    while (collector.shielded_count)
        GC_clear_mark_bit(collector.shielded[--collector.shielded_count]);
}

// What is pushed first is marked last, so this block's mark says that Boehm GC has run out of work.
static void push_sentinel(void)
{
    // Another copy of the engine may have collected first.
    if (collector.sentinel_collection != GC_get_gc_no())
        collector.sentinel = NULL;
    if (!collector.sentinel)
        return;
    GC_clear_mark_bit(collector.sentinel);
    GC_push_all(&collector.sentinel, &collector.sentinel + 1);
}

static void feed_if_idle(void)
{
    if (!collector.sentinel || !GC_is_marked(collector.sentinel))
        return;
    push_sentinel();
    if (!concurrent_marking_feed())
        collector.sentinel = NULL;
}

// Boehm GC asks again if its stack has overflowed.
static void push_roots(void)
{
    if (collector.outer_push_roots)
        collector.outer_push_roots();
    if (collector.holds_all_vms) {
        stopped_marking_push_roots();
    } else if (collection_is_concurrent() && collector.stage == CLEARING) {
        unshield_blocks();
        collector.stage = MARKING;
        push_sentinel();
        concurrent_marking_begin(collector.is_routine);
    }
}

static void on_collection_event(GC_EventType event)
{
    if (collector.outer_on_event)
        collector.outer_on_event(event);
    bool is_concurrent = collection_is_concurrent();
    if (event == GC_EVENT_PRE_STOP_WORLD) {
        scheduler_note_collection_start();
        if (is_concurrent)
            collector.stage = CLEARING;
        else
            stopped_marking_hold_vms();
        collector.holds_all_vms = !is_concurrent;
    } else if (event == GC_EVENT_MARK_START && is_concurrent) {
        shield_blocks_from_own_frames();
        stack_clear_deep();
    } else if (event == GC_EVENT_MARK_END && is_concurrent) {
        concurrent_marking_finish();
    } else if (event == GC_EVENT_MARK_END && collector.holds_all_vms) {
        stopped_marking_finish();
    } else if (event == GC_EVENT_POST_START_WORLD && collector.holds_all_vms) {
        collector.holds_all_vms = false;
        stopped_marking_let_vms_go();
    } else if (event == GC_EVENT_RECLAIM_END) {
        full_collection_end();
        scheduler_note_collection_end(GC_get_heap_size() - GC_get_free_bytes());
    }
}

// Boehm GC scans the collecting thread's stack from here, and so finds nothing of the host's.
static bool register_thread(void *base)
{
    return GC_register_my_thread(&(struct GC_stack_base) { .mem_base = base }) == GC_SUCCESS;
}

static void start_boehm(void)
{
    // It insists on handlers for two signals. Only two copies of the engine can make it send them.
    int suspend_signal = signal_find_unused(0);
    int restart_signal = suspend_signal ? signal_find_unused(suspend_signal) : 0;
    if (restart_signal) {
        GC_set_suspend_signal(suspend_signal);
        GC_set_thr_restart_signal(restart_signal);
    }
    GC_set_all_interior_pointers(0);
    GC_set_no_dls(1);
    GC_set_handle_fork(0);
    GC_set_markers_count(1);
    GC_set_dont_precollect(1);
    GC_set_warn_proc(GC_ignore_warn_proc);
    // Left to find the stack itself, it would abort where there is no /proc.
    void *base = __builtin_frame_address(0);
    GC_set_stackbottom(NULL, &(struct GC_stack_base) { .mem_base = base });
    SignalMask mask;
    signal_mask_save(&mask);
    // On i386 it asks for the lowest addresses, where every small integer would look like a
    // pointer. Refused once, it goes on from wherever the system put it.
    void *lowest_page = sizeof(void *) < sizeof(Value) ? pages_hold_lowest() : NULL;
    GC_init();
    GC_expand_hp(INITIAL_HEAP_SIZE);
    pages_free(lowest_page, page_size());
    GC_allow_register_threads();
    GC_unregister_my_thread();
    // It aborts if it cannot allocate a thread's record, but each finds the one before it free.
    if (register_thread(base))
        GC_unregister_my_thread();
    signal_mask_restore(&mask);
}

void collector_start(void)
{
    // Plugins may each hold a copy of the engine, and start it at once.
    process_lock();
    if (GC_is_init_called()) {
        GC_allow_register_threads();
    } else {
        start_boehm();
        // The environment can ask for that, and then it marks without saying so.
        collector.is_concurrent = !GC_is_incremental_mode();
    }
    old_space_init();
    GC_disable();
    collector.outer_on_event = GC_get_on_collection_event();
    GC_set_on_collection_event(on_collection_event);
    GC_alloc_lock();
    collector.outer_push_roots = GC_get_push_other_roots();
    GC_set_push_other_roots(push_roots);
    // Another copy's collection may be in a pause, and must not free what this one allocates.
    if (--GC_dont_gc)
        registry_set_phase_of_new(PHASE_MARKED);
    GC_alloc_unlock();
    process_unlock();
}

bool collector_is_concurrent(void)
{
    return collector.is_concurrent;
}

void collector_begin_pause(void)
{
    GC_dont_gc++;
    GC_alloc_unlock();
    old_space_open();
}

void collector_end_pause(void)
{
    old_space_close();
    GC_alloc_lock();
    GC_dont_gc--;
}

void collector_pause_if_awaited(void)
{
    if (old_space_is_awaited()) {
        collector_begin_pause();
        collector_end_pause();
    }
}

// Boehm GC calls this after every page that it sweeps, and every few kilobytes that it marks.
static int should_abandon(void)
{
    if (collector.stage == MARKING) {
        collector_pause_if_awaited();
        feed_if_idle();
    } else if (collector.stage == SWEEPING && old_space_is_awaited()
        && monotonic_milliseconds() > collector.sweep_deadline) {
        collector.stage = ABANDONED;
    }
    return collector.stage == ABANDONED;
}

// Returns false if collection was disabled.
static bool collect_concurrently(void *stack_base)
{
    __atomic_store_n(&collector.concurrent_thread, thread_current(), __ATOMIC_RELAXED);
    collector.stack_base = stack_base;
    bool has_collected;
    for (;;) {
        collector.stage = SWEEPING;
        collector.sweep_deadline = monotonic_milliseconds() + MIN_SWEEP_MILLISECONDS;
        has_collected = GC_try_to_collect(should_abandon);
        if (collector.stage != ABANDONED)
            break;
        old_space_open();
        old_space_close();
    }
    __atomic_store_n(&collector.concurrent_thread, 0, __ATOMIC_RELAXED);
    return has_collected;
}

static bool collect_stopped(void)
{
    GC_word count = GC_get_gc_no();
    GC_gcollect();
    return GC_get_gc_no() != count;
}

// A thread that registered during another copy's pause would be restarted without having stopped.
static bool disable_if_enabled(void)
{
    GC_alloc_lock();
    bool is_enabled = !GC_dont_gc;
    GC_dont_gc += is_enabled;
    GC_alloc_unlock();
    return is_enabled;
}

static NEVER_INLINE bool try_to_collect(void)
{
    if (!disable_if_enabled())
        return false;
    SignalMask mask;
    signal_mask_save(&mask);
    signal_unblock(GC_get_suspend_signal());
    signal_unblock(GC_get_thr_restart_signal());
    bool has_registered = register_thread(&mask);
    collector.sentinel = collector.is_concurrent ? GC_generic_malloc(1, GC_I_PTRFREE) : NULL;
    collector.sentinel_collection = GC_get_gc_no();
    GC_enable();
    bool has_collected = collector.is_concurrent ? collect_concurrently(&mask) : collect_stopped();
    if (has_registered)
        GC_unregister_my_thread();
    signal_mask_restore(&mask);
    return has_collected;
}

void collector_collect(bool is_routine)
{
    collector.is_routine = is_routine;
    for (int attempt = 0; attempt < MAX_ATTEMPTS_WHILE_DISABLED; attempt++) {
        stack_clear_deep();
        old_space_close();
        bool has_collected = try_to_collect();
        old_space_open();
        if (has_collected)
            return;
        thread_sleep_microseconds(MICROSECONDS_BETWEEN_ATTEMPTS);
    }
    scheduler_note_collection_start(); // Or it would be due again at once.
}

void collector_disable(void)
{
    GC_disable();
}

void collector_enable(void)
{
    GC_enable();
}

void collector_enable_in_child(void)
{
    GC_dont_gc--;
}

HeapStatistics heap_statistics(void)
{
    return (HeapStatistics) { GC_get_heap_size(), GC_get_gc_no() };
}

bool heap_is_marked(const void *cell)
{
    return !GC_is_heap_ptr(cell) || GC_is_marked(cell);
}

bool heap_is_marked_inside(const void *address)
{
    // An address in the Vm has no block.
    const void *block = GC_base((void *)address);
    return !block || GC_is_marked(block);
}
