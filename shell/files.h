// Reading text files into strings. On failure, each gives NULL and an Error that names the file.
#pragma once

#include "shell/bindings.h"

// The value as a path, to be freed.
char *path_copy(JSContextRef context, JSValueRef value, JSValueRef *exception);

// Less any byte order mark.
JSStringRef file_copy_text(JSContextRef context, const char *path, JSValueRef *exception);

// The absolute path with no links or dots.
JSStringRef file_copy_canonical_path(JSContextRef context, const char *path, JSValueRef *exception);
