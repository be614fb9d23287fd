// Skips space and comments, and reads names and punctuators.
#include "frontend/lexer/lexer.h"

#include "support/text_scan.h"
#include "support/unicode.h"

// Takes the width as a constant, so that each hot loop is compiled once for each width.
static ALWAYS_INLINE uint32_t unit_at(Text text, bool is_wide, uint32_t position)
{
    return is_wide ? text.utf16[position] : text.latin1[position];
}

static NEVER_INLINE uint32_t skip_line(const Lexer *lexer, uint32_t position)
{
    return text_skip_to_line_end(lexer->text, position);
}

static NEVER_INLINE uint32_t skip_block_comment(Lexer *lexer, uint32_t start)
{
    Text text = lexer->text;
    uint32_t slash = start + 2;
    do {
        if (slash >= text.length || (slash = text_skip_to_any(text, slash + 1, '/')) == text.length)
            workspace_fail_unterminated(lexer->workspace, start, "comment");
    } while (text_at(text, slash - 1) != '*');
    text.length = slash;
    lexer->token.follows_newline |= text_skip_to_line_end(text, start) < slash;
    return slash + 1;
}

// Compares eight bytes at a time, since indentation is much of a typical text.
static ALWAYS_INLINE uint32_t skip_indentation(Text text, bool is_wide, uint32_t position)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the first unit is the lowest");
    uint64_t spaces = is_wide ? 0x0020002000200020 : 0x2020202020202020, units;
    for (uint32_t step = sizeof(units) >> is_wide; text.length - position >= step;
         position += step) {
        memcpy(&units, text.latin1 + ((size_t)position << is_wide), sizeof(units));
        if (units != spaces)
            return position + ((uint32_t)__builtin_ctzll(units ^ spaces) / 8 >> is_wide);
    }
    return position;
}

static bool is_at(const Lexer *lexer, uint32_t position, const char *ascii)
{
    for (; *ascii; ascii++, position++) {
        if (lexer_unit_at(lexer, position) != *ascii)
            return false;
    }
    return true;
}

// Of the next sixteen units, takes those that come before the first that is no ASCII letter, digit,
// `_` or `$`. Returns how many they are.
static ALWAYS_INLINE uint32_t read_name_block(Text text, uint32_t position, NameBlock *block)
{
    ByteLanes lanes = text_load_saturated(text, position);
    ByteHits others
        = ~(byte_lanes_in_range(lanes | 0x20, 'a', 'z') | byte_lanes_in_range(lanes, '0', '9')
            | (ByteHits)(lanes == '_') | (ByteHits)(lanes == '$'));
    uint32_t count = byte_hits_any(others) ? byte_hits_first(others) : NAME_BLOCK_LENGTH;
    lanes &= (ByteLanes)byte_hits_below(count);
    memcpy(block, &lanes, sizeof(*block));
    return count;
}

// NULL if it is no plain ASCII name, or is near the end of the text.
static ALWAYS_INLINE Name *read_plain_name(
    NameTable *names, Text text, uint32_t start, uint32_t *end)
{
    if (UNLIKELY(text.length - start < NAME_BLOCK_LENGTH))
        return NULL;
    NameBlock head, block;
    uint32_t count = read_name_block(text, start, &head);
    bool is_short = count < NAME_BLOCK_LENGTH;
    uint64_t hash = is_short ? 0 : name_hash_add(name_hash_start(names), head);
    for (*end = start + count; count == NAME_BLOCK_LENGTH; *end += count) {
        if (UNLIKELY(text.length - *end < NAME_BLOCK_LENGTH))
            return NULL;
        count = read_name_block(text, *end, &block);
        hash = name_hash_add(hash, block);
    }
    uint32_t next = text_at(text, *end);
    if (UNLIKELY(next >= 0x80 || next == '\\'))
        return NULL;
    Text spelling = text_slice(text, start, *end);
    return is_short ? name_intern_short(names, spelling, head)
                    : name_intern_hashed(names, spelling, (uint32_t)hash, head);
}

static ALWAYS_INLINE void scan_name(Lexer *lexer, bool is_wide, uint32_t start)
{
    Text text = { .data = lexer->text.data, .length = lexer->text.length, .is_wide = is_wide };
    Token *token = &lexer->token;
    uint32_t end;
    Name *name = read_plain_name(&lexer->names, text, start, &end);
    if (UNLIKELY(!name))
        return lexer_scan_unusual_name(lexer);
    token->end = end;
    token->name = name;
    token->word = name->word;
    token->kind = token->word >= FIRST_RESERVED_WORD ? token->word : TOKEN_IDENTIFIER;
}

static ALWAYS_INLINE void finish(Lexer *lexer, TokenKind kind, uint32_t length)
{
    lexer->token.kind = kind;
    lexer->token.end = lexer->token.start + length;
}

static ALWAYS_INLINE bool has_unit(const Lexer *lexer, uint32_t offset, int32_t unit)
{
    return lexer_unit_at(lexer, lexer->token.start + offset) == unit;
}

static void finish_operator(Lexer *lexer, TokenKind kind, uint32_t length)
{
    if (!has_unit(lexer, length, '='))
        return finish(lexer, kind, length);
    lexer->token.word = kind;
    finish(lexer, TOKEN_ASSIGN, length + 1);
}

static bool has_digit(const Lexer *lexer, uint32_t offset)
{
    return (uint32_t)lexer_unit_at(lexer, lexer->token.start + offset) - '0' < 10;
}

static void scan_operator(Lexer *lexer, int32_t first)
{
    int32_t second = lexer_unit_at(lexer, lexer->token.start + 1);
    bool is_doubled = second == first;
    switch (first) {
    case '=':
        if (is_doubled && has_unit(lexer, 2, '='))
            return finish(lexer, TOKEN_STRICT_EQUAL, 3);
        if (is_doubled || second == '>')
            return finish(lexer, is_doubled ? TOKEN_EQUAL : TOKEN_ARROW, 2);
        return finish(lexer, TOKEN_ASSIGN, 1);
    case '!':
        if (second != '=')
            return finish(lexer, TOKEN_BANG, 1);
        return has_unit(lexer, 2, '=') ? finish(lexer, TOKEN_STRICT_NOT_EQUAL, 3)
                                       : finish(lexer, TOKEN_NOT_EQUAL, 2);
    case '<':
        if (is_doubled)
            return finish_operator(lexer, TOKEN_SHIFT_LEFT, 2);
        return second == '=' ? finish(lexer, TOKEN_LESS_EQUAL, 2) : finish(lexer, TOKEN_LESS, 1);
    case '>':
        if (is_doubled && has_unit(lexer, 2, '>'))
            return finish_operator(lexer, TOKEN_SHIFT_RIGHT_UNSIGNED, 3);
        if (is_doubled)
            return finish_operator(lexer, TOKEN_SHIFT_RIGHT, 2);
        return second == '=' ? finish(lexer, TOKEN_GREATER_EQUAL, 2)
                             : finish(lexer, TOKEN_GREATER, 1);
    case '+':
        return is_doubled ? finish(lexer, TOKEN_PLUS_PLUS, 2)
                          : finish_operator(lexer, TOKEN_PLUS, 1);
    case '-':
        return is_doubled ? finish(lexer, TOKEN_MINUS_MINUS, 2)
                          : finish_operator(lexer, TOKEN_MINUS, 1);
    case '*':
        return finish_operator(lexer, is_doubled ? TOKEN_STAR_STAR : TOKEN_STAR, 1 + is_doubled);
    case '&':
        return finish_operator(lexer, is_doubled ? TOKEN_AND : TOKEN_AMPERSAND, 1 + is_doubled);
    case '|':
        return finish_operator(lexer, is_doubled ? TOKEN_OR : TOKEN_BAR, 1 + is_doubled);
    case '%':
        return finish_operator(lexer, TOKEN_PERCENT, 1);
    case '^':
        return finish_operator(lexer, TOKEN_CARET, 1);
    case '?':
        if (is_doubled)
            return finish_operator(lexer, TOKEN_COALESCE, 2);
        if (second == '.' && !has_digit(lexer, 2))
            return finish(lexer, TOKEN_QUESTION_DOT, 2);
        return finish(lexer, TOKEN_QUESTION, 1);
    default:
        return lexer_scan_unusual_name(lexer);
    }
}

// ECMA-262 #sec-html-like-comments and #sec-hashbang
static bool starts_unusual_comment(const Lexer *lexer, uint32_t position, uint32_t first)
{
    if (first == '#')
        return position == 0 && is_at(lexer, 0, "#!");
    if (lexer->is_module)
        return false;
    if (first == '<')
        return is_at(lexer, position, "<!--");
    return (lexer->token.follows_newline || !lexer->previous_end) && is_at(lexer, position, "-->");
}

// Punctuators that start no longer one. A table spares them the switch, whose jump is hard to
// predict.
static const uint8_t lone_punctuators[0x80] = {
    ['('] = TOKEN_LEFT_PAREN,
    [')'] = TOKEN_RIGHT_PAREN,
    ['['] = TOKEN_LEFT_BRACKET,
    [']'] = TOKEN_RIGHT_BRACKET,
    ['{'] = TOKEN_LEFT_BRACE,
    ['}'] = TOKEN_RIGHT_BRACE,
    [';'] = TOKEN_SEMICOLON,
    [','] = TOKEN_COMMA,
    [':'] = TOKEN_COLON,
    ['~'] = TOKEN_TILDE,
    ['`'] = TOKEN_BACKQUOTE,
};
_Static_assert(!TOKEN_NONE, "the table's other entries are no token");

static ALWAYS_INLINE void scan_token(Lexer *lexer, bool is_wide)
{
    Text text = lexer->text;
    Token *token = &lexer->token;
    uint32_t position = lexer->previous_end = token->end;
    *token = (Token) { 0 };
    for (;;) {
        position += position < text.length && unit_at(text, is_wide, position) == ' ';
        token->start = position;
        if (UNLIKELY(position >= text.length))
            return finish(lexer, TOKEN_END, 0);
        uint32_t unit = unit_at(text, is_wide, position);
        if (unit < 0x80 && lone_punctuators[unit])
            return finish(lexer, lone_punctuators[unit], 1);
        if (unit < 0x80 && is_identifier_start(unit))
            return scan_name(lexer, is_wide, position);
        switch (unit) {
        case '\n':
        case '\r':
            lexer_poll(lexer, position);
            token->follows_newline = true;
            position = skip_indentation(text, is_wide, position + 1);
            continue;
        case ' ':
        case '\t':
            position++;
            continue;
        case '0' ... '9':
            return lexer_scan_number(lexer);
        case '"':
        case '\'':
            return lexer_scan_string(lexer);
        case '.':
            if (has_digit(lexer, 1))
                return lexer_scan_number(lexer);
            if (has_unit(lexer, 1, '.') && has_unit(lexer, 2, '.'))
                return finish(lexer, TOKEN_ELLIPSIS, 3);
            return finish(lexer, TOKEN_DOT, 1);
        case '/':
            if (has_unit(lexer, 1, '/'))
                position = skip_line(lexer, position);
            else if (has_unit(lexer, 1, '*'))
                position = skip_block_comment(lexer, position);
            else
                return finish_operator(lexer, TOKEN_SLASH, 1);
            continue;
        case '#':
        case '<':
        case '-':
            if (!starts_unusual_comment(lexer, position, unit))
                return scan_operator(lexer, unit);
            position = skip_line(lexer, position);
            continue;
        default:
            if (!is_space_or_line_terminator(unit))
                return scan_operator(lexer, unit);
            token->follows_newline |= is_line_terminator(unit);
            position++;
        }
    }
}

void lexer_advance(Lexer *lexer)
{
    if (lexer->text.is_wide)
        scan_token(lexer, true);
    else
        scan_token(lexer, false);
}

static ALWAYS_INLINE bool skip_plain_name(Lexer *lexer, Text text, Text *spelling)
{
    uint32_t start = lexer->token.end, end = start, count;
    do {
        if (UNLIKELY(text.length - end < NAME_BLOCK_LENGTH))
            return false;
        NameBlock unused;
        end += count = read_name_block(text, end, &unused);
    } while (count == NAME_BLOCK_LENGTH);
    uint32_t next = text_at(text, end);
    if (UNLIKELY(end == start || next >= 0x80 || next == '\\'))
        return false;
    *spelling = text_slice(text, start, end);
    lexer->token.end = end;
    return true;
}

bool lexer_skip_property_name(Lexer *lexer, Text *spelling)
{
    Text text = lexer->text;
    return text.is_wide
        ? skip_plain_name(lexer, text_from_utf16(text.utf16, text.length), spelling)
        : skip_plain_name(lexer, text_from_latin1(text.latin1, text.length), spelling);
}

void lexer_seek(Lexer *lexer, uint32_t position)
{
    lexer->token.end = position;
    lexer_advance(lexer);
}

Token lexer_peek(Lexer *lexer)
{
    Token current = lexer->token;
    uint32_t previous_end = lexer->previous_end;
    lexer_advance(lexer);
    Token next = lexer->token;
    lexer->token = current;
    lexer->previous_end = previous_end;
    return next;
}
