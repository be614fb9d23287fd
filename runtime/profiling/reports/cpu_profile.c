// A profile as the Chrome DevTools protocol's Profiler.Profile, which is what a .cpuprofile holds.
#include "runtime/profiling/reports/reports.h"

#include <inttypes.h>

// Lists through the nodes and the lines, as positions plus one.
typedef struct Links {
    uint32_t first_child, next_sibling, first_line;
} Links;

// A script's id only has to be the same for all its functions.
static uint32_t script_id(const FunctionLabel *label)
{
    return label->line ? text_hash(label->url, 0) % INT32_MAX + 1 : 0;
}

// Lines and columns count from zero here, and from one in positionTicks.
static void write_call_frame(FILE *file, const FunctionLabel *label)
{
    fputs("\"callFrame\":{\"functionName\":", file);
    text_write_json(file, label->name);
    fprintf(file, ",\"scriptId\":\"%" PRIu32 "\",\"url\":", script_id(label));
    text_write_json(file, label->url);
    fprintf(file, ",\"lineNumber\":%" PRId64 ",\"columnNumber\":%" PRId64 "}",
        (int64_t)label->line - 1, (int64_t)label->column - 1);
}

static void write_node(FILE *file, const SampleProfile *profile, uint32_t index, const Links *links,
    const uint32_t *next_lines)
{
    const CallNode *node = &profile->nodes.items[index];
    fprintf(file, "%s\n{\"id\":%" PRIu32 ",", index ? "," : "", index + 1);
    write_call_frame(file, profile_label(profile, node->function));
    fprintf(file, ",\"hitCount\":%" PRIu32 ",\"children\":[", node->samples);
    for (uint32_t id = links[index].first_child; id; id = links[id - 1].next_sibling)
        fprintf(file, "%" PRIu32 "%s", id, links[id - 1].next_sibling ? "," : "");
    fputs("],\"positionTicks\":[", file);
    for (uint32_t at = links[index].first_line; at; at = next_lines[at - 1]) {
        const LineCost *cost = &profile->lines.items[at - 1];
        fprintf(file, "{\"line\":%" PRIu32 ",\"ticks\":%" PRIu32 "}%s", cost->line, cost->samples,
            next_lines[at - 1] ? "," : "");
    }
    fputs("]}", file);
}

static void write_nodes(
    FILE *file, const SampleProfile *profile, Links *links, uint32_t *next_lines)
{
    for (uint32_t index = profile->nodes.count - 1; index; index--) {
        Links *parent = &links[profile->nodes.items[index].parent];
        links[index].next_sibling = parent->first_child;
        parent->first_child = index + 1;
    }
    for (uint32_t index = 0; index < profile->lines.count; index++) {
        const LineCost *cost = &profile->lines.items[index];
        if (cost->tier > TIER_OPTIMIZED) // These samples are those of a node further in.
            continue;
        next_lines[index] = links[cost->node].first_line;
        links[cost->node].first_line = index + 1;
    }
    for (uint32_t index = 0; index < profile->nodes.count; index++)
        write_node(file, profile, index, links, next_lines);
}

// DevTools gives each sample the time until the next, so a sample's delta is the previous one's
// time.
static void write_timeline(FILE *file, const SampleProfile *profile)
{
    const Moment *moments = profile->moments.items;
    fprintf(file, "\"startTime\":0,\"endTime\":%" PRIu64 ",\n\"samples\":[", profile->time);
    for (uint32_t index = 0; index < profile->moments.count; index++)
        fprintf(file, "%s%" PRIu32, index ? "," : "", moments[index].node + 1);
    fputs("],\n\"timeDeltas\":[", file);
    for (uint32_t index = 0; index < profile->moments.count; index++)
        fprintf(file, "%s%" PRIu64, index ? "," : "", index ? moments[index - 1].time : 0);
    fputc(']', file);
}

bool report_write_cpu_profile(FILE *file, const Summary *summary)
{
    const SampleProfile *profile = summary->profile;
    Links *links = calloc(profile->nodes.count, sizeof(Links));
    uint32_t *next_lines = calloc(profile->lines.count + 1, sizeof(uint32_t));
    bool has_memory = links && next_lines;
    if (has_memory) {
        fputs("{\"nodes\":[", file);
        write_nodes(file, profile, links, next_lines);
        fputs("],\n", file);
        write_timeline(file, profile);
        fputs("}\n", file);
    }
    free(links);
    free(next_lines);
    return has_memory;
}
