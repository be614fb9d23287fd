// The probes that optimized code calls, once it knows a RegExp's structure or its pattern.
#pragma once

#include "runtime/builtins/regexp/regexp.h"

static inline bool pattern_uses_last_index(const Pattern *pattern)
{
    return pattern->flags & (REGEXP_GLOBAL | REGEXP_STICKY);
}

// Whether a probe can make the results of `exec`.
static inline bool pattern_has_plain_results(const Pattern *pattern)
{
    return pattern->program && pattern->program->group_count <= MAX_TRAILING_CAPACITY
        && !(pattern->flags & REGEXP_HAS_INDICES) && (!pattern->names || pattern->groups_structure);
}

// Each stands for a call on a new RegExp of that realm, whose pattern does not use `lastIndex`.
// It returns empty where the full built-in is needed.
typedef Value PatternProbe(Vm *vm, RegExpRealm *state, Pattern *pattern, Value string);
PatternProbe pattern_try_test, pattern_try_exec, pattern_try_match;

// Likewise for any RegExp that has the realm's instance_structure.
typedef Value RegExpProbe(Vm *vm, RegExpRealm *state, RegExp *regexp, Value string);
RegExpProbe regexp_try_test, regexp_try_exec, regexp_try_match;
