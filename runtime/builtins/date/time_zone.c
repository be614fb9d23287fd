// Asks the system for the local time zone's offsets, and caches them.
#include "runtime/builtins/date/time_zone.h"

#include "runtime/builtins/date/calendar.h"
#include "support/os/clock.h"
#include "support/os/local_time.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// A span is about three days: no zone has changed its offset twice in less.
#define SPAN_BITS 18
#define SPAN_SECONDS (1 << SPAN_BITS)
#define SPAN_COUNT 4096

typedef struct OffsetSpan {
    int32_t number;
    int32_t transition; // Seconds from the start to the later offset. Zero in an unused slot.
    int32_t earlier, later;
} OffsetSpan;

// Small blocks, because those allocations cannot fail.
#define SPANS_PER_BLOCK (HEAP_MAX_SMALL_SIZE / sizeof(OffsetSpan))

// The system's zone can change while TZ stays the same, and only a system call would show it.
#define CACHE_LIFETIME_MILLISECONDS 1000

struct TimeZoneCache {
    OffsetSpan *blocks[SPAN_COUNT / SPANS_PER_BLOCK];
    double expiry; // On the monotonic clock.
    uint64_t host_epoch; // When the zone was last checked. The host may change it.
    // Scripts read several fields of one date in a row.
    bool has_latest;
    double latest_time;
    DateParts latest_parts;
    // And they step a date a little at a time. From `steady_start`, the offset holds for so long.
    double steady_start, steady_length;
    int32_t steady_offset;
    bool has_setting;
    char setting[256]; // The TZ that the spans were measured under.
};

static bool cache_has_setting(const TimeZoneCache *cache, const char *setting)
{
    return setting && cache->has_setting
        ? !strncmp(setting, cache->setting, sizeof(cache->setting) - 1)
        : !setting && !cache->has_setting;
}

static COLD void cache_reset(TimeZoneCache *cache)
{
    const char *setting = local_time_setting();
    local_time_reload();
    cache->expiry = monotonic_milliseconds() + CACHE_LIFETIME_MILLISECONDS;
    cache->has_setting = setting;
    cache->has_latest = false;
    cache->steady_length = 0;
    snprintf(cache->setting, sizeof(cache->setting), "%s", setting ? setting : "");
    for (size_t index = 0; index < COUNT_OF(cache->blocks); index++) {
        if (cache->blocks[index])
            memset(cache->blocks[index], 0, HEAP_MAX_SMALL_SIZE);
    }
}

static NEVER_INLINE void check_time_zone(Vm *vm)
{
    TimeZoneCache *cache = SUBSYSTEM_STATE(time_zone_cache, NULL);
    if (!cache_has_setting(cache, local_time_setting())
        || monotonic_milliseconds() >= cache->expiry)
        cache_reset(cache);
    else if (cache->has_setting) // The host may have tried another zone, and put back only TZ.
        local_time_reload();
    cache->host_epoch = vm->host_epoch;
}

static int32_t system_offset(int64_t seconds)
{
    return local_time_zone_at(seconds).offset_seconds * 1000;
}

static NEVER_INLINE OffsetSpan span_measure(int32_t number)
{
    int64_t start = (int64_t)number * SPAN_SECONDS;
    OffsetSpan span
        = { number, SPAN_SECONDS, system_offset(start), system_offset(start + SPAN_SECONDS) };
    for (int32_t step = SPAN_SECONDS / 2; step && span.earlier != span.later; step /= 2) {
        if (system_offset(start + span.transition - step) != span.earlier)
            span.transition -= step;
    }
    return span;
}

static ALWAYS_INLINE OffsetSpan *span_slot(Vm *vm, uint32_t index)
{
    if (UNLIKELY(!vm->time_zone_cache || vm->time_zone_cache->host_epoch != vm->host_epoch))
        check_time_zone(vm);
    OffsetSpan **block = &vm->time_zone_cache->blocks[index / SPANS_PER_BLOCK];
    if (UNLIKELY(!*block))
        HEAP_SET(
            *block, memset(heap_allocate_bytes(vm, HEAP_MAX_SMALL_SIZE), 0, HEAP_MAX_SMALL_SIZE));
    return *block + index % SPANS_PER_BLOCK;
}

static int64_t floor_seconds(double time)
{
    int64_t milliseconds = (int64_t)time;
    return milliseconds / 1000 - (milliseconds % 1000 < 0);
}

// Extends the steady period with a span that touches it, or else starts a new one.
static void note_steady_span(TimeZoneCache *cache, const OffsetSpan *span)
{
    const double length = SPAN_SECONDS * 1000.0, start = span->number * length;
    bool extends = cache->steady_length && cache->steady_offset == span->earlier
        && (start == cache->steady_start + cache->steady_length
            || start + length == cache->steady_start);
    cache->steady_start = extends ? MIN(start, cache->steady_start) : start;
    cache->steady_length = extends ? cache->steady_length + length : length;
    cache->steady_offset = span->earlier;
}

static NEVER_INLINE int32_t look_up_offset(Vm *vm, double time)
{
    int64_t seconds = floor_seconds(time);
    int32_t number = (int32_t)(seconds >> SPAN_BITS);
    OffsetSpan *span = span_slot(vm, (uint32_t)number % SPAN_COUNT);
    if (span->number != number || !span->transition) {
        // Another thread may have changed the zone: spans of two zones must never share the cache.
        if (!cache_has_setting(vm->time_zone_cache, local_time_setting()))
            cache_reset(vm->time_zone_cache);
        *span = span_measure(number);
    }
    if (span->earlier == span->later)
        note_steady_span(vm->time_zone_cache, span);
    return (seconds & (SPAN_SECONDS - 1)) < span->transition ? span->earlier : span->later;
}

static ALWAYS_INLINE bool is_steady(const Vm *vm, double earliest, double latest)
{
    const TimeZoneCache *cache = vm->time_zone_cache;
    return cache && cache->host_epoch == vm->host_epoch && earliest >= cache->steady_start
        && latest < cache->steady_start + cache->steady_length;
}

int32_t time_zone_offset(Vm *vm, double time)
{
    return is_steady(vm, time, time) ? vm->time_zone_cache->steady_offset
                                     : look_up_offset(vm, time);
}

const DateParts *time_zone_local_parts(Vm *vm, double time)
{
    TimeZoneCache *cache = vm->time_zone_cache;
    if (cache && cache->has_latest && cache->latest_time == time
        && cache->host_epoch == vm->host_epoch)
        return &cache->latest_parts;
    double local_time = time + time_zone_offset(vm, time);
    cache = vm->time_zone_cache;
    time_split(local_time, &cache->latest_parts);
    cache->latest_time = time;
    cache->has_latest = true;
    return &cache->latest_parts;
}

// A local time that a transition repeats or skips takes the offset from before it.
double time_zone_to_utc(Vm *vm, double local_time)
{
    if (!(fabs(local_time) <= MAX_TIME_VALUE + MS_PER_DAY))
        return NAN;
    if (is_steady(vm, local_time - MS_PER_DAY, local_time + MS_PER_DAY))
        return local_time - vm->time_zone_cache->steady_offset;
    int32_t before = time_zone_offset(vm, local_time - MS_PER_DAY);
    int32_t actual = time_zone_offset(vm, local_time - before);
    bool has_changed = actual != before && time_zone_offset(vm, local_time - actual) == actual;
    return local_time - (has_changed ? actual : before);
}

NamedOffset time_zone_named_offset(Vm *vm, double time)
{
    int32_t cached = time_zone_offset(vm, time);
    LocalZone local = local_time_zone_at(floor_seconds(time));
    // Names are not cached, so this can be the first sign that the zone has changed.
    if (UNLIKELY(local.offset_seconds * 1000 != cached)) {
        cache_reset(vm->time_zone_cache);
        local = local_time_zone_at(floor_seconds(time));
    }
    return (NamedOffset) { local.offset_seconds * 1000, local.name };
}
