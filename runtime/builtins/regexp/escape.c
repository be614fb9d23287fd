// Escapes text for use in a pattern, and patterns for use in a literal.
#include "runtime/builtins/regexp/regexp.h"

#include "support/unicode.h"

#include <stdio.h>

// Appends what follows the backslash.
static void append_escape_body(StringBuilder *builder, uint32_t unit)
{
    char spelling[12];
    if (unit >= '\t' && unit <= '\r')
        snprintf(spelling, sizeof(spelling), "%c", "tnvfr"[unit - '\t']);
    else
        snprintf(spelling, sizeof(spelling), unit <= 0xFF ? "x%02x" : "u%04x", (unsigned)unit);
    builder_append_ascii(builder, spelling);
}

String *regexp_escape_source(Vm *vm, String *source)
{
    if (source->length == 0)
        return string_from_ascii(vm, "(?:)");
    Text text = string_text(source);
    StringBuilder builder = { .vm = vm };
    uint32_t copied = 0;
    bool is_escaped = false, is_in_class = false;
    for (uint32_t i = 0; i < text.length; i++) {
        TRY(vm_poll(vm));
        uint16_t unit = text_at(text, i);
        if (is_line_terminator(unit) || (unit == '/' && !is_escaped && !is_in_class)) {
            builder_append_text(&builder, text_slice(text, copied, i));
            copied = i + 1;
            if (!is_escaped)
                builder_append_unit(&builder, '\\');
            if (unit == '/')
                builder_append_unit(&builder, unit);
            else
                append_escape_body(&builder, unit);
        } else if (!is_escaped && (unit == '[' || unit == ']')) {
            is_in_class = unit == '[';
        }
        is_escaped = !is_escaped && unit == '\\';
    }
    if (!copied)
        return source;
    builder_append_text(&builder, text_slice(text, copied, text.length));
    return builder_finish(&builder);
}

static bool is_among(uint32_t code_point, const char *characters)
{
    return code_point && code_point < 0x80 && strchr(characters, (int)code_point);
}

// ECMA-262 #sec-regexp.escape
Value regexp_escape(Vm *vm, const Arguments *args)
{
    if (!value_is_string(argument(args, 0)))
        THROW(TYPE, "RegExp.escape needs a string, not %V", argument(args, 0));
    Text text = string_text(TRY(to_flat_string(vm, argument(args, 0))));
    StringBuilder builder = { .vm = vm };
    for (uint32_t index = 0; index < text.length;) {
        TRY(vm_poll(vm));
        bool is_first = index == 0;
        uint32_t character = text_next_code_point(text, &index);
        // A leading letter or digit could otherwise extend an escape that comes before the text.
        bool needs_code = (is_first && ((character | 0x20) - 'a' < 26 || character - '0' < 10))
            || is_among(character, ",-=<>#&!%:;@~'`\"") || is_space_or_line_terminator(character)
            || is_surrogate(character);
        if (needs_code || is_among(character, "^$\\.*+?()[]{}|/"))
            builder_append_unit(&builder, '\\');
        if (needs_code)
            append_escape_body(&builder, character);
        else
            builder_append_code_point(&builder, character);
    }
    return value_from_cell(builder_finish(&builder));
}
