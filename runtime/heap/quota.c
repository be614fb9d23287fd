// A VM's memory limit.
#include "runtime/heap/quota.h"

#include "runtime/heap/census.h"
#include "runtime/heap/nursery.h"
#include "runtime/heap/scheduler.h"
#include "runtime/vm.h"

#include <stdlib.h>

enum {
    // The allowance is at least this part of the limit, or a script that lives close to its limit
    // would do little but take censuses.
    MIN_ALLOWANCE_DIVISOR = 8,
    // After a stop, enough to run a small script that lets go of memory.
    GRACE = 128 << 10,
    GRACE_PERIODS = 16,
    // This part of an allowance is for reaching a safepoint.
    LEAD_DIVISOR = 8,
    // Growth by this part of the limit is worth a collection that may lead to cleanup jobs.
    GROWTH_DIVISOR = 16,
    MIN_BYTES_TO_FORGET = 128 << 10,
};

struct Quota {
    uint64_t limit;
    uint64_t allowance;
    uint64_t lead; // A census is requested once the allowance falls below this.
    // What the last census found and all that was allocated since, in about the present call. Of
    // the pointers on the C stack only these count: the rest are stale, foreign or the host's.
    BlockSet own_blocks;
    uint64_t own_bytes;
    uint64_t least_live; // Since collect_for_cleanups last collected.
};

static void replace_own_blocks(Vm *vm, Quota *quota, BlockSet blocks)
{
    // The cells of a run are charged already, and are not seen again when handed out.
    for (size_t pool = 0; pool < HEAP_POOL_COUNT; pool++) {
        const FreeRun *run = &vm->heap.runs[pool];
        for (const char *cell = run->bottom; cell != run->top; cell += pool_cell_size(pool))
            block_set_add(&blocks, cell);
    }
    block_set_release(&quota->own_blocks);
    quota->own_blocks = blocks;
}

void quota_begin_outermost_call(Vm *vm)
{
    Quota *quota = vm->heap.quota;
    if (quota->own_bytes < MIN_BYTES_TO_FORGET)
        return;
    replace_own_blocks(vm, quota, (BlockSet) { 0 });
    quota->own_bytes = 0;
}

// A FinalizationRegistry lets go of its registrations only in a job after a collection, and the
// heap may well have room to do without one. By the time of the limit it would be too late.
static void collect_for_cleanups(Vm *vm, Quota *quota, uint64_t live)
{
    quota->least_live = MIN(quota->least_live, live);
    if (live > quota->limit / 2 && live - quota->least_live > quota->limit / GROWTH_DIVISOR) {
        quota->least_live = live;
        scheduler_collect_now(vm);
    }
}

static uint64_t measure(Vm *vm, Quota *quota, bool *may_be_too_high)
{
    Census census;
    bool is_complete = census_take(vm, &quota->own_blocks, &census);
    replace_own_blocks(vm, quota, census.blocks);
    quota->own_bytes = census.heap_bytes;
    *may_be_too_high = census.counts_ephemerons;
    uint64_t live = census.heap_bytes + census.external_bytes;
    if (census.awaits_deaths)
        collect_for_cleanups(vm, quota, live);
    return is_complete ? live : UINT64_MAX / 2;
}

// Returns whether `size` more bytes fit. The size is at most the limit.
static bool renew_allowance(Vm *vm, Quota *quota, uint64_t size)
{
    bool may_be_too_high;
    uint64_t live = measure(vm, quota, &may_be_too_high);
    if (live + size > quota->limit && subsystems_trim(vm))
        live = measure(vm, quota, &may_be_too_high);
    if (live + size > quota->limit && may_be_too_high) {
        scheduler_collect_now(vm);
        live = measure(vm, quota, &may_be_too_high);
    }
    uint64_t min_allowance = quota->limit / MIN_ALLOWANCE_DIVISOR;
    if (live <= quota->limit)
        quota->allowance = MAX(quota->limit - live, min_allowance);
    else if (live <= quota->limit + min_allowance + (uint64_t)GRACE * GRACE_PERIODS)
        quota->allowance = GRACE;
    else
        quota->allowance = 0;
    quota->lead = live <= quota->limit ? quota->allowance / LEAD_DIVISOR : 0;
    return live + size <= quota->limit;
}

static bool is_stopping(const Vm *vm)
{
    return vm->is_terminating
        || __atomic_load_n(&vm->interrupts, __ATOMIC_RELAXED) & INTERRUPT_OUT_OF_MEMORY;
}

void quota_charge(Vm *vm, uint64_t size)
{
    Quota *quota = vm->heap.quota;
    quota->own_bytes += size;
    if (is_stopping(vm))
        return;
    if (size > quota->allowance) {
        if (!renew_allowance(vm, quota, 0))
            vm_request_interrupt(vm, INTERRUPT_OUT_OF_MEMORY);
    } else if ((quota->allowance -= size) < quota->lead) {
        vm_request_interrupt(vm, INTERRUPT_CENSUS);
    }
}

static bool renew_at_safepoint(Vm *vm, Quota *quota, uint64_t size)
{
    vm_clear_dead_registers(vm);
    return renew_allowance(vm, quota, size);
}

void quota_review(Vm *vm)
{
    Quota *quota = vm->heap.quota;
    if (quota->allowance < quota->lead && !is_stopping(vm) && !renew_at_safepoint(vm, quota, 0))
        vm_request_interrupt(vm, INTERRUPT_OUT_OF_MEMORY);
}

void quota_charge_cells(Vm *vm, const char *start, size_t size, size_t cell_size)
{
    quota_charge(vm, size);
    for (size_t offset = 0; offset < size; offset += cell_size)
        block_set_add(&vm->heap.quota->own_blocks, start + offset);
}

bool quota_has_room(Vm *vm, uint64_t size)
{
    Quota *quota = vm->heap.quota;
    if (size <= quota->allowance)
        return true;
    // A helper has no frame to trace. It drops the exception, and its slow path asks again.
    if (vm->is_in_helper) {
        vm->exception = VALUE_UNDEFINED;
        return false;
    }
    if (size <= quota->limit && !is_stopping(vm) && renew_at_safepoint(vm, quota, size))
        return true;
    return vm_stop(vm, STOP_MEMORY);
}

bool quota_set(Vm *vm, size_t limit)
{
    Quota *quota = vm->heap.quota;
    if (!limit) {
        if (quota)
            block_set_release(&quota->own_blocks);
        free(quota);
        vm->heap.quota = NULL;
        return true;
    }
    if (!quota && !(quota = calloc(1, sizeof(Quota))))
        return false;
    vm->heap.quota = quota;
    quota->limit = limit;
    renew_at_safepoint(vm, quota, 0);
    return true;
}

size_t quota_limit(const Vm *vm)
{
    return vm->heap.quota ? (size_t)vm->heap.quota->limit : 0;
}
