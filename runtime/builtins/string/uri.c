// The global functions that add and remove percent escapes.
#include "runtime/builtins/builtin.h"

#include "support/utf8.h"

enum { WHOLE_URI, URI_COMPONENT };

// A set of ASCII characters.
typedef struct CharacterSet {
    uint64_t below_64, from_64;
} CharacterSet;

#define BIT(character) (UINT64_C(1) << (character) % 64)
#define BITS(first, last) (BIT(last) - BIT(first) + BIT(last))
#define WORD_BELOW_64 (BITS('0', '9') | BIT('-') | BIT('.') | BIT('*'))
#define WORD_FROM_64 (BITS('A', 'Z') | BITS('a', 'z') | BIT('_'))

static const CharacterSet uri_unreserved
    = { WORD_BELOW_64 | BIT('!') | BIT('\'') | BIT('(') | BIT(')'), WORD_FROM_64 | BIT('~') };
static const CharacterSet uri_reserved = { BIT(';') | BIT('/') | BIT('?') | BIT(':') | BIT('&')
        | BIT('=') | BIT('+') | BIT('$') | BIT(',') | BIT('#'),
    BIT('@') };
static const CharacterSet escape_untouched
    = { WORD_BELOW_64 | BIT('+') | BIT('/'), WORD_FROM_64 | BIT('@') };

static bool set_has(CharacterSet set, uint32_t character)
{
    return character < 128 && ((character < 64 ? set.below_64 : set.from_64) & BIT(character));
}

static void append_escape(StringBuilder *builder, uint32_t value)
{
    builder_append_unit(builder, '%');
    if (value > 0xFF)
        builder_append_unit(builder, 'u');
    for (int shift = value > 0xFF ? 12 : 4; shift >= 0; shift -= 4)
        builder_append_unit(builder, (uint16_t) "0123456789ABCDEF"[value >> shift & 0xF]);
}

// Returns -1 unless that many hexadecimal digits are there.
static int32_t read_hex(Text text, uint32_t index, uint32_t count)
{
    int32_t value = 0;
    for (uint32_t end = index + count; index < end; index++) {
        uint32_t digit = index < text.length ? digit_value(text_at(text, index)) : 16;
        if (digit >= 16)
            return -1;
        value = value * 16 + (int32_t)digit;
    }
    return value;
}

// Replaces some parts of a string, and copies nothing until there is a first.
typedef struct Rewriter {
    StringBuilder builder;
    String *source;
    uint32_t copied;
} Rewriter;

// The caller then appends what takes the place of start..end.
static bool rewriter_remove(Rewriter *rewriter, uint32_t start, uint32_t end)
{
    Text kept = text_slice(string_text(rewriter->source), rewriter->copied, start);
    rewriter->copied = end;
    if (kept.length)
        builder_append_text(&rewriter->builder, kept);
    return !rewriter->builder.has_failed && vm_poll(rewriter->builder.vm);
}

static Value rewriter_finish(Rewriter *rewriter)
{
    if (!rewriter->copied)
        return value_from_cell(rewriter->source);
    if (!rewriter_remove(rewriter, rewriter->source->length, 0))
        return VALUE_THROWN;
    return value_from_cell(builder_finish(&rewriter->builder));
}

// ECMA-262 #sec-encode
static Value global_encode(Vm *vm, const Arguments *args)
{
    Rewriter rewriter = { { .vm = vm }, TRY(to_flat_string(vm, argument(args, 0))), 0 };
    Text text = string_text(rewriter.source);
    CharacterSet untouched = uri_unreserved;
    if (callee_variant(args) == WHOLE_URI) {
        untouched.below_64 |= uri_reserved.below_64;
        untouched.from_64 |= uri_reserved.from_64;
    }
    for (uint32_t index = 0; index < text.length;) {
        uint32_t start = index, code_point = text_next_code_point(text, &index);
        if (set_has(untouched, code_point))
            continue;
        TRY(rewriter_remove(&rewriter, start, index));
        if (is_surrogate(code_point))
            THROW(URI, "Cannot encode the lone surrogate at position %u in a URI", start);
        uint8_t bytes[UTF8_MAX_SEQUENCE];
        for (uint32_t i = 0, size = utf8_encode(bytes, code_point); i < size; i++)
            append_escape(&rewriter.builder, bytes[i]);
    }
    return rewriter_finish(&rewriter);
}

// Returns the number of escapes that spell one character in UTF-8, or 0.
static uint32_t read_escaped_character(Text text, uint32_t index, uint32_t *code_point)
{
    uint8_t bytes[UTF8_MAX_SEQUENCE];
    for (uint32_t size = 0; size < UTF8_MAX_SEQUENCE; index += 3) {
        int32_t byte = read_hex(text, index + 1, 2);
        if (byte < 0 || text_at(text, index) != '%')
            break;
        bytes[size++] = (uint8_t)byte;
        if (utf8_decode(bytes, size, code_point))
            return size;
    }
    return 0;
}

// ECMA-262 #sec-decode
static Value global_decode(Vm *vm, const Arguments *args)
{
    Rewriter rewriter = { { .vm = vm }, TRY(to_flat_string(vm, argument(args, 0))), 0 };
    Text text = string_text(rewriter.source);
    for (uint32_t index = 0; index < text.length; index++) {
        if (text_at(text, index) != '%')
            continue;
        uint32_t code_point, count = read_escaped_character(text, index, &code_point);
        if (!count)
            THROW(URI, "URI malformed: the escape at position %u does not spell UTF-8", index);
        if (callee_variant(args) == WHOLE_URI && set_has(uri_reserved, code_point))
            continue;
        TRY(rewriter_remove(&rewriter, index, index + count * 3));
        TRY(builder_append_code_point(&rewriter.builder, code_point));
        index = rewriter.copied - 1;
    }
    return rewriter_finish(&rewriter);
}

// ECMA-262 #sec-escape-string
static Value global_escape(Vm *vm, const Arguments *args)
{
    Rewriter rewriter = { { .vm = vm }, TRY(to_flat_string(vm, argument(args, 0))), 0 };
    Text text = string_text(rewriter.source);
    for (uint32_t index = 0; index < text.length; index++) {
        if (set_has(escape_untouched, text_at(text, index)))
            continue;
        TRY(rewriter_remove(&rewriter, index, index + 1));
        append_escape(&rewriter.builder, text_at(text, index));
    }
    return rewriter_finish(&rewriter);
}

// ECMA-262 #sec-unescape-string
static Value global_unescape(Vm *vm, const Arguments *args)
{
    Rewriter rewriter = { { .vm = vm }, TRY(to_flat_string(vm, argument(args, 0))), 0 };
    Text text = string_text(rewriter.source);
    for (uint32_t index = 0; index + 1 < text.length; index++) {
        if (text_at(text, index) != '%')
            continue;
        bool is_long = text_at(text, index + 1) == 'u';
        int32_t unit = is_long ? read_hex(text, index + 2, 4) : read_hex(text, index + 1, 2);
        if (unit < 0)
            continue;
        TRY(rewriter_remove(&rewriter, index, index + (is_long ? 6 : 3)));
        builder_append_unit(&rewriter.builder, (uint16_t)unit);
        index = rewriter.copied - 1;
    }
    return rewriter_finish(&rewriter);
}

const BuiltinObject builtin_decode_uri
    = { .name = "decodeURI", .length = 1, .call = global_decode, .variant = WHOLE_URI };
const BuiltinObject builtin_decode_uri_component = {
    .name = "decodeURIComponent", .length = 1, .call = global_decode, .variant = URI_COMPONENT
};
const BuiltinObject builtin_encode_uri
    = { .name = "encodeURI", .length = 1, .call = global_encode, .variant = WHOLE_URI };
const BuiltinObject builtin_encode_uri_component = {
    .name = "encodeURIComponent", .length = 1, .call = global_encode, .variant = URI_COMPONENT
};
const BuiltinObject builtin_escape = { .name = "escape", .length = 1, .call = global_escape };
const BuiltinObject builtin_unescape = { .name = "unescape", .length = 1, .call = global_unescape };
