// Runs jobs, modules and timers, and reports what they throw.
#pragma once

#include "shell/shell.h"

// Both return when no job is left.
void shell_run_module(Shell *shell, JSStringRef source, JSStringRef name, const char *label);
void shell_run_jobs(Shell *shell);

// Both also wait for timers and waitAsync, until nothing is left or Ctrl-C is pressed. The first
// stops too when a timer throws, and the second when the promise settles.
void shell_run_event_loop(Shell *shell);
void shell_await(Shell *shell, JSValueRef promise);

// For the end of the run: it has failed if a module is awaiting what nothing is left to settle.
void shell_check_modules_finished(Shell *shell);

// For while the shell waits for something else: runs the loop once without waiting, and returns the
// seconds until the next, which may be infinite.
double shell_take_turn(Shell *shell);
