// The two points between which the profilers and the debugger watch a run.
#include "shell/tools.h"

#include "shell/verifier_report.h"

bool tools_start(JSContextRef context, const Flags *flags)
{
    return true;
}

int tools_finish(JSContextRef context, const Flags *flags, int status)
{
    return verifier_report_print(context, status);
}
