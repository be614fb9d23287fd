// Rebuilds frames from a stack map.
//
// This works in place: what it reads is in machine registers, in the spill area, or in a slot whose
// value never changes.
#include "jit/optimizing/running/frames.h"

#include "runtime/execution/register_runs.h"
#include "thunks/stubs.h"

static const MapFrame *caller_of(const StackMaps *maps, const MapFrame *frame)
{
    return frame->caller == NO_CALLER ? NULL : &maps->frames[frame->caller];
}

static bool is_in_runs(int32_t index, const RegisterRun *runs, unsigned count)
{
    for (const RegisterRun *run = runs; run < runs + count; run++) {
        if (index >= run->first && index < run->first + run->count)
            return true;
    }
    return false;
}

// A debugger may read a variable that the code had no more use for, and so never wrote.
static void frames_clear_registers(Value *registers, const MapFrame *frame, bool is_in_slow_path)
{
    const Code *code = frame->code;
    const Instruction *pc = instruction_at(code->instructions, (int32_t)frame->site);
    RegisterRun kept[2 * MAX_RUNS];
    unsigned count = is_in_slow_path ? instruction_reads(code, pc, kept) : 0;
    count += is_in_slow_path ? instruction_writes(pc, kept + count) : 0;
    int32_t end
        = instruction_is_call(pc) ? pc->c : (int32_t)code->register_count - ACCESSOR_FRAME_SIZE;
    for (int32_t index
         = frame->base ? FRAME_THIS : FRAME_FIRST_ARGUMENT + (int32_t)code->parameter_count;
         index < end; index++) {
        if (!is_in_runs(index, kept, count))
            registers[index] = VALUE_EMPTY;
    }
}

static void restore_header(Vm *vm, const StackMaps *maps, const MapFrame *described, Frame *own)
{
    Frame *frame = (Frame *)(frame_registers(own) + described->base);
    const MapFrame *caller = caller_of(maps, described);
    frame->site = described->site;
    if (frame == own)
        return;
    frame->count = described->argument_count;
    frame->caller = caller ? (Frame *)(frame_registers(own) + caller->base) : own->caller;
    frame->return_address = caller ? vm->interpreter_return : own->return_address;
}

static void describe(Vm *vm, const StackMaps *maps, const StackMap *map, Frame *innermost)
{
    const MapFrame *first = &maps->frames[map->frame];
    Value *slots = frame_registers(innermost) - first->base;
    for (const MapFrame *each = first; each; each = caller_of(maps, each)) {
        restore_header(vm, maps, each, (Frame *)slots);
        if (each->base && each != first)
            slots[each->base + FRAME_CALLEE] = each->function;
    }
}

void frames_describe_at(Vm *vm, Frame *innermost, const void *return_address)
{
    const StackMaps *maps = optimizer_find_maps(vm, return_address);
    if (maps)
        describe(vm, maps, stack_maps_find(maps, return_address), innermost);
}

void frames_describe_callers(Vm *vm, const Frame *frame)
{
    if (frame->return_address == UNDESCRIBED_FRAME) {
        const ActiveSlowPath *active = vm->calls.active_slow_paths;
        while (active->frame != frame)
            active = active->outer;
        frames_describe_at(vm, active->frame, active->return_address);
    }
    frames_describe_at(vm, frame->caller, frame->return_address);
}

typedef struct Sources {
    const uint64_t *registers;
    const Value *slots, *constants;
    Value *objects[MAX_REMOVED_ALLOCATIONS + 1];
} Sources;

static Value read_entry(const Sources *sources, MapEntry entry)
{
    switch (entry.source) {
    case SOURCE_REGISTER:
        return form_box(entry.form, sources->registers[entry.index]);
    case SOURCE_SLOT:
        return form_box(entry.form, sources->slots[entry.index]);
    case SOURCE_IMMEDIATE:
        return form_box(entry.form, (uint64_t)(int64_t)entry.index);
    case SOURCE_CONSTANT:
        return sources->constants[entry.index];
    default:
        return (uintptr_t)sources->objects[(uint8_t)entry.index] + (uint32_t)(entry.index >> 8);
    }
}

Frame *frames_restore(
    Vm *vm, const StackMaps *maps, const StackMap *map, Frame *frame, const uint64_t *registers)
{
    const MapFrame *innermost = &maps->frames[map->frame];
    const MapEntry *first = maps->entries + map->first_entry, *end = first + map->entry_count;
    Value *slots = frame_registers(frame) - (map->kind >= MAP_CALL ? innermost->base : 0);
    Sources sources;
    sources.registers = registers;
    sources.slots = sources.objects[0] = slots;
    sources.constants = maps->constants;
    for (const MapEntry *entry = first; entry < end; entry++) {
        if (entry->source == SOURCE_NEW)
            sources.objects[entry->object] = heap_allocate(vm, (size_t)entry->index);
    }
    for (const MapFrame *each = innermost; each; each = caller_of(maps, each)) {
        frames_clear_registers(slots + each->base, each,
            each == innermost && (map->kind == MAP_SLOW_PATH || map->kind == MAP_AFTER_SLOW_PATH));
        restore_header(vm, maps, each, (Frame *)slots);
    }
    for (const MapEntry *entry = first; entry < end; entry++) {
        if (entry->source != SOURCE_NEW)
            sources.objects[entry->object][entry->target] = read_entry(&sources, *entry);
    }
    return (Frame *)(slots + innermost->base);
}

Frame *frames_settle(const StackMaps *maps, const StackMap *map, Frame *innermost)
{
    const MapFrame *inner = &maps->frames[map->frame], *outer = inner;
    while (caller_of(maps, outer))
        outer = caller_of(maps, outer);
    if (!outer->base)
        return innermost;
    int32_t distance = outer->base
        - (outer->code->keeps_arguments ? FRAME_FIRST_ARGUMENT + (int32_t)outer->argument_count
                                        : 0);
    Value *slots = frame_registers(innermost) - inner->base;
    size_t count = (size_t)(inner->base - distance) + inner->code->register_count;
    memmove(slots, slots + distance, count * sizeof(Value));
    for (const MapFrame *each = inner; each != outer; each = caller_of(maps, each))
        ((Frame *)(slots + each->base - distance))->caller
            = (Frame *)(slots + caller_of(maps, each)->base - distance);
    return (Frame *)(slots + inner->base - distance);
}

static bool restore_if_optimized(Vm *vm, Frame *innermost, const void *return_address)
{
    const StackMaps *maps = optimizer_find_maps(vm, return_address);
    if (maps)
        frames_restore(vm, maps, stack_maps_find(maps, return_address), innermost, NULL);
    return maps;
}

void frames_restore_slow_path(Vm *vm, ActiveSlowPath *active)
{
    // A poll looks for itself whether its code is still valid.
    if (!active->is_restored && !active->registers)
        active->is_restored = restore_if_optimized(vm, active->frame, active->return_address);
}

static void frames_restore_callers(Vm *vm, Frame *frame)
{
    if (restore_if_optimized(vm, frame->caller, frame->return_address))
        frame->return_address = vm->interpreter_return;
}

bool frames_throw_to_callers(Vm *vm, Frame *frame)
{
    if (optimizer_catches_at(vm, frame->return_address))
        return true;
    frames_restore_callers(vm, frame);
    return false;
}

// An inlined frame may have no header until it is restored, so each is restored before it is
// reached.
void frames_interpret(Vm *vm)
{
    if (vm->optimizer) {
        for (ActiveSlowPath *active = vm->calls.active_slow_paths; active; active = active->outer)
            frames_restore_slow_path(vm, active);
        for (Frame *frame = vm->top_frame; frame; frame = frame->caller)
            frames_restore_callers(vm, frame);
    }
    baseline_frames_interpret(vm);
}
