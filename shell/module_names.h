// How the shell names modules, and converts between names, paths and URLs.
//
// A module's name is its canonical path. One with a query or a fragment has a file: URL instead, so
// that a "?" or "#" in a path is never taken for their start; so does one whose path is not UTF-8.
//
// All of these give NULL and an exception on failure, and what they give is the caller's to free.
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
