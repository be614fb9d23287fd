// Writes the pieces of JSON text.
//
// Latin-1 gathers in a buffer on the C stack, and goes to a string builder a few kilobytes at a
// time. Each function takes the place to write at, and returns the next, or NULL once it has
// thrown.
#pragma once

#include "runtime/builtins/json/json.h"
#include "runtime/strings/flat.h"
#include "support/number_digits.h"

enum {
    OUTPUT_BUFFER_SIZE = 4096,
    MAX_BUFFERED_STRING = 256,
    // What may be written after output_make_room: a label, a value and their punctuation.
    OUTPUT_ROOM = 2 * MAX_BUFFERED_STRING,
};

typedef struct Output {
    StringBuilder builder;
    char buffer[OUTPUT_BUFFER_SIZE + OUTPUT_ROOM];
} Output;

// Moves the buffer's text to the builder.
char *output_empty(Output *output, char *out);

// These poll.
char *output_flush(Output *output, char *out);
char *output_text(Output *output, char *out, Text text);
// ECMA-262 #sec-quotejsonstring
char *output_any_quoted(Output *output, char *out, String *string);

// For output_try_quoted: static strings and slices.
char *output_try_other_quoted(char *out, const String *string);

String *output_finish(Output *output, char *out);

static ALWAYS_INLINE bool output_has_room(const Output *output, const char *out)
{
    return out <= output->buffer + OUTPUT_BUFFER_SIZE;
}

static ALWAYS_INLINE char *output_make_room(Output *output, char *out)
{
    return LIKELY(output_has_room(output, out)) ? out : output_flush(output, out);
}

// The rest need room to have been made.

// Returns NULL, and throws nothing, unless the string is short and narrow and needs no escape.
//
// A flat string's block ends on a granule, so it can be read a vector at a time after its first
// eight characters.
static ALWAYS_INLINE char *output_try_quoted(char *out, String *string)
{
    uint32_t length = string->length;
    if (UNLIKELY(!string_has_quick_prefix(string) || length > MAX_BUFFERED_STRING))
        return output_try_other_quoted(out, string);
    const uint8_t *characters = flat_string_bytes(string);
    typedef uint64_t Halves __attribute__((vector_size(BYTE_LANE_COUNT)));
    uint64_t prefix;
    memcpy(&prefix, characters, sizeof(prefix));
    memcpy(out + 1, &prefix, sizeof(prefix));
    ByteHits escapes
        = json_find_escapes((ByteLanes)(Halves) { prefix }) & byte_hits_below(MIN(length, 8));
    for (uint32_t index = sizeof(prefix); index < length; index += BYTE_LANE_COUNT) {
        ByteLanes lanes = byte_lanes_load(characters + index);
        memcpy(out + 1 + index, &lanes, sizeof(lanes));
        escapes |= json_find_escapes(lanes) & byte_hits_below(MIN(length - index, BYTE_LANE_COUNT));
    }
    if (UNLIKELY(byte_hits_any(escapes)))
        return NULL;
    out[0] = out[length + 1] = '"';
    return out + length + 2;
}

static ALWAYS_INLINE char *output_quoted(Output *output, char *out, String *string)
{
    return output_try_quoted(out, string) ?: output_any_quoted(output, out, string);
}

// For what is not a cell. It writes undefined as null.
static ALWAYS_INLINE char *output_immediate(char *out, Value value)
{
    if (value_is_int32(value))
        return out
            + (LIKELY((uint32_t)value_as_int32(value) <= MAX_WORD_OF_DIGITS)
                    ? digits_write_word((uint32_t)value_as_int32(value), out)
                    : integer_to_text(value_as_int32(value), out));
    if (value_is_number(value) && __builtin_isfinite(value_as_double(value)))
        return out + number_to_text(value_as_double(value), out);
    static const char words[][8] = { "null", "true", "false" };
    memcpy(out, words[(value == VALUE_TRUE) + 2 * (value == VALUE_FALSE)], sizeof(words[0]));
    return out + 4 + (value == VALUE_FALSE);
}
