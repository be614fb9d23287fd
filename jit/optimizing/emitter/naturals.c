// Emits arithmetic on BigInts that fit a word.
#include "jit/optimizing/emitter/emitter.h"

static void deopt_if_negative(Emitter *e, Reg word)
{
    deopt_by(e, masm_branch_pointer(e->masm, IF_LESS, word, immediate(0)));
}

// 1 if the word is positive, and otherwise 0.
static void emit_is_positive(MacroAssembler *masm, Reg result, Reg word)
{
    masm_negate_pointer(masm, result, word);
    masm_shift_right_unsigned_pointer(masm, result, result, immediate(63));
}

static void emit_unary(Emitter *e, MacroAssembler *masm, Node *node)
{
    if (node->variant == NATURAL_FROM_INT32) {
        Reg number = use_general(e, node->inputs[0]);
        masm_move32(masm, define_general(e), number);
        return;
    }
    Reg word = use_tagged(e, node->inputs[0]), result = define_apart(e);
    if (node->variant == NATURAL_LIMB_COUNT)
        return emit_is_positive(masm, result, word);
    masm_move(masm, result, word);
    deopt_if_negative(e, result);
}

EMIT(natural)
{
    if (node->input_count == 1)
        return emit_unary(e, masm, node);
    Reg left = use_tagged(e, node->inputs[0]), right = use_tagged(e, node->inputs[1]);
    Reg result = define_apart(e);
    switch (node->variant) {
    case NATURAL_ORDER:
        masm_sub_pointer(masm, REG_T0, left, right);
        emit_is_positive(masm, result, REG_T0);
        masm_shift_right_signed_pointer(masm, REG_T0, REG_T0, immediate(63));
        masm_or32(masm, result, result, REG_T0);
        break;
    case NATURAL_SHIFT_RIGHT:
        deopt_by(e, masm_branch_pointer(masm, IF_ABOVE, right, immediate(63)));
        masm_shift_right_unsigned_pointer(masm, result, left, right);
        break;
    case MASM_MUL:
        deopt_by(e,
            masm_branch_arithmetic(
                masm, IF_OVERFLOW, MASM_MUL, WIDTH_POINTER, result, left, MASM_OPERAND(right)));
        break;
    default:
        masm_arithmetic(masm, node->variant, WIDTH_POINTER, result, left, MASM_OPERAND(right));
        if (node->variant == MASM_ADD || node->variant == MASM_SUB)
            deopt_if_negative(e, result);
    }
}
