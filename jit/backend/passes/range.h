// Arithmetic on intervals of integers, which has room for results beyond an int32.
#pragma once

#include "jit/backend/graph.h"

// Both ends are included.
typedef struct Range {
    int64_t low, high;
} Range;

#define ANY_INT32 ((Range) { INT32_MIN, INT32_MAX })

static inline bool range_is_within(Range range, Range outer)
{
    return range.low >= outer.low && range.high <= outer.high;
}

static inline Range range_union(Range one, Range other)
{
    return (Range) { MIN(one.low, other.low), MAX(one.high, other.high) };
}

// Where they have nothing in common the code cannot be reached, and either will do.
static inline Range range_intersection(Range one, Range other)
{
    Range common = { MAX(one.low, other.low), MIN(one.high, other.high) };
    return common.low <= common.high ? common : one;
}

// Before any wrapping.
Range range_of_arithmetic(MasmArithmetic operation, Range left, Range right);
Range range_of_shift(MasmShift operation, Range bits, Range count);
Range range_of_memory(MemoryType type);
bool product_may_be_negative_zero(Range left, Range right);

// What the left side of a comparison can be, if it holds.
Range range_satisfying(Condition condition, Range left, Range right);
bool ranges_always_satisfy(Condition condition, Range left, Range right);
