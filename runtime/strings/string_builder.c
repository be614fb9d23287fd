// Builds a string piece by piece, in Latin-1 for as long as it can.
#include "runtime/strings/string_builder.h"

#include "runtime/heap/heap.h"
#include "runtime/limits/bulk.h"
#include "support/utf8.h"

// A long result is a rope until it is finished, so one that ends up too long has taken little more
// memory than its parts.
enum {
    FIRST_CAPACITY = 96,
    MAX_COPIED_RESULT = 256,
    MAX_COPIED_PIECE = 1 << 14,
    MAX_DOUBLED_CAPACITY = 1 << 18,
};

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

static String *buffered_string(const StringBuilder *builder)
{
    Text text = builder_text(builder);
    if (text.length <= MAX_COPIED_RESULT || text.length < builder->capacity / 2)
        return string_from_text(builder->vm, text);
    return string_from_owned_text(builder->vm, text, text.data);
}

static bool add_to_head(StringBuilder *builder, String *string)
{
    builder->head
        = builder->head && string ? string_concat(builder->vm, builder->head, string) : string;
    return builder->head || builder_fail(builder);
}

static bool move_buffer_to_head(StringBuilder *builder)
{
    if (builder->length && !add_to_head(builder, buffered_string(builder)))
        return false;
    *builder = (StringBuilder) { .vm = builder->vm, .head = builder->head };
    return true;
}

bool builder_reserve(StringBuilder *builder, uint64_t extra, bool is_wide)
{
    if (builder->has_failed)
        return false;
    is_wide |= builder->is_wide;
    bool has_room = extra <= builder->capacity - builder->length;
    if (has_room && is_wide == builder->is_wide)
        return true;
    if (extra > MAX_STRING_LENGTH - MIN(builder_length(builder), MAX_STRING_LENGTH)) {
        throw_string_too_long(builder->vm);
        return builder_fail(builder);
    }
    uint32_t capacity = has_room ? builder->capacity : builder->capacity * 2;
    if (!has_room && capacity > MAX_DOUBLED_CAPACITY) {
        capacity = MAX_DOUBLED_CAPACITY;
        if (!move_buffer_to_head(builder))
            return false;
    }
    capacity = MAX(capacity, builder->length + (uint32_t)extra);
    capacity = MIN(MAX(capacity, FIRST_CAPACITY), MAX_STRING_LENGTH);

    size_t size = (size_t)capacity << is_wide;
    void *characters = size <= HEAP_MAX_SMALL_SIZE ? heap_allocate_bytes(builder->vm, size)
                                                   : heap_try_allocate_bytes(builder->vm, size);
    if (!characters
        || (builder->length
            && !bulk_copy_text(builder->vm, characters, is_wide, builder_text(builder))))
        return builder_fail(builder);
    builder->characters = characters;
    builder->capacity = capacity;
    builder->is_wide = is_wide;
    return true;
}

static NEVER_INLINE bool append_any_text(StringBuilder *builder, Text text)
{
    if (!text.length)
        return !builder->has_failed;
    bool widens = text.is_wide && !builder->is_wide && !text_fits_latin1(text);
    if (UNLIKELY(widens || text.length > builder->capacity - builder->length)
        && !builder_reserve(builder, text.length, widens))
        return false;
    size_t offset = (size_t)builder->length << builder->is_wide;
    uint8_t *end = (uint8_t *)builder->characters + offset;
    if (LIKELY(text.length <= BULK_CHUNK))
        text_copy(end, builder->is_wide, text);
    else if (!bulk_copy_text(builder->vm, end, builder->is_wide, text))
        return builder_fail(builder);
    builder->length += text.length;
    return true;
}

bool builder_append_text(StringBuilder *builder, Text text)
{
    if (UNLIKELY(text.is_wide || builder->is_wide || text.length - 1 >= MAX_SHORT_SIZE
            || text.length > builder->capacity - builder->length))
        return append_any_text(builder, text);
    uint8_t *end = (uint8_t *)builder->characters + builder->length;
    builder->length += text.length;
    short_bytes_copy(end, text.latin1, text.length);
    return true;
}

bool builder_append_string(StringBuilder *builder, String *string)
{
    if (builder->has_failed)
        return false;
    if (string->length > MAX_COPIED_PIECE)
        return move_buffer_to_head(builder) && add_to_head(builder, string);
    if (!string_flatten(builder->vm, string))
        return builder_fail(builder);
    return builder_append_text(builder, string_text(string));
}

bool builder_append_slice(StringBuilder *builder, String *flat, uint32_t start, uint32_t end)
{
    if (end - start <= MAX_COPIED_PIECE)
        return builder_append_text(builder, text_slice(string_text(flat), start, end));
    return !builder->has_failed && move_buffer_to_head(builder)
        && add_to_head(builder, string_slice(builder->vm, flat, start, end));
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
    if (!builder->is_wide && builder->capacity - builder->length >= NUMBER_TEXT_CAPACITY) {
        builder->length += number_to_text(number, (char *)builder->characters + builder->length);
        return true;
    }
    char buffer[NUMBER_TEXT_CAPACITY];
    return builder_append_text(builder, text_from_latin1(buffer, number_to_text(number, buffer)));
}

String *builder_finish_as_rope(StringBuilder *builder)
{
    if (builder->has_failed)
        return NULL;
    if (LIKELY(!builder->head))
        return buffered_string(builder);
    return move_buffer_to_head(builder) ? builder->head : NULL;
}

String *builder_finish(StringBuilder *builder)
{
    String *result = builder_finish_as_rope(builder);
    return result && string_flatten(builder->vm, result) ? result : NULL;
}
