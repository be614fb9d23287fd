// Emits arithmetic, and conversions between the forms of numbers.
#include "jit/backend/emitter/emitter.h"

// The one that dies here goes on the left, where its register can take the result. Best of all is
// the phi that the result flows back into, as in a running sum.
static void order_operands(const Emitter *e, Node *node, bool is_commutative)
{
    Node *left = node->inputs[0], *right = node->inputs[1];
    bool left_suits = left == node->phi && left->end <= node->position + 1;
    bool right_suits = right->block && right->end <= node->position + 1
        && (right->end < left->end || right == node->phi);
    // Only the right one can be used where it is, in a slot.
    bool saves_load = register_of(&e->registers, left) == NO_REGISTER && left->block
        && register_of(&e->registers, right) != NO_REGISTER;
    if (is_commutative && !left_suits && (right_suits || saves_load)) {
        node->inputs[0] = right;
        node->inputs[1] = left;
    }
}

EMIT(integer)
{
    order_operands(e, node, node->variant != MASM_SUB);
    Reg left = use_general(e, node->inputs[0]);
    MasmOperand right = use_any(e, node->inputs[1]);
    masm_arithmetic(masm, node->variant, form_width(node->form), define_general(e), left, right);
}

static void emit_exact_product(Emitter *e, MacroAssembler *masm, Reg left, MasmOperand right)
{
    bool is_by_positive = right.kind == MASM_IMMEDIATE && right.bits > 0;
    Reg product = is_by_positive ? define_general(e) : define_apart(e);
    deopt_by(e, masm_branch_mul32(masm, IF_OVERFLOW, product, left, right));
    if (e->node->condition != EXACT_IS_NOT_NEGATIVE_ZERO && !masm_operand_is(right, left))
        deopt_if_either_is_negative(
            e, masm_branch32(masm, IF_EQUAL, product, immediate(0)), left, right);
}

EMIT(exact)
{
    order_operands(e, node, node->variant != MASM_SUB);
    const Node *first = node->inputs[0];
    Reg left = use_general(e, node->inputs[0]);
    MasmOperand right = use_any(e, node->inputs[1]);
    if (node->form == FORM_INT64) {
        deopt_by(e,
            masm_branch_arithmetic(
                masm, IF_OVERFLOW, node->variant, WIDTH_64, define_apart(e), left, right));
        return;
    }
    if (node->variant == MASM_MUL) {
        emit_exact_product(e, masm, left, right);
        return;
    }
    // If only deoptimization needs the old value, it can undo the operation.
    bool is_in_place = first->end == node->position + 1 && first != node->inputs[1];
    Reg result = is_in_place ? left : define_general(e);
    Jump overflows
        = masm_branch_arithmetic(masm, IF_OVERFLOW, node->variant, WIDTH_32, result, left, right);
    if (!is_in_place) {
        deopt_by(e, overflows);
        return;
    }
    deopt_and_undo(e, overflows, left, right);
    define_in_place_of(e, first);
}

EMIT(shift)
{
    Node *count = node->inputs[1];
    Reg bits = use_general(e, node->inputs[0]);
    MasmOperand by
        = node_is_constant(count) ? use_any(e, count) : MASM_OPERAND(use_general(e, count));
    masm_shift(masm, node->variant, form_width(node->form), define_general(e), bits, by);
}

// For a dividend below 2^31, multiplying by this rounded-up reciprocal is exact (Granlund and
// Montgomery, "Division by invariant integers using multiplication").
static void divide_by_constant(MacroAssembler *masm, Reg quotient, Reg dividend, uint32_t divisor)
{
    int shift = 31 + 32 - __builtin_clz(divisor);
    masm_mul_pointer(masm, quotient, dividend, immediate((int64_t)((1ull << shift) / divisor + 1)));
    masm_shift_right_unsigned_pointer(masm, quotient, quotient, immediate(shift));
}

EMIT(remainder)
{
    Reg left = use_general(e, node->inputs[0]);
    MasmOperand right = use_any(e, node->inputs[1]);
    Reg result = define_general(e);
    if (node->variant && right.kind == MASM_IMMEDIATE && right.bits > 0) {
        divide_by_constant(masm, REG_T0, left, (uint32_t)right.bits);
        masm_mul32(masm, REG_T0, REG_T0, right);
        masm_sub32(masm, result, left, REG_T0);
    } else {
        masm_remainder_unsigned32(masm, result, left, right);
    }
}

EMIT(select)
{
    Reg left = use_general(e, node->inputs[0]);
    MasmOperand right = use_any(e, node->inputs[1]);
    MasmOperand chosen = use_any(e, node->inputs[2]), other = use_any(e, node->inputs[3]);
    Reg result = define_apart(e);
    masm_move32(masm, result, chosen);
    if (other.kind != MASM_REGISTER)
        masm_move32(masm, REG_T0, other);
    masm_select32(masm, node->condition, left, right, result,
        other.kind == MASM_REGISTER ? other.base : REG_T0);
}

EMIT(real)
{
    order_operands(e, node, node->variant == MASM_DOUBLE_ADD || node->variant == MASM_DOUBLE_MUL);
    FloatReg left = use_float(e, node->inputs[0]);
    MasmOperand right = use_any(e, node->inputs[1]);
    if (node->form == FORM_FLOAT)
        masm_float_arithmetic(masm, node->variant, define_float(e), left, right.base);
    else
        masm_double_arithmetic(masm, node->variant, define_float(e), left, right);
}

EMIT(real_unary)
{
    static void (*const operations[])(MacroAssembler *, FloatReg, FloatReg) = {
        [REAL_NEGATE] = masm_negate_double,
        [REAL_ABS] = masm_abs_double,
        [REAL_SQRT] = masm_sqrt_double,
        [REAL_FLOOR] = masm_floor_double,
        [REAL_CEIL] = masm_ceil_double,
        [REAL_TRUNC] = masm_trunc_double,
    };
    ASSERT(node->form == FORM_DOUBLE || node->variant == REAL_SQRT);
    FloatReg input = use_float(e, node->inputs[0]);
    (node->form == FORM_FLOAT ? masm_sqrt_float : operations[node->variant])(
        masm, define_float(e), input);
}

EMIT(widen)
{
    FloatReg input = use_float(e, node->inputs[0]);
    masm_convert_float_to_double(masm, define_float(e), input);
}

EMIT(narrow)
{
    FloatReg input = use_float(e, node->inputs[0]);
    masm_convert_double_to_float(masm, define_float(e), input);
}

EMIT(extend)
{
    Reg input = use_general(e, node->inputs[0]);
    masm_sign_extend32(masm, define_general(e), input);
}

EMIT(to_int32)
{
    Node *input = node->inputs[0];
    if (input->form == FORM_DOUBLE) {
        FloatReg number = use_float(e, input);
        deopt_by(e,
            masm_branch_convert_double_to_int32(masm, define_general(e), number,
                node->variant ? NEGATIVE_ZERO_IS_ZERO : NEGATIVE_ZERO_FAILS));
        return;
    }
    ValueRegs value = { use_tagged(e, input) };
    if (node->state)
        deopt_by(e, masm_branch_if_not_int32(masm, value));
    bool takes_its_place = input->form == FORM_TAGGED && input->end <= node->position + 1;
    if (takes_its_place)
        define_in_place_of(e, input);
    // An operation on 32 bits pays no heed to the tag above them.
    if (!takes_its_place || node->needs_clean)
        masm_unbox_int32(masm, takes_its_place ? value.payload : define_general(e), value);
}

// For a value that is not a double.
static void convert_int32(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path)
{
    masm_convert_int32_to_double(masm, path->number, path->reg);
    if (!path->is_exit)
        return masm_jump_to(masm, path->rejoin);
    masm_link_to(masm, masm_branch_if_int32(masm, (ValueRegs) { path->reg }), path->rejoin);
    e->graph->language->emit_exit(e, path->exit);
}

EMIT(to_double)
{
    Node *input = node->inputs[0];
    if (input->form == FORM_INT32) {
        Reg whole = use_general(e, input);
        (node->variant ? masm_convert_uint32_to_double : masm_convert_int32_to_double)(
            masm, define_float(e), whole);
        return;
    }
    ValueRegs value = { use_tagged(e, input) };
    FloatReg result = define_float(e);
    bool may_fail = node->state && conversion_may_meet(node, ~TYPE_NUMBER);
    if (!conversion_may_meet(node, TYPE_DOUBLE)) {
        if (may_fail)
            deopt_by(e, masm_branch_if_not_int32(masm, value));
        masm_convert_int32_to_double(masm, result, value.payload);
        return;
    }
    uint32_t exit = may_fail ? e->graph->language->describe_exit(e) : 0;
    OutOfLinePath *path
        = add_out_of_line(e, convert_int32, masm_try_unbox_double(masm, result, value, REG_T0));
    path->is_exit = may_fail;
    path->exit = exit;
    path->reg = value.payload;
    path->number = result;
}

static void load_usual_nan(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path)
{
    masm_move_double_constant(masm, path->number, double_from_bits((uint64_t)path->operand.bits));
    masm_jump_to(masm, path->rejoin);
}

void canonicalize_nan(Emitter *e, FloatReg number, Form form)
{
    Jump is_nan = form == FORM_FLOAT
        ? masm_branch_if_float_is_nan(e->masm, number)
        : masm_branch_double(e->masm, IF_DOUBLE_UNORDERED, number, number);
    OutOfLinePath *path = add_out_of_line(e, load_usual_nan, is_nan);
    path->number = number;
    path->operand = MASM_OPERAND(immediate(
        form == FORM_FLOAT ? masm_float_bits(__builtin_nanf("")) : (int64_t)CANONICAL_NAN_BITS));
}
