// The source line of an exception, with a caret under the place.
#pragma once

#include <skipjack/skipjack.h>

// Whole lines, to be freed; NULL if the place is not known.
char *excerpt_copy(JSContextRef context, JSValueRef exception, bool has_color);
