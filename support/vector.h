// A growable array on malloc. The collector does not see what it holds.
#pragma once

#include "support/compiler.h"

#include <stdlib.h>

// A zeroed vector is empty and ready.
#define VECTOR(Type) \
    struct { \
        Type *items; \
        uint32_t count; \
        uint32_t capacity; \
    }

bool vector_grow(void *items_pointer, uint32_t *capacity, size_t needed, size_t item_size);

// Both return false, and leave the vector as it was, when memory runs out.
#define vector_reserve(vector, needed) \
    (LIKELY((needed) <= (vector)->capacity) \
        || vector_grow(&(vector)->items, &(vector)->capacity, (needed), sizeof(*(vector)->items)))
#define vector_push(vector, ...) \
    (vector_reserve(vector, (size_t)(vector)->count + 1) \
        && ((vector)->items[(vector)->count] = (__VA_ARGS__), ++(vector)->count))

#define vector_release(vector) \
    (free((vector)->items), (vector)->items = NULL, (vector)->count = (vector)->capacity = 0)
