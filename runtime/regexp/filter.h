// Skips, a vector at a time, the positions at which text cannot be what a pattern needs.
//
// A filter tests one or two places after each position against a few ranges. It errs only toward
// accepting. Of a wide unit it sees the low byte alone.
#pragma once

#include "support/byte_lanes.h"

enum { FILTER_MAX_PLACES = 2, FILTER_MAX_RANGES = 4, PROFILE_MAX_LENGTH = 8 };

// What each of the first few units of some text can be.
typedef struct TextProfile {
    uint32_t length;
    uint8_t allowed[256]; // By low byte: a bit for each place where it may stand.
} TextProfile;

typedef struct Filter Filter;

// Returns the first position that passes, or else `length`. At least `least_length` units remain.
typedef uint32_t FilterSearch(
    const Filter *filter, const void *units, uint32_t position, uint32_t length);

struct Filter {
    // A byte is in a range if, with the bias added, it is below the bound as a signed number.
    struct {
        ByteLanes bias;
        ByteHits bound;
    } ranges[FILTER_MAX_PLACES][FILTER_MAX_RANGES];
    uint32_t offsets[FILTER_MAX_PLACES];
    uint32_t profile_length, least_length;
    FilterSearch *search;
};

// Returns false if so much of ordinary text would pass that a plain loop is quicker.
bool filter_plan(Filter *filter, const TextProfile *profile, bool is_wide);
