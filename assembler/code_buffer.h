// The growing array of bytes that an encoder writes instructions to.
#pragma once

#include "support/compiler.h"

enum { CODE_BUFFER_STEP = 32, CODE_BUFFER_LIMIT = 1 << 28 };

// A zeroed buffer is empty and ready. It must not move once written to.
typedef struct CodeBuffer {
    uint8_t *start;
    uint8_t *cursor;
    uint8_t *end;
    // Memory ran out or the code passed CODE_BUFFER_LIMIT. Later bytes go to `discarded`.
    bool failed;
    uint8_t discarded[CODE_BUFFER_STEP];
} CodeBuffer;

void code_buffer_grow(CodeBuffer *buffer);
void code_buffer_fail(CodeBuffer *buffer);
void code_buffer_release(CodeBuffer *buffer);

// Makes room for CODE_BUFFER_STEP bytes. The caller moves the cursor past those it writes.
static inline uint8_t *code_buffer_reserve(CodeBuffer *buffer)
{
    if (UNLIKELY((uintptr_t)buffer->end - (uintptr_t)buffer->cursor < CODE_BUFFER_STEP))
        code_buffer_grow(buffer);
    return buffer->cursor;
}

static inline uint32_t code_buffer_size(const CodeBuffer *buffer)
{
    return (uint32_t)((uintptr_t)buffer->cursor - (uintptr_t)buffer->start);
}
