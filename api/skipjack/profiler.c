// Starts and stops the sampler and the call tracer, and writes profiles.
#include "api/core/group.h"
#include "api/engine.h"
#include "runtime/profiling/call_tracer.h"
#include "runtime/profiling/reports/reports.h"
#include "runtime/profiling/sampler.h"

#include <errno.h>
#include <skipjack/profiler.h>

#define DEFAULT_INTERVAL 0.001
#define LONGEST_INTERVAL 60

bool SJContextGroupStartSampling(JSContextGroupRef group, double seconds)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    if (group->vm->sampler || !(seconds >= 0 && seconds <= LONGEST_INTERVAL))
        return false;
    double microseconds = (seconds ? seconds : DEFAULT_INTERVAL) * 1e6;
    if (!sampler_start(group->vm, (uint32_t)MAX(microseconds, 1)))
        return false;
    engine_recompile(group->vm);
    return true;
}

SJProfileRef SJContextGroupStopSampling(JSContextGroupRef group)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    if (!group->vm->sampler)
        return NULL;
    SampleProfile *profile = sampler_stop(group->vm);
    engine_recompile(group->vm);
    return profile;
}

uint64_t SJProfileGetSampleCount(SJProfileRef profile)
{
    return profile->sample_count;
}

static ReportWriter writer_for(SJProfileFormat format)
{
    switch (format) {
    case kSJProfileFormatText:
        return report_write_text;
    case kSJProfileFormatJSON:
        return report_write_json;
    case kSJProfileFormatCPUProfile:
        return report_write_cpu_profile;
    case kSJProfileFormatFlameGraph:
        return report_write_flame_graph;
    }
    return NULL;
}

bool SJProfileWrite(SJProfileRef profile, SJProfileFormat format, FILE *file)
{
    ReportWriter write_report = writer_for(format);
    if (!write_report) {
        errno = EINVAL;
        return false;
    }
    Summary summary;
    bool has_memory = summary_make(&summary, profile) && write_report(file, &summary);
    summary_release(&summary);
    return has_memory && !fflush(file) && !ferror(file);
}

void SJProfileRelease(SJProfileRef profile)
{
    if (profile)
        sample_profile_destroy(profile);
}

bool SJContextGroupStartTracingCalls(JSContextGroupRef group, FILE *file)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    if (group->vm->call_tracer || !call_tracer_start(group->vm, file))
        return false;
    engine_recompile(group->vm);
    return true;
}

bool SJContextGroupStopTracingCalls(JSContextGroupRef group)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    if (!group->vm->call_tracer)
        return false;
    bool is_whole = call_tracer_stop(group->vm);
    engine_recompile(group->vm);
    return is_whole;
}
