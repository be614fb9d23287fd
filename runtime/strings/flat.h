// Makes and reads short, flat strings in line, for the paths where a call would cost the most.
#pragma once

#include "runtime/objects/structure.h"
#include "runtime/strings/string.h"
#include "runtime/vm.h"

// Making or flattening a string of up to this many code units never fails.
enum { MAX_INFALLIBLE_LENGTH = 200 };

// A probe that does not look for a stop reads no more code units than this.
enum { MAX_PROBED_LENGTH = 4096 };

static ALWAYS_INLINE String *flat_string_initialize(String *string, uint32_t length, bool is_wide)
{
    *string = (String) { .structure = PRIMITIVE_STRUCTURE(CELL_STRING),
        .bits = is_wide ? STRING_WIDE : 0,
        .length = length,
        .characters = string + 1 };
    return string;
}

// Of up to MAX_INFALLIBLE_LENGTH code units, which the caller writes to flat_string_bytes.
static ALWAYS_INLINE String *short_string_allocate(Vm *vm, uint32_t length, bool is_wide)
{
    return flat_string_initialize(
        heap_allocate_bytes(vm, sizeof(String) + ((size_t)length << is_wide)), length, is_wide);
}

static ALWAYS_INLINE uint8_t *flat_string_bytes(String *string)
{
    return (uint8_t *)(string + 1);
}

// A longer slice shares its owner's characters.
enum { MAX_COPIED_SLICE = 24 };

// As string_slice. Never fails.
static ALWAYS_INLINE String *flat_string_slice(Vm *vm, String *flat, uint32_t start, uint32_t end)
{
    Text text = string_text(flat);
    uint32_t length = end - start;
    if (length - 1 >= MAX_COPIED_SLICE || length == text.length || text.is_wide)
        return length ? string_slice(vm, flat, start, end) : EMPTY_STRING;
    if (length == 1)
        return &static_cells.characters[text.latin1[start]];
    String *copy = short_string_allocate(vm, length, false);
    short_bytes_copy(flat_string_bytes(copy), text.latin1 + start, length);
    return copy;
}

// For a probe: the value as a flat string, or NULL if it is no string or flattening could fail.
static ALWAYS_INLINE String *value_try_flat_string(Vm *vm, Value value)
{
    if (UNLIKELY(!value_is_string(value)))
        return NULL;
    String *string = value_as_string(value);
    return LIKELY(!(string->bits & STRING_ROPE))
            || (string->length <= MAX_INFALLIBLE_LENGTH && string_flatten_rope(vm, string))
        ? string
        : NULL;
}

_Static_assert((sizeof(String) + sizeof(uint64_t)) % HEAP_GRANULE == 0,
    "the block of a string with any characters has room for eight bytes of them");

static ALWAYS_INLINE bool string_has_quick_prefix(const String *string)
{
    return !(string->bits & (STRING_WIDE | STRING_DEPENDENT)) && string->characters == string + 1
        && string->length;
}

// The first eight characters, padded with zeros. Where two of these differ, the strings are in
// their order.
static ALWAYS_INLINE uint64_t string_quick_prefix(const String *string)
{
    uint64_t word;
    memcpy(&word, string + 1, sizeof(word));
    return __builtin_bswap64(word) & UINT64_MAX << (8 - MIN(string->length, 8)) * 8;
}

// For compiled code. The first takes a number.
String *string_from_number_value(Vm *vm, Value number);
// Each side is a string or a number. Returns NULL, and throws nothing, if the result might be too
// long.
String *string_try_concat_with_number(Vm *vm, Value left, Value right);
// Returns false, and throws nothing, if that could fail.
bool string_try_flatten(Vm *vm, Value string);

// For compiled code: -1, 0 or 1, or else this if the strings need the slow path.
enum { ORDER_UNKNOWN = 2 };
int32_t strings_try_order(const Vm *vm, const String *left, const String *right);
