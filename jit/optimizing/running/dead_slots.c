// Empties the slots of optimized frames that hold nothing live.
#include "jit/optimizing/running/dead_slots.h"

#include "jit/optimizing/running/frames.h"

void dead_slots_clear(const StackMaps *maps, const StackMap *map, Frame *own)
{
    enum { WORD_BITS = 64 };
    uint64_t is_live[UINT16_MAX / WORD_BITS + 1];
    memset(is_live, 0, (maps->spill_end / WORD_BITS + 1) * sizeof(*is_live));
    for (uint32_t index = 0; index < maps->slot_use_count; index++) {
        SlotUse use = maps->slot_uses[index];
        if (use.start <= map->position && map->position < use.end)
            is_live[use.slot / WORD_BITS] |= (uint64_t)1 << use.slot % WORD_BITS;
    }
    Value *slots = frame_registers(own);
    for (uint32_t slot = FRAME_FIRST_ARGUMENT + maps->optimized->code->parameter_count;
         slot < maps->spill_end; slot++) {
        if (!(is_live[slot / WORD_BITS] >> slot % WORD_BITS & 1))
            slots[slot] = VALUE_EMPTY;
    }
    for (int32_t index = map->frame; index != NO_CALLER; index = maps->frames[index].caller) {
        const MapFrame *frame = &maps->frames[index];
        if (!frame->base)
            continue;
        Value *inlined = slots + frame->base;
        inlined[FRAME_RETURN_ADDRESS] = inlined[FRAME_NEW_TARGET] = VALUE_EMPTY;
        frames_clear_registers(inlined, frame, false);
    }
}

// If the address is in optimized code, gives the frame that `innermost` is inlined in, or itself.
static Frame *step_into_optimized(Vm *vm, Frame *innermost, const void *return_address)
{
    const StackMaps *maps = optimizer_find_maps(vm, return_address);
    if (!maps)
        return innermost;
    const StackMap *map = stack_maps_find(maps, return_address);
    Frame *own = (Frame *)(frame_registers(innermost) - maps->frames[map->frame].base);
    if (map->kind == MAP_CALL)
        dead_slots_clear(maps, map, own);
    return own;
}

// An inlined frame has no return address, so the walk must step over each.
void dead_slots_clear_in_callers(Vm *vm)
{
    const ActivePunt *punt = vm->optimizer->punts;
    for (Frame *frame = vm->top_frame; frame;
         frame = step_into_optimized(vm, frame->caller, frame->return_address)) {
        while (punt && punt->is_restored)
            punt = punt->outer;
        if (punt && punt->frame == frame) {
            frame = step_into_optimized(vm, frame, punt->return_address);
            punt = punt->outer;
        }
    }
}
