// What the sampler has seen: a call tree, the time on each line, and the order of the samples.
//
// It lives on malloc, apart from its VM, and every part has a limit. Times are in microseconds.
#pragma once

#include "runtime/profiling/announcements.h"
#include "runtime/profiling/catalog.h"

enum {
    MAX_CALL_NODES = 100000, // After that, a new stack keeps only its innermost call.
    MAX_LINE_COSTS = 100000, // After that, new lines are left out.
    MAX_MOMENTS = 1 << 18, // Then neighbours are merged, which halves the resolution.
    MAX_TIER_EVENTS = 1 << 14, // After that, they are only counted.
};

// One path of calls. The root is first, and a parent comes before its children.
typedef struct CallNode {
    uint32_t parent;
    FunctionId function;
    uint32_t samples;
    bool is_recursive; // An ancestor has the same function.
    uint64_t self_times[TIER_COUNT];
} CallNode;

// A line's own time, and that of the native code and engine work that it called for.
typedef struct LineCost {
    uint32_t node, line;
    Tier tier;
    uint32_t samples;
    uint64_t time;
} LineCost;

typedef struct Moment {
    uint32_t node;
    uint64_t time;
} Moment;

typedef struct ProfiledEvent {
    FunctionId function;
    TierEvent event;
} ProfiledEvent;

typedef struct OpaqueSJProfile {
    Catalog catalog;
    VECTOR(CallNode) nodes;
    VECTOR(LineCost) lines;
    VECTOR(Moment) moments;
    VECTOR(ProfiledEvent) events;
    IndexTable children, line_positions;
    uint64_t sample_count, time, omitted_event_count;
    uint64_t samples_per_moment;
} SampleProfile;

// NULL without memory.
SampleProfile *sample_profile_create(void);
void sample_profile_destroy(SampleProfile *profile);

typedef struct Sample {
    const FunctionId *stack; // The outermost call first.
    uint32_t depth;
    uint32_t line, line_depth; // The line is in stack[line_depth - 1]. Zero for none.
    Tier tier; // Of the innermost call.
    uint32_t time;
} Sample;

// Neither fails: without memory they keep what they would at a limit.
void sample_profile_add(SampleProfile *profile, const Sample *sample);
void sample_profile_add_event(SampleProfile *profile, FunctionId function, const TierEvent *event);

static inline const FunctionLabel *profile_label(const SampleProfile *profile, FunctionId function)
{
    return &profile->catalog.labels.items[function];
}
