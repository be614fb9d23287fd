// Reads the strings, numbers and punctuation of JSON text.
//
// Those in line take a cursor that can stay in registers, and whose width is a constant. They hand
// a copy of it to the rest.
#pragma once

#include "runtime/builtins/json/json.h"
#include "support/number_text.h"

enum { END_OF_TEXT = 0x10000, MAX_SHARED_STRING = 128 };

typedef struct Cursor {
    Text text;
    uint32_t index;
} Cursor;

COLD Value json_throw_expected(Vm *vm, Cursor cursor, const char *expected);
uint32_t json_skip_space(Text text, uint32_t index);
// Goes on from where a string that began at `start` stopped being plain.
String *json_read_rest_of_string(Vm *vm, Cursor *cursor, uint32_t start);
Value json_read_any_number(Vm *vm, Cursor *cursor);

static ALWAYS_INLINE uint32_t cursor_peek(const Cursor *cursor)
{
    return LIKELY(cursor->index < cursor->text.length) ? text_at(cursor->text, cursor->index)
                                                       : END_OF_TEXT;
}

static ALWAYS_INLINE bool cursor_accept(Cursor *cursor, uint32_t character)
{
    if (cursor_peek(cursor) != character)
        return false;
    cursor->index++;
    return true;
}

// Returns the character after it.
static ALWAYS_INLINE uint32_t cursor_skip_space(Cursor *cursor)
{
    uint32_t next = cursor_peek(cursor);
    if (LIKELY(next > ' '))
        return next;
    if (cursor_accept(cursor, ' ') && (next = cursor_peek(cursor)) > ' ')
        return next;
    cursor->index = json_skip_space(cursor->text, cursor->index);
    return cursor_peek(cursor);
}

static ALWAYS_INLINE bool cursor_accept_token(Cursor *cursor, uint32_t character)
{
    if (cursor_skip_space(cursor) != character)
        return false;
    cursor->index++;
    return true;
}

static ALWAYS_INLINE Value json_read_word(Vm *vm, Cursor *cursor, const char *word, Value value)
{
#pragma GCC unroll 5
    for (size_t index = 0; index < strlen(word); index++) {
        if (UNLIKELY(!cursor_accept(cursor, (uint32_t)word[index])))
            return json_throw_expected(vm, *cursor, word);
    }
    return value;
}

static ALWAYS_INLINE Value json_read_number(Vm *vm, Cursor *cursor)
{
    enum { MAX_INT32_DIGITS = 9 };
    Cursor after = *cursor;
    uint32_t integer = 0, next;
    for (; (next = cursor_peek(&after)) - '0' < 10; after.index++)
        integer = integer * 10 + (next - '0');
    uint32_t count = after.index - cursor->index;
    if (count - 1 < MAX_INT32_DIGITS && next != '.' && (next | 0x20) != 'e'
        && (count == 1 || cursor_peek(cursor) != '0')) {
        cursor->index = after.index;
        return value_from_int32((int32_t)integer);
    }
    Cursor copy = *cursor;
    Value number = json_read_any_number(vm, &copy);
    cursor->index = copy.index;
    return number;
}

// Where a cache would keep the string from `start` to the cursor, by its length and its last bytes.
static ALWAYS_INLINE uint8_t cursor_hash_since(const Cursor *cursor, uint32_t start)
{
    size_t end = (size_t)cursor->index << cursor->text.is_wide;
    size_t size = end - ((size_t)start << cursor->text.is_wide);
    uint64_t last = 0;
    if (LIKELY(end >= sizeof(last)))
        memcpy(&last, cursor->text.latin1 + end - sizeof(last), sizeof(last));
    else
        memcpy((char *)&last + sizeof(last) - size, cursor->text.latin1 + end - size, size);
    last >>= (sizeof(last) - MIN(size, sizeof(last))) * 8 % 64;
    return (uint8_t)((last + size) * 0x9E3779B97F4A7C15u >> 56);
}

static ALWAYS_INLINE bool json_string_has_text(const String *string, Text text)
{
    if (!string || string->length != text.length)
        return false;
    return text.is_wide || string->bits & STRING_WIDE
        ? text_equals(string_text(string), text)
        : bytes_are_equal(string->characters, text.latin1, text.length);
}

static ALWAYS_INLINE String *json_finish_string(Vm *vm, Cursor *cursor, uint32_t start)
{
    Cursor copy = *cursor;
    String *string = json_read_rest_of_string(vm, &copy, start);
    cursor->index = copy.index;
    return string;
}

// Both start after the opening quote.
static ALWAYS_INLINE String *json_read_string(Vm *vm, JsonRealm *caches, Cursor *cursor)
{
    uint32_t start = cursor->index;
    cursor->index = json_skip_plain_characters(cursor->text, start);
    if (UNLIKELY(cursor_peek(cursor) != '"'))
        return json_finish_string(vm, cursor, start);
    String **cached = &caches->strings[cursor_hash_since(cursor, start)];
    Text text = text_slice(cursor->text, start, cursor->index++);
    if (json_string_has_text(*cached, text))
        return *cached;
    String *string = string_from_text(vm, text);
    return text.length <= MAX_SHARED_STRING ? HEAP_SET(*cached, string) : string;
}

// `expected` holds the key that came last time at such a place. Testing it needs no scan.
static ALWAYS_INLINE PropertyKey json_read_key(
    Vm *vm, JsonRealm *caches, Cursor *cursor, String **expected)
{
    uint32_t start = cursor->index, end = *expected ? start + (*expected)->length : UINT32_MAX;
    if (end < cursor->text.length && text_at(cursor->text, end) == '"'
        && json_string_has_text(*expected, text_slice(cursor->text, start, end))) {
        cursor->index = end + 1;
        return key_from_cell(*expected);
    }
    cursor->index = json_skip_plain_characters(cursor->text, start);
    if (UNLIKELY(cursor_peek(cursor) != '"')) {
        String *string = json_finish_string(vm, cursor, start);
        return string ? key_from_string(vm, string) : NO_KEY;
    }
    String **cached = &caches->keys[cursor_hash_since(cursor, start)];
    Text name = text_slice(cursor->text, start, cursor->index++);
    if (LIKELY(json_string_has_text(*cached, name)))
        return key_from_cell(HEAP_SET(*expected, *cached));
    PropertyKey key = key_from_text(vm, name);
    if (!key_is_index(key) && name.length <= MAX_SHARED_STRING)
        HEAP_SET(*cached, key_as_atom(key));
    return key;
}
