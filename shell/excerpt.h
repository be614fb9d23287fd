// The source line of an exception, with a caret under the place.
#pragma once

#include <skipjack/skipjack.h>
#include <stdio.h>

// Writes text that a script chose, so that it cannot command a terminal.
void excerpt_put_string(FILE *stream, JSStringRef string);

// Whole lines, to be freed; NULL without memory. It releases the line's strings.
char *excerpt_from_line(const SJSourceLine *line, bool has_color);

// Likewise for where an exception came from; NULL if the place is not known.
char *excerpt_copy(JSContextRef context, JSValueRef exception, bool has_color);
