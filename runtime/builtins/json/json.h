// Reading and writing JSON.
#pragma once

#include "runtime/builtins/builtin.h"

// Where a parsed value came from.
typedef struct JsonRecord {
    Value value;
    uint32_t start, end;
    // Of an object or array: a twin that no script sees, holding each member's record number.
    Object *members;
} JsonRecord;

// The last is for the whole text.
typedef HEAP_VECTOR(JsonRecord) JsonRecordList;

// ECMA-262 #sec-ParseJSON. `records` may be NULL.
Value json_parse_text(Vm *vm, Text text, JsonRecordList *records);

// Throws if the array or object that opens at `start`, or one inside it, has too many members.
// Otherwise returns where it closes. It takes a fraction of the time that parsing does.
uint32_t json_survey_container(Vm *vm, Text text, uint32_t start);

// ECMA-262 #sec-json.stringify. Returns a string or undefined.
Value json_stringify_value(Vm *vm, Value value, Value replacer, Value space);

typedef struct RawJson {
    Object object;
    String *text;
} RawJson;

extern const ObjectClass raw_json_class;

// Appends what EnumerableOwnProperties gives for keys.
bool json_enumerable_keys(Vm *vm, Object *object, KeyList *keys);

// Each letter in the first follows a backslash to stand for its partner in the second.
#define JSON_ESCAPE_LETTERS "\"\\bfnrt"
#define JSON_ESCAPED_CHARACTERS "\"\\\b\f\n\r\t"

// Of eight Latin-1 characters, the top bit of the first that needs an escape; perhaps of later
// ones.
static ALWAYS_INLINE uint64_t json_find_escapes(uint64_t bytes)
{
    const uint64_t ones = 0x0101010101010101;
    // Subtracting borrows from the top bit of the first byte that is too small.
    uint64_t borrows
        = (bytes - ones * ' ') | ((bytes ^ ones * '"') - ones) | ((bytes ^ ones * '\\') - ones);
    return borrows & ~bytes & ones * 0x80;
}

// The next quote, backslash, control character or surrogate; or the end.
static ALWAYS_INLINE uint32_t json_skip_plain_characters(Text text, uint32_t index)
{
    for (uint64_t bytes; !text.is_wide && text.length - index >= 8; index += 8) {
        memcpy(&bytes, text.latin1 + index, 8);
        uint64_t stops = json_find_escapes(bytes);
        if (stops)
            return index + (uint32_t)__builtin_ctzll(stops) / 8;
    }
    for (; index < text.length; index++) {
        uint32_t unit = text_at(text, index);
        if (unit < ' ' || unit == '"' || unit == '\\' || (unit & 0xF800) == 0xD800)
            break;
    }
    return index;
}

static inline bool json_check_depth(Vm *vm)
{
    return LIKELY(!stack_is_exhausted(vm->stack_limit))
        || throw_exhaustion(vm, "The JSON is nested too deeply");
}
