// Promise.all, allSettled, any and race.
#pragma once

#include "runtime/execution/call.h"

// They differ in which outcomes they collect. Any other outcome settles the result at once.
typedef enum Combinator {
    COMBINE_RACE = 0,
    COMBINE_ALL = 1, // Values.
    COMBINE_ANY = 2, // Reasons.
    COMBINE_ALL_SETTLED = COMBINE_ALL | COMBINE_ANY,
} Combinator;

// Its variant is a Combinator.
Value promise_combine(Vm *vm, const Arguments *args);
