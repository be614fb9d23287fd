// Installs, finds, discards and invalidates optimized code.
#include "jit/optimizing/running/optimized_code.h"

#include "assembler/shadows.h"
#include "jit/optimizing/compiler.h"
#include "jit/optimizing/optimizer.h"
#include "runtime/execution/compiled_code.h"
#include "runtime/profiling/announcements.h"

// The budget doubles with each failure, so compiling again takes a bounded share of the time.
enum { FIRST_DEOPT_BUDGET = 8, MAX_BUDGET_DOUBLINGS = 20 };

// Of the first compilation that starts above the address.
static uint32_t position_after(const Optimizer *optimizer, const void *address)
{
    uint32_t low = 0;
    for (uint32_t high = optimizer->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if ((uintptr_t)optimizer->by_address[middle]->machine.start <= (uintptr_t)address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const StackMaps *optimizer_find_maps(const Vm *vm, const void *return_address)
{
    uint32_t after = position_after(vm->optimizer, return_address);
    const StackMaps *maps = after ? vm->optimizer->by_address[after - 1] : NULL;
    return maps && (uintptr_t)return_address - (uintptr_t)maps->machine.start < maps->machine.size
        ? maps
        : NULL;
}

const StackMap *stack_maps_find(const StackMaps *maps, const void *return_address)
{
    uint32_t offset = (uint32_t)((const uint8_t *)return_address - maps->machine.start);
    const StackMap *first = maps->maps;
    for (uint32_t count = maps->count; count > 1; count -= count / 2) {
        if (first[count / 2].offset <= offset)
            first += count / 2;
    }
    ASSERT(first->offset == offset);
    return first;
}

static bool add_to_index(Vm *vm, StackMaps *maps)
{
    Optimizer *optimizer = vm->optimizer;
    if (optimizer->count == optimizer->capacity) {
        uint32_t capacity = 2 * optimizer->capacity + 16;
        StackMaps **grown = heap_allocate_bytes_or_null(vm, capacity * sizeof(StackMaps *));
        if (!grown)
            return false;
        for (uint32_t index = 0; index < optimizer->count; index++)
            grown[index] = optimizer->by_address[index];
        HEAP_SET(optimizer->by_address, grown);
        optimizer->capacity = capacity;
    }
    uint32_t position = position_after(optimizer, maps->machine.start);
    StackMaps **place = optimizer->by_address + position;
    memmove(place + 1, place, (optimizer->count++ - position) * sizeof(StackMaps *));
    *place = maps;
    return true;
}

static void free_maps(Vm *vm, void *resource)
{
    Optimizer *optimizer = vm->optimizer;
    StackMaps *maps = resource;
    uint32_t after = position_after(optimizer, maps->machine.start);
    if (after && optimizer->by_address[after - 1] == maps)
        memmove(optimizer->by_address + after - 1, optimizer->by_address + after,
            (optimizer->count-- - after) * sizeof(StackMaps *));
    code_allocator_free(&vm->code_allocator, &maps->machine);
    free(maps);
}

static size_t size_of_maps(void *resource)
{
    const StackMaps *maps = resource;
    return maps->size + maps->machine.size;
}

static const WeakMethods maps_methods = { .finalize = free_maps, .size = size_of_maps };

bool optimized_code_adopt(Vm *vm, OptimizedCode *optimized, StackMaps *maps)
{
    maps->optimized = optimized;
    if (!add_to_index(vm, maps)
        || !weak_list_try_add(vm, &vm->optimizer->codes, optimized, &maps_methods, maps)) {
        free_maps(vm, maps);
        return false;
    }
    optimized->maps = maps;
    heap_report_external(vm, size_of_maps(maps));
    return true;
}

void optimized_code_install(Vm *vm, OptimizedCode *optimized)
{
    Code *code = optimized->code;
    Optimizations *optimizations = code->optimizations;
    // Compiling can itself fire a watchpoint, or reach a host that turns the tier off.
    if (optimized->is_invalid || !vm->tiers.optimize)
        return;
    optimized->budget = (vm->options.force_eager_compilation ? 1 : FIRST_DEOPT_BUDGET)
        << MIN(optimizations->failures, MAX_BUDGET_DOUBLINGS);
    HEAP_SET(optimized->older, optimizations->compilations);
    HEAP_SET(optimizations->compilations, optimized);
    code->spill_count = MAX(code->register_count + code->spill_count, optimized->maps->slot_count)
        - code->register_count;
    optimized->entry = (OptimizedEntry) { machine_code_entry(optimized->maps->machine),
        code->register_count + code->spill_count };
    SiteProfile *entry_point = code_entry_point_profile(code, optimized->entry_point);
    HEAP_SET(entry_point->optimized, optimized);
    entry_point->optimized_start = optimized->start;
    entry_point_wait(entry_point, 0);
    if (optimizations->failures && (code->info->is_generator || code->info->is_async))
        code_hasten_resumptions(code);
    if (optimized->entry_point == code->instructions)
        code->entry = optimized->entry.address;
}

// The counter is of the function's discards of this kind, or NULL if they cost it nothing.
static void discard(
    Vm *vm, OptimizedCode *optimized, uint8_t *counter, const char *reason, const Instruction *pc)
{
    Code *code = optimized->code;
    SiteProfile *entry_point = code_entry_point_profile(code, optimized->entry_point);
    if (entry_point->optimized != optimized)
        return;
    entry_point->optimized = NULL;
    if (optimized->entry_point == code->instructions)
        code_reset_entry(vm, code);
    if (counter && *counter < UINT8_MAX)
        ++*counter;
    code_restart_countdowns(vm, code);
    code_announce_change(vm, code, TIER_OPTIMIZED, TIER_CHANGE_DISCARDED, reason, pc);
}

void optimized_code_note_outdated(Vm *vm, const OptimizedCode *optimized)
{
    uint8_t *invalidations = &optimized->code->optimizations->invalidations;
    *invalidations += *invalidations < UINT8_MAX;
    code_restart_countdowns(vm, optimized->code);
}

void optimized_code_note_deopt(Vm *vm, OptimizedCode *optimized, const StackMap *deopt)
{
    const Code *blamed = deopt->blamed_code;
    uint8_t *count = &blamed->optimizations->deopt_counts[deopt->blamed_site];
    if (*count == deopt->deopt_count && *count < UINT8_MAX)
        ++*count;
    if (optimized->budget <= 0 || --optimized->budget)
        return;
    uint8_t *failures = &optimized->code->optimizations->failures;
    // A new closure may have taken over from the first, with other classes in its scope.
    if (!*failures && optimized->code->has_many_closures)
        code_forget_varied_targets(optimized->code);
    if (blamed == optimized->code)
        discard(vm, optimized, failures, "too many wrong guesses, the last",
            instruction_at(blamed->instructions, (int32_t)deopt->blamed_site));
    else
        discard(vm, optimized, failures, "too many wrong guesses, the last in an inlined function",
            NULL);
}

bool optimizer_catches_at(Vm *vm, const void *return_address)
{
    const StackMaps *maps = optimizer_find_maps(vm, return_address);
    if (!maps || maps->optimized->is_invalid || vm->is_terminating)
        return false;
    OptimizedCode *optimized = maps->optimized;
    Catching catching = stack_maps_find(maps, return_address)->catching;
    if (catching == CATCHES_ONCE_RECOMPILED && optimized->budget > 0 && !--optimized->budget) {
        // The tools that hear of it drop any exception that they meet.
        Value exception = vm_catch(vm);
        discard(vm, optimized, &optimized->code->optimizations->failures,
            "it catches exceptions that it had not met", NULL);
        vm->exception = vm->exception ?: exception;
    }
    return catching == CATCHES;
}

static bool overwrite_invalidation_points(Vm *vm, const StackMaps *maps)
{
    uint8_t *start = maps->machine.start;
    if (!code_allocator_begin_write(&vm->code_allocator, maps->machine))
        return false;
    for (const StackMap *map = maps->maps; map < maps->maps + maps->count; map++) {
        if (map->kind >= MAP_AFTER_CALL)
            shadow_write_jump(start + map->point, start + map->landing);
    }
    return code_allocator_end_write(&vm->code_allocator, maps->machine);
}

void optimized_code_invalidate(Vm *vm, Watcher *watcher)
{
    OptimizedCode *optimized = CONTAINER_OF(watcher, OptimizedCode, watcher);
    if (optimized->is_invalid)
        return;
    optimized->is_invalid = true;
    if (optimized->maps && !overwrite_invalidation_points(vm, optimized->maps))
        call_chains_interpret_frames(vm);
    discard(vm, optimized, &optimized->code->optimizations->invalidations,
        "something that it took for constant has changed", NULL);
}

void optimizer_discard_all(Vm *vm, const char *reason)
{
    compilations_cancel(vm);
    for (uint32_t index = 0; vm->optimizer && index < vm->optimizer->codes.count; index++) {
        OptimizedCode *optimized = weak_list_cell(&vm->optimizer->codes, index);
        if (!optimized)
            continue;
        optimized->is_invalid = true;
        discard(vm, optimized, NULL, reason, NULL);
    }
}
