// Adds up a profile's time by call path, by function, by line and by tier.
#include "runtime/profiling/reports/reports.h"

#define COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

Tier busiest_tier(const uint64_t times[TIER_COUNT])
{
    Tier busiest = 0;
    for (Tier tier = 0; tier < TIER_COUNT; tier++) {
        if (times[tier] > times[busiest])
            busiest = tier;
    }
    return times[busiest] ? busiest : TIER_COUNT;
}

// Backward, so that a node is complete before it is added to its parent.
static void add_up_nodes(Summary *summary)
{
    for (uint32_t index = summary->profile->nodes.count; index--;) {
        const CallNode *node = &summary->profile->nodes.items[index];
        FunctionCost *cost = &summary->functions[node->function];
        cost->function = node->function;
        cost->samples += node->samples;
        for (Tier tier = 0; tier < TIER_COUNT; tier++) {
            uint64_t time = node->self_times[tier];
            cost->self_time += time;
            cost->self_times[tier] += time;
            summary->tier_times[tier] += time;
            summary->node_times[index] += time;
        }
        if (!node->is_recursive)
            cost->total_time += summary->node_times[index];
        if (index)
            summary->node_times[node->parent] += summary->node_times[index];
    }
}

static int compare_function_costs(const void *first, const void *second)
{
    const FunctionCost *left = first, *right = second;
    return COMPARE(right->self_time, left->self_time)
        ?: COMPARE(right->total_time, left->total_time) ?: COMPARE(left->function, right->function);
}

static bool rank_functions(Summary *summary)
{
    uint32_t count = summary->profile->catalog.labels.count;
    if (!vector_reserve(&summary->hot_functions, count))
        return false;
    for (FunctionId function = FUNCTION_ID_ROOT + 1; function < count; function++) {
        if (summary->functions[function].total_time)
            summary->hot_functions.items[summary->hot_functions.count++]
                = summary->functions[function];
    }
    qsort(summary->hot_functions.items, summary->hot_functions.count, sizeof(FunctionCost),
        compare_function_costs);
    return true;
}

static int compare_line_places(const void *first, const void *second)
{
    const HotLine *left = first, *right = second;
    return COMPARE(left->function, right->function)
        ?: COMPARE(left->line, right->line) ?: COMPARE(left->tier, right->tier);
}

static int compare_line_costs(const void *first, const void *second)
{
    const HotLine *left = first, *right = second;
    return COMPARE(right->time, left->time) ?: compare_line_places(left, right);
}

// The profile has a line once for each path of calls to it.
static bool rank_lines(Summary *summary)
{
    const SampleProfile *profile = summary->profile;
    if (!vector_reserve(&summary->hot_lines, profile->lines.count + 1))
        return false;
    HotLine *lines = summary->hot_lines.items;
    for (uint32_t index = 0; index < profile->lines.count; index++) {
        const LineCost *cost = &profile->lines.items[index];
        lines[index] = (HotLine) { profile->nodes.items[cost->node].function, cost->line,
            cost->tier, cost->samples, cost->time };
    }
    qsort(lines, profile->lines.count, sizeof(HotLine), compare_line_places);
    uint32_t count = 0;
    for (uint32_t index = 0; index < profile->lines.count; index++) {
        if (count && !compare_line_places(&lines[count - 1], &lines[index])) {
            lines[count - 1].samples += lines[index].samples;
            lines[count - 1].time += lines[index].time;
        } else {
            lines[count++] = lines[index];
        }
    }
    qsort(lines, count, sizeof(HotLine), compare_line_costs);
    summary->hot_lines.count = count;
    return true;
}

bool summary_make(Summary *summary, const SampleProfile *profile)
{
    *summary = (Summary) { .profile = profile,
        .node_times = calloc(profile->nodes.count, sizeof(uint64_t)),
        .functions = calloc(profile->catalog.labels.count, sizeof(FunctionCost)) };
    if (!summary->node_times || !summary->functions)
        return false;
    add_up_nodes(summary);
    return rank_functions(summary) && rank_lines(summary);
}

void summary_release(Summary *summary)
{
    free(summary->node_times);
    free(summary->functions);
    vector_release(&summary->hot_functions);
    vector_release(&summary->hot_lines);
}
