// The prompt: reads, evaluates and prints until the input ends.
#include "shell/repl.h"

#include "shell/event_loop.h"
#include "shell/files.h"
#include "shell/line_editor.h"
#include "shell/output.h"
#include "shell/reports.h"
#include "shell/signals.h"

#include <math.h>
#include <string.h>

#define INPUT_NAME "[Prompt]"

static void print_value(Shell *shell, JSValueRef value)
{
    JSValueRef exception = NULL;
    char *text = SJValueCopyDescription(
        shell->context, value, output_wants_color(stdout) ? kSJDescriptionColored : 0, &exception);
    if (text)
        output_format(stdout, "%s\n", text);
    else
        shell_report_exception(shell, exception);
    free(text);
}

static void report_endless_wait(const Shell *shell)
{
    output_format(stderr, "Stopped waiting: no timer or job is left to settle the promise.\n");
    report_awaiting_modules(shell->context);
}

static void print_when_settled(Shell *shell, JSValueRef promise)
{
    shell_await(shell, promise);
    JSValueRef outcome;
    SJPromiseState state = SJValueGetPromiseState(shell->context, promise, &outcome);
    if (state == kSJPromiseStateFulfilled)
        print_value(shell, outcome);
    else if (state == kSJPromiseStateRejected)
        shell_report_exception(shell, outcome);
    else if (signals_have(NOTICE_INTERRUPT))
        output_format(stderr, "Stopped waiting.\n");
    else
        report_endless_wait(shell);
}

// Returns false if more lines are needed and may come.
static bool evaluate(Shell *shell, const Bytes *text, bool is_last)
{
    JSValueRef result = NULL;
    // The last line end is left out of a text that is over, so that the caret points into it.
    JSStringRef source = text_from_bytes(
        shell->context, INPUT_NAME, text->items, text->count - is_last, TEXT_TYPED_INPUT, &result);
    if (!source) {
        report_unreadable_text(shell->context, result);
        return true;
    }
    JSStringRef url = string_create(INPUT_NAME);
    SJInputStatus status = SJEvaluateInput(shell->context, source, url, 1, &result);
    JSStringRelease(url);
    JSStringRelease(source);
    if (status == kSJInputStatusIncomplete && !is_last)
        return false;
    if (status == kSJInputStatusDone)
        print_value(shell, result);
    else if (status == kSJInputStatusAwaiting)
        print_when_settled(shell, result);
    else
        shell_report_exception(shell, result);
    shell_run_jobs(shell);
    return true;
}

static bool is_blank(const Bytes *text)
{
    uint32_t index = 0;
    while (index < text->count && text->items[index] && strchr(" \t\r\n", text->items[index]))
        index++;
    return index == text->count;
}

// It is the one way to be rid of an interval that never yields, or never stops printing.
static void answer_idle_interrupt(Shell *shell)
{
    if (isinf(SJContextGroupGetTimerDelay(JSContextGetGroup(shell->context)))) {
        output_format(stderr, "To leave, press Ctrl-D or call quit().\n");
        return;
    }
    SJContextClearTimers(shell->context);
    output_format(stderr, "Cleared all timers.\n");
}

void repl_run(Shell *shell)
{
    bool had_failed = shell->has_failed, is_terminal = line_editor_start(shell);
    if (is_terminal)
        output_format(stdout, "Skipjack %s. Tab completes, and Ctrl-D leaves.\n", SJGetVersion());
    Bytes text = { 0 };
    for (LineStatus status = LINE_READ; status != LINE_END;) {
        signals_take(NOTICE_INTERRUPT); // It was meant for what has just ended.
        bool is_continued = text.count;
        status = line_editor_read(is_continued ? "... " : ">>> ", &text);
        if (status == LINE_END)
            output_format(stdout, "\n");
        if (status == LINE_INTERRUPTED && !is_continued)
            answer_idle_interrupt(shell);
        if (status == LINE_INTERRUPTED || status == LINE_CANCELLED || is_blank(&text)
            || evaluate(shell, &text, status == LINE_END))
            text.count = 0;
        if (is_terminal && is_continued) // There Ctrl-D ends only the unfinished input.
            status = LINE_READ;
    }
    vector_release(&text);
    if (!is_terminal)
        shell_run_event_loop(shell);
    shell->has_failed = had_failed;
}
