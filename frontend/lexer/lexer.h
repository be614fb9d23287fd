// Turns source text into tokens, one at a time.
#pragma once

#include "frontend/lexer/names.h"

typedef struct Token {
    uint8_t kind; // A word that is not reserved, or has an escape, is TOKEN_IDENTIFIER.
    uint8_t word; // What an unescaped name spells; for a compound assignment, its operator.
    bool follows_newline;
    bool has_escape;
    bool is_legacy_octal; // A number, or a string with an escape, that strict code forbids.
    uint32_t start, end;
    union {
        Name *name;
        double number;
    };
} Token;

typedef struct Lexer {
    Workspace *workspace;
    Text text;
    Token token;
    uint32_t previous_end;
    bool is_module;
    NameTable names;
} Lexer;

// Past the end of the text.
enum { END_OF_TEXT = -1 };

static ALWAYS_INLINE int32_t lexer_unit_at(const Lexer *lexer, uint32_t position)
{
    return position < lexer->text.length ? text_at(lexer->text, position) : END_OF_TEXT;
}

static ALWAYS_INLINE void lexer_check_for_stop(const Lexer *lexer)
{
    if (supervisor_stops(lexer->workspace->supervisor))
        workspace_fail_out_of_memory(lexer->workspace);
}

// For loops over one long token or gap. It looks now and then, if they take short steps.
static ALWAYS_INLINE void lexer_poll(const Lexer *lexer, uint32_t position)
{
    if (UNLIKELY(position % 65536 < 16))
        lexer_check_for_stop(lexer);
}

// A slash is always read as division, and a template stops at its backquote: only the parser knows
// when to read on.
void lexer_advance(Lexer *);
// Makes the current token the first at or after the position.
void lexer_seek(Lexer *, uint32_t position);
Token lexer_peek(Lexer *);
// If a plain name directly follows the current token, a dot, extends the token over it without
// interning it. A digit cannot follow: the dot would have started a number.
bool lexer_skip_property_name(Lexer *, Text *spelling);

// Literals. The scanners start at the current token's start, and complete the token.
void lexer_scan_number(Lexer *);
void lexer_scan_string(Lexer *);
void lexer_scan_unusual_name(Lexer *);
void lexer_scan_regexp(Lexer *, Text *pattern, Text *flags);

Text lexer_string_value(Lexer *);
Text lexer_bigint_digits(Lexer *);

typedef struct TemplatePart {
    Text cooked, raw;
    bool is_cooked; // False for a bad escape, which only a tag allows.
    bool is_last;
} TemplatePart;

// The current token is the backquote or brace before the part; it grows to cover the part.
TemplatePart lexer_scan_template_part(Lexer *, bool is_tagged);
