// The kinds of stream that ISO C cannot open.
#pragma once

#include "support/compiler.h"

#include <stdio.h>

// For a folder where other users can write too. Creates the file for this user alone, and refuses
// one that is a link, a device or someone else's. Returns NULL, with errno set, on failure.
FILE *file_append_privately(const char *path);

// A stream whose output becomes a string. It must not move while it is open.
typedef struct TextStream {
    FILE *file;
    char *text; // This and the size belong to the implementation.
    size_t size;
} TextStream;

MUST_USE bool text_stream_open(TextStream *stream);

// Returns all that was written, for the caller to free, or NULL without memory.
char *text_stream_close(TextStream *stream);
