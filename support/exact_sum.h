// Adds doubles with no rounding until the end.
#pragma once

#include "support/compiler.h"

// A zeroed sum is empty. It is a fixed-point number, in digits of 32 bits from 2^-1074 up, whose
// wide cells let many additions pass before their carries are moved.
typedef struct ExactSum {
    int64_t digits[69];
    uint32_t pending_additions;
    double non_finite; // The sum of the infinities and NaNs.
    bool is_past_negative_zero;
} ExactSum;

void exact_sum_add(ExactSum *sum, double value);

// Rounds to nearest, and uses up the sum. With no terms but -0 it returns -0.
double exact_sum_round(ExactSum *sum);
