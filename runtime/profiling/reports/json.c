// A profile in Skipjack's own JSON: all its functions, lines and changes of tier.
#include "runtime/profiling/reports/reports.h"
#include "support/decimal.h"

#include <inttypes.h>

#define MILLISECONDS(microseconds) DECIMAL((double)(microseconds) / 1e3, 3)

static void begin_row(FILE *file, const Summary *summary, uint32_t row, FunctionId function)
{
    const FunctionLabel *label = profile_label(summary->profile, function);
    fputs(row ? ",\n{\"function\":{\"name\":" : "\n{\"function\":{\"name\":", file);
    text_write_json(file, label->name);
    fputs(",\"url\":", file);
    text_write_json(file, label->url);
    fprintf(file, ",\"line\":%" PRIu32 ",\"column\":%" PRIu32 "}", label->line, label->column);
}

static void write_tier_times(FILE *file, const uint64_t times[TIER_COUNT])
{
    const char *separator = "";
    fputs("\"tiers\":{", file);
    for (Tier tier = 0; tier < TIER_COUNT; tier++) {
        if (!times[tier])
            continue;
        fprintf(file, "%s\"%s\":%s", separator, tier_name(tier), MILLISECONDS(times[tier]));
        separator = ",";
    }
    fputc('}', file);
}

static void write_functions(FILE *file, const Summary *summary)
{
    for (uint32_t row = 0; row < summary->hot_functions.count; row++) {
        const FunctionCost *cost = &summary->hot_functions.items[row];
        begin_row(file, summary, row, cost->function);
        fprintf(file, ",\"samples\":%" PRIu64 ",\"selfTime\":%s,\"totalTime\":%s,", cost->samples,
            MILLISECONDS(cost->self_time), MILLISECONDS(cost->total_time));
        write_tier_times(file, cost->self_times);
        fputc('}', file);
    }
}

static void write_lines(FILE *file, const Summary *summary)
{
    for (uint32_t row = 0; row < summary->hot_lines.count; row++) {
        const HotLine *line = &summary->hot_lines.items[row];
        begin_row(file, summary, row, line->function);
        fprintf(file, ",\"line\":%" PRIu32 ",\"tier\":\"%s\",\"samples\":%" PRIu64 ",\"time\":%s}",
            line->line, tier_name(line->tier), line->samples, MILLISECONDS(line->time));
    }
}

static void write_events(FILE *file, const Summary *summary)
{
    for (uint32_t row = 0; row < summary->profile->events.count; row++) {
        const ProfiledEvent *profiled = &summary->profile->events.items[row];
        const TierEvent *event = &profiled->event;
        begin_row(file, summary, row, profiled->function);
        fprintf(file,
            ",\"at\":%s,\"tier\":\"%s\",\"change\":\"%s\",\"reason\":", DECIMAL(event->time, 3),
            tier_name(event->tier), tier_change_name(event->change));
        text_write_json(file, text_from_ascii(event->reason));
        fprintf(file, ",\"bytes\":%" PRIu32 ",\"time\":%s}", event->size,
            DECIMAL(event->milliseconds, 3));
    }
}

bool report_write_json(FILE *file, const Summary *summary)
{
    const SampleProfile *profile = summary->profile;
    fprintf(file,
        "{\"format\":\"skipjack-profile\",\"version\":1,\"samples\":%" PRIu64 ",\"time\":%s,",
        profile->sample_count, MILLISECONDS(profile->time));
    write_tier_times(file, summary->tier_times);
    fputs(",\n\"functions\":[", file);
    write_functions(file, summary);
    fputs("],\n\"lines\":[", file);
    write_lines(file, summary);
    fputs("],\n\"tierChanges\":[", file);
    write_events(file, summary);
    fprintf(file, "],\n\"omittedTierChanges\":%" PRIu64 "}\n", profile->omitted_event_count);
    return true;
}
