// Rules out most loops at a glance, so that they cost their function's compilation next to nothing.
#include "jit/stencils/loops/graph.h"

#include "runtime/execution/profile.h"

enum { MAX_LOOP_WORDS = 1500 };

static bool is_supported(Opcode opcode)
{
    switch (opcode) {
    case OP_move:
    case OP_jump:
    case OP_jump_if_true:
    case OP_jump_if_type:
    case OP_increment:
    case OP_decrement:
    case OP_negate:
    case OP_bit_not:
    case OP_to_boolean:
    case OP_to_number:
    case OP_to_numeric:
    case OP_to_key:
    case OP_test_type:
    case OP_check_defined:
    case OP_get_scoped:
    case OP_put_scoped:
    case OP_get_import:
    case OP_get_global:
    case OP_put_global:
    case OP_get_by_id:
    case OP_get_length:
    case OP_put_by_id:
    case OP_get_by_value:
    case OP_put_by_value:
    case OP_get_private:
    case OP_put_private:
    case OP_call:
        return true;
    default:
        return opcode_has(opcode, IS_BINARY | COMPARES);
    }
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
        if (!is_supported(pc->opcode))
            return pc->opcode == OP_return || pc->opcode == OP_throw ? OBSTACLE_EXIT
                                                                     : OBSTACLE_INSTRUCTION;
        if (pc->opcode == OP_call && (pc->profile & CALL_SAW_OTHER))
            return OBSTACLE_CALL;
        if (pc->opcode == OP_put_by_value && !may_be_typed(pc))
            return OBSTACLE_ARRAY;
        if (pc->opcode == OP_get_by_value || pc->opcode == OP_put_by_value)
            has_typed_access |= may_be_typed(pc);
        if (opcode_formats[pc->opcode].operands[0] == OPERAND_JUMP
            && instruction_at(pc, pc->a) == loop) {
            *back_edge = pc;
            return has_typed_access ? OBSTACLE_NONE : OBSTACLE_NO_TYPED_ARRAY;
        }
    }
    return OBSTACLE_TOO_LARGE;
}
