// The two points between which the profilers and the debugger watch a run.
#include "shell/tools.h"

#include "shell/debugger.h"
#include "shell/profiling.h"
#include "shell/verifier_report.h"

bool tools_start(JSContextRef context, const Flags *flags)
{
    if (flags->debugs)
        debug_session_start(context);
    return profiling_start(JSContextGetGroup(context), flags);
}

int tools_finish(JSContextRef context, const Flags *flags, int status)
{
    debug_session_finish(context);
    status = profiling_finish(JSContextGetGroup(context), flags, status);
    return verifier_report_print(context, status);
}
