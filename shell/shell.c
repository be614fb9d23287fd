// Starts and stops a thread's shell.
#include "shell/shell.h"

#include "shell/globals.h"
#include "shell/output.h"
#include "shell/tools.h"

#include <JavaScriptCore/JSContextRefPrivate.h>

static _Thread_local Shell *thread_shell;

static void log_to_standard_error(const char *text, void *data)
{
    output_format(stderr, "%s", text);
}

// The time limit's own stop would spare the script's jobs, which jsc's watchdog drops.
static bool interrupt_at_time_limit(JSContextRef context, void *shell)
{
    ((Shell *)shell)->has_timed_out = true;
    SJContextGroupInterrupt(JSContextGetGroup(context));
    return false;
}

bool shell_start(Shell *shell, JSContextGroupRef group, const Flags *flags, Settings settings)
{
    *shell = (Shell) { .flags = flags, .settings = settings };
    SJContextGroupSetLogCallback(group, log_to_standard_error, NULL);
    SJContextGroupSetRunsJobsAutomatically(group, false);
    if (!(shell->context = shell_context_create(group)))
        return false;
    thread_shell = shell;
    if (flags->watchdog)
        JSContextGroupSetExecutionTimeLimit(
            group, flags->watchdog / 1e3, interrupt_at_time_limit, shell);
    double bytes = MIN(flags->memory_limit * (1 << 20), (double)(SIZE_MAX / 2));
    if (!bytes || SJContextGroupSetMemoryLimit(group, (size_t)bytes + (bytes < 1)))
        return true;
    shell_stop(shell);
    return false;
}

void shell_stop(Shell *shell)
{
    JSGlobalContextRelease(shell->context);
    vector_release(&shell->running_modules);
    thread_shell = NULL;
}

Shell *shell_of_thread(void)
{
    return thread_shell;
}

void shell_exit(Shell *shell, int status)
{
    // The tools watch only the main thread's group.
    exit(shell->is_agent ? status : tools_finish(shell->context, shell->flags, status));
}
