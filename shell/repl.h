// The prompt: reads, evaluates and prints until the input ends.
#pragma once

#include "shell/shell.h"

// What is thrown here is reported, but does not make the run fail.
void repl_run(Shell *shell);
