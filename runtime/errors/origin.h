// Where in the source text an exception came from.
#pragma once

#include "runtime/realm.h"

typedef struct Origin {
    Script *script; // NULL if that is not known.
    uint32_t offset;
    bool needs_more_text; // A syntax error that further lines could mend.
} Origin;

// An error remembers where it was made. Other values have only Vm.last_throw. Never fails.
Origin exception_origin(const Vm *vm, Value exception);
