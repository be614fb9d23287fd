// Lets tests see and steer the tier that a function runs in. Only the shell links these.
#pragma once

#include <skipjack/skipjack.h>

// A tier is named as in the tier log: "interpreter", "baseline", "optimized", "regexp" or "kernel".
// Another name is a TypeError, and so is a function that is not a script's.

// Whether the options, the CPU and the system let hot code reach the tier.
JSValueRef test_has_tier(JSContextRef context, JSValueRef name, JSValueRef *exception);

// The highest tier that has code for the function now.
JSValueRef test_current_tier(JSContextRef context, JSValueRef function, JSValueRef *exception);

// How often the tier has compiled the function. For "kernel", how often its vector loops have run.
// For "regexp" the subject is a RegExp, which is compiled once for each width of input.
JSValueRef test_count_in_tier(
    JSContextRef context, JSValueRef subject, JSValueRef name, JSValueRef *exception);

// How many conversions between element types have a chain of stencils.
JSValueRef test_count_conversion_chains(JSContextRef context);

// Makes the function hot, so that the next tier compiles it from the profiles that it has so far.
JSValueRef test_promote(JSContextRef context, JSValueRef function, JSValueRef *exception);

// Keeps a function that has not been compiled yet from being compiled or inlined.
JSValueRef test_keep_interpreted(JSContextRef context, JSValueRef function, JSValueRef *exception);
