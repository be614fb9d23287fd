// Carries ranges through operations. Rounding keeps order, so bounds are worked out in doubles too.
#include "jit/stencils/loops/ranges.h"

#include "runtime/builtins/known_functions.h"

#define RANGE_OF_WORDS range_of_integers(INT32_MIN, INT32_MAX)

Range range_of_constant(double number)
{
    if (isnan(number))
        return RANGE_OF_ANY;
    return (Range) { number, number, number != trunc(number), false, number == 0 && signbit(number),
        (float)number == number };
}

Range range_of_element(ElementType type)
{
    if (element_is_float(type)) {
        Range range = RANGE_OF_ANY;
        range.is_float = type == ELEMENT_float32;
        return range;
    }
    double count = (double)((uint64_t)1 << 8 * element_size(type));
    bool is_signed = type == ELEMENT_int8 || type == ELEMENT_int16 || type == ELEMENT_int32;
    return is_signed ? range_of_integers(-count / 2, count / 2 - 1)
                     : range_of_integers(0, count - 1);
}

Range range_union(Range first, Range second)
{
    return (Range) { MIN(first.low, second.low), MAX(first.high, second.high),
        first.may_be_fraction || second.may_be_fraction, first.may_be_nan || second.may_be_nan,
        first.may_be_negative_zero || second.may_be_negative_zero,
        first.is_float && second.is_float };
}

// The least mask of low bits that is no less.
static double all_ones(double number)
{
    return number < 1 ? 0 : UINT32_MAX >> __builtin_clz((uint32_t)number);
}

Range range_around(double number, unsigned caution)
{
    Range exact = range_of_constant(number);
    double size = fabs(number);
    if (range_fits_word(exact) && !exact.may_be_negative_zero) {
        double most = all_ones(MIN(size, INT32_MAX));
        if (caution)
            most = caution > 1 || most > UINT16_MAX ? INT32_MAX : UINT16_MAX;
        return range_of_integers(number < 0 || caution > 2 ? -most - 1 : number > 0, most);
    }
    Range range = RANGE_OF_ANY;
    if (caution < 2 && size >= 0x1p-100 && size <= 256)
        range = (Range) { number < 0 ? -256 : 0x1p-100, number < 0 ? -0x1p-100 : 256,
            .may_be_fraction = true };
    range.is_float = exact.is_float && caution < 3;
    return range;
}

static bool is_finite(Range range)
{
    return range_magnitude(range) < INFINITY;
}

static Range negated(Range range)
{
    return (Range) { -range.high, -range.low, range.may_be_fraction, range.may_be_nan,
        range_has_zero(range), range.is_float };
}

static Range arithmetic(Opcode opcode, Range left, Range right)
{
    if (!is_finite(left) || !is_finite(right) || (opcode == OP_div && range_has_zero(right)))
        return RANGE_OF_ANY;
    Range range = { INFINITY, -INFINITY,
        .may_be_fraction = opcode == OP_div || left.may_be_fraction || right.may_be_fraction,
        .may_be_nan = left.may_be_nan || right.may_be_nan };
    for (unsigned corner = 0; corner < 4; corner++) {
        double a = corner & 1 ? left.low : left.high, b = corner & 2 ? right.low : right.high;
        double result = opcode == OP_add ? a + b : opcode == OP_mul ? a * b : a / b;
        range.low = MIN(range.low, result);
        range.high = MAX(range.high, result);
    }
    range.may_be_negative_zero = opcode == OP_add
        ? left.may_be_negative_zero && right.may_be_negative_zero
        : left.may_be_negative_zero || right.may_be_negative_zero
            || (range_has_zero(range) && (left.low < 0 || right.low < 0));
    range.is_float = range_is_within(range, -0x1p24, 0x1p24);
    return range;
}

// After ToInt32.
static Range wrapped(Range range)
{
    if (range.low < INT32_MIN || range.high > INT32_MAX)
        return RANGE_OF_WORDS;
    Range whole = range_of_integers(trunc(range.low), trunc(range.high));
    return range.may_be_nan ? range_union(whole, range_of_constant(0)) : whole;
}

static Range shifted(Opcode opcode, Range left, Range right)
{
    bool is_fixed = right.low == right.high;
    double least = is_fixed ? 1u << ((int32_t)right.low & 31) : 1, most = is_fixed ? least : 0x1p31;
    if (opcode == OP_shift_left)
        return wrapped(arithmetic(OP_mul, left, range_of_integers(least, most)));
    if (opcode == OP_shift_right_unsigned && left.low < 0)
        left = range_of_integers(0, UINT32_MAX);
    Range quotient = arithmetic(OP_div, left, range_of_integers(least, most));
    return range_of_integers(floor(quotient.low), floor(quotient.high));
}

static Range bitwise(Opcode opcode, Range left, Range right)
{
    if (opcode_has(opcode, SHIFTS))
        return shifted(opcode, left, right);
    if (opcode == OP_bit_and && (left.low >= 0 || right.low >= 0))
        return range_of_integers(
            0, MIN(left.low < 0 ? INT32_MAX : left.high, right.low < 0 ? INT32_MAX : right.high));
    if (opcode != OP_bit_and && !right.low && !right.high)
        return left;
    if (left.low >= 0 && right.low >= 0)
        return range_of_integers(0, all_ones(MAX(left.high, right.high)));
    double most = all_ones(MAX(MAX(-1 - left.low, left.high), MAX(-1 - right.low, right.high)));
    return range_of_integers(-most - 1, most);
}

Range range_of_operator(Opcode opcode, Range left, Range right)
{
    switch (opcode) {
    case OP_negate:
        return negated(left);
    case OP_sub:
        return arithmetic(OP_add, left, negated(right));
    case OP_mod:
        return range_is_within(left, 0, UINT32_MAX) && !left.may_be_negative_zero
                && range_is_within(right, 1, UINT32_MAX)
            ? range_of_integers(0, MIN(left.high, right.high - 1))
            : RANGE_OF_ANY;
    case OP_pow:
        return RANGE_OF_ANY;
    default:
        return opcode_has(opcode, IS_BITWISE) ? bitwise(opcode, wrapped(left), wrapped(right))
                                              : arithmetic(opcode, left, right);
    }
}

Range range_of_math(KnownBuiltin function, Range left, Range right)
{
    Range range = left;
    switch (function) {
    case BUILTIN_math_imul:
        return wrapped(arithmetic(OP_mul, wrapped(left), wrapped(right)));
    case BUILTIN_math_min:
        range = range_union(left, right);
        range.high = MIN(left.high, right.high);
        return range;
    case BUILTIN_math_max:
        range = range_union(left, right);
        range.low = MAX(left.low, right.low);
        return range;
    case BUILTIN_math_abs:
        range.low = MAX(0, MAX(left.low, -left.high));
        range.high = range_magnitude(left);
        range.may_be_negative_zero = false;
        return range;
    case BUILTIN_math_sqrt:
        return (Range) { 0, sqrt(MAX(left.high, 0)), true, left.may_be_nan || left.low < 0,
            left.may_be_negative_zero, false };
    case BUILTIN_math_fround:
        range.low = known_function_apply(function, left.low, 0);
        range.high = known_function_apply(function, left.high, 0);
        range.may_be_negative_zero |= !left.is_float && left.may_be_fraction && left.low < 0;
        range.is_float = true;
        return range;
    default: // Rounding to an integer.
        range.low = floor(left.low);
        range.high = ceil(left.high);
        range.may_be_negative_zero
            |= left.may_be_fraction && left.low < 0 && function != BUILTIN_math_floor;
        range.may_be_fraction = false;
        range.is_float |= range_magnitude(range) <= 0x1p24;
        return range;
    }
}
