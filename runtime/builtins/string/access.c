// The String.prototype methods that take a character or a part out of a string.
#include "runtime/builtins/string/methods.h"

#include "runtime/builtins/known_functions.h"
#include "runtime/strings/flat.h"
#include "runtime/strings/parts.h"
#include "support/unicode.h"

static ALWAYS_INLINE Value character_from_either_end(Vm *vm, String *string, int32_t relative)
{
    uint32_t index = (uint32_t)relative + (relative < 0 ? string->length : 0);
    if (index >= string->length)
        return VALUE_UNDEFINED;
    return value_from_cell(string_from_code_unit(vm, TRY(string_read_unit(vm, string, index))));
}

// ECMA-262 #sec-string.prototype.at
Value string_prototype_at(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    return character_from_either_end(vm, string, TRY(to_string_position(vm, argument(args, 0))));
}

METHOD_PROBE(string_at)
{
    String *string = value_try_flat_string(vm, receiver);
    return string && value_is_int32(first)
        ? character_from_either_end(vm, string, value_as_int32(first))
        : VALUE_EMPTY;
}

// ECMA-262 #sec-string.prototype.charat
Value string_prototype_char_at(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    uint32_t index = (uint32_t)TRY(to_string_position(vm, argument(args, 0)));
    if (index >= string->length)
        return value_from_cell(EMPTY_STRING);
    return value_from_cell(string_from_code_unit(vm, TRY(string_read_unit(vm, string, index))));
}

// ECMA-262 #sec-string.prototype.charcodeat
Value string_prototype_char_code_at(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    uint32_t index = (uint32_t)TRY(to_string_position(vm, argument(args, 0)));
    if (index >= string->length)
        return VALUE_NAN;
    return value_from_int32(TRY(string_read_unit(vm, string, index)));
}

// ECMA-262 #sec-string.prototype.codepointat
Value string_prototype_code_point_at(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    uint32_t index = (uint32_t)TRY(to_string_position(vm, argument(args, 0)));
    if (index >= string->length)
        return VALUE_UNDEFINED;
    Text units = TRY(string_read(vm, string, index, MIN(index + 2, string->length)));
    return value_from_int32((int32_t)text_code_point_at(units, 0));
}

METHOD_PROBE(string_code_point_at)
{
    String *string = value_try_flat_string(vm, receiver);
    uint32_t index = (uint32_t)value_as_int32(first);
    return string && value_is_int32(first) && index < string->length
        ? value_from_int32((int32_t)text_code_point_at(string_text(string), index))
        : VALUE_EMPTY;
}

typedef struct Span {
    uint32_t start, end;
} Span;

// ECMA-262 #sec-string.prototype.slice
static ALWAYS_INLINE Span span_of_slice(Vm *vm, uint32_t length, Value first, Value second)
{
    uint32_t start = TRY_OR((Span) { 0 }, to_relative_index(vm, first, length, 0));
    uint32_t end = to_relative_index(vm, second, length, length);
    return (Span) { start, MAX(start, end) };
}

// ECMA-262 #sec-string.prototype.substr
static ALWAYS_INLINE Span span_of_substr(Vm *vm, uint32_t length, Value first, Value second)
{
    uint32_t start = TRY_OR((Span) { 0 }, to_relative_index(vm, first, length, 0));
    return (
        Span) { start, start + to_clamped_position(vm, second, length - start, length - start) };
}

// ECMA-262 #sec-string.prototype.substring
static ALWAYS_INLINE Span span_of_substring(Vm *vm, uint32_t length, Value first, Value second)
{
    uint32_t start = TRY_OR((Span) { 0 }, to_clamped_position(vm, first, length, 0));
    uint32_t end = to_clamped_position(vm, second, length, length);
    return (Span) { MIN(start, end), MAX(start, end) };
}

#define DEFINE_CUTTING_METHOD(name) \
    Value string_prototype_##name(Vm *vm, const Arguments *args) \
    { \
        String *string = TRY(this_to_string(vm, args)); \
        Span span = TRY(span_of_##name(vm, string->length, argument(args, 0), argument(args, 1))); \
        return value_from_cell(string_cut(vm, string, span.start, span.end)); \
    } \
    METHOD_PROBE(string_##name) \
    { \
        String *string = value_try_flat_string(vm, receiver); \
        if (!string || !value_is_plain_position(first) || !value_is_plain_position(second)) \
            return VALUE_EMPTY; \
        Span span = span_of_##name(vm, string->length, first, second); \
        return value_from_cell(string_slice(vm, string, span.start, span.end)); \
    }

DEFINE_CUTTING_METHOD(slice)
DEFINE_CUTTING_METHOD(substr)
DEFINE_CUTTING_METHOD(substring)

// ECMA-262 #sec-trimstring
Value string_prototype_trim(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_string(vm, args));
    int32_t sides = callee_variant(args);
    uint32_t start = sides & AT_START ? TRY(string_skip_space(vm, string, false)) : 0;
    uint32_t end = sides & AT_END ? TRY(string_skip_space(vm, string, true)) : string->length;
    return value_from_cell(string_cut(vm, string, start, MAX(start, end)));
}

static ALWAYS_INLINE Value try_trim(Vm *vm, Value receiver, int32_t sides)
{
    String *string = value_try_flat_string(vm, receiver);
    if (!string || string->length > MAX_PROBED_LENGTH)
        return VALUE_EMPTY;
    Text text = string_text(string);
    uint32_t start = 0, end = text.length;
    while ((sides & AT_START) && start < end && is_space_or_line_terminator(text_at(text, start)))
        start++;
    while ((sides & AT_END) && start < end && is_space_or_line_terminator(text_at(text, end - 1)))
        end--;
    return value_from_cell(string_slice(vm, string, start, end));
}

METHOD_PROBE(string_trim)
{
    return try_trim(vm, receiver, AT_START | AT_END);
}

METHOD_PROBE(string_trim_start)
{
    return try_trim(vm, receiver, AT_START);
}

METHOD_PROBE(string_trim_end)
{
    return try_trim(vm, receiver, AT_END);
}
