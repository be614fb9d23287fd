// The extensions to ISO C's memory functions that glibc and musl share.
#include "support/os/memory.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>

size_t memory_block_size(void *block)
{
    return malloc_usable_size(block);
}

// musl unmaps them as they are freed.
void memory_give_back(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void *memory_resize_array(void *block, size_t count, size_t item_size)
{
    return reallocarray(block, count, item_size);
}

void *memory_find_last(const void *bytes, int byte, size_t size)
{
    return memrchr(bytes, byte, size);
}

size_t memory_string_length(const char *text, size_t limit)
{
    return strnlen(text, limit);
}
