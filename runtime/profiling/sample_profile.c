// Adds samples to a profile, within its limits.
#include "runtime/profiling/sample_profile.h"

SampleProfile *sample_profile_create(void)
{
    SampleProfile *profile = calloc(1, sizeof(SampleProfile));
    if (!profile)
        return NULL;
    profile->samples_per_moment = 1;
    if (catalog_initialize(&profile->catalog)
        && vector_push(&profile->nodes, (CallNode) { .function = FUNCTION_ID_ROOT }))
        return profile;
    sample_profile_destroy(profile);
    return NULL;
}

void sample_profile_destroy(SampleProfile *profile)
{
    catalog_release(&profile->catalog);
    vector_release(&profile->nodes);
    vector_release(&profile->lines);
    vector_release(&profile->moments);
    vector_release(&profile->events);
    index_table_release(&profile->children);
    index_table_release(&profile->line_positions);
    free(profile);
}

// Zero, which is no one's child, if there is none and no room for one.
static uint32_t find_child(
    SampleProfile *profile, uint32_t parent, FunctionId function, uint32_t max_nodes)
{
    uint64_t key = (uint64_t)parent << 32 | function;
    uint32_t child = index_table_find(&profile->children, key);
    if (child != INDEX_NOT_FOUND)
        return child;
    child = profile->nodes.count;
    CallNode node = { .parent = parent, .function = function };
    for (uint32_t above = parent; above && !node.is_recursive;
         above = profile->nodes.items[above].parent)
        node.is_recursive = profile->nodes.items[above].function == function;
    bool is_added = child < max_nodes && vector_reserve(&profile->nodes, child + 1)
        && index_table_add(&profile->children, key, child) && vector_push(&profile->nodes, node);
    return is_added ? child : 0;
}

// There are at most as many of these as functions, so self times stay right in a full tree.
static uint32_t find_truncated(SampleProfile *profile, FunctionId function)
{
    uint32_t parent = find_child(profile, 0, FUNCTION_ID_TRUNCATED, UINT32_MAX);
    return find_child(profile, parent, function, UINT32_MAX);
}

static void add_to_line(SampleProfile *profile, uint32_t node, const Sample *sample)
{
    _Static_assert(MAX_CALL_NODES + MAX_CATALOG_FUNCTIONS < 1 << 24, "a node fits its bits");
    uint64_t key = (uint64_t)node << 40 | (uint64_t)sample->tier << 32 | sample->line;
    uint32_t position = index_table_find(&profile->line_positions, key);
    if (position == INDEX_NOT_FOUND) {
        position = profile->lines.count;
        if (position >= MAX_LINE_COSTS || !vector_reserve(&profile->lines, position + 1)
            || !index_table_add(&profile->line_positions, key, position))
            return;
        profile->lines.items[profile->lines.count++]
            = (LineCost) { .node = node, .line = sample->line, .tier = sample->tier };
    }
    profile->lines.items[position].samples++;
    profile->lines.items[position].time += sample->time;
}

static void halve_timeline(SampleProfile *profile)
{
    Moment *moments = profile->moments.items;
    profile->moments.count /= 2;
    for (size_t index = 0; index < profile->moments.count; index++) {
        const Moment *pair = &moments[2 * index];
        moments[index] = (Moment) { pair[0].node, pair[0].time + pair[1].time };
    }
    profile->samples_per_moment *= 2;
}

static void add_to_timeline(SampleProfile *profile, uint32_t node, uint32_t time)
{
    if (profile->sample_count % profile->samples_per_moment == 0) {
        if (profile->moments.count == MAX_MOMENTS)
            halve_timeline(profile);
        if (vector_push(&profile->moments, (Moment) { node, time }))
            return;
    }
    if (profile->moments.count)
        profile->moments.items[profile->moments.count - 1].time += time;
}

void sample_profile_add(SampleProfile *profile, const Sample *sample)
{
    uint32_t node = 0, line_node = 0;
    for (uint32_t depth = 1; depth <= sample->depth && (node || depth == 1); depth++) {
        node = find_child(profile, node, sample->stack[depth - 1], MAX_CALL_NODES);
        if (depth == sample->line_depth)
            line_node = node;
    }
    if (!node)
        node = find_truncated(profile, sample->stack[sample->depth - 1]);
    if (sample->line)
        add_to_line(profile,
            line_node ? line_node : find_truncated(profile, sample->stack[sample->line_depth - 1]),
            sample);
    profile->nodes.items[node].samples++;
    profile->nodes.items[node].self_times[sample->tier] += sample->time;
    add_to_timeline(profile, node, sample->time);
    profile->sample_count++;
    profile->time += sample->time;
}

void sample_profile_add_event(SampleProfile *profile, FunctionId function, const TierEvent *event)
{
    if (profile->events.count >= MAX_TIER_EVENTS
        || !vector_push(&profile->events, (ProfiledEvent) { function, *event }))
        profile->omitted_event_count++;
}
