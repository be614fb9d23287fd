// Filling, reversing, copying and searching, with the vectors that every CPU of the target has.
// Memory limits their speed, so they are not worth a stencil for each width.
#include "runtime/kernels/elements.h"

#include "runtime/kernels/lanes.h"
#include "runtime/objects/element_types.h"
#include "support/os/memory.h"

void kernel_fill(void *elements, size_t size, size_t count, uint64_t bits)
{
    bits &= UINT64_MAX >> (64 - 8 * size);
    for (size_t filled = size; filled < sizeof(bits); filled *= 2)
        bits |= bits << 8 * filled;
    char *next = elements, *end = next + count * size;
    if (bits == (bits << 8 | bits >> 56)) {
        memset(next, (uint8_t)bits, count * size);
        return;
    }
    const uint64_t run[] = { bits, bits, bits, bits, bits, bits, bits, bits };
    for (; (size_t)(end - next) >= sizeof(run); next += sizeof(run))
        memcpy(next, run, sizeof(run));
    memcpy(next, run, (size_t)(end - next));
}

#if VECTOR_BYTES

static ALWAYS_INLINE Unsigneds reversed(Unsigneds a, size_t size)
{
    if (size == 8)
        return (Unsigneds)SHUFFLE(a, a, ORDER_REVERSED_PAIRS);
    if (size == 1)
        a = (a & 0x00FF00FF) << 8 | (a >> 8 & 0x00FF00FF);
    if (size <= 2)
        a = a << 16 | a >> 16;
    return (Unsigneds)SHUFFLE(a, a, ORDER_REVERSED);
}

enum { SEARCH_BYTES = 4 * VECTOR_BYTES };

#define RETURN_ANY_MATCH(Element) \
    do { \
        typedef Element Vector __attribute__((vector_size(VECTOR_BYTES))); \
        Words matches = { 0 }; \
        _Pragma("GCC unroll 4") for (int offset = 0; offset < SEARCH_BYTES; \
                                     offset += VECTOR_BYTES) \
        { \
            Vector bits = LOAD(Vector, bytes + offset) & (Element)pattern.mask; \
            matches |= (Words)(bits - (Element)pattern.low <= (Element)pattern.span); \
        } \
        return mask_has_any(matches != 0); \
    } while (0)

static ALWAYS_INLINE bool block_has_match(const char *bytes, size_t size, BitPattern pattern)
{
    if (size == 2)
        RETURN_ANY_MATCH(uint16_t);
    if (size == 4)
        RETURN_ANY_MATCH(uint32_t);
    RETURN_ANY_MATCH(uint64_t);
}

#endif

static ALWAYS_INLINE void reverse(char *low, char *end, size_t size, size_t count)
{
#if VECTOR_BYTES
    for (; count >= VECTOR_BYTES / size; count -= VECTOR_BYTES / size, low += VECTOR_BYTES) {
        end -= VECTOR_BYTES;
        Unsigneds first = LOAD(Unsigneds, low), last = LOAD(Unsigneds, end);
        STORE(Unsigneds, low, reversed(last, size));
        STORE(Unsigneds, end, reversed(first, size));
    }
#endif
    for (; count; count--, low += size) {
        end -= size;
        uint64_t bits = bits_load(low, size);
        bits_store(low, size, bits_load(end, size));
        bits_store(end, size, bits);
    }
}

void kernel_reverse(void *start, void *end, size_t width, size_t count)
{
    WITH_CONSTANT_SIZE(width, reverse(start, end, size, count))
}

static ALWAYS_INLINE void copy_strided(char *to, ptrdiff_t to_stride, const char *from,
    ptrdiff_t from_stride, size_t size, size_t count)
{
    _Pragma("GCC unroll 4") for (ptrdiff_t index = 0; index < (ptrdiff_t)count; index++)
    {
        bits_store(to + index * to_stride * (ptrdiff_t)size, size,
            bits_load(from + index * from_stride * (ptrdiff_t)size, size));
    }
}

void kernel_copy_strided(void *to, ptrdiff_t to_stride, const void *from, ptrdiff_t from_stride,
    size_t width, size_t count)
{
    WITH_CONSTANT_SIZE(width, copy_strided(to, to_stride, from, from_stride, size, count))
}

static ALWAYS_INLINE ptrdiff_t find(
    const char *bytes, size_t size, size_t count, BitPattern pattern, bool wants_last)
{
    size_t first = 0, end = count;
#if VECTOR_BYTES
    const size_t block = SEARCH_BYTES / size;
    while (end - first >= block
        && !block_has_match(bytes + (wants_last ? end - block : first) * size, size, pattern)) {
        first += wants_last ? 0 : block;
        end -= wants_last ? block : 0;
    }
#endif
    while (first < end) {
        size_t index = wants_last ? --end : first++;
        if ((bits_load(bytes + index * size, size) & pattern.mask) - pattern.low <= pattern.span)
            return (ptrdiff_t)index;
    }
    return -1;
}

ptrdiff_t kernel_find(
    const void *elements, size_t width, size_t count, const BitPattern *pattern, bool wants_last)
{
    if (width == 1) {
        const char *found
            = (wants_last ? memory_find_last : memchr)(elements, (int)pattern->low, count);
        return found ? found - (const char *)elements : -1;
    }
    ptrdiff_t index;
    WITH_CONSTANT_SIZE(width, index = find(elements, size, count, *pattern, wants_last))
    return index;
}
