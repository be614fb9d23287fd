// Zeroes the unused part of the C stack.
#include "support/os/stack.h"

#include <string.h>

// Both are well within the margin that the engine leaves at the end of a stack.
enum { SHALLOW_SIZE = 1 << 10, DEEP_SIZE = 16 << 10 };

// A sanitizer would put unwritten guard zones around the arrays.
NEVER_INLINE NO_ADDRESS_SANITIZER void stack_clear_shallow(void)
{
    char unused[SHALLOW_SIZE];
    explicit_bzero(unused, sizeof(unused));
}

NEVER_INLINE NO_ADDRESS_SANITIZER void stack_clear_deep(void)
{
    char unused[DEEP_SIZE];
    explicit_bzero(unused, sizeof(unused));
}
