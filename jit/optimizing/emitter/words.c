// Emits arithmetic on the plain 64-bit words that stand for small BigInts.
#include "jit/optimizing/emitter/emitter.h"

static MasmOperand use_word(Emitter *e, Node *word)
{
    return node_is_constant(word) && word->bits == (int32_t)word->bits
        ? MASM_OPERAND(immediate(word->bits))
        : MASM_OPERAND(use_tagged(e, word));
}

static void emit_unary(Emitter *e, MacroAssembler *masm, Node *node)
{
    if (node->variant == WORD_FROM_INT32) {
        Reg number = use_general(e, node->inputs[0]);
        masm_sign_extend32(masm, define_general(e), number);
        return;
    }
    Reg word = use_tagged(e, node->inputs[0]), result = define_apart(e);
    masm_compare_pointer(masm, IF_NOT_EQUAL, result, word, immediate(0));
    masm_shift_right_unsigned_pointer(masm, REG_T0, word, immediate(63));
    masm_shift_left_pointer(masm, REG_T0, REG_T0, immediate(32));
    masm_or_pointer(masm, result, result, REG_T0);
}

EMIT(word)
{
    if (node->input_count == 1)
        return emit_unary(e, masm, node);
    Reg left = use_tagged(e, node->inputs[0]);
    if (node->variant == WORD_SIGNED_PAIR_HEADER) {
        masm_move(masm, define_general(e), left);
        return;
    }
    MasmOperand right = use_word(e, node->inputs[1]);
    Reg result = define_apart(e);
    switch (node->variant) {
    case WORD_WRAPPING:
        masm_arithmetic(masm, node->condition, WIDTH_POINTER, result, left, right);
        break;
    case WORD_EXACT:
        deopt_by(e,
            masm_branch_arithmetic(
                masm, IF_OVERFLOW, node->condition, WIDTH_POINTER, result, left, right));
        break;
    case WORD_SHIFT:
        masm_shift(masm, node->condition, WIDTH_POINTER, result, left, right);
        break;
    case WORD_COMPARE:
        masm_compare(masm, node->condition, WIDTH_POINTER, result, MASM_OPERAND(left), right);
        break;
    default:
        if (node_is_constant(node->inputs[1]) && !node->inputs[1]->bits) {
            masm_compare_pointer(masm, IF_NOT_EQUAL, result, left, immediate(0));
            break;
        }
        masm_move(masm, REG_T0, right);
        masm_or_pointer(masm, result, left, REG_T0);
        masm_compare_pointer(masm, IF_NOT_EQUAL, result, result, immediate(0));
        masm_compare_pointer(masm, IF_NOT_EQUAL, REG_T0, REG_T0, immediate(0));
        masm_add_pointer(masm, result, result, REG_T0);
    }
}
