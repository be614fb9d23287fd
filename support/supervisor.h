// How work that knows no VM asks whether it may go on, and whether it may take more memory.
#pragma once

#include "support/compiler.h"

// Wherever one is passed by pointer, NULL allows everything.
typedef struct Supervisor {
    const volatile uint32_t *word; // While it is not zero, the work keeps asking `should_stop`.
    bool (*should_stop)(void *context);
    void *context;
    // Takes the whole size of some working memory, as it would be after growing. May be NULL.
    bool (*has_room)(void *context, uint64_t size);
} Supervisor;

static ALWAYS_INLINE bool supervisor_stops(const Supervisor *supervisor)
{
    return supervisor && UNLIKELY(*supervisor->word)
        && supervisor->should_stop(supervisor->context);
}

static inline bool supervisor_grants(const Supervisor *supervisor, uint64_t size)
{
    return !supervisor_stops(supervisor)
        && (!supervisor || !supervisor->has_room
            || supervisor->has_room(supervisor->context, size));
}
