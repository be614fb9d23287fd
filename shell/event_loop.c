// Runs jobs, modules and timers, and reports what they throw.
#include "shell/event_loop.h"

#include "shell/reports.h"
#include "shell/signals.h"

#include <math.h>

static void report_failed_modules(Shell *shell)
{
    uint32_t kept = 0;
    for (uint32_t index = 0; index < shell->running_modules.count; index++) {
        RunningModule module = shell->running_modules.items[index];
        JSValueRef reason;
        SJPromiseState state = SJValueGetPromiseState(shell->context, module.promise, &reason);
        if (state == kSJPromiseStateRejected)
            shell_report_exception(shell, reason);
        if (state == kSJPromiseStatePending)
            shell->running_modules.items[kept++] = module;
        else
            JSValueUnprotect(shell->context, module.promise);
    }
    shell->running_modules.count = kept;
}

void shell_run_jobs(Shell *shell)
{
    do {
        for (JSValueRef exception; !SJContextRunJobs(shell->context, &exception);)
            shell_report_exception(shell, exception);
        report_failed_modules(shell);
    } while (SJContextGroupHasJobs(JSContextGetGroup(shell->context)));
}

void shell_run_module(Shell *shell, JSStringRef source, JSStringRef name, const char *label)
{
    JSValueRef exception = NULL;
    JSObjectRef promise = SJEvaluateModule(shell->context, source, name, &exception);
    RunningModule module = { promise, label };
    if (promise && vector_push(&shell->running_modules, module))
        JSValueProtect(shell->context, promise);
    else
        shell_report_exception(
            shell, promise ? make_string(shell->context, "out of memory") : exception);
    shell_run_jobs(shell);
}

static double timer_delay(const Shell *shell)
{
    return SJContextGroupGetTimerDelay(JSContextGetGroup(shell->context));
}

// Returns false if it throws.
static bool run_due_timer(Shell *shell)
{
    JSValueRef exception = NULL;
    if (!SJContextRunNextTimer(shell->context, &exception))
        shell_report_exception(shell, exception);
    return !exception;
}

// Returns false if there is nothing to wait for.
static bool wait_for_work(Shell *shell)
{
    double delay = timer_delay(shell);
    if (SJContextSettleAsyncWaits(shell->context, delay))
        return true;
    if (delay > 0 && isfinite(delay))
        wait_for_input(-1, delay);
    return isfinite(delay);
}

static void run_until(Shell *shell, JSValueRef promise)
{
    for (;;) {
        shell_run_jobs(shell);
        if (promise
            && SJValueGetPromiseState(shell->context, promise, NULL) != kSJPromiseStatePending)
            return;
        if (signals_have(NOTICE_INTERRUPT) || !wait_for_work(shell))
            return;
        bool has_jobs = SJContextGroupHasJobs(JSContextGetGroup(shell->context));
        if (!has_jobs && !run_due_timer(shell) && !promise)
            return;
    }
}

void shell_run_event_loop(Shell *shell)
{
    run_until(shell, NULL);
}

void shell_await(Shell *shell, JSValueRef promise)
{
    run_until(shell, promise);
}

static bool has_work(const Shell *shell)
{
    return SJContextGroupHasJobs(JSContextGetGroup(shell->context)) || isfinite(timer_delay(shell))
        || SJContextSettleAsyncWaits(shell->context, 0);
}

void shell_check_modules_finished(Shell *shell)
{
    if (!shell->was_stopped && !has_work(shell))
        shell_report_unfinished_modules(shell);
}

double shell_take_turn(Shell *shell)
{
    const double async_wait_poll_seconds = 0.01;
    if (!timer_delay(shell))
        run_due_timer(shell);
    bool has_async_wait = SJContextSettleAsyncWaits(shell->context, 0);
    shell_run_jobs(shell);
    return MIN(timer_delay(shell), has_async_wait ? async_wait_poll_seconds : INFINITY);
}
