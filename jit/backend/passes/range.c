// What each operation and comparison does to intervals.
#include "jit/backend/passes/range.h"

// The least number of the form 2^n - 1 that covers the range's bits, or the inverse of those of a
// negative number.
static int64_t covering_mask(Range range)
{
    uint32_t largest = (uint32_t)MAX(range.high, ~range.low);
    return largest ? UINT32_MAX >> __builtin_clz(largest) : 0;
}

Range range_of_arithmetic(MasmArithmetic operation, Range left, Range right)
{
    if (operation == MASM_ADD)
        return (Range) { left.low + right.low, left.high + right.high };
    if (operation == MASM_SUB)
        return (Range) { left.low - right.high, left.high - right.low };
    if (operation == MASM_MUL) {
        int64_t a = left.low * right.low, b = left.low * right.high;
        int64_t c = left.high * right.low, d = left.high * right.high;
        return (Range) { MIN(MIN(a, b), MIN(c, d)), MAX(MAX(a, b), MAX(c, d)) };
    }
    if (operation == MASM_AND && (left.low >= 0 || right.low >= 0))
        return (Range) { 0,
            MIN(left.low >= 0 ? left.high : INT32_MAX, right.low >= 0 ? right.high : INT32_MAX) };
    int64_t mask = covering_mask(range_union(left, right));
    return (Range) { left.low >= 0 && right.low >= 0 ? 0 : ~mask, mask };
}

Range range_of_shift(MasmShift operation, Range bits, Range count)
{
    // The count is taken modulo 32.
    if (count.low == count.high)
        count.low = count.high = count.low & 31;
    else if (!range_is_within(count, (Range) { 0, 31 }))
        count = (Range) { 0, 31 };
    if (operation == MASM_SHIFT_LEFT)
        return range_of_arithmetic(
            MASM_MUL, bits, (Range) { (int64_t)1 << count.low, (int64_t)1 << count.high });
    if (operation == MASM_SHIFT_RIGHT_UNSIGNED && bits.low < 0)
        bits = (Range) { 0, UINT32_MAX };
    return (Range) { MIN(bits.low >> count.low, bits.low >> count.high),
        MAX(bits.high >> count.low, bits.high >> count.high) };
}

Range range_of_memory(MemoryType type)
{
    switch (type) {
    case MEMORY_INT8:
        return (Range) { INT8_MIN, INT8_MAX };
    case MEMORY_UINT8:
    case MEMORY_CLAMPED:
        return (Range) { 0, UINT8_MAX };
    case MEMORY_INT16:
        return (Range) { INT16_MIN, INT16_MAX };
    case MEMORY_UINT16:
        return (Range) { 0, UINT16_MAX };
    default:
        return ANY_INT32;
    }
}

bool product_may_be_negative_zero(Range left, Range right)
{
    const Range zero = { 0, 0 };
    return (range_is_within(zero, left) && right.low < 0)
        || (range_is_within(zero, right) && left.low < 0);
}

Range range_satisfying(Condition condition, Range left, Range right)
{
    // An unsigned comparison says little unless the larger side is known not to be negative.
    switch (condition) {
    case IF_EQUAL:
        return range_intersection(left, right);
    case IF_NOT_EQUAL:
        if (right.low != right.high)
            return left;
        return range_intersection(left,
            (Range) { left.low + (left.low == right.low), left.high - (left.high == right.low) });
    case IF_LESS:
    case IF_LESS_OR_EQUAL:
        return range_intersection(left, (Range) { INT32_MIN, right.high - (condition == IF_LESS) });
    case IF_GREATER:
    case IF_GREATER_OR_EQUAL:
        return range_intersection(
            left, (Range) { right.low + (condition == IF_GREATER), INT32_MAX });
    case IF_BELOW:
    case IF_BELOW_OR_EQUAL:
        return right.low < 0
            ? left
            : range_intersection(left, (Range) { 0, right.high - (condition == IF_BELOW) });
    default:
        return left;
    }
}

bool ranges_always_satisfy(Condition condition, Range left, Range right)
{
    switch (condition) {
    case IF_NOT_EQUAL:
        return left.high < right.low || left.low > right.high;
    case IF_LESS:
    case IF_LESS_OR_EQUAL:
        return left.high <= right.low - (condition == IF_LESS);
    case IF_BELOW:
    case IF_BELOW_OR_EQUAL:
        return left.low >= 0 && left.high <= right.low - (condition == IF_BELOW);
    case IF_GREATER:
    case IF_GREATER_OR_EQUAL:
    case IF_ABOVE:
    case IF_ABOVE_OR_EQUAL:
        return ranges_always_satisfy(condition_mirrored(condition), right, left);
    default:
        return false;
    }
}
