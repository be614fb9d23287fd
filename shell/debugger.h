// The command-line debugger behind --debug: a client of <skipjack/debugger.h>.
#pragma once

#include "shell/shell.h"

// Pauses before the first statement.
void debug_session_start(JSContextRef context);
void debug_session_finish(JSContextRef context);

// The rest is for its own files.

typedef struct ListedBreakpoint {
    unsigned id, line;
    char *file, *condition; // The second may be NULL.
} ListedBreakpoint;

typedef struct DebugSession {
    JSContextRef context; // Of the pause.
    size_t frame; // The selected one.
    unsigned next_listed_line; // Zero to list around the frame's position.
    bool is_resuming;
    SJResumeMode resume_mode; // The latest.
    VECTOR(ListedBreakpoint) breakpoints;
} DebugSession;

// debugger_commands.c. It may change the line.
void debug_run_command(DebugSession *session, char *line);

// debugger_breakpoints.c
#define DEBUG_COMMAND(name) void debug_##name(DebugSession *session, char *argument)
DEBUG_COMMAND(break);
DEBUG_COMMAND(delete);
DEBUG_COMMAND(breakpoints);
void debug_forget_breakpoints(DebugSession *session);

// Takes a whole number above zero from the start of the text, or returns zero and leaves it.
unsigned debug_take_number(char **text);

// debugger_display.c. Each prints whole lines.
void debug_show_value(JSContextRef context, const char *label, JSValueRef value, bool is_brief);
// Returns false if there is no such frame.
bool debug_show_frame(JSContextRef context, size_t frame, const char *label);
// Of the frame's script. Returns how many of them there were.
unsigned debug_show_lines(JSContextRef context, size_t frame, unsigned first, unsigned count);
void debug_show_current_line(JSContextRef context, size_t frame);
void debug_show_variables(JSContextRef context, size_t frame, bool shows_outer);
