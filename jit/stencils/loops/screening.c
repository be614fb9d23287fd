// Rules out most loops at a glance, so that they cost their function's compilation next to nothing.
#include "jit/stencils/loops/graph.h"

#include "runtime/execution/profile.h"

#include <string.h>

enum { MAX_LOOP_WORDS = 1500 };

// Besides the binary operators and the comparisons.
static const uint8_t other_opcodes[] = { OP_move, OP_jump, OP_jump_if_true, OP_jump_if_type,
    OP_increment, OP_decrement, OP_negate, OP_bit_not, OP_to_boolean, OP_to_number, OP_to_numeric,
    OP_to_key, OP_test_type, OP_check_defined, OP_get_scoped, OP_put_scoped, OP_get_import,
    OP_get_global, OP_put_global, OP_get_by_id, OP_get_length, OP_put_by_id, OP_get_by_value,
    OP_put_by_value, OP_get_private, OP_put_private, OP_call };

bool loop_may_contain(Opcode opcode)
{
    return opcode_has(opcode, IS_BINARY | COMPARES)
        || memchr(other_opcodes, (int)opcode, sizeof(other_opcodes));
}

// One that has never run gets the benefit of the doubt.
static bool may_be_typed(const Instruction *access)
{
    return !(access->profile & (ELEMENT_ARRAY | ELEMENT_ARGUMENTS | ELEMENT_STRING | ELEMENT_NAMED))
        || (access->profile >> ELEMENT_TYPE_SHIFT & ELEMENT_MIXED_TYPES);
}

Obstacle loop_screen(const Code *code, const Instruction *loop, const Instruction **back_edge)
{
    uint32_t words = code->tables->word_count - code_offset_of(code, loop);
    const Instruction *end = instruction_at(loop, (int32_t)MIN(words, MAX_LOOP_WORDS));
    bool has_typed_access = false;
    for (const Instruction *pc = instruction_after(loop); pc < end; pc = instruction_after(pc)) {
        if (pc->opcode == OP_loop)
            return OBSTACLE_INNER_LOOP;
        if (!loop_may_contain(pc->opcode))
            return pc->opcode == OP_return || pc->opcode == OP_throw ? OBSTACLE_EXIT
                                                                     : OBSTACLE_INSTRUCTION;
        if (pc->opcode == OP_call && (pc->profile & CALL_SAW_OTHER))
            return OBSTACLE_CALL;
        if (pc->opcode == OP_put_by_value && !may_be_typed(pc))
            return OBSTACLE_ARRAY;
        if (pc->opcode == OP_get_by_value || pc->opcode == OP_put_by_value)
            has_typed_access |= may_be_typed(pc);
        if (instruction_is_jump(pc) && instruction_at(pc, pc->a) == loop) {
            *back_edge = pc;
            return has_typed_access ? OBSTACLE_NONE : OBSTACLE_NO_TYPED_ARRAY;
        }
    }
    return OBSTACLE_TOO_LARGE;
}
