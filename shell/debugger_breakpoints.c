// The debugger's commands about breakpoints.
#include "shell/debugger.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void show_breakpoint(JSContextRef context, const ListedBreakpoint *breakpoint)
{
    SJSourcePosition position;
    printf("Breakpoint %u at %s:", breakpoint->id, breakpoint->file);
    if (SJDebuggerGetBreakpointPosition(context, breakpoint->id, &position))
        printf("%u:%u", position.line, position.column);
    else
        printf("%u (pending: no script loaded so far has a statement there)", breakpoint->line);
    printf("%s%s\n", breakpoint->condition ? " if " : "", breakpoint->condition ?: "");
}

// The end of a URL is enough, and scripts are known by relative paths but modules by absolute ones.
static char *copy_file_name(const char *path)
{
    char *folder = getcwd(NULL, 0);
    size_t length = folder ? strlen(folder) : 0;
    if (folder && !strncmp(path, folder, length) && path[length] == '/')
        path += length + 1;
    free(folder);
    while (!strncmp(path, "./", 2) || !strncmp(path, "../", 3))
        path = strchr(path, '/') + 1;
    return strdup(path);
}

// Takes ":NUMBER" off the end of the text, or the whole text if that is a number; or returns zero.
static unsigned take_last_number(char *text)
{
    char *colon = strrchr(text, ':'), *rest = colon ? colon + 1 : text;
    unsigned number = debug_take_number(&rest);
    if (!number || *rest)
        return 0;
    *(colon ?: text) = '\0';
    return number;
}

static char *copy_current_file_name(const DebugSession *session)
{
    SJFrameInfo info;
    return SJDebuggerGetFrame(session->context, session->frame, &info) && info.url
        ? SJValueCopyUTF8(session->context, info.url, NULL, NULL)
        : NULL;
}

static unsigned add_breakpoint(
    JSContextRef context, const ListedBreakpoint *wanted, unsigned column)
{
    JSStringRef url = string_create(wanted->file);
    JSStringRef condition = wanted->condition ? string_create(wanted->condition) : NULL;
    unsigned id = SJDebuggerAddBreakpoint(
        context, url, (SJSourcePosition) { wanted->line, column }, condition);
    JSStringRelease(url);
    if (condition)
        JSStringRelease(condition);
    return id;
}

static void release_breakpoint(ListedBreakpoint *breakpoint)
{
    free(breakpoint->file);
    free(breakpoint->condition);
}

DEBUG_COMMAND(break)
{
    char *condition = strstr(argument, " if ");
    for (char *end = condition; end && end >= argument && *end == ' '; end--)
        *end = '\0';
    unsigned last = take_last_number(argument), before = last ? take_last_number(argument) : 0;
    if (!last)
        return (void)puts("Say where, as in \"break 12\", \"break app.js:12\" or \"break 12:5\".");
    ListedBreakpoint breakpoint = { .line = before ?: last,
        .file = *argument ? copy_file_name(argument) : copy_current_file_name(session),
        .condition = condition ? strdup(condition + strlen(" if ")) : NULL };
    if (breakpoint.file && vector_reserve(&session->breakpoints, session->breakpoints.count + 1))
        breakpoint.id = add_breakpoint(session->context, &breakpoint, before ? last : 1);
    if (breakpoint.id) {
        session->breakpoints.items[session->breakpoints.count++] = breakpoint;
        return show_breakpoint(session->context, &breakpoint);
    }
    puts(*argument || breakpoint.file ? "There is no memory for it."
                                      : "This code has no file, so name one.");
    release_breakpoint(&breakpoint);
}

DEBUG_COMMAND(delete)
{
    char *rest = argument;
    unsigned id = debug_take_number(&rest);
    if (*rest || !SJDebuggerRemoveBreakpoint(session->context, id))
        return (void)printf("There is no breakpoint %s.\n", argument);
    uint32_t kept = 0;
    for (uint32_t index = 0; index < session->breakpoints.count; index++) {
        ListedBreakpoint *breakpoint = &session->breakpoints.items[index];
        if (breakpoint->id == id)
            release_breakpoint(breakpoint);
        else
            session->breakpoints.items[kept++] = *breakpoint;
    }
    session->breakpoints.count = kept;
}

DEBUG_COMMAND(breakpoints)
{
    for (uint32_t index = 0; index < session->breakpoints.count; index++)
        show_breakpoint(session->context, &session->breakpoints.items[index]);
    if (!session->breakpoints.count)
        puts("There are no breakpoints.");
}

void debug_forget_breakpoints(DebugSession *session)
{
    for (uint32_t index = 0; index < session->breakpoints.count; index++)
        release_breakpoint(&session->breakpoints.items[index]);
    vector_release(&session->breakpoints);
}
