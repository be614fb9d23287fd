// Compiles a regular expression to a program for the matcher.
#pragma once

#include "frontend/regexp/parser.h"
#include "runtime/regexp/program.h"

// Returns NULL after storing a program, or else one of the parser's kind of errors. The program
// comes from malloc; its `size` bytes may be copied anywhere.
const char *regexp_compile(Text source, RegExpFlags flags, uintptr_t stack_limit,
    const Supervisor *supervisor, RegExpProgram **program);
