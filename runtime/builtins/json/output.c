// Empties the buffer, and writes the strings that need care.
#include "runtime/builtins/json/output.h"

#include "runtime/limits/bulk.h"
#include "support/utf8.h"

static Text buffered_text(const Output *output, const char *out)
{
    return text_from_latin1(output->buffer, (uint32_t)(out - output->buffer));
}

char *output_empty(Output *output, char *out)
{
    return builder_append_text(&output->builder, buffered_text(output, out)) ? output->buffer
                                                                             : NULL;
}

char *output_flush(Output *output, char *out)
{
    return output_empty(output, out) && vm_poll(output->builder.vm) ? output->buffer : NULL;
}

// It leaves room.
char *output_text(Output *output, char *out, Text text)
{
    if (text.length > MAX_BUFFERED_STRING || !text_fits_latin1(text))
        return output_flush(output, out) && builder_append_text(&output->builder, text)
            ? output->buffer
            : NULL;
    if (!(out = output_make_room(output, out)))
        return NULL;
    text_copy(out, false, text);
    return output_make_room(output, out + text.length);
}

static char *write_escape(char *out, uint32_t unit)
{
    *out++ = '\\';
    for (uint32_t index = 0; JSON_ESCAPE_LETTERS[index]; index++) {
        if (unit == (uint32_t)JSON_ESCAPED_CHARACTERS[index]) {
            *out = JSON_ESCAPE_LETTERS[index];
            return out + 1;
        }
    }
    *out++ = 'u';
    for (int shift = 12; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[unit >> shift & 0xF];
    return out;
}

char *output_any_quoted(Output *output, char *out, String *string)
{
    if (!string_flatten(output->builder.vm, string))
        return NULL;
    Text text = string_text(string);
    *out++ = '"';
    uint32_t start = 0;
    for (uint32_t index = 0; (index = json_skip_plain_characters(text, index)) < text.length;) {
        uint32_t code_point = text_next_code_point(text, &index);
        if (code_point > 0xFFFF) {
            if (!bulk_poll(output->builder.vm))
                return NULL;
            continue;
        }
        if (!(out = output_text(output, out, text_slice(text, start, index - 1))))
            return NULL;
        out = write_escape(out, code_point);
        start = index;
    }
    if (!(out = output_text(output, out, text_slice(text, start, text.length))))
        return NULL;
    *out = '"';
    return out + 1;
}

char *output_try_other_quoted(char *out, const String *string)
{
    uint32_t length = string->length;
    if ((string->bits & (STRING_ROPE | STRING_WIDE)) || length > MAX_BUFFERED_STRING
        || json_skip_plain_characters(text_from_latin1(string->characters, length), 0) < length)
        return NULL;
    text_copy_inline(out + 1, false, text_from_latin1(string->characters, length));
    out[0] = out[length + 1] = '"';
    return out + length + 2;
}

String *output_finish(Output *output, char *out)
{
    if (!builder_length(&output->builder))
        return string_from_text(output->builder.vm, buffered_text(output, out));
    return output_flush(output, out) ? builder_finish_as_rope(&output->builder) : NULL;
}
