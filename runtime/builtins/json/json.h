// Reading and writing JSON.
#pragma once

#include "runtime/builtins/builtin.h"
#include "support/text_scan.h"

typedef struct JsonLayout JsonLayout;

// Documents repeat their keys, shapes and many of their strings, and so does the next document.
struct JsonRealm {
    const JsonLayout *layouts[256][2]; // The newer of each pair comes first.
    Structure *shapes[256];
    String *keys[256], *strings[256];
    String *next_keys[256]; // By the key before, or else by the one that holds the object.
};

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

static ALWAYS_INLINE ByteHits json_find_escapes(ByteLanes lanes)
{
    // Flipping one bit puts the quote just after the control characters.
    return byte_lanes_in_range(lanes ^ ('"' ^ ' '), 0, ' ') | (ByteHits)(lanes == '\\');
}

// The next quote, backslash, control character or surrogate; or the end.
static ALWAYS_INLINE uint32_t json_skip_plain_characters(Text text, uint32_t index)
{
    uint32_t step = BYTE_LANE_COUNT >> text.is_wide;
    for (; BYTE_LANES_ARE_FAST && text.length - index >= step; index += step) {
        ByteHits stops;
        if (text.is_wide) {
            WideLanes units = *(const WideLanes *)(text.utf16 + index);
            stops = (ByteHits)((units >> 5 == 0) | (units == '"') | (units == '\\')
                | ((units & 0xF800) == 0xD800));
        } else {
            stops = json_find_escapes(byte_lanes_load(text.latin1 + index));
        }
        if (byte_hits_any(stops))
            return index + (byte_hits_first(stops) >> text.is_wide);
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
