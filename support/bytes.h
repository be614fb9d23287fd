// Fills a buffer piece by piece.
#pragma once

#include <string.h>

// Returns the end of the copy.
static inline void *bytes_append(void *output, const void *bytes, size_t size)
{
    return (char *)memcpy(output, bytes, size) + size;
}

// Copies the terminator too, and returns its address.
static inline char *bytes_append_string(char *output, const char *text)
{
    return (char *)bytes_append(output, text, strlen(text) + 1) - 1;
}
