// Builds a string piece by piece, in Latin-1 for as long as it can.
#pragma once

#include "runtime/strings/string.h"

// Start with `StringBuilder builder = { .vm = vm }`; it needs no release. A piece that does not fit
// throws and returns false. So does every later call, so checking the finish alone is enough.
typedef struct StringBuilder {
    Vm *vm;
    String *head; // What comes before the characters, in a long result. May be NULL.
    void *characters;
    uint32_t length, capacity;
    bool is_wide, has_failed;
} StringBuilder;

// Makes room for `extra` more code units, which may be wide if `is_wide`.
bool builder_reserve(StringBuilder *builder, uint64_t extra, bool is_wide);
bool builder_append_text(StringBuilder *builder, Text text);
bool builder_append_string(StringBuilder *builder, String *string);
bool builder_append_slice(StringBuilder *builder, String *flat, uint32_t start, uint32_t end);
bool builder_append_ascii(StringBuilder *builder, const char *ascii);
bool builder_append_code_point(StringBuilder *builder, uint32_t code_point);
bool builder_append_number(StringBuilder *builder, double number);
String *builder_finish(StringBuilder *builder); // Never a rope.
// Leaves a long result in its pieces, so that adding to it before it is read copies it only once.
String *builder_finish_as_rope(StringBuilder *builder);

static inline uint32_t builder_length(const StringBuilder *builder)
{
    return (builder->head ? builder->head->length : 0) + builder->length;
}

static inline bool builder_append_unit(StringBuilder *builder, uint16_t unit)
{
    if (UNLIKELY(builder->length >= builder->capacity || (unit > 0xFF && !builder->is_wide))
        && !builder_reserve(builder, 1, unit > 0xFF))
        return false;
    if (builder->is_wide)
        ((uint16_t *)builder->characters)[builder->length++] = unit;
    else
        ((uint8_t *)builder->characters)[builder->length++] = (uint8_t)unit;
    return true;
}
