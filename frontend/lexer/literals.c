// Reads numbers, strings, templates, regular expressions, and names that need decoding.
#include "frontend/lexer/lexer.h"

#include "frontend/regexp/parser.h"
#include "support/number_text.h"
#include "support/text_scan.h"
#include "support/unicode.h"

enum { BAD_ESCAPE = -1, LINE_CONTINUATION = -2, LONGEST_EXACT_INTEGER = 15 };

static uint32_t digit_at(const Lexer *lexer, uint32_t position)
{
    return digit_value(lexer_unit_at(lexer, position));
}

static uint16_t *allocate_units(Lexer *lexer, uint32_t count)
{
    return workspace_allocate(lexer->workspace, (size_t)count * sizeof(uint16_t));
}

static COLD void check_replacement_character(const Lexer *lexer, uint32_t position)
{
    if (lexer->workspace->context->refuses_replacement_character)
        workspace_fail(lexer->workspace, position, "Malformed text");
}

// For the strings, templates and regular expressions, in which any character may stand.
static ALWAYS_INLINE int32_t literal_unit_at(const Lexer *lexer, uint32_t position)
{
    int32_t unit = lexer_unit_at(lexer, position);
    if (UNLIKELY(unit == REPLACEMENT_CHARACTER))
        check_replacement_character(lexer, position);
    return unit;
}

// Numbers

static uint32_t skip_digits(Lexer *lexer, uint32_t position, uint32_t radix)
{
    if (digit_at(lexer, position) >= radix)
        workspace_fail(lexer->workspace, position, "Expected a digit in this number");
    for (;; position++) {
        if (lexer_unit_at(lexer, position) == '_' && digit_at(lexer, ++position) >= radix)
            workspace_fail(
                lexer->workspace, position - 1, "A numeric separator must be between two digits");
        if (digit_at(lexer, position) >= radix)
            return position;
    }
}

static uint32_t radix_of_prefix(int32_t letter)
{
    letter |= 0x20;
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

static uint32_t scan_integer_digits(Lexer *lexer, uint32_t start, uint32_t end, uint32_t radix)
{
    number_parse_digits(text_slice(lexer->text, start, end), radix, true, &lexer->token.number);
    return end;
}

// The integer part, if any, ends at the position.
static uint32_t scan_fraction_and_exponent(Lexer *lexer, uint32_t position)
{
    Token *token = &lexer->token;
    if (lexer_unit_at(lexer, position) == '.' && digit_at(lexer, ++position) < 10)
        position = skip_digits(lexer, position, 10);
    if ((lexer_unit_at(lexer, position) | 0x20) == 'e') {
        int32_t sign = lexer_unit_at(lexer, ++position);
        position = skip_digits(lexer, position + (sign == '+' || sign == '-'), 10);
    }
    number_parse_decimal(text_slice(lexer->text, token->start, position), true, &token->number);
    return position;
}

static uint32_t scan_legacy_octal(Lexer *lexer)
{
    uint32_t position = lexer->token.start;
    bool is_octal = true;
    for (; digit_at(lexer, position) < 10; position++)
        is_octal &= digit_at(lexer, position) < 8;
    lexer->token.is_legacy_octal = true;
    return is_octal ? scan_integer_digits(lexer, lexer->token.start, position, 8)
                    : scan_fraction_and_exponent(lexer, position);
}

static uint32_t scan_bigint_suffix(Lexer *lexer, uint32_t position)
{
    if (lexer_unit_at(lexer, position) != 'n')
        return position;
    lexer->token.kind = TOKEN_BIGINT;
    return position + 1;
}

static uint32_t scan_decimal(Lexer *lexer)
{
    uint32_t start = lexer->token.start, position = start;
    uint64_t integer = 0;
    for (uint32_t digit; (digit = digit_at(lexer, position)) < 10; position++)
        integer = integer * 10 + digit;
    int32_t next = lexer_unit_at(lexer, position);
    if (next == '_' && lexer_unit_at(lexer, start) != '0') {
        position = skip_digits(lexer, start, 10);
    } else if (next != '.' && (next | 0x20) != 'e' && position - start <= LONGEST_EXACT_INTEGER) {
        lexer->token.number = (double)(int64_t)integer;
        return scan_bigint_suffix(lexer, position);
    }
    if (lexer_unit_at(lexer, position) == 'n')
        return scan_bigint_suffix(lexer, position);
    return scan_fraction_and_exponent(lexer, position);
}

void lexer_scan_number(Lexer *lexer)
{
    Token *token = &lexer->token;
    uint32_t start = token->start;
    bool starts_with_zero = lexer_unit_at(lexer, start) == '0';
    uint32_t radix = starts_with_zero ? radix_of_prefix(lexer_unit_at(lexer, start + 1)) : 0;
    token->kind = TOKEN_NUMBER;
    if (radix) {
        uint32_t end = skip_digits(lexer, start + 2, radix);
        token->end = scan_bigint_suffix(lexer, scan_integer_digits(lexer, start + 2, end, radix));
    } else if (starts_with_zero && digit_at(lexer, start + 1) < 10) {
        token->end = scan_legacy_octal(lexer);
    } else {
        token->end = scan_decimal(lexer);
    }
    if (token->end == lexer->text.length)
        return;
    uint32_t next = text_code_point_at(lexer->text, token->end);
    if (is_identifier_start(next) || next - '0' < 10 || next == '\\')
        workspace_fail(
            lexer->workspace, token->end, "Unexpected character directly after a number");
}

Text lexer_bigint_digits(Lexer *lexer)
{
    const Token *token = &lexer->token;
    uint8_t *digits = workspace_allocate(lexer->workspace, token->end - token->start);
    uint32_t length = 0;
    for (uint32_t position = token->start; position < token->end - 1; position++) {
        if (text_at(lexer->text, position) != '_')
            digits[length++] = (uint8_t)text_at(lexer->text, position);
    }
    return text_from_latin1(digits, length);
}

// Escapes. Each reader starts after what identified it, and moves past what it accepts.

static int32_t read_hex_digits(const Lexer *lexer, uint32_t *position, unsigned count)
{
    int32_t value = 0;
    for (; count; count--, ++*position) {
        if (digit_at(lexer, *position) >= 16)
            return BAD_ESCAPE;
        value = value * 16 + (int32_t)digit_at(lexer, *position);
    }
    return value;
}

static int32_t read_unicode_escape(const Lexer *lexer, uint32_t *position)
{
    if (lexer_unit_at(lexer, *position) != '{')
        return read_hex_digits(lexer, position, 4);
    uint32_t first = ++*position, value = 0;
    for (; digit_at(lexer, *position) < 16 && value <= MAX_CODE_POINT; ++*position)
        value = value * 16 + digit_at(lexer, *position);
    if (*position == first || value > MAX_CODE_POINT || lexer_unit_at(lexer, *position) != '}')
        return BAD_ESCAPE;
    ++*position;
    return (int32_t)value;
}

static int32_t read_escape(const Lexer *lexer, uint32_t *position, bool *is_legacy_octal)
{
    static const char letters[] = "bfnrtv", controls[] = "\b\f\n\r\t\v";
    int32_t unit = literal_unit_at(lexer, *position);
    if (unit == END_OF_TEXT)
        return LINE_CONTINUATION;
    ++*position;
    if (is_line_terminator(unit)) {
        *position += unit == '\r' && lexer_unit_at(lexer, *position) == '\n';
        return LINE_CONTINUATION;
    }
    if (unit == 'x')
        return read_hex_digits(lexer, position, 2);
    if (unit == 'u')
        return read_unicode_escape(lexer, position);
    if (digit_value(unit) < 10) {
        *is_legacy_octal |= unit != '0' || digit_at(lexer, *position) < 10;
        if (unit >= '8')
            return unit;
        int32_t value = unit - '0';
        for (int more = value < 4 ? 2 : 1; more && digit_at(lexer, *position) < 8; more--)
            value = value * 8 + (int32_t)digit_at(lexer, (*position)++);
        return value;
    }
    const char *letter = unit < 0x80 ? memchr(letters, unit, sizeof(letters) - 1) : NULL;
    return letter ? controls[letter - letters] : unit;
}

// The range holds no bad escape. Line ends become line feeds, as templates need.
static Text decode(Lexer *lexer, uint32_t position, uint32_t end, bool reads_escapes)
{
    uint16_t *units = allocate_units(lexer, end - position);
    uint32_t length = 0;
    bool is_legacy_octal = false;
    while (position < end) {
        lexer_poll(lexer, position);
        int32_t character = text_at(lexer->text, position++);
        if (character == '\r') {
            position += lexer_unit_at(lexer, position) == '\n';
            character = '\n';
        } else if (character == '\\' && reads_escapes) {
            character = read_escape(lexer, &position, &is_legacy_octal);
        }
        if (character != LINE_CONTINUATION)
            length += utf16_encode(units + length, character);
    }
    return text_from_utf16(units, length);
}

// Strings and templates

void lexer_scan_string(Lexer *lexer)
{
    Token *token = &lexer->token;
    uint32_t position = token->start;
    int32_t quote = lexer_unit_at(lexer, position++);
    for (;;) {
        position = text_skip_to_any(
            lexer->text, position, '"', '\'', '\\', '\n', '\r', REPLACEMENT_CHARACTER);
        int32_t unit = literal_unit_at(lexer, position++);
        if (unit == quote)
            break;
        lexer_check_for_stop(lexer);
        if (unit == '\\') {
            uint32_t backslash = position - 1;
            token->has_escape = true;
            if (read_escape(lexer, &position, &token->is_legacy_octal) == BAD_ESCAPE)
                workspace_fail(lexer->workspace, backslash, "Invalid escape sequence");
        } else if (unit == END_OF_TEXT) {
            workspace_fail_unterminated(lexer->workspace, token->start, "string");
        } else if (unit == '\n' || unit == '\r') {
            workspace_fail(lexer->workspace, token->start, "Unterminated string");
        }
    }
    token->kind = TOKEN_STRING;
    token->end = position;
}

Text lexer_string_value(Lexer *lexer)
{
    const Token *token = &lexer->token;
    return token->has_escape ? decode(lexer, token->start + 1, token->end - 1, true)
                             : text_slice(lexer->text, token->start + 1, token->end - 1);
}

TemplatePart lexer_scan_template_part(Lexer *lexer, bool is_tagged)
{
    TemplatePart part = { .is_cooked = true };
    uint32_t start = lexer->token.start + 1, position = start;
    bool is_verbatim = true;
    for (;;) {
        lexer_check_for_stop(lexer);
        uint32_t here = position
            = text_skip_to_any(lexer->text, position, '`', '$', '\\', '\r', REPLACEMENT_CHARACTER);
        int32_t unit = literal_unit_at(lexer, position++);
        if (unit == END_OF_TEXT)
            workspace_fail_unterminated(lexer->workspace, start - 1, "template");
        part.is_last = unit == '`';
        if (part.is_last || (unit == '$' && lexer_unit_at(lexer, position) == '{'))
            break;
        is_verbatim &= unit != '\\' && unit != '\r';
        bool is_octal = false;
        if (unit == '\\' && (read_escape(lexer, &position, &is_octal) == BAD_ESCAPE || is_octal)) {
            if (!is_tagged)
                workspace_fail(lexer->workspace, here, "Invalid escape sequence in a template");
            part.is_cooked = false;
        }
    }
    uint32_t end = position - 1;
    lexer->token.end = position + !part.is_last;
    part.raw = part.cooked = text_slice(lexer->text, start, end);
    if (!is_verbatim && is_tagged)
        part.raw = decode(lexer, start, end, false);
    if (!is_verbatim && part.is_cooked)
        part.cooked = decode(lexer, start, end, true);
    return part;
}

// Names that are private, or have escapes or characters beyond ASCII, or end the text

static _Noreturn void fail_at_character(Lexer *lexer, uint32_t position)
{
    uint32_t character = text_code_point_at(lexer->text, position);
    if (character > ' ' && character < 0x7F)
        workspace_fail(lexer->workspace, position, "Unexpected character '%c'", (int)character);
    workspace_fail(lexer->workspace, position, "Unexpected character U+%04X", (unsigned)character);
}

void lexer_scan_unusual_name(Lexer *lexer)
{
    Token *token = &lexer->token;
    bool is_private = lexer_unit_at(lexer, token->start) == '#';
    uint32_t first = token->start + is_private, end = first;
    while (end < lexer->text.length) {
        uint32_t next = end;
        int32_t character = text_next_code_point(lexer->text, &next);
        bool is_escape = character == '\\';
        if (is_escape) {
            token->has_escape = true;
            character = lexer_unit_at(lexer, next++) == 'u' ? read_unicode_escape(lexer, &next)
                                                            : BAD_ESCAPE;
        }
        if (character == BAD_ESCAPE
            || !(end == first ? is_identifier_start(character) : is_identifier_part(character))) {
            if (is_escape)
                workspace_fail(lexer->workspace, end, "Invalid escape sequence in a name");
            break;
        }
        end = next;
    }
    if (end == first)
        fail_at_character(lexer, token->start);
    token->end = end;
    token->name = name_intern(&lexer->names,
        token->has_escape ? decode(lexer, token->start, end, true)
                          : text_slice(lexer->text, token->start, end));
    token->word = token->has_escape ? TOKEN_NONE : token->name->word;
    token->kind = token->word >= FIRST_RESERVED_WORD ? token->word
        : is_private                                 ? TOKEN_PRIVATE_NAME
                                                     : TOKEN_IDENTIFIER;
}

// Regular expressions

static uint32_t find_pattern_end(Lexer *lexer)
{
    bool is_in_class = false, is_escaped = false;
    for (uint32_t position = lexer->token.start + 1;; position++) {
        int32_t unit = literal_unit_at(lexer, position);
        if (unit == END_OF_TEXT || is_line_terminator(unit))
            workspace_fail(lexer->workspace, lexer->token.start, "Unterminated regular expression");
        if (is_escaped || unit == '\\')
            is_escaped = !is_escaped;
        else if (unit == '[' || unit == ']')
            is_in_class = unit == '[';
        else if (unit == '/' && !is_in_class)
            return position;
    }
}

void lexer_scan_regexp(Lexer *lexer, Text *pattern, Text *letters)
{
    Workspace *workspace = lexer->workspace;
    uint32_t start = lexer->token.start, slash = find_pattern_end(lexer), end = slash + 1;
    while (end < lexer->text.length && is_identifier_part(text_at(lexer->text, end)))
        end++;
    lexer->token.end = end;
    *pattern = text_slice(lexer->text, start + 1, slash);
    *letters = text_slice(lexer->text, slash + 1, end);

    RegExpFlags flags;
    if (!regexp_parse_flags(*letters, &flags))
        workspace_fail_about(
            workspace, slash + 1, "Invalid regular expression flags '%s'", *letters);
    const char *error
        = regexp_check_syntax(*pattern, flags, workspace->stack_limit, workspace->supervisor);
    if (error == regexp_error_out_of_memory)
        workspace_fail_out_of_memory(workspace);
    if (error == regexp_error_too_deep)
        workspace_fail_too_deep(workspace, start);
    if (error)
        workspace_fail(workspace, start, "Invalid regular expression: %s", error);
}
