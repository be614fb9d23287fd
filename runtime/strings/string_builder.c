// Builds a string piece by piece, in Latin-1 for as long as it can.
#include "runtime/strings/string_builder.h"

#include "runtime/heap/heap.h"
#include "runtime/limits/bulk.h"
#include "support/utf8.h"

enum { FIRST_CAPACITY = 48, MAX_COPIED_RESULT = 256 };

static bool builder_fail(StringBuilder *builder)
{
    builder->has_failed = true;
    builder->length = builder->capacity = 0;
    return false;
}

static Text builder_text(const StringBuilder *builder)
{
    return (Text) {
        .data = builder->characters, .length = builder->length, .is_wide = builder->is_wide
    };
}

bool builder_reserve(StringBuilder *builder, uint64_t extra, bool is_wide)
{
    if (builder->has_failed)
        return false;
    is_wide |= builder->is_wide;
    bool has_room = extra <= builder->capacity - builder->length;
    if (has_room && is_wide == builder->is_wide)
        return true;
    if (extra > MAX_STRING_LENGTH - builder->length) {
        throw_string_too_long(builder->vm);
        return builder_fail(builder);
    }
    uint32_t capacity = has_room ? builder->capacity : builder->capacity * 2;
    capacity = MAX(capacity, builder->length + (uint32_t)extra);
    capacity = MIN(MAX(capacity, FIRST_CAPACITY), MAX_STRING_LENGTH);

    size_t size = (size_t)capacity << is_wide;
    void *characters = size <= HEAP_MAX_SMALL_SIZE ? heap_allocate_bytes(builder->vm, size)
                                                   : heap_try_allocate_bytes(builder->vm, size);
    if (!characters || !bulk_copy_text(builder->vm, characters, is_wide, builder_text(builder)))
        return builder_fail(builder);
    builder->characters = characters;
    builder->capacity = capacity;
    builder->is_wide = is_wide;
    return true;
}

bool builder_append_text(StringBuilder *builder, Text text)
{
    if (!text.length)
        return !builder->has_failed;
    bool widens = text.is_wide && !builder->is_wide && !text_fits_latin1(text);
    if (UNLIKELY(widens || text.length > builder->capacity - builder->length)
        && !builder_reserve(builder, text.length, widens))
        return false;
    size_t offset = (size_t)builder->length << builder->is_wide;
    uint8_t *end = (uint8_t *)builder->characters + offset;
    if (LIKELY(text.length <= BULK_STRETCH))
        text_copy(end, builder->is_wide, text);
    else if (!bulk_copy_text(builder->vm, end, builder->is_wide, text))
        return builder_fail(builder);
    builder->length += text.length;
    return true;
}

bool builder_append_string(StringBuilder *builder, String *string)
{
    if (builder->has_failed || !string_flatten(builder->vm, string))
        return builder_fail(builder);
    return builder_append_text(builder, string_text(string));
}

bool builder_append_ascii(StringBuilder *builder, const char *ascii)
{
    return builder_append_text(builder, text_from_ascii(ascii));
}

bool builder_append_code_point(StringBuilder *builder, uint32_t code_point)
{
    if (code_point <= 0xFFFF)
        return builder_append_unit(builder, (uint16_t)code_point);
    return builder_append_unit(builder, lead_surrogate_of(code_point))
        && builder_append_unit(builder, trail_surrogate_of(code_point));
}

bool builder_append_number(StringBuilder *builder, double number)
{
    char buffer[NUMBER_TEXT_CAPACITY];
    return builder_append_text(builder, text_from_latin1(buffer, number_to_text(number, buffer)));
}

String *builder_finish(StringBuilder *builder)
{
    if (builder->has_failed)
        return NULL;
    Text text = builder_text(builder);
    if (text.length <= MAX_COPIED_RESULT || text.length < builder->capacity / 2)
        return string_from_text(builder->vm, text);
    return string_from_owned_text(builder->vm, text, text.data);
}
