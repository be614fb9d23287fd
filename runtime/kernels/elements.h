// Kernels that care only for the size of an element: 1, 2, 4 or 8 bytes. None polls.
#pragma once

#include "support/compiler.h"

void kernel_fill(void *elements, size_t size, size_t count, uint64_t bits);

// Exchanges the first `count` elements from `start` with the last before `end`, in reverse order.
// The two runs do not overlap.
void kernel_reverse(void *start, void *end, size_t size, size_t count);

// Strides are in elements. No element is both read and written.
void kernel_copy_strided(void *to, ptrdiff_t to_stride, const void *from, ptrdiff_t from_stride,
    size_t size, size_t count);

// The elements whose bits, after the mask, are from `low` to `low + span`. A byte is just `low`.
typedef struct BitPattern {
    uint64_t mask, low, span;
} BitPattern;

// The index of the first or last such element, or -1.
ptrdiff_t kernel_find(
    const void *elements, size_t size, size_t count, const BitPattern *pattern, bool wants_last);
