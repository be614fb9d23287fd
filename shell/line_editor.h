// Reads lines from standard input, with editing on a terminal. Timers run while it waits.
#pragma once

#include "shell/files.h"
#include "shell/shell.h"

typedef enum LineStatus {
    LINE_READ,
    LINE_CANCELLED, // By Ctrl-C, after something was typed.
    LINE_INTERRUPTED, // By Ctrl-C, with nothing typed.
    LINE_END,
} LineStatus;

// There is one for the process. Returns whether it is on a terminal.
bool line_editor_start(Shell *shell);

// Appends the line, with a line feed.
LineStatus line_editor_read(const char *prompt, Bytes *text);
