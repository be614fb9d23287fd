// A profile for people: its tiers, and its hottest functions and lines.
#include "runtime/profiling/reports/reports.h"
#include "support/decimal.h"

#include <inttypes.h>

enum { ROW_COUNT = 15 };

static void write_time(FILE *file, const Summary *summary, uint64_t time)
{
    fprintf(file, "%6s%% %8" PRIu64 " ms", DECIMAL(percentage(time, summary->profile->time), 1),
        (time + 500) / 1000);
}

static void write_tiers(FILE *file, const Summary *summary)
{
    fprintf(file, "\n%19s  %s\n", "time", "tier");
    for (Tier tier = 0; tier < TIER_COUNT; tier++) {
        if (!summary->tier_times[tier])
            continue;
        write_time(file, summary, summary->tier_times[tier]);
        fprintf(file, "  %s\n", tier_name(tier));
    }
}

static void write_function(FILE *file, const Summary *summary, const FunctionCost *cost)
{
    Tier busiest = busiest_tier(cost->self_times);
    write_time(file, summary, cost->self_time);
    fprintf(file, " %6s%%  %-11s  ",
        DECIMAL(percentage(cost->total_time, summary->profile->time), 1), tier_name(busiest));
    label_write(file, profile_label(summary->profile, cost->function), ESCAPE_FOR_LINE);
    for (Tier tier = 0; tier < TIER_COUNT; tier++) {
        if (tier != busiest && cost->self_times[tier])
            fprintf(file, "  (%s%% %s)",
                DECIMAL(percentage(cost->self_times[tier], cost->self_time), 1), tier_name(tier));
    }
    fputc('\n', file);
}

static void write_line(FILE *file, const Summary *summary, const HotLine *line)
{
    const FunctionLabel *label = profile_label(summary->profile, line->function);
    write_time(file, summary, line->time);
    fprintf(file, "  %-11s  ", tier_name(line->tier));
    label_write_line(file, label, line->line, ESCAPE_FOR_LINE);
    fputs(" in ", file);
    text_write_escaped(file, label->name, ESCAPE_FOR_LINE);
    fputc('\n', file);
}

bool report_write_text(FILE *file, const Summary *summary)
{
    const SampleProfile *profile = summary->profile;
    if (!profile->sample_count) {
        fputs("No samples: the run was too short.\n", file);
        return true;
    }
    fprintf(file, "%" PRIu64 " sample%s in %" PRIu64 " ms of CPU time\n", profile->sample_count,
        profile->sample_count == 1 ? "" : "s", (profile->time + 500) / 1000);
    write_tiers(file, summary);

    fprintf(file, "\n%19s %7s  %-11s  %s\n", "self", "total", "tier", "function");
    const FunctionCost *costs = summary->hot_functions.items;
    for (uint32_t row = 0; row < MIN(summary->hot_functions.count, ROW_COUNT); row++) {
        if (costs[row].self_time)
            write_function(file, summary, &costs[row]);
    }
    if (summary->hot_lines.count)
        fprintf(file, "\n%19s  %-11s  %s\n", "time", "tier", "line");
    for (uint32_t row = 0; row < MIN(summary->hot_lines.count, ROW_COUNT); row++)
        write_line(file, summary, &summary->hot_lines.items[row]);
    return true;
}
