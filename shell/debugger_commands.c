// The debugger's commands, apart from those about breakpoints.
#include "shell/debugger.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { LISTED_LINE_COUNT = 10, DEFAULT_BACKTRACE_LENGTH = 50 };

unsigned debug_take_number(char **text)
{
    char *end;
    unsigned long long number = isdigit((unsigned char)**text) ? strtoull(*text, &end, 10) : 0;
    if (!number || number > INT_MAX)
        return 0;
    *text = end;
    return (unsigned)number;
}

// Returns `otherwise` for no argument, and zero with a message for a bad one.
static unsigned parse_count(char *argument, unsigned otherwise)
{
    char *rest = argument;
    unsigned count = *argument ? debug_take_number(&rest) : otherwise;
    if (!*rest)
        return count;
    printf("\"%s\" is not a whole number above zero.\n", argument);
    return 0;
}

static void resume(DebugSession *session, SJResumeMode mode)
{
    session->is_resuming = true;
    session->resume_mode = mode;
}

// clang-format off
static DEBUG_COMMAND(continue) { resume(session, kSJResumeModeContinue); }
static DEBUG_COMMAND(step) { resume(session, kSJResumeModeStepIn); }
static DEBUG_COMMAND(next) { resume(session, kSJResumeModeStepOver); }
static DEBUG_COMMAND(finish) { resume(session, kSJResumeModeStepOut); }
static DEBUG_COMMAND(locals) { debug_show_variables(session->context, session->frame, false); }
static DEBUG_COMMAND(variables) { debug_show_variables(session->context, session->frame, true); }
// clang-format on

static DEBUG_COMMAND(catch)
{
    static const char *const modes[] = { [kSJPauseOnNoExceptions] = "none",
        [kSJPauseOnUncaughtExceptions] = "uncaught",
        [kSJPauseOnAllExceptions] = "all" };
    for (unsigned mode = 0; mode < COUNT_OF(modes); mode++) {
        if (!strcmp(argument, modes[mode]))
            return SJDebuggerSetPauseOnExceptions(JSContextGetGroup(session->context), mode);
    }
    puts("Say which exceptions pause the script: all, uncaught or none.");
}

static bool show_numbered_frame(const DebugSession *session, size_t frame)
{
    char label[32];
    snprintf(label, sizeof(label), "%c #%zu ", frame == session->frame ? '>' : ' ', frame);
    return debug_show_frame(session->context, frame, label);
}

static DEBUG_COMMAND(backtrace)
{
    size_t count = parse_count(argument, DEFAULT_BACKTRACE_LENGTH), frame = 0;
    while (frame < count && show_numbered_frame(session, frame))
        frame++;
    for (SJFrameInfo info; count && SJDebuggerGetFrame(session->context, frame, &info);)
        frame++;
    if (frame > count)
        printf("  ... and %zu more\n", frame - count);
}

static void select_frame(DebugSession *session, size_t frame)
{
    SJFrameInfo info;
    if (!SJDebuggerGetFrame(session->context, frame, &info))
        return (void)puts("There is no such frame.");
    session->frame = frame;
    session->next_listed_line = 0;
    show_numbered_frame(session, frame);
    debug_show_current_line(session->context, frame);
}

static DEBUG_COMMAND(frame)
{
    if (!*argument || !strcmp(argument, "0"))
        return select_frame(session, *argument ? 0 : session->frame);
    unsigned frame = parse_count(argument, 0);
    if (frame)
        select_frame(session, frame);
}

// clang-format off
static DEBUG_COMMAND(up) { select_frame(session, session->frame + 1); }
static DEBUG_COMMAND(down) { select_frame(session, session->frame ? session->frame - 1 : SIZE_MAX); }
// clang-format on

static DEBUG_COMMAND(list)
{
    SJFrameInfo info;
    if (!SJDebuggerGetFrame(session->context, session->frame, &info))
        return;
    unsigned middle = parse_count(argument, info.position.line), half = LISTED_LINE_COUNT / 2;
    if (!middle)
        return;
    unsigned first = !*argument && session->next_listed_line
        ? session->next_listed_line
        : MAX(middle, info.firstLine + half) - half;
    session->next_listed_line = first + LISTED_LINE_COUNT;
    if (!debug_show_lines(session->context, session->frame, first, LISTED_LINE_COUNT))
        puts("The script ends before that.");
}

static DEBUG_COMMAND(print)
{
    JSValueRef exception = NULL;
    JSStringRef source = string_create(argument);
    JSValueRef value = SJDebuggerEvaluate(session->context, session->frame, source, &exception);
    JSStringRelease(source);
    debug_show_value(session->context, value ? "" : "Threw ", value ?: exception, !value);
}

static DEBUG_COMMAND(quit)
{
    shell_exit(shell_of_thread(), EXIT_SUCCESS);
}

static DEBUG_COMMAND(help);

static const struct Command {
    const char *name, *short_name;
    void (*run)(DebugSession *session, char *argument);
    const char *arguments; // In brackets if they may be left out.
    const char *description;
} commands[] = {
    { "continue", "c", debug_continue, "", "run until something pauses the script" },
    { "step", "s", debug_step, "", "run to the next statement, into any call" },
    { "next", "n", debug_next, "", "run to the next statement, over any call" },
    { "finish", "out", debug_finish, "", "run until this function has returned" },
    { "break", "b", debug_break, "[FILE:]LINE [if TEST]", "set a breakpoint" },
    { "delete", "d", debug_delete, "NUMBER", "remove a breakpoint" },
    { "breakpoints", "", debug_breakpoints, "", "list them" },
    { "catch", "", debug_catch, "all|uncaught|none", "choose which exceptions pause" },
    { "backtrace", "bt", debug_backtrace, "[COUNT]", "list the frames" },
    { "frame", "f", debug_frame, "[NUMBER]", "select a frame, or show the selected one" },
    { "up", "", debug_up, "", "select its caller" },
    { "down", "", debug_down, "", "select its callee" },
    { "list", "l", debug_list, "[LINE]", "show its source, or more of it" },
    { "locals", "", debug_locals, "", "show its own variables" },
    { "variables", "v", debug_variables, "", "show all the variables that it sees" },
    { "print", "p", debug_print, "CODE", "evaluate in it; assignments take effect" },
    { "help", "h", debug_help, "", "show this text" },
    { "quit", "q", debug_quit, "", "end the script and the shell" },
};

static DEBUG_COMMAND(help)
{
    for (const struct Command *each = commands; each < commands + COUNT_OF(commands); each++) {
        char usage[48];
        snprintf(usage, sizeof(usage), "%s %s", each->name, each->arguments);
        printf("  %-28s %-4s %s\n", usage, each->short_name, each->description);
    }
    puts("An empty line repeats the last step. Ctrl-C pauses a running script.");
}

static char *trim(char *text)
{
    text += strspn(text, " \t");
    for (char *end = text + strlen(text); end > text && isblank((unsigned char)end[-1]);)
        *--end = '\0';
    return text;
}

void debug_run_command(DebugSession *session, char *line)
{
    char *word = trim(line), *argument = word + strcspn(word, " \t");
    if (!*word) {
        session->is_resuming = session->resume_mode != kSJResumeModeContinue;
        return;
    }
    if (*argument)
        *argument++ = '\0';
    argument = trim(argument);
    for (const struct Command *each = commands; each < commands + COUNT_OF(commands); each++) {
        if (strcmp(word, each->name) != 0 && strcmp(word, each->short_name) != 0)
            continue;
        size_t length = strlen(each->arguments);
        bool is_optional = !length || strchr(each->arguments, ']') == each->arguments + length - 1;
        if (*argument ? length : is_optional)
            each->run(session, argument);
        else
            printf("Usage: %s%s%s\n", each->name, length ? " " : "", each->arguments);
        return;
    }
    printf("There is no command \"%s\". Try \"help\", or \"print\" to evaluate code.\n", word);
}
