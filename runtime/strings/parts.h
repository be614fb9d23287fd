// Reads part of a string, without flattening one that is being edited.
//
// Strings never change, so after `s = s.slice(0, -1) + "x"` the new end cannot be written over the
// old, and flattening would copy the whole at each edit. A rope that holds a long slice is walked
// instead, until it has been read about as much as it would cost to flatten.
#pragma once

#include "runtime/limits/bulk.h"
#include "runtime/strings/string.h"

static ALWAYS_INLINE bool string_is_edited_rope(const String *string)
{
    return (string->bits & (STRING_ROPE | STRING_CUT)) == (STRING_ROPE | STRING_CUT);
}

// Like string_slice, but the result may be a rope.
String *string_cut(Vm *vm, String *string, uint32_t start, uint32_t end);

// The slow paths of the functions below, all of which can throw, as flattening can.
Text rope_read(Vm *vm, String *rope, uint32_t start, uint32_t end);
uint32_t rope_index_of(Vm *vm, String *rope, Text pattern, uint32_t from);
uint32_t rope_last_index_of(Vm *vm, String *rope, Text pattern, uint32_t from);
uint32_t rope_skip_space(Vm *vm, String *rope, bool is_end);

// The code units from `start` up to `end`.
static ALWAYS_INLINE Text string_read(Vm *vm, String *string, uint32_t start, uint32_t end)
{
    return LIKELY(!(string->bits & STRING_ROPE)) ? text_slice(string_text(string), start, end)
                                                 : rope_read(vm, string, start, end);
}

// The index is within the string.
static ALWAYS_INLINE uint16_t string_read_unit(Vm *vm, String *string, uint32_t index)
{
    if (LIKELY(!(string->bits & STRING_ROPE)))
        return text_at(string_text(string), index);
    Text text = TRY(rope_read(vm, string, index, index + 1));
    return text_at(text, 0);
}

// As bulk_index_of, with `from` at most the length.
static ALWAYS_INLINE uint32_t string_index_of(Vm *vm, String *string, Text pattern, uint32_t from)
{
    if (UNLIKELY(string->bits & STRING_ROPE))
        return rope_index_of(vm, string, pattern, from);
    return LIKELY(string->length - from <= BULK_CHUNK)
        ? text_index_of(string_text(string), pattern, from)
        : bulk_index_of(vm, string_text(string), pattern, from);
}

static ALWAYS_INLINE uint32_t string_last_index_of(
    Vm *vm, String *string, Text pattern, uint32_t from)
{
    return LIKELY(!(string->bits & STRING_ROPE))
        ? bulk_last_index_of(vm, string_text(string), pattern, from)
        : rope_last_index_of(vm, string, pattern, from);
}

// Where the white space at the start ends, or where that at the end starts.
static ALWAYS_INLINE uint32_t string_skip_space(Vm *vm, String *string, bool is_end)
{
    if (UNLIKELY(string->bits & STRING_ROPE))
        return rope_skip_space(vm, string, is_end);
    uint32_t kept = bulk_trim(vm, string_text(string), is_end).length;
    return is_end ? kept : string->length - kept;
}
