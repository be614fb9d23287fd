// Remembers the texts given to eval or Function, which programs often give again and again.
#pragma once

#include "runtime/execution/code.h"

// Like script_load, but may return code that has run before.
Code *script_load_cached(
    Vm *vm, String *source, String *url, Script *parent, const SourceOptions *options);
