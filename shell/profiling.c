// Runs the sampler and the call tracer around the scripts, and writes their files.
#include "shell/profiling.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

typedef enum OutputKind { JSON, CPU_PROFILE, FLAME_GRAPH, TRACE, OUTPUT_COUNT } OutputKind;

typedef struct Output {
    const char *path;
    FILE *file;
    struct stat status;
} Output;

static Output outputs[OUTPUT_COUNT];

static bool refuse(const Output *output, const char *problem)
{
    fprintf(stderr, "skipjack: cannot write %s: %s\n", output->path, problem);
    return false;
}

static bool is_named_like_a_script(const char *path)
{
    const char *extension = strrchr(path, '.');
    return extension && (!strcasecmp(extension, ".js") || !strcasecmp(extension, ".mjs"));
}

// It empties nothing yet, since a later output may be refused.
static bool open_output(Output *output)
{
    if (is_named_like_a_script(output->path)) // As in `skipjack -p game.js`.
        return refuse(output, "that is a script's name, and the flag needs a file of its own");
    output->file = fopen(output->path, "ae");
    if (!output->file || fstat(fileno(output->file), &output->status))
        return refuse(output, strerror(errno));
    for (const Output *other = outputs; other < output; other++) {
        if (other->file && S_ISREG(other->status.st_mode)
            && other->status.st_dev == output->status.st_dev
            && other->status.st_ino == output->status.st_ino)
            return refuse(output, "two flags name this file");
    }
    return true;
}

static bool open_outputs(const Flags *flags)
{
    outputs[JSON].path = flags->profile_file;
    outputs[CPU_PROFILE].path = flags->cpu_profile_file;
    outputs[FLAME_GRAPH].path = flags->flame_graph_file;
    outputs[TRACE].path = flags->trace_file;
    for (Output *output = outputs; output < outputs + OUTPUT_COUNT; output++) {
        if (output->path && !open_output(output))
            return false;
    }
    for (Output *output = outputs; output < outputs + OUTPUT_COUNT; output++) {
        if (output->file && S_ISREG(output->status.st_mode) && ftruncate(fileno(output->file), 0))
            return refuse(output, strerror(errno));
    }
    return true;
}

static bool wants_samples(const Flags *flags)
{
    return flags->samples || flags->profile_file || flags->cpu_profile_file
        || flags->flame_graph_file;
}

bool profiling_start(JSContextGroupRef group, const Flags *flags)
{
    if (flags->dumps_bytecode)
        SJContextGroupSetOption(group, "dumpBytecode=1");
    if (!wants_samples(flags) && !flags->trace_file)
        return true;
    if (!open_outputs(flags))
        return false;
    if (flags->trace_file && !SJContextGroupStartTracingCalls(group, outputs[TRACE].file))
        return refuse(&outputs[TRACE], strerror(ENOMEM));
    if (!wants_samples(flags) || SJContextGroupStartSampling(group, 0))
        return true;
    fprintf(stderr, "skipjack: cannot start sampling: %s\n", strerror(errno));
    return false;
}

static bool close_output(Output *output, bool is_written)
{
    int error = errno;
    if (fclose(output->file) && is_written)
        return refuse(output, strerror(errno));
    return is_written || refuse(output, strerror(error));
}

static bool write_profile(SJProfileRef profile, SJProfileFormat format, Output *output)
{
    return !output->file || close_output(output, SJProfileWrite(profile, format, output->file));
}

int profiling_finish(JSContextGroupRef group, const Flags *flags, int status)
{
    SJProfileRef profile = wants_samples(flags) ? SJContextGroupStopSampling(group) : NULL;
    bool is_written = true;
    if (profile || flags->trace_file)
        fflush(stdout); // The reports may go to the same place.
    if (flags->trace_file)
        is_written = close_output(&outputs[TRACE], SJContextGroupStopTracingCalls(group));
    if (profile) {
        is_written &= write_profile(profile, kSJProfileFormatJSON, &outputs[JSON]);
        is_written &= write_profile(profile, kSJProfileFormatCPUProfile, &outputs[CPU_PROFILE]);
        is_written &= write_profile(profile, kSJProfileFormatFlameGraph, &outputs[FLAME_GRAPH]);
        if (flags->samples)
            is_written &= SJProfileWrite(profile, kSJProfileFormatText, stderr);
        SJProfileRelease(profile);
    }
    return status || is_written ? status : EXIT_FAILURE;
}
