// What the shell says about its own command line.
#pragma once

#include "shell/command_line.h"

// Answers --help, --version or --options. Returns false if none was asked for.
bool help_answer(const CommandLine *command);

// Says on standard error which known option is most like the argument, if any is.
void help_suggest(const char *argument);
