// Lowers arithmetic and bit operations.
#include "jit/optimizing/builder/library.h"

#include "runtime/execution/operand_profile.h"
#include "runtime/operations/bigint.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"
#include "runtime/strings/flat.h"

enum { PROFILE_NUMBERS = PROFILE_INT32 | PROFILE_DOUBLE };

#define INT32_NODE(node_kind) .kind = (node_kind), .form = FORM_INT32, .types = TYPE_INT32
#define DOUBLE_NODE(node_kind) .kind = (node_kind), .form = FORM_DOUBLE, .types = TYPE_NUMBER

Node *integer(Builder *b, MasmArithmetic operation, Node *left, Node *right)
{
    return add_node(
        b, &(Node) { INT32_NODE(NODE_integer), .variant = operation, INPUTS(left, right) });
}

Node *shifted(Builder *b, MasmShift operation, Node *left, Node *right)
{
    return add_node(
        b, &(Node) { INT32_NODE(NODE_shift), .variant = operation, INPUTS(left, right) });
}

Node *select_int32(Builder *b, Condition condition, Node *left, Node *right)
{
    return add_node(b,
        &(Node) {
            INT32_NODE(NODE_select), .condition = condition, INPUTS(left, right, left, right) });
}

static bool results_may_be_whole(const Builder *b)
{
    return !instruction_is_call(b->step.pc) && b->step.profile != PROFILE_DOUBLE;
}

Node *widened(Builder *b, Node *number)
{
    return add_node(b, &(Node) { DOUBLE_NODE(NODE_widen), INPUTS(number) });
}

Node *narrowed(Builder *b, Node *number)
{
    return add_node(b,
        &(Node) { .kind = NODE_narrow, .form = FORM_FLOAT, .types = TYPE_NUMBER, INPUTS(number) });
}

Node *real(Builder *b, MasmDoubleArithmetic operation, Node *left, Node *right)
{
    return add_node(b,
        &(Node) { DOUBLE_NODE(NODE_real), .variant = operation,
            .may_be_whole = results_may_be_whole(b), INPUTS(left, right) });
}

Node *real_unary(Builder *b, RealUnary operation, Node *input)
{
    bool is_rounding = operation == REAL_FLOOR || operation == REAL_CEIL || operation == REAL_TRUNC;
    return add_node(b,
        &(Node) { DOUBLE_NODE(NODE_real_unary), .variant = operation,
            .may_be_whole = is_rounding || results_may_be_whole(b), INPUTS(input) });
}

Node *call_math(Builder *b, const void *function, Node *left, Node *right)
{
    if (function == (const void *)number_power && node_is_constant(right)
        && double_from_bits((uint64_t)right->bits) == 2)
        return add_node(b,
            &(Node) { DOUBLE_NODE(NODE_real), .variant = MASM_DOUBLE_MUL, .may_be_whole = true,
                INPUTS(left, left) });
    return add_node(b,
        &(Node) { DOUBLE_NODE(NODE_math), .bits = (intptr_t)function, .may_be_whole = true,
            .inputs = (Node *[]) { left, right }, .input_count = right ? 2 : 1 });
}

Node *from_uint32(Builder *b, Node *bits, bool may_be_large)
{
    Predicate is_small = int32s_are(IF_GREATER_OR_EQUAL, bits, INT32(0));
    Node *inputs[2], probe = { .inputs = inputs };
    if (apply_predicate(b, is_small, &probe) != ANSWER_YES && (may_be_large || !b->step.may_deopt))
        return add_node(b, &(Node) { DOUBLE_NODE(NODE_to_double), .variant = true, INPUTS(bits) });
    guard(b, is_small);
    return bits;
}

bool accept_profile(Builder *b, unsigned handled)
{
    if (!b->step.profile) {
        lower_unseen(b);
        return false;
    }
    if (!(b->step.profile & handled)) {
        call_slow_path(b);
        return false;
    }
    b->step.may_deopt &= !(b->step.profile & ~handled);
    return true;
}

// What the operands are known to be counts for more than what other callers have passed.
static bool accept_numbers(Builder *b, Node *left, Node *right, unsigned handled)
{
    if (!has_types(b, left, TYPE_NUMBER) || !has_types(b, right, TYPE_NUMBER))
        return accept_profile(b, handled);
    b->step.profile &= PROFILE_NUMBERS;
    if (!b->step.profile)
        b->step.profile = PROFILE_INT32;
    return true;
}

static Value try_number_from_primitive(Vm *vm, Value value)
{
    if (!value_is_cell(value))
        return value_from_number(to_number(vm, value));
    const String *string = value_try_flat_string(vm, value);
    return string && string->length <= MAX_PROBED_LENGTH && !vm_has_stop_request(vm)
        ? value_from_number(number_from_text(string_text(string)))
        : VALUE_EMPTY;
}

Node *number_from_primitive(Builder *b, Node *value)
{
    if (has_types(b, value, TYPE_NUMBER))
        return value;
    Join done = { 0 };
    branch_to(b, is_type(value, TYPE_NUMBER), &done, value);
    Node *number = HELPER(try_number_from_primitive, ONLY_REGION(REGION_STRINGS), FORM_TAGGED,
        TYPE_NUMBER | TYPE_EMPTY, b->vm_node, value);
    guard_slowly(b, is_not_type(number, TYPE_EMPTY));
    return bind_join(b, &done, number) ?: INT32(0);
}

// For an operator that takes numbers alone, and has been given other primitives such as "7".
static void convert_primitives(Builder *b, Node **left, Node **right)
{
    if (!(b->step.profile & (PROFILE_STRING | PROFILE_OTHER))
        || (has_types(b, *left, TYPE_NUMBER) && has_types(b, *right, TYPE_NUMBER)))
        return;
    *left = number_from_primitive(b, *left);
    *right = number_from_primitive(b, *right);
    b->step.profile = PROFILE_NUMBERS;
}

static bool stays_int32(const Builder *b, const Node *left, const Node *right)
{
    return b->step.may_deopt && b->step.profile == PROFILE_INT32 && left->form != FORM_DOUBLE
        && right->form != FORM_DOUBLE;
}

static Node *exact(Builder *b, MasmArithmetic operation, Node *left, Node *right)
{
    left = as_int32(b, left);
    right = as_int32(b, right);
    if (operation == MASM_ADD && node_is_int32(right, 1) && is_below_maximum(b, left))
        return integer(b, operation, left, right);
    return add_node_with_deopt(
        b, &(Node) { INT32_NODE(NODE_exact), .variant = operation, INPUTS(left, right) });
}

static Node *compute_real(Builder *b, MasmDoubleArithmetic operation, Node *left, Node *right)
{
    left = as_double(b, left);
    return real(b, operation, left, as_double(b, right));
}

Node *count_if(Builder *b, Predicate predicate)
{
    return as_truncated(b, test(b, predicate), true);
}

Node *as_int32_from_boolean(Builder *b, Node *value)
{
    if (!(types_of(b, value) & TYPE_BOOLEAN))
        return as_int32(b, value);
    guard(b, is_type(value, TYPE_INT32 | TYPE_BOOLEAN));
    return as_truncated(b, value, true);
}

// Returns false, having done nothing, unless the instruction has seen only BigInts.
static bool try_bigints(Builder *b, Node *left, Node *right)
{
    const Instruction *pc = b->step.pc;
    BigIntProbe *probe
        = profile_is_of_bigints(b->step.profile) ? bigint_probe_for(pc->opcode) : NULL;
    if (!probe || !(types_of(b, left) & types_of(b, right) & TYPE_BIGINT))
        return false;
    Node *result = try_word_operator(b, left, right);
    if (!result) {
        as_cell(b, left, TYPE_BIGINT);
        as_cell(b, right, TYPE_BIGINT);
        result = HELPER(probe, 0, FORM_TAGGED, TYPE_BIGINT | TYPE_EMPTY, b->vm_node, left, right);
        (b->step.deopts ? guard_slowly : guard)(b, is_not_type(result, TYPE_EMPTY));
    }
    set_register(b, pc->a, result);
    return true;
}

// Returns false, having done nothing, unless the addition always has a string on the same side.
static bool try_concatenation(Builder *b, Node *left, Node *right)
{
    bool are_strings = b->step.profile == PROFILE_STRING
        || (has_types(b, left, TYPE_STRING) && has_types(b, right, TYPE_STRING));
    if (are_strings) {
        as_cell(b, left, TYPE_STRING);
        as_cell(b, right, TYPE_STRING);
    } else if (profile_is_within(b->step.profile, PROFILE_STRING | PROFILE_STRING_AND_NUMBER)) {
        as_cell(b, left, TYPE_STRING);
        right = string_of_string_or_number(b, right);
    } else if (profile_is_within(b->step.profile, PROFILE_STRING | PROFILE_NUMBER_AND_STRING)) {
        as_cell(b, right, TYPE_STRING);
        left = string_of_string_or_number(b, left);
    } else {
        return false;
    }
    if (b->block)
        set_register(b, b->step.pc->a, concatenate(b, left, right));
    return true;
}

LOWER(add)
{
    bool is_step = pc->opcode == OP_increment || pc->opcode == OP_decrement;
    Node *left = operand(b, pc->b);
    Node *right = is_step ? INT32(pc->opcode == OP_increment ? 1 : -1) : operand(b, pc->c);
    if ((pc->opcode == OP_add && try_concatenation(b, left, right))
        || try_bigints(b, left, is_step ? left : right))
        return;
    if (pc->opcode != OP_add)
        convert_primitives(b, &left, &right);
    if (profile_counts_booleans(b->step.profile) && left->form != FORM_DOUBLE
        && right->form != FORM_DOUBLE) {
        left = as_int32_from_boolean(b, left);
        right = as_int32_from_boolean(b, right);
    }
    if (!accept_numbers(b, left, right, PROFILE_NUMBERS))
        return;
    bool is_sub = pc->opcode == OP_sub, is_mul = pc->opcode == OP_mul;
    set_register(b, pc->a,
        stays_int32(b, left, right) ? exact(b,
            is_sub       ? MASM_SUB
                : is_mul ? MASM_MUL
                         : MASM_ADD,
            left, right)
                                    : compute_real(b,
                                        is_sub       ? MASM_DOUBLE_SUB
                                            : is_mul ? MASM_DOUBLE_MUL
                                                     : MASM_DOUBLE_ADD,
                                        left, right));
}

LOWER(div)
{
    Node *left = operand(b, pc->b), *right = operand(b, pc->c);
    if (try_bigints(b, left, right))
        return;
    convert_primitives(b, &left, &right);
    if (!accept_numbers(b, left, right, PROFILE_NUMBERS))
        return;
    Node *quotient = compute_real(b, MASM_DOUBLE_DIV, left, right);
    // The profile cannot say whether it was the operands or the result that were doubles.
    quotient->may_be_whole |= b->step.profile & PROFILE_INT32;
    set_register(b, pc->a, stays_int32(b, left, right) ? as_int32(b, quotient) : quotient);
}

static Node *unsigned_remainder(Builder *b, Node *left, Node *right, bool is_small)
{
    Node *is_positive = guard(b, int32s_are(IF_GREATER, right, INT32(0)));
    if (node_is_constant(right) && !(right->bits & (right->bits - 1)))
        return integer(b, MASM_AND, left, INT32((int32_t)right->bits - 1));
    return add_node(b,
        &(Node) { INT32_NODE(NODE_remainder), .variant = is_small, .guard = is_positive,
            INPUTS(left, right) });
}

static bool is_uint32(const Node *node)
{
    return node->kind == NODE_to_double && node->variant;
}

LOWER(mod)
{
    Node *left = operand(b, pc->b), *right = operand(b, pc->c), *result;
    if (try_bigints(b, left, right))
        return;
    convert_primitives(b, &left, &right);
    if (!accept_numbers(b, left, right, PROFILE_NUMBERS))
        return;
    if (stays_int32(b, left, right)) {
        // A negative dividend can give negative zero.
        left = as_int32(b, left);
        guard(b, int32s_are(IF_GREATER_OR_EQUAL, left, INT32(0)));
        result = unsigned_remainder(b, left, as_int32(b, right), true);
    } else if (is_uint32(left) && right->form == FORM_INT32 && b->step.may_deopt) {
        result = unsigned_remainder(b, left->inputs[0], right, false);
    } else {
        left = as_double(b, left);
        result = call_math(b, number_remainder, left, as_double(b, right));
    }
    set_register(b, pc->a, result);
}

LOWER(pow)
{
    Node *base = operand(b, pc->b), *exponent = operand(b, pc->c);
    if (!accept_numbers(b, base, exponent, PROFILE_NUMBERS))
        return;
    base = as_double(b, base);
    exponent = as_double(b, exponent);
    set_register(b, pc->a,
        node_is_constant(base) && node_is_constant(exponent)
            ? VALUE(operator_binary(
                b->vm, OP_pow, constant_as_value(base), constant_as_value(exponent)))
            : call_math(b, number_power, base, exponent));
}

LOWER(negate)
{
    Node *value = operand(b, pc->b);
    if (accept_numbers(b, value, value, PROFILE_NUMBERS))
        set_register(b, pc->a,
            stays_int32(b, value, value) ? exact(b, MASM_MUL, value, INT32(-1))
                                         : real_unary(b, REAL_NEGATE, as_double(b, value)));
}

LOWER(to_number)
{
    Node *value = operand(b, pc->b);
    if (b->step.profile == PROFILE_STRING && (types_of(b, value) & TYPE_STRING)) {
        value = HELPER(try_number_from_primitive, ONLY_REGION(REGION_STRINGS), FORM_TAGGED,
            TYPE_NUMBER | TYPE_EMPTY, b->vm_node, value);
        guard(b, is_not_type(value, TYPE_EMPTY));
        return set_register(b, pc->a, value);
    }
    if (profile_is_of_bigints(b->step.profile) && pc->opcode == OP_to_numeric)
        return set_register(b, pc->a, as_cell(b, value, TYPE_BIGINT));
    if (profile_counts_booleans(b->step.profile) && value->form != FORM_DOUBLE)
        value = as_int32_from_boolean(b, value);
    if (!accept_numbers(b, value, value, PROFILE_NUMBERS))
        return;
    if (value->form == FORM_TAGGED && b->step.profile == PROFILE_INT32)
        value = as_int32(b, value);
    guard(b, is_type(value, TYPE_NUMBER));
    set_register(b, pc->a, value);
}

// A checked sum that stays in its variable is often wanted whole as well, so it need not wrap too.
static Node *bits_of(Builder *b, Node *value, Node *other)
{
    bool is_overwritten = b->step.pc->a == b->step.pc->b && value == operand(b, b->step.pc->b);
    if (value->form == FORM_INT32 && !node_is_int32(other, 0) && !is_overwritten)
        return value;
    return as_truncated(b, value, b->step.profile != PROFILE_INT32);
}

// As in `words[index] |= bits`, on an array that starts empty.
static Node *zero_if_undefined(Builder *b, Node *value)
{
    Join done = { 0 };
    if (value->form == FORM_TAGGED)
        branch_to(b, is_type(value, TYPE_UNDEFINED), &done, INT32(0));
    return bind_join(b, &done, value);
}

LOWER(bit_and)
{
    Node *first = operand(b, pc->b);
    Node *second = pc->opcode == OP_bit_not ? INT32(-1) : operand(b, pc->c);
    if (try_bigints(b, first, second))
        return;
    if (b->step.profile & PROFILE_OTHER) {
        first = zero_if_undefined(b, first);
        second = zero_if_undefined(b, second);
    }
    if (first->form == FORM_TAGGED || second->form == FORM_TAGGED) {
        if (!accept_numbers(b, first, second, PROFILE_NUMBERS | PROFILE_BOOLEAN))
            return;
    }
    Node *left = bits_of(b, first, second), *right = bits_of(b, second, first), *result;
    if (pc->opcode == OP_shift_right_unsigned)
        result = from_uint32(b, shifted(b, MASM_SHIFT_RIGHT_UNSIGNED, left, right),
            b->step.profile & PROFILE_DOUBLE);
    else if (pc->opcode == OP_shift_left || pc->opcode == OP_shift_right)
        result = shifted(b, pc->opcode == OP_shift_left ? MASM_SHIFT_LEFT : MASM_SHIFT_RIGHT_SIGNED,
            left, right);
    else
        result = integer(b,
            pc->opcode == OP_bit_and      ? MASM_AND
                : pc->opcode == OP_bit_or ? MASM_OR
                                          : MASM_XOR,
            left, right);
    set_register(b, pc->a, result);
}
