// Reads white space, numbers and strings with escapes, and reports bad text.
#include "runtime/builtins/json/tokens.h"

#include "support/utf8.h"

#include <stdio.h>

Value json_throw_expected(Vm *vm, Cursor cursor, const char *expected)
{
    if (cursor_peek(&cursor) == END_OF_TEXT)
        THROW(SYNTAX, "Unexpected end of JSON input: expected %s", expected);
    uint32_t line = 1, line_start = 0;
    for (uint32_t i = 0; i < cursor.index; i++) {
        if (text_at(cursor.text, i) == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    uint32_t code_point = text_code_point_at(cursor.text, cursor.index);
    char found[16] = { '\'', (char)code_point, '\'' };
    if (code_point < ' ' || code_point > '~')
        snprintf(found, sizeof(found), "U+%04X", code_point);
    THROW(SYNTAX, "Unexpected %s in JSON at position %u (line %u, column %u): expected %s",
        code_point == 0xFEFF ? "byte order mark" : found, cursor.index, line,
        cursor.index - line_start + 1, expected);
}

uint32_t json_skip_space(Text text, uint32_t index)
{
    // Most is one line break and the next line's indentation.
    if (BYTE_LANES_ARE_FAST && text.length - index >= BYTE_LANE_COUNT) {
        ByteLanes lanes = text_load_saturated(text, index);
        ByteHits others = (ByteHits)((lanes != ' ') & (lanes != '\n'));
        index += byte_hits_any(others) ? byte_hits_first(others) : BYTE_LANE_COUNT;
    }
    for (; index < text.length; index++) {
        uint32_t unit = text_at(text, index);
        if (unit != ' ' && unit != '\n' && unit != '\t' && unit != '\r')
            break;
    }
    return index;
}

// The value of eight digits, or UINT32_MAX if any is not a digit.
static ALWAYS_INLINE uint32_t read_eight_digits(const uint8_t *characters)
{
    const uint64_t ones = 0x0101010101010101;
    uint64_t digits;
    memcpy(&digits, characters, sizeof(digits));
    digits ^= ones * '0';
    if ((digits | (digits + ones * 6)) & ones * 0xF0)
        return UINT32_MAX;
    // Each step joins neighbours: into pairs, then fours, then all eight.
    digits = (digits * 10 + (digits >> 8)) & 0x00FF00FF00FF00FF;
    digits = (digits * 100 + (digits >> 16)) & 0x0000FFFF0000FFFF;
    return (uint32_t)(digits * 10000 + (digits >> 32));
}

// Returns how many there are. The integer is meaningful only for a short run.
static ALWAYS_INLINE uint32_t skip_digits(Cursor *cursor, uint64_t *integer, bool may_be_many)
{
    uint32_t start = cursor->index, digit;
    for (; may_be_many && !cursor->text.is_wide && cursor->text.length - cursor->index >= 8
         && (digit = read_eight_digits(cursor->text.latin1 + cursor->index)) != UINT32_MAX;
         cursor->index += 8)
        *integer = *integer * 100000000 + digit;
    for (; (digit = cursor_peek(cursor) - '0') < 10; cursor->index++)
        *integer = *integer * 10 + digit;
    return cursor->index - start;
}

static ALWAYS_INLINE Value read_number(Vm *vm, Cursor *cursor)
{
    bool is_negative = cursor_accept(cursor, '-');
    uint32_t start = cursor->index, fraction_count = 0;
    uint64_t integer = 0;
    uint32_t count = cursor_accept(cursor, '0') ? 1 : skip_digits(cursor, &integer, false);
    if (!count)
        return json_throw_expected(vm, *cursor, is_negative ? "a digit" : "a value");
    if (cursor_accept(cursor, '.') && !(fraction_count = skip_digits(cursor, &integer, true)))
        return json_throw_expected(vm, *cursor, "a digit");
    bool has_exponent = (cursor_peek(cursor) | 0x20) == 'e';
    if (has_exponent) {
        cursor->index++;
        if (!cursor_accept(cursor, '+'))
            cursor_accept(cursor, '-');
        if (!skip_digits(cursor, &integer, false))
            return json_throw_expected(vm, *cursor, "a digit");
    }
    double number;
    if (has_exponent || count + fraction_count > MAX_FAST_DIGITS
        || !number_try_to_scale(integer, -(int)fraction_count, &number))
        number_parse_decimal(text_slice(cursor->text, start, cursor->index), false, &number);
    return value_from_number(is_negative ? -number : number);
}

Value json_read_any_number(Vm *vm, Cursor *cursor)
{
    Cursor local = *cursor;
    Value number = read_number(vm, &local);
    cursor->index = local.index;
    return number;
}

static uint16_t read_escape(Vm *vm, Cursor *cursor)
{
    for (uint32_t index = 0; JSON_ESCAPE_LETTERS[index]; index++) {
        if (cursor_accept(cursor, (uint32_t)JSON_ESCAPE_LETTERS[index]))
            return (uint16_t)JSON_ESCAPED_CHARACTERS[index];
    }
    if (cursor_accept(cursor, '/'))
        return '/';
    if (!cursor_accept(cursor, 'u'))
        return (uint16_t)json_throw_expected(vm, *cursor, "an escape letter");
    uint32_t unit = 0;
    for (int count = 0; count < 4; count++, cursor->index++) {
        uint32_t digit = digit_value(cursor_peek(cursor));
        if (digit >= 16)
            return (uint16_t)json_throw_expected(vm, *cursor, "a hexadecimal digit");
        unit = unit * 16 + digit;
    }
    return (uint16_t)unit;
}

String *json_read_rest_of_string(Vm *vm, Cursor *cursor, uint32_t start)
{
    StringBuilder builder = { .vm = vm };
    for (;; cursor->index = json_skip_plain_characters(cursor->text, cursor->index)) {
        if (is_surrogate(cursor_peek(cursor))) {
            cursor->index++;
            continue;
        }
        TRY(builder_append_text(&builder, text_slice(cursor->text, start, cursor->index)));
        if (cursor_accept(cursor, '"'))
            return builder_finish(&builder);
        if (!cursor_accept(cursor, '\\')) {
            json_throw_expected(vm, *cursor, "a closing quote or a character that needs no escape");
            return NULL;
        }
        uint16_t unit = TRY(read_escape(vm, cursor));
        TRY(builder_append_unit(&builder, unit));
        start = cursor->index;
    }
}
