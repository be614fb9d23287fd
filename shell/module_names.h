// How the shell names modules, and converts between names, paths and URLs.
//
// A module's name is its canonical path. One with a query or a fragment has a file: URL instead, so
// that a "?" or "#" in a path is never taken for their start; so does one whose path is not UTF-8.
//
// On failure these return NULL and an exception. The caller frees what they return.
#pragma once

#include "shell/bindings.h"

bool is_file_url(const char *text);

// The suffix is "", or a URL's query and fragment with their "?" and "#".
JSStringRef module_name_create(
    JSContextRef context, const char *path, const char *suffix, JSValueRef *exception);

// The decoded path of a file: URL or of a relative one, without the query and the fragment.
char *path_from_url(JSContextRef context, const char *url, JSValueRef *exception);

// These take a module's name or a script's path.
char *path_from_name(JSContextRef context, JSValueRef name, JSValueRef *exception);
char *url_from_name(JSContextRef context, JSValueRef name, JSValueRef *exception);
// The path as seen from that file's folder.
char *path_beside(JSContextRef context, JSValueRef name, const char *path, JSValueRef *exception);
