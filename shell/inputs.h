// Runs the files and the code that the command line names.
#pragma once

#include "shell/command_line.h"

// Returns false if one cannot be read. It has then said why, and the later ones have not run.
bool shell_run_inputs(Shell *shell, const Input *inputs, uint32_t count);
