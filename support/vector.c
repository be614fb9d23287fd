// A growable array on malloc.
#include "support/vector.h"

#include "support/os/memory.h"

#include <string.h>

bool vector_grow(void *items_pointer, uint32_t *capacity, size_t needed, size_t item_size)
{
    if (needed > UINT32_MAX / 2)
        return false;
    size_t grown = MAX(needed, MAX((size_t)*capacity * 2, 8));
    void *items;
    memcpy(&items, items_pointer, sizeof(items));
    items = memory_resize_array(items, grown, item_size);
    if (!items)
        return false;
    memcpy(items_pointer, &items, sizeof(items));
    *capacity = (uint32_t)grown;
    return true;
}
