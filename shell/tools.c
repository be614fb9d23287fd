// The two points between which the profilers and the debugger watch a run.
#include "shell/tools.h"

#include "shell/profiling.h"
#include "shell/verifier_report.h"

bool tools_start(JSContextRef context, const Flags *flags)
{
    return profiling_start(JSContextGetGroup(context), flags);
}

int tools_finish(JSContextRef context, const Flags *flags, int status)
{
    status = profiling_finish(JSContextGetGroup(context), flags, status);
    return verifier_report_print(context, status);
}
