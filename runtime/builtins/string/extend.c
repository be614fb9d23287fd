// The String.prototype methods that make a longer string out of one.
#include "runtime/builtins/string/methods.h"

#include "runtime/builtins/known_functions.h"
#include "runtime/limits/bulk.h"
#include "runtime/strings/flat.h"

// ECMA-262 #sec-string.prototype.concat
Value string_prototype_concat(Vm *vm, const Arguments *args)
{
    String *result = TRY(this_to_string(vm, args));
    for (uint32_t i = 0; i < args->count; i++) {
        String *next = TRY(to_string(vm, args->values[i]));
        result = TRY(string_concat(vm, result, next));
    }
    return value_from_cell(result);
}

static bool fill_repeating(Vm *vm, char *characters, bool is_wide, uint32_t length, Text pattern)
{
    if (!is_wide && pattern.length == 1 && length <= BULK_CHUNK) {
        memset(characters, pattern.latin1[0], length);
        return true;
    }
    pattern.length = MIN(pattern.length, length);
    return bulk_copy_text(vm, characters, is_wide, pattern)
        && bulk_repeat(
            vm, characters, (size_t)pattern.length << is_wide, (size_t)length << is_wide);
}

// ECMA-262 #sec-string.prototype.repeat
Value string_prototype_repeat(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_flat_string(vm, args));
    double count = TRY(to_integer_or_infinity(vm, argument(args, 0)));
    if (count < 0 || __builtin_isinf(count))
        THROW(RANGE, "String.prototype.repeat needs a finite count of zero or more, not %V",
            value_from_number(count));
    if (!count || !string->length)
        return value_from_cell(EMPTY_STRING);
    if (count == 1)
        return value_from_cell(string);
    Text text = string_text(string);
    void *characters;
    uint64_t length = (uint64_t)MIN(count, UINT32_MAX) * text.length;
    String *result = TRY(string_allocate(vm, length, text.is_wide, &characters));
    TRY(fill_repeating(vm, characters, text.is_wide, result->length, text));
    return value_from_cell(result);
}

// The length is greater than the string's.
static Value pad(Vm *vm, String *string, uint64_t length, Text filler, bool is_at_start)
{
    if (!filler.length)
        return value_from_cell(string);
    Text text = string_text(string);
    bool is_wide = text.is_wide || filler.is_wide;
    if (!is_wide && filler.length == 1 && length <= MAX_SHORT_SIZE) {
        String *result = short_string_allocate(vm, (uint32_t)length, false);
        uint8_t *bytes = flat_string_bytes(result);
        // Eight at a time, since a string's block ends on a multiple of that.
        for (uint32_t index = 0; index < length; index += 8)
            memset(bytes + index, filler.latin1[0], 8);
        short_bytes_copy(
            bytes + (is_at_start ? length - text.length : 0), text.latin1, text.length);
        return value_from_cell(result);
    }
    void *characters;
    String *result = TRY(string_allocate(vm, length, is_wide, &characters));
    uint32_t padding = result->length - text.length;
    char *first = characters, *second = first + ((is_at_start ? padding : text.length) << is_wide);
    TRY(fill_repeating(vm, is_at_start ? first : second, is_wide, padding, filler));
    TRY(bulk_copy_text(vm, is_at_start ? second : first, is_wide, text));
    return value_from_cell(result);
}

// ECMA-262 #sec-stringpaddingbuiltinsimpl
Value string_prototype_pad(Vm *vm, const Arguments *args)
{
    String *string = TRY(this_to_flat_string(vm, args));
    uint64_t length = TRY(to_length(vm, argument(args, 0)));
    if (length <= string->length)
        return value_from_cell(string);
    Text filler = TEXT_LITERAL(" ");
    if (argument(args, 1) != VALUE_UNDEFINED)
        filler = string_text(TRY(to_flat_string(vm, argument(args, 1))));
    return pad(vm, string, length, filler, callee_variant(args) == AT_START);
}

static Value try_pad(Vm *vm, Value receiver, Value length, Value given, bool is_at_start)
{
    String *string = value_try_flat_string(vm, receiver);
    String *filler = given == VALUE_UNDEFINED ? &static_cells.characters[' ']
                                              : value_try_flat_string(vm, given);
    if (!string || !filler || !value_is_int32(length)
        || value_as_int32(length) > MAX_INFALLIBLE_LENGTH)
        return VALUE_EMPTY;
    return value_as_int32(length) <= (int32_t)string->length
        ? receiver
        : pad(vm, string, (uint64_t)value_as_int32(length), string_text(filler), is_at_start);
}

METHOD_PROBE(string_pad_start)
{
    return try_pad(vm, receiver, first, second, true);
}

METHOD_PROBE(string_pad_end)
{
    return try_pad(vm, receiver, first, second, false);
}

#define AS_MARKUP(name, element, attribute) { element, attribute },
static const struct Markup {
    char element[7];
    char attribute[6];
} markups[] = { FOR_EACH_HTML_METHOD(AS_MARKUP) };

static void append_attribute(StringBuilder *builder, const char *name, Text value)
{
    builder_append_unit(builder, ' ');
    builder_append_ascii(builder, name);
    builder_append_ascii(builder, "=\"");
    for (uint32_t i = 0; i < value.length && bulk_poll(builder->vm); i++) {
        if (text_at(value, i) == '"')
            builder_append_ascii(builder, "&quot;");
        else
            builder_append_unit(builder, text_at(value, i));
    }
    builder_append_unit(builder, '"');
}

// ECMA-262 #sec-createhtml
Value string_prototype_html(Vm *vm, const Arguments *args)
{
    const struct Markup *markup = &markups[callee_variant(args)];
    String *string = TRY(this_to_string(vm, args));
    String *value = markup->attribute[0] ? TRY(to_flat_string(vm, argument(args, 0))) : NULL;
    StringBuilder builder = { .vm = vm };
    builder_append_unit(&builder, '<');
    builder_append_ascii(&builder, markup->element);
    if (value)
        append_attribute(&builder, markup->attribute, string_text(value));
    builder_append_unit(&builder, '>');
    builder_append_string(&builder, string);
    builder_append_ascii(&builder, "</");
    builder_append_ascii(&builder, markup->element);
    builder_append_unit(&builder, '>');
    return value_from_cell(TRY(builder_finish(&builder)));
}
