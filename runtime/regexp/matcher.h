// Runs a compiled regular expression on text.
#pragma once

#include "runtime/regexp/program.h"
#include "support/supervisor.h"

// A match that has more choices and undo records open than this, at 12 bytes each, is refused.
enum { REGEXP_MAX_BACKTRACK_DEPTH = 1 << 24 };

typedef enum {
    REGEXP_NO_MATCH,
    REGEXP_MATCHED,
    REGEXP_STOPPED, // By the supervisor.
    REGEXP_TOO_COMPLEX,
    REGEXP_OUT_OF_MEMORY,
} RegExpResult;

// Finds the first match at or after `start`, which is at most the input's length; a sticky program
// looks only at `start`. There must be room for the program's `register_count`. After a match,
// group n spans from registers[2n] to registers[2n + 1], unless the latter is REGEXP_NONE.
RegExpResult regexp_match(const RegExpProgram *program, Text input, uint32_t start,
    uint32_t *registers, const Supervisor *supervisor);
