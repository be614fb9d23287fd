// Emits the headers of BigInts that are made from int64s.
#include "jit/optimizing/emitter/script_emitter.h"

EMIT(bigint_header)
{
    Reg low = use_general(e, node->inputs[0]);
    if (node->variant == HEADER_OF_SIGNED_PAIR) {
        masm_move(masm, define_general(e), low);
        return;
    }
    Node *high = node->variant == HEADER_OF_PAIR ? node->inputs[1] : NULL;
    bool may_be_long = high && !(node_is_constant(high) && !high->bits);
    MasmOperand upper = may_be_long ? use_any(e, high) : MASM_OPERAND(low);
    Reg result = define_apart(e);
    if (may_be_long) {
        masm_move(masm, REG_T0, upper);
        masm_or_pointer(masm, result, low, REG_T0);
        masm_compare_pointer(masm, IF_NOT_EQUAL, result, result, immediate(0));
        masm_compare_pointer(masm, IF_NOT_EQUAL, REG_T0, REG_T0, immediate(0));
        masm_add_pointer(masm, result, result, REG_T0);
        return;
    }
    masm_compare_pointer(masm, IF_NOT_EQUAL, result, low, immediate(0));
    if (high)
        return;
    masm_shift_right_unsigned_pointer(masm, REG_T0, low, immediate(63));
    masm_shift_left_pointer(masm, REG_T0, REG_T0, immediate(32));
    masm_or_pointer(masm, result, result, REG_T0);
}
