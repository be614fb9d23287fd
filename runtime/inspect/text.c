// Spells primitives and names, in colour if that is wanted, so that a terminal only shows them.
#include "runtime/inspect/inspector.h"
#include "support/columns.h"
#include "support/unicode.h"

#include <stdio.h>

enum { MAX_SHOWN_STRING_LENGTH = 10000 };

void append_style(StringBuilder *builder, const Inspector *inspector, Style style)
{
    if (!inspector->options.uses_color)
        return;
    builder_append_ascii(builder, "\033[");
    builder_append_number(builder, style);
    builder_append_unit(builder, 'm');
}

void append_style_end(StringBuilder *builder, const Inspector *inspector)
{
    if (inspector->options.uses_color)
        builder_append_ascii(builder, "\033[0m");
}

String *styled_ascii(Vm *vm, const Inspector *inspector, Style style, const char *ascii)
{
    StringBuilder builder = { .vm = vm };
    append_style(&builder, inspector, style);
    builder_append_ascii(&builder, ascii);
    append_style_end(&builder, inspector);
    return builder_finish(&builder);
}

static void append_character(StringBuilder *builder, uint32_t code_point)
{
    static const char letters[] = "btnvfr";
    char escape[16];
    if (code_point >= '\b' && code_point <= '\r')
        snprintf(escape, sizeof(escape), "\\%c", letters[code_point - '\b']);
    else if (is_control_character(code_point))
        snprintf(escape, sizeof(escape), "\\x%02X", (unsigned)code_point);
    else if (is_surrogate(code_point) || is_line_terminator(code_point))
        snprintf(escape, sizeof(escape), "\\u%04X", (unsigned)code_point);
    else
        *escape = 0;
    if (*escape)
        builder_append_ascii(builder, escape);
    else
        builder_append_code_point(builder, code_point);
}

void append_printable(StringBuilder *builder, String *string, bool keeps_lines)
{
    if (!string || !string_flatten(builder->vm, string))
        return;
    Text text = string_text(string);
    for (uint32_t index = 0; index < text.length && vm_poll(builder->vm);) {
        uint32_t code_point = text_next_code_point(text, &index);
        if (keeps_lines && code_point == '\n')
            builder_append_unit(builder, '\n');
        else
            append_character(builder, code_point);
    }
}

static bool text_has(Text text, Text part)
{
    return text_index_of(text, part, 0) != TEXT_NOT_FOUND;
}

static void append_quoted(StringBuilder *builder, String *string)
{
    if (!string_flatten(builder->vm, string))
        return;
    Text whole = string_text(string);
    Text text = text_slice(whole, 0, MIN(whole.length, MAX_SHOWN_STRING_LENGTH));
    uint16_t quote
        = text_has(text, TEXT_LITERAL("'")) && !text_has(text, TEXT_LITERAL("\"")) ? '"' : '\'';
    builder_append_unit(builder, quote);
    uint32_t index = 0;
    while (index < text.length) {
        uint32_t code_point = text_next_code_point(whole, &index);
        if (code_point == quote || code_point == '\\')
            builder_append_unit(builder, '\\');
        append_character(builder, code_point);
    }
    builder_append_unit(builder, quote);
    if (index == whole.length)
        return;
    builder_append_ascii(builder, "... ");
    builder_append_number(builder, whole.length - index);
    builder_append_ascii(builder, " more");
}

static Style style_of(Value primitive)
{
    if (value_is_nullish(primitive))
        return primitive == VALUE_NULL ? STYLE_NULL : STYLE_FAINT;
    return value_is_string(primitive) || value_is_symbol(primitive) ? STYLE_TEXT : STYLE_NUMBER;
}

void append_primitive(StringBuilder *builder, const Inspector *inspector, Value primitive)
{
    Vm *vm = builder->vm;
    append_style(builder, inspector, style_of(primitive));
    if (value_is_string(primitive))
        append_quoted(builder, value_as_string(primitive));
    else if (value_is_symbol(primitive))
        append_printable(builder, symbol_to_string(vm, value_as_symbol(primitive)), false);
    else if (primitive == value_from_double(-0.0))
        builder_append_ascii(builder, "-0");
    else
        append_printable(builder, to_string(vm, primitive), false);
    if (value_is_bigint(primitive))
        builder_append_unit(builder, 'n');
    append_style_end(builder, inspector);
}

void append_property_name(StringBuilder *builder, const Inspector *inspector, PropertyKey key)
{
    Value name = key_to_value(builder->vm, key);
    if (key_is_symbol(key)) {
        builder_append_unit(builder, '[');
        append_primitive(builder, inspector, name);
        builder_append_unit(builder, ']');
    } else if (key_is_index(key) || text_is_identifier_name(string_text(key_as_atom(key)))) {
        builder_append_string(builder, value_as_string(name));
    } else {
        append_primitive(builder, inspector, name);
    }
}
