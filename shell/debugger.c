// Attaches the debugger, says why a script has paused, and reads commands until one resumes it.
#include "shell/debugger.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

// A signal handler needs them, and there is only one standard input.
static JSContextGroupRef debugged_group;
static DebugSession session;
static struct sigaction earlier_interrupt_action;
static volatile sig_atomic_t is_paused, has_unanswered_interrupt;

// Nothing can pause a built-in or a `print` command, so a second Ctrl-C ends the process.
static void pause_on_interrupt(int signal_number)
{
    if (has_unanswered_interrupt) {
        signal(SIGINT, SIG_DFL);
        raise(SIGINT);
    }
    has_unanswered_interrupt = true;
    if (!is_paused)
        SJDebuggerRequestPause(debugged_group);
}

static void announce(JSContextRef context, const SJPause *pause)
{
    char label[40] = "";
    if (pause->reason == kSJPauseReasonBreakpoint)
        snprintf(label, sizeof(label), "Breakpoint %u in ", pause->breakpoint);
    if (pause->reason == kSJPauseReasonException)
        debug_show_value(context, "Threw ", pause->value, true);
    else if (pause->value)
        debug_show_value(context, "Returned ", pause->value, true);
    debug_show_frame(context, 0, *label ? label : "Paused in ");
    debug_show_current_line(context, 0);
}

// Commands from a file are echoed, so that the output reads like a session.
static bool read_command(char **line, size_t *capacity)
{
    has_unanswered_interrupt = false;
    fputs("(debug) ", stdout);
    fflush(stdout);
    ssize_t length = getline(line, capacity, stdin);
    has_unanswered_interrupt = false;
    if (length < 0) {
        clearerr(stdin);
        return false;
    }
    while (length && ((*line)[length - 1] == '\n' || (*line)[length - 1] == '\r'))
        (*line)[--length] = '\0';
    if (!isatty(STDIN_FILENO))
        puts(*line);
    return true;
}

static SJResumeMode converse(JSContextRef context, const SJPause *pause, void *data)
{
    is_paused = true;
    session.context = context;
    session.frame = session.next_listed_line = 0;
    session.is_resuming = false;
    announce(context, pause);
    char *line = NULL;
    size_t capacity = 0;
    while (!session.is_resuming && read_command(&line, &capacity))
        debug_run_command(&session, line);
    free(line);
    if (!session.is_resuming) {
        puts("\nThe input has ended, so the script runs on without the debugger.");
        debug_session_finish(context);
    }
    fflush(stdout);
    is_paused = false;
    return session.resume_mode;
}

void debug_session_start(JSContextRef context)
{
    JSContextGroupRef group = JSContextGetGroup(context);
    SJDebuggerAttach(group, converse, NULL);
    debugged_group = group;
    SJDebuggerSetPauseOnExceptions(group, kSJPauseOnUncaughtExceptions);
    SJDebuggerRequestPause(group);
    struct sigaction action = { .sa_handler = pause_on_interrupt, .sa_flags = SA_RESTART };
    sigaction(SIGINT, &action, &earlier_interrupt_action);
}

void debug_session_finish(JSContextRef context)
{
    if (!debugged_group)
        return;
    sigaction(SIGINT, &earlier_interrupt_action, NULL);
    SJDebuggerDetach(debugged_group);
    debugged_group = NULL;
    debug_forget_breakpoints(&session);
}
