// More of what an arithmetic or relational operator's profile records. Each of these is set in
// place of PROFILE_OTHER.
#pragma once

#include "runtime/execution/profile.h"

enum {
    PROFILE_BIGINT = 32, // All operands.
    // For an addition, in that order. For `==`, in either, and beside PROFILE_OTHER.
    PROFILE_STRING_AND_NUMBER = 64,
    PROFILE_NUMBER_AND_STRING = 128,
    // These go with PROFILE_BIGINT, and tell of the operands and the result.
    PROFILE_NEGATIVE_BIGINT = 256,
    PROFILE_LARGE_BIGINT = 512, // A magnitude had over 63 bits.
    PROFILE_LONG_BIGINT_OPERAND = 1024, // An operand's had over 64.
    PROFILE_WIDE_BIGINT = 2048, // One had over 128, or the operator threw.
};

static inline bool profile_is_within(unsigned profile, unsigned allowed)
{
    return profile && !(profile & ~allowed);
}

static inline bool profile_is_of_bigints(unsigned profile)
{
    return profile_is_within(profile,
        PROFILE_BIGINT | PROFILE_NEGATIVE_BIGINT | PROFILE_LARGE_BIGINT
            | PROFILE_LONG_BIGINT_OPERAND | PROFILE_WIDE_BIGINT);
}

// Booleans have been among the operands, and otherwise only int32s.
static inline bool profile_counts_booleans(unsigned profile)
{
    return (profile & ~PROFILE_INT32) == PROFILE_BOOLEAN;
}
