// Emits the steps over characters that may be surrogate pairs.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "jit/regexp/emitter.h"

enum {
    FIRST_LEAD = 0xD800,
    FIRST_TRAIL = 0xDC00,
    SURROGATE_BITS = 10,
    SURROGATES_END = FIRST_TRAIL + (1 << SURROGATE_BITS),
    FIRST_PAIRED = 0x10000,
    PAIRED_END = 0x110000,
};

// How many characters from `start` up to `end` are members.
static uint32_t count_members(const RegExpSet *set, uint32_t start, uint32_t end)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < set->bound_count; index += 2) {
        uint32_t low = MAX(set->bounds[index], start);
        uint32_t high = index + 1 < set->bound_count ? MIN(set->bounds[index + 1], end) : end;
        count += high > low ? high - low : 0;
    }
    return count;
}

SurrogateShare set_share_of_surrogates(const RegExpEmitter *jit, const RegExpSet *set)
{
    if (!jit->has_pairs)
        return SURROGATES_NONE;
    uint32_t count = count_members(set, FIRST_LEAD, SURROGATES_END)
        + count_members(set, FIRST_PAIRED, PAIRED_END);
    if (count == SURROGATES_END - FIRST_LEAD + PAIRED_END - FIRST_PAIRED)
        return SURROGATES_ALL;
    return count ? SURROGATES_SOME : SURROGATES_NONE;
}

// Otherwise it leaves the surrogate's ten bits in REG_SPARE.
static Jump emit_branch_unless_surrogate(RegExpEmitter *jit, MasmOperand unit, uint32_t first)
{
    masm_load16(&jit->masm, REG_SPARE, unit);
    masm_sub32(&jit->masm, REG_SPARE, REG_SPARE, immediate(first));
    return masm_branch32(&jit->masm, IF_ABOVE_OR_EQUAL, REG_SPARE, immediate(1 << SURROGATE_BITS));
}

static Jump emit_branch_unless_trail_is_next(RegExpEmitter *jit)
{
    Jump at_end = emit_branch_on_position(jit, IF_EQUAL, VARIABLE_LENGTH);
    return jump_join(
        at_end, emit_branch_unless_surrogate(jit, unit_address(jit, REG_POSITION, 0), FIRST_TRAIL));
}

Jump emit_branch_unless_within_pair(RegExpEmitter *jit)
{
    Jump jumps = emit_branch_unless_trail_is_next(jit);
    jumps = jump_join(jumps, masm_branch32(&jit->masm, IF_EQUAL, REG_POSITION, immediate(0)));
    return jump_join(
        jumps, emit_branch_unless_surrogate(jit, unit_address(jit, REG_POSITION, -1), FIRST_LEAD));
}

void emit_load_last_unit(RegExpEmitter *jit)
{
    if (!jit->has_pairs)
        return;
    Jump is_alone = emit_branch_unless_surrogate(jit, MASM_OPERAND(REG_UNIT), FIRST_LEAD);
    emit_advance(jit, 1);
    Jump lacks_trail = emit_branch_unless_trail_is_next(jit);
    emit_load_unit(jit, 0);
    masm_link_here(&jit->masm, lacks_trail);
    emit_advance(jit, -1);
    masm_link_here(&jit->masm, is_alone);
}

void emit_read_character(RegExpEmitter *jit)
{
    MacroAssembler *masm = &jit->masm;
    emit_load_unit(jit, 0);
    emit_advance(jit, 1);
    if (!jit->has_pairs)
        return;
    Jump is_alone = emit_branch_unless_surrogate(jit, MASM_OPERAND(REG_UNIT), FIRST_LEAD);
    is_alone = jump_join(is_alone, emit_branch_unless_trail_is_next(jit));
    emit_advance(jit, 1);
    masm_shift_left32(masm, REG_UNIT, REG_UNIT, immediate(SURROGATE_BITS));
    masm_add32(masm, REG_UNIT, REG_UNIT, REG_SPARE);
    masm_sub32(masm, REG_UNIT, REG_UNIT, immediate((FIRST_LEAD << SURROGATE_BITS) - FIRST_PAIRED));
    masm_link_here(masm, is_alone);
}

void emit_unread_character(RegExpEmitter *jit)
{
    emit_advance(jit, -1);
    if (!jit->has_pairs)
        return;
    Jump is_alone = masm_branch32(&jit->masm, IF_BELOW, REG_UNIT, immediate(FIRST_PAIRED));
    emit_advance(jit, -1);
    masm_link_here(&jit->masm, is_alone);
}

void emit_retreat(RegExpEmitter *jit)
{
    emit_advance(jit, -1);
    if (!jit->has_pairs)
        return;
    Jump is_between = emit_branch_unless_within_pair(jit);
    emit_advance(jit, -1);
    masm_link_here(&jit->masm, is_between);
}

void emit_read_character_backward(RegExpEmitter *jit)
{
    emit_retreat(jit);
    if (jit->has_pairs) {
        emit_read_character(jit);
        emit_unread_character(jit);
    } else {
        emit_load_unit(jit, 0);
    }
}

#endif
