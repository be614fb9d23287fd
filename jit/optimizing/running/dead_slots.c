// Empties the slots and the machine registers of optimized frames that hold nothing live.
#include "jit/optimizing/running/dead_slots.h"

#include "jit/optimizing/running/frames.h"
#include "runtime/execution/dead_registers.h"

#include <string.h>

static void add_range(RegisterSet *set, int32_t first, int32_t count)
{
    for (int32_t index = first; index < first + count; index++)
        set_add(set, index);
}

static void add_inlined_headers(const StackMaps *maps, const StackMap *map, RegisterSet *needed)
{
    for (int32_t index = map->frame; index != NO_CALLER; index = maps->frames[index].caller) {
        int32_t base = maps->frames[index].base;
        add_range(needed, base, FRAME_COUNT_AND_SITE + 1);
        set_add(needed, base + FRAME_CALLEE);
    }
}

// A slow path finds its operands in the frame.
static void add_operands(const StackMaps *maps, const MapFrame *frame, RegisterSet *needed)
{
    const Instruction *pc = instruction_at(frame->code->instructions, (int32_t)frame->site);
    RegisterRun runs[MAX_RUNS];
    bool is_call = instruction_is_call(pc);
    FOR_EACH_IN_RUNS(index, runs, instruction_reads(frame->code, pc, runs))
    {
        if (!is_call || index < pc->c || index == pc->b || index == pc->d)
            set_add(needed, frame->base + index);
    }
    FOR_EACH_IN_RUNS(index, runs, is_call ? 0 : instruction_writes(pc, runs))
    set_add(needed, frame->base + index);
    if (is_call)
        add_range(needed, frame->base ? frame->base + pc->c : (int32_t)maps->spill_end,
            FRAME_FIRST_ARGUMENT + (instruction_spreads(pc) ? 0 : pc->d));
    if (frame->base && frame->code->keeps_arguments)
        add_range(
            needed, frame->base - (int32_t)frame->argument_count, (int32_t)frame->argument_count);
}

static void clear_machine_registers(const StackMaps *maps, const StackMap *map, uint64_t *registers)
{
    bool is_live[REGISTER_COUNT] = { 0 };
    for (uint32_t index = map->first_live; index < map->first_live + map->live_count; index++) {
        if (maps->live_locations[index] < REGISTER_COUNT)
            is_live[maps->live_locations[index]] = true;
    }
    for (unsigned index = 0; index < REGISTER_COUNT; index++)
        registers[index] = is_live[index] ? registers[index] : 0;
}

static void clear_slots(
    const Vm *vm, const StackMaps *maps, const StackMap *map, Value *slots, int32_t end)
{
    const Code *code = maps->optimized->code;
    RegisterSet needed[UINT16_MAX / 64 + 1];
    memset(needed, 0, (maps->slot_count / 64 + 1) * sizeof(RegisterSet));
    for (uint32_t index = map->first_live; index < map->first_live + map->live_count; index++) {
        if (maps->live_locations[index] >= REGISTER_COUNT)
            set_add(needed, maps->live_locations[index] - REGISTER_COUNT);
    }
    if (map->kind != MAP_POLL)
        add_inlined_headers(maps, map, needed);
    if (map->kind == MAP_SLOW_PATH)
        add_operands(maps, &maps->frames[map->frame], needed);
    int32_t first = vm_keeps_dead_variables(vm)
        ? (int32_t)code->register_count - ACCESSOR_FRAME_SIZE
        : FRAME_FIRST_ARGUMENT;
    registers_clear_unless(slots, first, end, needed);
}

// The slow path or the poll that the cursor's frame is waiting for, or NULL.
static const ActiveSlowPath *pass_slow_path(const Vm *vm, FrameCursor *cursor)
{
    const ActiveSlowPath *active
        = cursor->passed_slow_path ? cursor->passed_slow_path->outer : vm->calls.active_slow_paths;
    while (active && active->is_restored)
        active = active->outer;
    return active && active->frame == cursor->frame ? cursor->passed_slow_path = active : NULL;
}

Value *dead_slots_clear(Vm *vm, FrameCursor *cursor, const Value *limit)
{
    const ActiveSlowPath *active = pass_slow_path(vm, cursor);
    const void *address = active ? active->return_address : cursor->address;
    const StackMaps *maps = optimizer_find_maps(vm, address);
    if (!maps)
        return NULL;
    const StackMap *map = stack_maps_find(maps, address);
    Value *slots = frame_registers(cursor->frame);
    if (active && active->registers) {
        clear_machine_registers(maps, map, active->registers);
    } else {
        // The headers are kept, so they must not hold dead values.
        frames_describe_at(vm, cursor->frame, address);
        slots -= maps->frames[map->frame].base;
    }
    cursor->frame = (Frame *)slots;
    int32_t slot_count = (int32_t)maps->slot_count;
    clear_slots(vm, maps, map, slots, (int32_t)MIN(slot_count, limit - slots));
    return slots + slot_count;
}
