// The handshakes at the start and the end of marking.
#include "runtime/heap/full_collection.h"

#include "runtime/heap/boehm.h"
#include "runtime/heap/collector.h"
#include "runtime/heap/ephemeron_table.h"
#include "runtime/heap/free_cells.h"
#include "runtime/heap/freed_pages.h"
#include "runtime/heap/heap_verifier.h"
#include "runtime/heap/minor_collection.h"
#include "runtime/heap/nursery.h"
#include "runtime/heap/old_marker.h"
#include "runtime/heap/registry.h"
#include "runtime/vm.h"
#include "support/os/clock.h"

// How long the collector tries to catch a VM that defers work between its calls.
#define DEFERRAL_PATIENCE_MILLISECONDS 100
// With more marking left than this, a VM goes on running, and is held again later, for longer.
#define FINAL_MARKING_MILLISECONDS 0.3

// A pass over the changed cards is repeated if it took less than this part of the one before.
#define MAX_PASS_RATIO 0.75

enum { MAX_FINAL_ATTEMPTS = 8 };

// Passes over the cards of a VM that is running.
typedef struct CardPasses {
    Vm *vm;
    const Chunk *chunk; // The next of this pass.
    double start, last_duration;
} CardPasses;

static struct {
    Vm *vm;
    OldMarker marker;
    CardPasses passes;
} feeding;

static Vm *first_stopped_vm;

static bool has_ended(const Vm *vm)
{
    return __atomic_load_n(&vm->heap.has_ended, __ATOMIC_RELAXED);
}

// No VM is held during a pause: one that waits to enter the old space could not leave it again.
static void hold_one(Vm *vm)
{
    collector_pause_if_awaited();
    double patience_end = monotonic_milliseconds() + DEFERRAL_PATIENCE_MILLISECONDS;
    while (!mutator_try_hold(vm)) {
        if (!__atomic_load_n(&vm->deferral_depth, __ATOMIC_RELAXED)
            || monotonic_milliseconds() > patience_end)
            mutator_summon(vm);
        collector_begin_pause();
        mutator_await(vm);
        collector_end_pause();
    }
}

// Eagerly, since the roots change as soon as the VM runs again.
static NO_ADDRESS_SANITIZER void push_roots(
    void *context, const void *start, const void *end, RootKind kind)
{
    if (kind != ROOTS_EXACT) {
        GC_push_all_eager((void *)start, (void *)end);
        return;
    }
    for (void **word = (void **)start; word < (void **)end; word++) {
        if (*word && GC_base(*word) == *word)
            GC_push_all_eager(word, word + 1);
    }
}

static void begin_marking(Vm *vm, bool keeps_nursery)
{
    if (vm->registers && !vm->top_frame)
        vm_trim_registers(vm);
    Heap *heap = &vm->heap;
    if (keeps_nursery) {
        minor_collect_held(vm);
        free_cells_note(heap->nursery);
    } else {
        minor_promote_all_held(vm);
    }
    heap->nursery->promoted = heap->growth = heap->deferred_growth = 0;
    heap->marked_host_epoch = vm->host_epoch;
    __atomic_store_n(&heap->phase, PHASE_MARKING, __ATOMIC_RELAXED);
}

static void finish_marking(Vm *vm)
{
    ephemerons_mark(&vm->heap);
    weak_lists_sweep(vm);
    subsystems_sweep(vm);
    weak_lists_keep_unfinalized(vm);
    heap_verifier_accept_changes(vm);
    vm->heap.collection_count++;
    __atomic_store_n(&vm->heap.phase, PHASE_MARKED, __ATOMIC_RELAXED);
    vm_request_interrupt(vm, INTERRUPT_COLLECTED);
}

static HeapPhase phase_of(const Vm *vm)
{
    return __atomic_load_n(&vm->heap.phase, __ATOMIC_RELAXED);
}

static bool is_in_use(const Vm *vm)
{
    return vm->top_frame || vm->host_epoch != vm->heap.marked_host_epoch;
}

void concurrent_marking_begin(bool is_routine)
{
    registry_set_phase_of_new(PHASE_MARKED);
    for (Vm *vm = registry_next(NULL); vm; vm = registry_next(vm)) {
        if (phase_of(vm) != PHASE_IDLE)
            continue;
        hold_one(vm);
        if (!has_ended(vm)) {
            vm->heap.was_in_use = is_in_use(vm);
            // Without its nursery it would soon be back for pages, and might have to wait.
            begin_marking(vm, is_routine && vm->heap.was_in_use);
            roots_visit(vm, push_roots, NULL);
        }
        mutator_let_go(vm);
        free_cells_mark_noted();
    }
}

static void drain_concurrently(OldMarker *marker)
{
    while (old_marker_step(marker))
        collector_pause_if_awaited();
}

static void begin_passes(CardPasses *passes, Vm *vm)
{
    *passes
        = (CardPasses) { vm, vm->heap.page_map->chunks, monotonic_milliseconds(), __builtin_inf() };
}

// Gives the marker one chunk's untraced cards. Returns false once it no longer gains on the VM.
static bool take_next_cards(CardPasses *passes, OldMarker *marker)
{
    if (!passes->chunk) {
        double duration = monotonic_milliseconds() - passes->start;
        if (duration < FINAL_MARKING_MILLISECONDS
            || duration > passes->last_duration * MAX_PASS_RATIO)
            return false;
        begin_passes(passes, passes->vm);
        passes->last_duration = duration;
        return true;
    }
    chunk_take_untraced_cards(passes->vm, passes->chunk, old_marker_add_cards, marker);
    passes->chunk = passes->chunk->next;
    return true;
}

static void trace_cards_concurrently(Vm *vm, OldMarker *marker)
{
    drain_concurrently(marker);
    CardPasses passes;
    begin_passes(&passes, vm);
    while (take_next_cards(&passes, marker))
        drain_concurrently(marker);
}

// A block that was born marked may lead to most of the heap, and only its card can say so.
static Vm *feed_from_vm_after(Vm *vm)
{
    do
        vm = registry_next(vm);
    while (vm && (phase_of(vm) != PHASE_MARKING || !vm->heap.was_in_use));
    if (!vm)
        return NULL;
    hold_one(vm);
    if (!has_ended(vm))
        minor_collect_held(vm);
    mutator_let_go(vm);
    old_marker_turn_to(&feeding.marker, vm->heap.page_map);
    begin_passes(&feeding.passes, vm);
    return vm;
}

bool concurrent_marking_feed(void)
{
    if (!feeding.marker.feeds_boehm) {
        feeding.marker.feeds_boehm = true;
        feeding.vm = feed_from_vm_after(NULL);
    }
    while (feeding.vm && !old_marker_step(&feeding.marker)) {
        if (!take_next_cards(&feeding.passes, &feeding.marker))
            feeding.vm = feed_from_vm_after(feeding.vm);
    }
    return feeding.vm;
}

static void end_feeding(void)
{
    feeding.marker.feeds_boehm = false;
    drain_concurrently(&feeding.marker);
    old_marker_release(&feeding.marker);
    while (feeding.vm)
        feeding.vm = registry_next(feeding.vm);
    feeding.marker = (OldMarker) { 0 };
}

// Returns false if it ran out of time.
static bool trace_changes_while_held(Vm *vm, OldMarker *marker, int attempt)
{
    minor_collect_held(vm);
    double deadline = monotonic_milliseconds() + FINAL_MARKING_MILLISECONDS * attempt;
    for (const Chunk *chunk = vm->heap.page_map->chunks; chunk; chunk = chunk->next)
        chunk_take_untraced_cards(vm, chunk, old_marker_add_cards, marker);
    roots_visit(vm, old_marker_add_roots, marker);
    while (old_marker_step(marker)) {
        if (attempt < MAX_FINAL_ATTEMPTS && marker->depth && monotonic_milliseconds() > deadline)
            return false;
    }
    return true;
}

void concurrent_marking_finish(void)
{
    end_feeding();
    OldMarker marker = { 0 };
    for (Vm *vm = registry_next(NULL); vm; vm = registry_next(vm)) {
        if (phase_of(vm) != PHASE_MARKING)
            continue;
        old_marker_turn_to(&marker, vm->heap.page_map);
        for (int attempt = 1; phase_of(vm) == PHASE_MARKING && !has_ended(vm); attempt++) {
            trace_cards_concurrently(vm, &marker);
            hold_one(vm);
            if (!has_ended(vm) && trace_changes_while_held(vm, &marker, attempt))
                finish_marking(vm);
            mutator_let_go(vm);
        }
        page_map_forget_marks(vm->heap.page_map);
    }
    old_marker_release(&marker);
}

void stopped_marking_hold_vms(void)
{
    first_stopped_vm = registry_freeze();
    for (Vm *vm = first_stopped_vm; vm; vm = vm->heap.mutator.next)
        mutator_summon(vm);
    for (Vm *vm = first_stopped_vm; vm; vm = vm->heap.mutator.next) {
        while (!mutator_try_hold(vm))
            mutator_await(vm);
        if (!has_ended(vm))
            begin_marking(vm, false);
    }
}

void stopped_marking_push_roots(void)
{
    for (Vm *vm = first_stopped_vm; vm; vm = vm->heap.mutator.next) {
        if (!has_ended(vm))
            roots_visit(vm, push_roots, NULL);
    }
}

void stopped_marking_finish(void)
{
    for (Vm *vm = first_stopped_vm; vm; vm = vm->heap.mutator.next) {
        if (!has_ended(vm))
            finish_marking(vm);
    }
}

// One that is still marking belongs to a collection that the host has abandoned.
void stopped_marking_let_vms_go(void)
{
    for (Vm *vm = first_stopped_vm; vm; vm = vm->heap.mutator.next) {
        if (phase_of(vm) == PHASE_MARKING)
            __atomic_store_n(&vm->heap.phase, PHASE_IDLE, __ATOMIC_RELAXED);
        mutator_let_go(vm);
    }
    first_stopped_vm = NULL;
    registry_thaw();
}

void full_collection_end(void)
{
    freed_pages_begin_count();
    for (Vm *vm = registry_next(NULL); vm; vm = registry_next(vm))
        page_map_prune(vm->heap.page_map);
    freed_pages_find_in_orphans();
    registry_end_phases();
}

void full_collection_tidy_idle_vms(bool has_waited)
{
    for (Vm *vm = registry_next(NULL); vm; vm = registry_next(vm)) {
        if (!owned_lock_try_take(&vm->heap.mutator.lock, thread_current()))
            continue;
        if (has_waited ? !vm->top_frame : !is_in_use(vm))
            vm_tidy_while_idle(vm);
        owned_lock_release(&vm->heap.mutator.lock);
    }
}
