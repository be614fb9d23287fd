// Lowers operators, comparisons, selections and Math functions, each to the narrowest lanes that
// give what doubles would.
#include "jit/stencils/loops/program.h"

// `on_doubles` has a step for floats just before it, and perhaps one for words before that.
static OperationId on_kind(
    Program *program, Step on_doubles, LaneKind kind, const Forms *left, const Forms *right)
{
    return program_step(program, on_doubles - LANES_DOUBLE + kind, kind, form_of_kind(left, kind),
        form_of_kind(right, kind));
}

static OperationId negate_mask(Program *program, OperationId mask)
{
    return program_with_constant(program, STEP_xor_word, mask, -1);
}

static LaneKind exact_kind(const Forms *left, const Forms *right)
{
    if (range_fits_word(left->range) && range_fits_word(right->range))
        return LANES_WORD;
    return left->range.is_float && right->range.is_float ? LANES_FLOAT : LANES_DOUBLE;
}

static OperationId compare(Program *program, unsigned op, const Forms *left, const Forms *right)
{
    LaneKind kind = exact_kind(left, right);
    OperationId a = form_of_kind(left, kind), b = form_of_kind(right, kind);
    if (op == OP_less_eq && kind == LANES_WORD)
        return negate_mask(program, program_step(program, STEP_is_less_word, LANES_WORD, b, a));
    Step step = op == OP_less ? STEP_OF_KIND(is_less, kind)
        : op == OP_less_eq    ? STEP_OF_KIND(is_less_or_equal, kind)
                              : STEP_OF_KIND(is_equal, kind);
    return program_step(program, step, LANES_WORD, a, b);
}

static OperationId truth(Program *program, const Forms *operand)
{
    LaneKind kind = exact_kind(operand, operand);
    OperationId value = form_of_kind(operand, kind), zero = program_constant(program, kind, 0);
    if (kind == LANES_WORD)
        return negate_mask(program, program_step(program, STEP_is_equal_word, kind, value, zero));
    OperationId size = program_step(program, STEP_OF_KIND(abs, kind), kind, value, 0);
    return program_step(program, STEP_OF_KIND(is_less, kind), LANES_WORD, zero, size);
}

static OperationId lower_boolean(
    Program *program, const Node *node, const Forms *left, const Forms *right)
{
    switch (node->op) {
    case NODE_NOT:
        return negate_mask(program, left->mask);
    case NODE_AND:
    case NODE_OR:
        return program_step(program, node->op == NODE_AND ? STEP_and_word : STEP_or_word,
            LANES_WORD, left->mask, right->mask);
    case NODE_SELECT:
        return program_select(
            program, LANES_WORD, program->forms[node->condition].mask, left->mask, right->mask);
    case OP_to_boolean:
        return truth(program, left);
    default:
        return compare(program, node->op, left, right);
    }
}

// Converting and then choosing gives the same as choosing and then converting.
static Forms lower_select(Program *program, const Node *node, const Forms *left, const Forms *right)
{
    const Node *test = &program->graph->nodes[node->condition];
    bool takes_lesser = test->left == node->left && test->right == node->right;
    bool takes_greater = test->left == node->right && test->right == node->left;
    Forms forms = { .range = range_union(left->range, right->range) };
    if (test->op == OP_less && (takes_lesser || takes_greater)) {
        Step step = takes_lesser ? STEP_lesser_double : STEP_greater_double;
        if (!left->range.may_be_nan && !right->range.may_be_nan)
            forms.range = range_of_math(
                takes_lesser ? BUILTIN_math_min : BUILTIN_math_max, left->range, right->range);
        if (exact_kind(left, right) == LANES_WORD)
            forms.word = on_kind(program, step, LANES_WORD, left, right);
        if (left->range.is_float && right->range.is_float)
            forms.single = on_kind(program, step, LANES_FLOAT, left, right);
        forms.real = on_kind(program, step, LANES_DOUBLE, left, right);
        return forms;
    }
    OperationId mask = program->forms[node->condition].mask;
    if (range_fits_word(left->range) || range_fits_word(right->range))
        forms.word = program_select(program, LANES_WORD, mask, left->word, right->word);
    forms.single = program_select(program, LANES_FLOAT, mask, left->single, right->single);
    forms.real = program_select(program, LANES_DOUBLE, mask, left->real, right->real);
    return forms;
}

// A plain comparison passes on a NaN in its second operand, but cannot tell the zeros apart.
static OperationId real_extreme(
    Program *program, bool is_min, LaneKind kind, const Forms *left, const Forms *right)
{
    const Forms *first = left->range.may_be_nan ? right : left,
                *second = first == left ? right : left;
    Range a = first->range, b = second->range;
    if (kind == LANES_FLOAT) {
        a = range_of_math(BUILTIN_math_fround, a, a);
        b = range_of_math(BUILTIN_math_fround, b, b);
    }
    bool zeros_may_meet = range_has_zero(a) && range_has_zero(b)
        && (a.may_be_negative_zero || b.may_be_negative_zero);
    bool is_never_negative = !is_min && a.low >= 0 && !a.may_be_negative_zero;
    if (a.may_be_nan || (zeros_may_meet && !is_never_negative))
        return on_kind(program, is_min ? STEP_min_double : STEP_max_double, kind, left, right);
    OperationId extreme
        = on_kind(program, is_min ? STEP_lesser_double : STEP_greater_double, kind, first, second);
    return zeros_may_meet ? program_step(
               program, STEP_OF_KIND(add, kind), kind, extreme, program_constant(program, kind, 0))
                          : extreme;
}

static Forms lower_rounding(
    Program *program, KnownBuiltin function, const Forms *operand, Range range)
{
    Forms forms = { .range = range };
    Step step = function == BUILTIN_math_floor ? STEP_floor_double
        : function == BUILTIN_math_ceil        ? STEP_ceil_double
        : function == BUILTIN_math_trunc       ? STEP_trunc_double
                                               : STEP_round_double;
    if (step == STEP_trunc_double || (step == STEP_floor_double && operand->range.low >= 0))
        forms.word = operand->word;
    forms.real = program_step(program, step, LANES_DOUBLE, operand->real, 0);
    return forms;
}

static Forms lower_math(
    Program *program, KnownBuiltin function, const Forms *left, const Forms *right)
{
    Forms forms = { .range = range_of_math(function, left->range, right->range) };
    switch (function) {
    case BUILTIN_math_imul:
        forms.word = on_kind(program, STEP_multiply_double, LANES_WORD, left, right);
        return forms;
    case BUILTIN_math_fround:
        forms.single = left->single;
        return forms;
    case BUILTIN_math_abs:
        if (range_fits_word(left->range))
            forms.word = on_kind(program, STEP_abs_double, LANES_WORD, left, right);
        forms.single = on_kind(program, STEP_abs_double, LANES_FLOAT, left, right);
        forms.real = on_kind(program, STEP_abs_double, LANES_DOUBLE, left, right);
        return forms;
    case BUILTIN_math_sqrt:
        if (left->range.is_float)
            forms.single = on_kind(program, STEP_sqrt_double, LANES_FLOAT, left, right);
        forms.real = on_kind(program, STEP_sqrt_double, LANES_DOUBLE, left, right);
        return forms;
    case BUILTIN_math_min:
    case BUILTIN_math_max: {
        bool is_min = function == BUILTIN_math_min;
        if (exact_kind(left, right) == LANES_WORD)
            forms.word = on_kind(program, is_min ? STEP_lesser_double : STEP_greater_double,
                LANES_WORD, left, right);
        forms.single = real_extreme(program, is_min, LANES_FLOAT, left, right);
        forms.real = real_extreme(program, is_min, LANES_DOUBLE, left, right);
        return forms;
    }
    default:
        return lower_rounding(program, function, left, forms.range);
    }
}

_Static_assert(STEP_shift_right_unsigned_by_scalar - STEP_shift_right_unsigned
            == STEP_shift_left_by_scalar - STEP_shift_left
        && STEP_shift_right_by_scalar - STEP_shift_right
            == STEP_shift_left_by_scalar - STEP_shift_left,
    "each shift is as far from its scalar form");

// For a binary operator that is one step.
static Step step_of(Opcode opcode)
{
    static const uint16_t steps[] = {
        [OP_add] = STEP_add_double,
        [OP_sub] = STEP_subtract_double,
        [OP_mul] = STEP_multiply_double,
        [OP_div] = STEP_divide_double,
        [OP_bit_and] = STEP_and_word,
        [OP_bit_or] = STEP_or_word,
        [OP_bit_xor] = STEP_xor_word,
        [OP_shift_left] = STEP_shift_left,
        [OP_shift_right] = STEP_shift_right,
        [OP_shift_right_unsigned] = STEP_shift_right_unsigned,
    };
    return steps[opcode];
}

static OperationId lower_bitwise(
    Program *program, const Node *node, const Forms *left, const Forms *right)
{
    if (node->op != OP_bit_and && !right->range.low && !right->range.high)
        return left->word;
    if (!opcode_has(node->op, SHIFTS))
        return program_step(program, step_of(node->op), LANES_WORD, left->word, right->word);
    if (node_has(program->graph, node->right, NODE_VARIES))
        return program_step(program, step_of(node->op), LANES_WORD, left->word,
            program_with_constant(program, STEP_and_word, right->word, 31));
    OperationId count = program_add(
        program, (Operation) { FROM_SCALAR, .form = SCALAR_SHIFT_COUNT, .detail = node->right });
    return program_shift(program, step_of(node->op) + STEP_shift_left_by_scalar - STEP_shift_left,
        left->word, count);
}

static OperationId call(Program *program, Opcode opcode, const Forms *left, const Forms *right)
{
    return program_add(program,
        (Operation) { .step = STEP_call_double,
            .kind = LANES_DOUBLE,
            .target = TARGET_CALL,
            .detail = opcode,
            .a = left->real,
            .b = right->real });
}

// The quotient of two 32-bit integers never rounds up to the next whole number.
static OperationId whole_remainder(Program *program, const Forms *left, const Forms *right)
{
    OperationId quotient = on_kind(program, STEP_divide_double, LANES_DOUBLE, left, right);
    quotient = program_step(program, STEP_trunc_double, LANES_DOUBLE, quotient, 0);
    OperationId multiple
        = program_step(program, STEP_multiply_double, LANES_DOUBLE, quotient, right->real);
    return program_step(program, STEP_subtract_double, LANES_DOUBLE, left->real, multiple);
}

// On two floats, one such operation rounds to a float as it would by way of a double, since a
// double has more than twice the digits. On integers it is exact below 2^53, and so wraps as words
// do.
static Forms lower_basic(Program *program, Opcode opcode, const Forms *left, const Forms *right)
{
    Step step = step_of(opcode);
    Forms forms = { .range = range_of_operator(opcode, left->range, right->range) };
    if (range_is_within(forms.range, -MAX_SAFE_INTEGER, MAX_SAFE_INTEGER))
        forms.word = on_kind(program, step, LANES_WORD, left, right);
    if (left->range.is_float && right->range.is_float)
        forms.single = on_kind(program, step, LANES_FLOAT, left, right);
    forms.real = on_kind(program, step, LANES_DOUBLE, left, right);
    return forms;
}

static Forms lower_division(Program *program, const Forms *left, const Forms *right)
{
    double divisor = right->range.low;
    int exponent;
    bool is_power_of_two = divisor > 1 && range_is_within(right->range, divisor, divisor)
        && frexp(divisor, &exponent) == 0.5;
    Forms factor = *right;
    if (is_power_of_two)
        factor = (Forms) { range_of_constant(1 / divisor),
            .single = program_constant(program, LANES_FLOAT, 1 / divisor),
            .real = program_constant(program, LANES_DOUBLE, 1 / divisor) };
    Forms forms = lower_basic(program, is_power_of_two ? OP_mul : OP_div, left, &factor);
    // A quotient of such integers is a multiple of a half, or too far from one to round to it.
    forms.single_rounds_alike = forms.single && range_is_within(left->range, -0x1p22, 0x1p22)
        && range_is_within(right->range, 1, 0x1p22);
    return forms;
}

static Forms lower_operator(
    Program *program, const Node *node, const Forms *left, const Forms *right)
{
    if (node->op == OP_div)
        return lower_division(program, left, right);
    if (node->op == OP_add || node->op == OP_sub || node->op == OP_mul)
        return lower_basic(program, node->op, left, right);
    if (node->op == OP_pow && range_is_within(right->range, 2, 2))
        return lower_basic(program, OP_mul, left, left);
    Forms forms = { .range = range_of_operator(node->op, left->range, right->range) };
    if (node->op == OP_negate) {
        forms.word = program_step(program, STEP_subtract_word, LANES_WORD,
            program_constant(program, LANES_WORD, 0), left->word);
        forms.single = on_kind(program, STEP_negate_double, LANES_FLOAT, left, right);
        forms.real = on_kind(program, STEP_negate_double, LANES_DOUBLE, left, right);
    } else if (node->op == OP_mod && !forms.range.may_be_nan) {
        forms.real = whole_remainder(program, left, right);
    } else if (node->op == OP_mod || node->op == OP_pow) {
        forms.real = call(program, node->op, left, right);
    } else {
        forms.word = lower_bitwise(program, node, left, right);
    }
    return forms;
}

static bool changes_nothing(const Node *node, Range operand)
{
    bool rounds = node->detail == BUILTIN_math_floor || node->detail == BUILTIN_math_ceil
        || node->detail == BUILTIN_math_round || node->detail == BUILTIN_math_trunc;
    return node->op == OP_to_number
        || (node->op == NODE_MATH && rounds && !operand.may_be_fraction);
}

Forms program_lower_operation(Program *program, const Node *node)
{
    const Forms *left = &program->forms[node->left], *right = &program->forms[node->right];
    Forms forms;
    if (changes_nothing(node, left->range))
        return *left;
    Range condition = program->forms[node->condition].range;
    if (node->op == NODE_SELECT && condition.low == condition.high)
        return condition.low ? *left : *right;
    if (node->flags & NODE_IS_BOOLEAN)
        forms = (Forms) { range_of_integers(0, 1),
            .mask = lower_boolean(program, node, left, right) };
    else if (node->op == NODE_SELECT)
        forms = lower_select(program, node, left, right);
    else if (node->op == NODE_MATH)
        forms = lower_math(program, node->detail, left, right);
    else
        forms = lower_operator(program, node, left, right);
    program_complete(program, &forms);
    return forms;
}
