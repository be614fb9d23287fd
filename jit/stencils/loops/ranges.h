// What is known of a number, which decides whether narrower lanes give the same result as doubles.
#pragma once

#include "frontend/bytecode.h"
#include "runtime/execution/profile.h"
#include "runtime/objects/element_types.h"

#include <math.h>

// The bounds, which may be infinite, hold for whatever is not NaN.
typedef struct Range {
    double low, high;
    bool may_be_fraction, may_be_nan, may_be_negative_zero;
    bool is_float; // A float holds it exactly.
} Range;

#define RANGE_OF_ANY ((Range) { -INFINITY, INFINITY, true, true, true, false })

static inline Range range_of_integers(double low, double high)
{
    return (Range) { low, high, .is_float = low >= -0x1p24 && high <= 0x1p24 };
}

// These count -0 as an integer.
static inline bool range_is_within(Range range, double low, double high)
{
    return !range.may_be_fraction && !range.may_be_nan && range.low >= low && range.high <= high;
}

static inline bool range_fits_word(Range range)
{
    return range_is_within(range, INT32_MIN, INT32_MAX);
}

static inline bool range_has_zero(Range range)
{
    return range.low <= 0 && range.high >= 0;
}

static inline double range_magnitude(Range range)
{
    return MAX(-range.low, range.high);
}

static inline bool range_holds(const Range *range, double number)
{
    if (isnan(number))
        return range->may_be_nan;
    bool is_small = fabs(number) < 0x1p31;
    return number >= range->low && number <= range->high
        && (range->may_be_fraction || number == (is_small ? (int32_t)number : trunc(number)))
        && (range->may_be_negative_zero || number != 0 || !signbit(number))
        && (!range->is_float || (float)number == number);
}

Range range_of_constant(double number);
Range range_of_element(ElementType type);
Range range_union(Range first, Range second);

// A guess at what else a variable with this value will hold. Greater caution, from 0, guesses
// wider.
Range range_around(double number, unsigned caution);

// Of the result of OP_add to OP_shift_right_unsigned, or OP_negate.
Range range_of_operator(Opcode opcode, Range left, Range right);
Range range_of_math(KnownBuiltin function, Range left, Range right);
