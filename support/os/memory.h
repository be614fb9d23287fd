// Operations on malloc's blocks and on bytes that ISO C lacks.
#pragma once

#include <stddef.h>

// How many bytes a block from malloc really holds. Zero for NULL.
size_t memory_block_size(void *block);

// Has malloc return its free pages to the system, which it may not do by itself.
void memory_give_back(void);

// Like realloc, but it also fails if the product overflows.
void *memory_resize_array(void *block, size_t count, size_t item_size);

// Like memchr, from the other end.
void *memory_find_last(const void *bytes, int byte, size_t size);

// Like strlen, but it reads at most `limit` bytes, and returns that if none of them is zero.
size_t memory_string_length(const char *text, size_t limit);
