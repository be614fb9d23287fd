// What the code that builds, walks and balances ropes shares.
#pragma once

#include "runtime/strings/string.h"

enum {
    // A rope has no hash. Those bits hold its height, which is 0 unless it is balanced, and above
    // that a count of the walks through it.
    ROPE_HEIGHT_SHIFT = STRING_HASH_SHIFT,
    ROPE_WALKS_SHIFT = ROPE_HEIGHT_SHIFT + 8,
    MAX_BALANCED_HEIGHT = 40,
};

static ALWAYS_INLINE String *rope_right(const String *rope)
{
    return ((const DependentString *)rope)->right;
}

// Rearranges a rope in place so that no leaf is deeper than MAX_BALANCED_HEIGHT, or flattens it if
// that is cheaper. It can throw, as flattening can.
bool rope_balance(Vm *vm, String *rope);

// Copies out the characters of any string, and leaves a rope as it is. A narrow destination needs a
// narrow string. Returns false if it is stopped, which only a long one can be.
bool rope_write(Vm *vm, uint8_t *destination, bool is_wide, const String *string);
