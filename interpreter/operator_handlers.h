// Handlers of jumps and operators. This is part of the body of the dispatch loop.

// clang-format off
HANDLER(move) PRODUCE(move, SOURCE(pc->b));
HANDLER(jump) ADVANCE(pc->a);
HANDLER(debugger) NEXT(debugger);

HANDLER(jump_if_true) {
    Value value = SOURCE(pc->b);
    if (value_is_boolean(value)) {
        pc->profile |= PROFILE_BOOLEAN;
        BRANCH(jump_if_true, value == VALUE_TRUE);
    }
    if (value_is_int32(value)) {
        pc->profile |= PROFILE_INT32;
        BRANCH(jump_if_true, value_as_int32(value) != 0);
    }
    if (!value_is_nullish(value) && !(value_is_cell(value) && cell_type(value_as_cell(value)) > CELL_UNDETECTABLE))
        goto slow_jump;
    pc->profile |= PROFILE_OTHER;
    BRANCH(jump_if_true, value_is_cell(value));
}

HANDLER(jump_if_type) {
    Value value = SOURCE(pc->b);
    if (pc->c == TEST_UNDEFINED)
        BRANCH(jump_if_type, value == VALUE_UNDEFINED);
    vm->top_frame = frame;
    BRANCH(jump_if_type, value_passes_test(vm, value, (TypeTest)pc->c));
}

HANDLER(switch) {
    Value value = SOURCE(pc->a);
    uint32_t position = value_is_int32(value) ? (uint32_t)value_as_int32(value) - (uint32_t)pc->b : (uint32_t)slow_path_switch(vm, frame, pc);
    if (position >= (uint32_t)pc->c)
        NEXT(switch);
    ADVANCE(frame_code(frame)->tables->jump_tables[(uint32_t)pc->d + position]);
}

#define FETCH_OPERANDS() \
    Value left = SOURCE(pc->b), right = SOURCE(pc->c); \
    bool are_int32 = value_is_int32(left & right); \
    int32_t left32 = value_as_int32(left), right32 = value_as_int32(right)
#define ARE_NUMBERS() (value_is_number(left) && value_is_number(right))

// Whether the bits alone say if two values are strictly equal.
#define HAS_ONE_FORM(value) (!value_is_number(value) && (!value_is_cell(value) || cell_type(value_as_cell(value)) > CELL_BIGINT))
#define DECIDE(name, truth) PRODUCE(name, value_from_boolean((truth) != (pc->flags & FLAG_NEGATED)))

#define COMPARISON(name, operator, is_identity, CONCLUDE, otherwise) \
    HANDLER(name) { \
        FETCH_OPERANDS(); \
        if (LIKELY(are_int32)) { \
            pc->profile |= PROFILE_INT32; \
            CONCLUDE(name, left32 operator right32); \
        } \
        if (ARE_NUMBERS()) { \
            pc->profile |= PROFILE_DOUBLE; \
            CONCLUDE(name, value_as_number(left) operator value_as_number(right)); \
        } \
        if (!(is_identity)) \
            goto otherwise; \
        pc->profile |= PROFILE_OTHER; \
        CONCLUDE(name, left == right); \
    }
#define COMPARISONS(name, operator, is_identity) \
    COMPARISON(name, operator, is_identity, DECIDE, slow) \
    COMPARISON(jump_if_##name, operator, is_identity, BRANCH, slow_jump)

COMPARISONS(less, <, false)
COMPARISONS(less_eq, <=, false)
COMPARISONS(greater, >, false)
COMPARISONS(greater_eq, >=, false)
COMPARISONS(equal, ==, value_is_object(left) && value_is_object(right))
COMPARISONS(strict_equal, ==, HAS_ONE_FORM(left) || HAS_ONE_FORM(right))

#define PRODUCE_INT32(name, integer) \
    do { \
        pc->profile |= PROFILE_INT32; \
        PRODUCE(name, value_from_int32((int32_t)(integer))); \
    } while (0)

// Two int32s whose result is not plainly one take the slow path, which picks the representation.
#define ARITHMETIC(name, operator, fits) \
    HANDLER(name) { \
        FETCH_OPERANDS(); \
        int32_t integer; \
        if (LIKELY(are_int32 && (fits))) \
            PRODUCE_INT32(name, integer); \
        if (are_int32 || !ARE_NUMBERS()) \
            goto slow; \
        pc->profile |= PROFILE_DOUBLE; \
        PRODUCE(name, value_from_double(value_as_number(left) operator value_as_number(right))); \
    }

ARITHMETIC(add, +, !__builtin_add_overflow(left32, right32, &integer))
ARITHMETIC(sub, -, !__builtin_sub_overflow(left32, right32, &integer))
ARITHMETIC(mul, *, !__builtin_mul_overflow(left32, right32, &integer) && (integer || (left32 | right32) >= 0))
ARITHMETIC(div, /, right32 > 0 && (integer = left32 / right32) * right32 == left32)

#define INTEGER_OPERATOR(name, condition, integer) \
    HANDLER(name) { \
        FETCH_OPERANDS(); \
        if (UNLIKELY(!are_int32 || !(condition))) \
            goto slow; \
        PRODUCE_INT32(name, integer); \
    }

INTEGER_OPERATOR(mod, left32 >= 0 && right32 > 0, left32 % right32)
INTEGER_OPERATOR(bit_and, true, left32 & right32)
INTEGER_OPERATOR(bit_or, true, left32 | right32)
INTEGER_OPERATOR(bit_xor, true, left32 ^ right32)
INTEGER_OPERATOR(shift_left, true, (uint32_t)left32 << (right32 & 31))
INTEGER_OPERATOR(shift_right, true, left32 >> (right32 & 31))
INTEGER_OPERATOR(shift_right_unsigned, left32 >= 0 || (right32 & 31), (uint32_t)left32 >> (right32 & 31))

#define UNARY_OPERATOR(name, condition, integer) \
    HANDLER(name) { \
        Value value = SOURCE(pc->b); \
        int32_t operand = value_as_int32(value); \
        if (UNLIKELY(!value_is_int32(value) || !(condition))) \
            goto slow; \
        PRODUCE_INT32(name, integer); \
    }

UNARY_OPERATOR(increment, operand != INT32_MAX, operand + 1)
UNARY_OPERATOR(decrement, operand != INT32_MIN, operand - 1)
UNARY_OPERATOR(negate, operand & INT32_MAX, -operand)
UNARY_OPERATOR(bit_not, true, ~operand)
UNARY_OPERATOR(to_number, true, operand)
UNARY_OPERATOR(to_numeric, true, operand)

HANDLER(to_key) {
    Value key = SOURCE(pc->b);
    if (!value_is_int32(key) || value_is_nullish(SOURCE(pc->c)))
        goto slow;
    PRODUCE_INT32(to_key, value_as_int32(key));
}
// clang-format on
