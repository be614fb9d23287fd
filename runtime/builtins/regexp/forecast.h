// Refuses a `split` or a global `match` whose array would be too long, before the array is made.
#pragma once

#include "runtime/builtins/regexp/regexp.h"

// Counting costs a second search, so it waits until the results so far point past the limit.
typedef struct Forecast {
    uint32_t next_look; // The array's length at which to look again.
    uint32_t last_position; // In the input, at the last look.
    uint32_t wanted; // No more results than this will be taken.
    bool is_split;
} Forecast;

enum { FORECAST_INTERVAL = 1 << 18 };

COLD bool forecast_look(Vm *vm, Forecast *forecast, const Match *last, uint32_t length);

// Call it once the array has the results of each match. Throws and returns false to refuse.
static inline bool forecast_check(Vm *vm, Forecast *forecast, const Match *last, const Array *array)
{
    return LIKELY(array->elements.length < forecast->next_look)
        || forecast_look(vm, forecast, last, array->elements.length);
}
