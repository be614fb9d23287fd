// Reading files. On failure, each returns NULL and an Error that names the file.
#pragma once

#include "shell/bindings.h"
#include "support/vector.h"

#include <stdio.h>

typedef VECTOR(char) Bytes;

// The value as a path, to be freed.
char *path_copy(JSContextRef context, JSValueRef value, JSValueRef *exception);

// Source text may have any bytes in its comments.
typedef enum TextKind {
    TEXT_SCRIPT = kSJSourceKindScript,
    TEXT_MODULE = kSJSourceKindModule,
    TEXT_TYPED_INPUT = kSJSourceKindInput,
    TEXT_DATA,
} TextKind;

// These take UTF-8, less any byte order mark. The name is for messages.
JSStringRef text_from_bytes(JSContextRef context, const char *name, const char *bytes, size_t size,
    TextKind kind, JSValueRef *exception);
JSStringRef stream_copy_text(
    JSContextRef context, FILE *stream, const char *name, TextKind kind, JSValueRef *exception);
JSStringRef file_copy_text(
    JSContextRef context, const char *path, TextKind kind, JSValueRef *exception);

// Returns a Uint8Array.
JSValueRef file_read_bytes(JSContextRef context, const char *path, JSValueRef *exception);

// The absolute path with no links or dots, to be freed.
char *file_copy_canonical_path(JSContextRef context, const char *path, JSValueRef *exception);
