// Tells of what nothing catches.
#pragma once

#include "shell/shell.h"

// The run has then failed, unless the flags expect or excuse the exception.
void shell_report_exception(Shell *shell, JSValueRef exception);

// For after the script that --exception is about.
void shell_report_missing_exception(Shell *shell);

// For when nothing is left that could settle a top-level await. If there is one, the run has
// failed.
void shell_report_unfinished_modules(Shell *shell);

// Shows where modules are paused at a top-level await, and returns whether any is.
bool report_awaiting_modules(JSContextRef context);

// Takes a promise and its reason.
HOST_FUNCTION(report_unhandled_rejection);

// Takes an error from shell/files.h.
void report_unreadable_text(JSContextRef context, JSValueRef error);
