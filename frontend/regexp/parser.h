// Parses the pattern of a regular expression, with the extensions of Annex B.
#pragma once

#include "frontend/regexp/flags.h"
#include "support/arena.h"

typedef struct RegExpPattern RegExpPattern;

// Errors are static messages. These are not faults of syntax; compare them by address. The first
// also stands for a supervisor's refusal.
extern const char regexp_error_out_of_memory[];
extern const char regexp_error_too_deep[];
extern const char regexp_error_too_large[];

// Returns NULL after filling `pattern` with a tree that lives in `arena`, or else an error.
const char *regexp_parse(
    Arena *arena, Text source, RegExpFlags flags, uintptr_t stack_limit, RegExpPattern *pattern);

// Returns NULL for a valid pattern, or else an error such as "nothing to repeat".
const char *regexp_check_syntax(
    Text source, RegExpFlags flags, uintptr_t stack_limit, const Supervisor *supervisor);
