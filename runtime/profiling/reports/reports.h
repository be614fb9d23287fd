// The formats that a profile can be written in.
#pragma once

#include "runtime/profiling/sample_profile.h"

typedef struct FunctionCost {
    FunctionId function;
    uint64_t samples, self_time, total_time;
    uint64_t self_times[TIER_COUNT];
} FunctionCost;

typedef struct HotLine {
    FunctionId function;
    uint32_t line;
    Tier tier;
    uint64_t samples, time;
} HotLine;

// The sums that the formats share.
typedef struct Summary {
    const SampleProfile *profile;
    uint64_t *node_times; // With those of descendants.
    FunctionCost *functions; // By FunctionId.
    VECTOR(FunctionCost) hot_functions; // All that were on a stack. These two are hottest first.
    VECTOR(HotLine) hot_lines;
    uint64_t tier_times[TIER_COUNT];
} Summary;

// Returns false without memory. Release it either way.
MUST_USE bool summary_make(Summary *summary, const SampleProfile *profile);
void summary_release(Summary *summary);

// TIER_COUNT if all are zero.
Tier busiest_tier(const uint64_t times[TIER_COUNT]);

static inline double percentage(uint64_t part, uint64_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

// Each returns false without memory; the stream holds any other error.
typedef bool (*ReportWriter)(FILE *file, const Summary *summary);
bool report_write_text(FILE *file, const Summary *summary);
bool report_write_json(FILE *file, const Summary *summary);
bool report_write_cpu_profile(FILE *file, const Summary *summary);
bool report_write_flame_graph(FILE *file, const Summary *summary);
