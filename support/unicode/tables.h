// What the files that read the generated Unicode tables share.
#pragma once

#include "support/generated/unicode_constants.h"
#include "support/unicode.h"

// A run table covers every code point. A run holds its first one, then the index of its value.
#define RUN_VALUE_BITS 11
#define RUN_VALUE_MASK ((1u << RUN_VALUE_BITS) - 1)

// The index of the last key that is at most `key`, or 0 if there is none.
static inline uint32_t sorted_keys_floor(const uint32_t *keys, uint32_t count, uint32_t key)
{
    uint32_t index = 0;
    for (uint32_t half; (half = count / 2); count -= half)
        index += keys[index + half] <= key ? half : 0;
    return index;
}

// Visits the merged runs whose value has a true entry in `is_selected`.
bool runs_visit(const uint32_t *runs, uint32_t count, const bool *is_selected,
    UnicodeRangeVisitor visit, void *context);

// Seven bits a byte, lowest first; the top bit asks for another byte.
static inline uint32_t varint_read(const uint8_t **cursor)
{
    uint32_t value = 0;
    for (int shift = 0;; shift += 7) {
        uint32_t byte = *(*cursor)++;
        value |= (byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
}

enum { SUPERVISED_CHUNK = 1024 };

// For a loop that moves by one or two: now and then asks whether it may go on, holding `size`
// bytes.
static inline bool may_continue(const Supervisor *supervisor, uint32_t index, uint64_t size)
{
    return LIKELY((index + 2) % SUPERVISED_CHUNK > 1) || supervisor_grants(supervisor, size);
}

static inline bool code_units_append(CodeUnitVector *units, uint32_t code_point)
{
    if (!vector_reserve(units, (size_t)units->count + 2))
        return false;
    units->count += utf16_encode(units->items + units->count, code_point);
    return true;
}

UnicodeCategory unicode_category(uint32_t code_point);
uint32_t unicode_combining_class(uint32_t code_point);

// Visits the code points that have a category in one mask or a flag in the other.
bool unicode_visit_traits(
    uint32_t category_mask, uint64_t flag_mask, UnicodeRangeVisitor visit, void *context);
