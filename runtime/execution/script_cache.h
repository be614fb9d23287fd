// Remembers the texts given to eval or Function, which programs often give again and again.
#pragma once

#include "runtime/execution/code.h"

// Like script_load, but may return code that has run before.
Code *script_load_cached(
    Vm *vm, String *source, String *url, Script *parent, const SourceOptions *options);

// Adds newly compiled code to the size of its script, which is in the cache.
void script_cache_count_code(const Code *code);
