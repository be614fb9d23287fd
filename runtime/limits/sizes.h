// The most that a script may have of each thing that is simply counted. See docs/limits.md.
#pragma once

#include "runtime/value.h"

// Name and limit; then what has them and what they are, for the RangeError.
#define FOR_EACH_SIZE_LIMIT(X) \
    X(ARGUMENT_COUNT, 500000, "A call", "arguments") \
    X(FRAME_SIZE, 1000000, "A function", "variables and temporaries") \
    X(CONSTANT_COUNT, 1 << 23, "A function", "constants") \
    X(EVAL_DEPTH, 2000, "A direct eval", "others around it") \
    X(DENSE_CAPACITY, 120000000, "An array", "elements") \
    X(KEY_COUNT, MAX_DENSE_CAPACITY, "A list of keys", "entries") \
    X(PROPERTY_COUNT, 1 << 23, "An object", "properties") \
    X(COLLECTION_SIZE, 1 << 25, "A map or a set", "entries") \
    X(PROXIES_IN_CHAIN, 100000, "A prototype chain", "proxies")

#define AS_MAXIMUM(name, limit, ...) MAX_##name = (limit),
enum { FOR_EACH_SIZE_LIMIT(AS_MAXIMUM) };
#undef AS_MAXIMUM

#define AS_LIMIT(name, ...) LIMIT_##name,
typedef enum SizeLimit { FOR_EACH_SIZE_LIMIT(AS_LIMIT) } SizeLimit;
#undef AS_LIMIT

static inline uint32_t size_limit_maximum(SizeLimit limit)
{
#define AS_ITEM(name, ...) MAX_##name,
    static const uint32_t maxima[] = { FOR_EACH_SIZE_LIMIT(AS_ITEM) };
#undef AS_ITEM
    return maxima[limit];
}

// Returns false.
COLD bool throw_past_limit(Vm *vm, SizeLimit limit);

// Throws and returns false if the count is past the limit: TRY(CHECK_LIMIT(ARGUMENT_COUNT, count)).
#define CHECK_LIMIT(name, count) \
    (LIKELY((count) <= MAX_##name) || throw_past_limit(vm, LIMIT_##name))
