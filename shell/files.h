// Reading files. On failure, each gives NULL and an Error that names the file.
#pragma once

#include "shell/bindings.h"
#include "support/vector.h"

#include <stdio.h>

typedef VECTOR(char) Bytes;

// The value as a path, to be freed.
char *path_copy(JSContextRef context, JSValueRef value, JSValueRef *exception);

// The path as seen from the folder of another, to be freed.
char *path_beside(JSContextRef context, JSValueRef other, const char *path, JSValueRef *exception);

// These take UTF-8, less any byte order mark. The name is for messages.
JSStringRef text_from_bytes(
    JSContextRef context, const char *name, const char *bytes, size_t size, JSValueRef *exception);
JSStringRef stream_copy_text(
    JSContextRef context, FILE *stream, const char *name, JSValueRef *exception);
JSStringRef file_copy_text(JSContextRef context, const char *path, JSValueRef *exception);

// Gives a Uint8Array.
JSValueRef file_read_bytes(JSContextRef context, const char *path, JSValueRef *exception);

// The absolute path with no links or dots.
JSStringRef file_copy_canonical_path(JSContextRef context, const char *path, JSValueRef *exception);
