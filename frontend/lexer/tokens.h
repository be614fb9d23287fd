// The kinds of token and the words that mean something to the parser, declared once.
#pragma once

#include "frontend/bytecode.h"

// clang-format off
// Name, precedence and opcode. Each has a compound assignment.
#define FOR_EACH_ARITHMETIC_OPERATOR(X) \
    X(BAR, 4, bit_or) X(CARET, 5, bit_xor) X(AMPERSAND, 6, bit_and) \
    X(SHIFT_LEFT, 9, shift_left) X(SHIFT_RIGHT, 9, shift_right) \
    X(SHIFT_RIGHT_UNSIGNED, 9, shift_right_unsigned) \
    X(PLUS, 10, add) X(MINUS, 10, sub) \
    X(STAR, 11, mul) X(SLASH, 11, div) X(PERCENT, 11, mod) X(STAR_STAR, 12, pow)

// Name, precedence, opcode and its flags.
#define FOR_EACH_COMPARISON(X) \
    X(EQUAL, 7, equal, 0) X(NOT_EQUAL, 7, equal, FLAG_NEGATED) \
    X(STRICT_EQUAL, 7, strict_equal, 0) X(STRICT_NOT_EQUAL, 7, strict_equal, FLAG_NEGATED) \
    X(LESS, 8, less, 0) X(LESS_EQUAL, 8, less_eq, 0) \
    X(GREATER, 8, greater, 0) X(GREATER_EQUAL, 8, greater_eq, 0)

#define FOR_EACH_WORD(X) \
    /* Ordinary names that are special somewhere. */ \
    X(APPLY, "apply") X(ARGUMENTS, "arguments") X(AS, "as") X(ASYNC, "async") X(AWAIT, "await") \
    X(CONSTRUCTOR, "constructor") X(EVAL, "eval") X(FROM, "from") X(GET, "get") \
    X(INFINITY, "Infinity") X(LENGTH, "length") X(META, "meta") X(NAN, "NaN") X(OF, "of") \
    X(PROTO, "__proto__") X(PROTOTYPE, "prototype") X(SET, "set") X(TARGET, "target") \
    X(UNDEFINED, "undefined") X(USING, "using") \
    /* Hidden variables. */ \
    X(ACTIVE_FUNCTION, "<function>") X(BRAND, "<brand>") X(CLASS_PROTOTYPE, "<prototype>") \
    X(DEFAULT_EXPORT, "<default>") X(EVAL_VARIABLES, "<variables>") X(HOME, "<home>") \
    X(INITIALIZER, "<fields>") X(NEW_TARGET, "new.target") X(WITH_OBJECT, "<with>") \
    /* Reserved in strict code. */ \
    X(IMPLEMENTS, "implements") X(INTERFACE, "interface") X(LET, "let") X(PACKAGE, "package") \
    X(PRIVATE, "private") X(PROTECTED, "protected") X(PUBLIC, "public") X(STATIC, "static") \
    X(YIELD, "yield") \
    /* Always reserved. */ \
    X(BREAK, "break") X(CASE, "case") X(CATCH, "catch") X(CLASS, "class") X(CONST, "const") \
    X(CONTINUE, "continue") X(DEBUGGER, "debugger") X(DEFAULT, "default") X(DELETE, "delete") \
    X(DO, "do") X(ELSE, "else") X(ENUM, "enum") X(EXPORT, "export") X(EXTENDS, "extends") \
    X(FALSE, "false") X(FINALLY, "finally") X(FOR, "for") X(FUNCTION, "function") X(IF, "if") \
    X(IMPORT, "import") X(IN, "in") X(INSTANCEOF, "instanceof") X(NEW, "new") X(NULL, "null") \
    X(RETURN, "return") X(SUPER, "super") X(SWITCH, "switch") X(THIS, "this") X(THROW, "throw") \
    X(TRUE, "true") X(TRY, "try") X(TYPEOF, "typeof") X(VAR, "var") X(VOID, "void") \
    X(WHILE, "while") X(WITH, "with")

#define AS_TOKEN(name, ...) TOKEN_##name,
typedef enum TokenKind {
    TOKEN_NONE,
    TOKEN_END, TOKEN_IDENTIFIER, TOKEN_PRIVATE_NAME,
    TOKEN_NUMBER, TOKEN_BIGINT, TOKEN_STRING, TOKEN_BACKQUOTE,
    TOKEN_LEFT_PAREN, TOKEN_RIGHT_PAREN, TOKEN_LEFT_BRACKET, TOKEN_RIGHT_BRACKET,
    TOKEN_LEFT_BRACE, TOKEN_RIGHT_BRACE,
    TOKEN_DOT, TOKEN_ELLIPSIS, TOKEN_SEMICOLON, TOKEN_COMMA, TOKEN_COLON,
    TOKEN_QUESTION, TOKEN_QUESTION_DOT, TOKEN_ARROW,
    TOKEN_BANG, TOKEN_TILDE, TOKEN_PLUS_PLUS, TOKEN_MINUS_MINUS,
    TOKEN_ASSIGN, // Compound ones too.
    TOKEN_COALESCE, TOKEN_OR, TOKEN_AND,
    FOR_EACH_ARITHMETIC_OPERATOR(AS_TOKEN)
    FOR_EACH_COMPARISON(AS_TOKEN)
    FOR_EACH_WORD(AS_TOKEN)
    TOKEN_KIND_COUNT,
    FIRST_WORD = TOKEN_APPLY,
    FIRST_STRICT_RESERVED_WORD = TOKEN_IMPLEMENTS,
    FIRST_RESERVED_WORD = TOKEN_BREAK,
} TokenKind;
#undef AS_TOKEN
// clang-format on

static inline bool token_is_logical(TokenKind kind)
{
    return kind >= TOKEN_COALESCE && kind <= TOKEN_AND;
}

static inline bool token_is_comparison(TokenKind kind)
{
    return kind >= TOKEN_EQUAL && kind <= TOKEN_GREATER_EQUAL;
}
