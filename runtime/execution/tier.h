// The kinds of code that a VM spends its time in.
#pragma once

// Name in C, name in every log and profile, and colour in a flame graph.
// clang-format off
#define FOR_EACH_TIER(X) \
    X(INTERPRETER, "interpreter", "#f4a582") \
    X(BASELINE,    "baseline",    "#f6d365") \
    X(OPTIMIZED,   "optimized",   "#9fd89a") \
    X(REGEXP,      "regexp",      "#cdb4f0") \
    X(KERNEL,      "kernel",      "#7fd6cb") \
    X(NATIVE,      "native",      "#9ec9f0") /* Built-ins and the host's functions. */ \
    X(ENGINE,      "engine",      "#c4c4c4") /* Collecting and compiling. */
// clang-format on

#define AS_ENUM(name, ...) TIER_##name,
typedef enum Tier { FOR_EACH_TIER(AS_ENUM) TIER_COUNT } Tier;
#undef AS_ENUM

static inline const char *tier_name(Tier tier)
{
#define AS_NAME(name, text, colour) text,
    static const char names[][12] = { FOR_EACH_TIER(AS_NAME) };
#undef AS_NAME
    return names[tier];
}
