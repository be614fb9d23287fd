// Copies stencils end to end, drops the jumps between neighbours, and patches the holes.
#include "jit/stencils/relocations.h"

#include "runtime/profiling/announcements.h"

#include <string.h>

typedef struct Layout {
    const StencilSet *set;
    uint8_t *data, *loop;
} Layout;

// The bytes to copy. Only Thumb code cares where it starts, for its literals, so there a stencil
// may begin with a NOP.
static uint32_t copied_size(const StencilSet *set, const Stencil *stencil)
{
    for (unsigned index = 0; index < stencil->patch_count; index++) {
        const Patch *patch = &set->patches[stencil->first_patch + index];
        uint32_t jump = patch->offset - JUMP_PATCH_OFFSET;
        if (patch->hole == HOLE_NEXT && jump + JUMP_SIZE == stencil->size
            && jump_is_unconditional((const uint8_t *)set->code + stencil->start + jump, patch))
            return jump;
    }
    return stencil->size;
}

static uint32_t padding_before(const StencilSet *set, const Stencil *stencil, uintptr_t position)
{
    return set->address_tag && stencil->alignment > 2 ? position & 2 : 0;
}

static uintptr_t hole_value(const Layout *layout, Link link, uint8_t *start, const Patch *patch)
{
    const Stencil *stencil = &layout->set->stencils[link.step];
#if SKIPJACK_TARGET_RISCV64
    // This one names the instruction with the high part, and wants the rest of what that refers to.
    if (patch->type == R_RISCV_PCREL_LO12_I) {
        const Patch *high = &layout->set->patches[stencil->first_patch];
        while (high->offset != patch->addend)
            high++;
        return hole_value(layout, link, start, high) - (uintptr_t)(start + high->offset);
    }
#endif
    uintptr_t base = patch->hole == HOLE_OPERAND ? link.operand
        : patch->hole == HOLE_DATA               ? (uintptr_t)layout->data
        : patch->hole == HOLE_LOOP               ? (uintptr_t)layout->loop
        : patch->hole == HOLE_NEXT ? (uintptr_t)start + copied_size(layout->set, stencil)
                                   : (uintptr_t)start;
    return base + (uintptr_t)(intptr_t)patch->addend;
}

// Returns where the next stencil goes.
static uint8_t *copy_and_patch(const Layout *layout, Link link, uint8_t *start)
{
    static const uint16_t thumb_nop = 0xBF00;
    const StencilSet *set = layout->set;
    const Stencil *stencil = &set->stencils[link.step];
    uint32_t size = copied_size(set, stencil);
    uint32_t padding = padding_before(set, stencil, (uintptr_t)start);
    memcpy(start, &thumb_nop, padding);
    start += padding;
    memcpy(start, set->code + stencil->start, size);
    for (unsigned index = 0; index < stencil->patch_count; index++) {
        const Patch *patch = &set->patches[stencil->first_patch + index];
        if (patch->offset < size)
            relocation_apply(
                start + patch->offset, patch->type, hole_value(layout, link, start, patch));
    }
    return start + size;
}

bool chain_compile(Vm *vm, Chain *chain, const char *name, const StencilSet *set, const Link *links,
    uint32_t count, uint32_t loop_start)
{
    CodeAllocator *allocator = &vm->code_allocator;
    size_t size = 0;
    for (uint32_t index = 0; index < count; index++) {
        const Stencil *stencil = &set->stencils[links[index].step];
        ASSERT(stencil->size);
        size += padding_before(set, stencil, size) + copied_size(set, stencil);
    }
    MachineCode code;
    if (!code_allocator_allocate(allocator, size + STATE_ALIGNMENT + set->data_size, &code))
        return false;
    if (code_allocator_begin_write(allocator, code)) {
        Layout layout = { set, (uint8_t *)round_up((size_t)code.start + size, STATE_ALIGNMENT), 0 };
        memcpy(layout.data, set->data, set->data_size);
        uint8_t *next = code.start;
        for (uint32_t index = 0; index < count; index++) {
            if (index == loop_start)
                layout.loop = next;
            next = copy_and_patch(&layout, links[index], next);
        }
        if (code_allocator_end_write(allocator, code)) {
            *chain = (Chain) { code, (__typeof__(chain->entry))(code.start + set->address_tag) };
            if (tools_want_announcements(vm))
                code_announce(vm,
                    &(CodeAnnouncement) { .tier = TIER_KERNEL,
                        .name = text_from_latin1(name, strlen(name)),
                        .machine = { code.start, size },
                        .reason = "hot" });
            return true;
        }
    }
    code_allocator_free(allocator, &code);
    return false;
}
