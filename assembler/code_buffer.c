// The growing array of bytes that an encoder writes instructions to.
#include "assembler/code_buffer.h"

#include <stdlib.h>

enum { INITIAL_CAPACITY = 4096 };

void code_buffer_release(CodeBuffer *buffer)
{
    if (!buffer->failed)
        free(buffer->start);
    *buffer = (CodeBuffer) { 0 };
}

void code_buffer_fail(CodeBuffer *buffer)
{
    code_buffer_release(buffer);
    buffer->failed = true;
    buffer->start = buffer->cursor = buffer->discarded;
    buffer->end = buffer->discarded + sizeof(buffer->discarded);
}

void code_buffer_grow(CodeBuffer *buffer)
{
    // Volatile, or GCC 12 moves the subtraction past realloc and then warns of a use after free.
    volatile size_t size = code_buffer_size(buffer);
    size_t capacity = buffer->start ? 2 * (size_t)(buffer->end - buffer->start) : INITIAL_CAPACITY;
    uint8_t *grown = NULL;
    if (!buffer->failed && capacity <= CODE_BUFFER_LIMIT)
        grown = realloc(buffer->start, capacity);
    if (!grown) {
        code_buffer_fail(buffer);
        return;
    }
    buffer->start = grown;
    buffer->cursor = grown + size;
    buffer->end = grown + capacity;
}
