// The part of the macro-assembler that every back end shares: labels and chains of jumps.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "assembler/macro_assembler.h"

void masm_release(MacroAssembler *masm)
{
    code_buffer_release(&masm->buffer);
    vector_release(&masm->fixups);
}

Jump masm_add_fixup(MacroAssembler *masm, uint8_t kind, uint16_t detail, uint8_t size)
{
    code_buffer_reserve(&masm->buffer);
    Fixup fixup = {
        .offset = code_buffer_size(&masm->buffer), .kind = kind, .detail = detail, .size = size
    };
    if (UNLIKELY(masm_has_failed(masm) || !vector_push(&masm->fixups, fixup))) {
        code_buffer_fail(&masm->buffer);
        return (Jump) { 0 };
    }
    masm->buffer.cursor += size;
    return (Jump) { masm, masm->fixups.count, masm->fixups.count };
}

Jump jump_join(Jump first, Jump second)
{
    if (!first.first)
        return second;
    if (second.first) {
        first.masm->fixups.items[first.last - 1].next = second.first;
        first.last = second.last;
    }
    return first;
}

void jump_list_add(JumpList *list, Jump jump)
{
    list->jumps = jump_join(list->jumps, jump);
}

Jump jump_table_entry(JumpTable table, uint32_t index)
{
    if (!table.entries.first)
        return (Jump) { 0 };
    uint32_t entry = table.entries.first + index;
    ASSERT(entry <= table.entries.last);
    return (Jump) { table.entries.masm, entry, entry };
}

// Takes the first fixup off the chain.
static Fixup *jump_pop(MacroAssembler *masm, Jump *jump)
{
    Fixup *fixup = &masm->fixups.items[jump->first - 1];
    ASSERT(jump->masm == masm && fixup->target == FIXUP_UNLINKED);
    jump->first = jump->first == jump->last ? 0 : fixup->next;
    return fixup;
}

void masm_link_to(MacroAssembler *masm, Jump jump, Label label)
{
    while (jump.first) {
        Fixup *fixup = jump_pop(masm, &jump);
        fixup->target = FIXUP_TO_LABEL;
        fixup->label = label;
    }
}

void masm_link_to_address(MacroAssembler *masm, Jump jump, const void *address)
{
    while (jump.first) {
        Fixup *fixup = jump_pop(masm, &jump);
        fixup->target = FIXUP_TO_ADDRESS;
        fixup->address = address;
    }
}

uint32_t masm_label_offset(const MacroAssembler *masm, Label label)
{
    if (!label.fixups_before)
        return label.offset;
    return label.offset - masm->fixups.items[label.fixups_before - 1].saved_so_far;
}

#endif
