// Parses an array literal of numbers and nulls without making a node for each.
//
// Libraries carry tables of character codes and the like, which can be most of their text.
#include "frontend/parser/parser.h"

#include <math.h>

enum { MIN_TABLE_LENGTH = 8, MAX_QUICK_DIGITS = 9 };

typedef struct Table {
    LIST(double) items;
    uint32_t count;
    bool is_kept;
} Table;

static ALWAYS_INLINE void table_add(Parser *parser, Table *table, double item)
{
    table->count++;
    if (table->is_kept)
        list_append(parser->workspace, &table->items, item);
}

// Takes short integers that each have a comma directly after them, with no tokens. Returns where
// it stopped.
static uint32_t read_integers(Parser *parser, Table *table, uint32_t position)
{
    const Lexer *lexer = &parser->lexer;
    for (;;) {
        uint32_t start = position + (lexer_unit_at(lexer, position) == ' '), end = start;
        uint32_t integer = 0;
        for (uint32_t digit; end - start < MAX_QUICK_DIGITS
             && (digit = (uint32_t)lexer_unit_at(lexer, end) - '0') < 10;
             end++)
            integer = integer * 10 + digit;
        if (end == start || lexer_unit_at(lexer, end) != ','
            || (end - start > 1 && lexer_unit_at(lexer, start) == '0'))
            return position;
        table_add(parser, table, integer);
        lexer_poll(lexer, position);
        position = end + 1;
    }
}

static bool read_item(Parser *parser, Table *table)
{
    const Token *token = token_of(parser);
    bool is_negative = parser_accept(parser, TOKEN_MINUS);
    if (token->kind == TOKEN_NULL && !is_negative)
        table_add(parser, table, NAN);
    else if (token->kind == TOKEN_NUMBER && !token->is_legacy_octal)
        table_add(parser, table, is_negative ? -token->number : token->number);
    else
        return false;
    parser_advance(parser);
    return true;
}

// Stops at the closing bracket, or returns false.
static bool read_items(Parser *parser, Table *table)
{
    while (read_item(parser, table)) {
        parser_check_depth(parser);
        if (!parser_is_at(parser, TOKEN_COMMA))
            return parser_is_at(parser, TOKEN_RIGHT_BRACKET);
        lexer_seek(&parser->lexer, read_integers(parser, table, token_of(parser)->end));
        if (parser_is_at(parser, TOKEN_RIGHT_BRACKET))
            return true;
    }
    return false;
}

bool try_parse_table(Parser *parser, Node *array)
{
    if (!parser_is_at(parser, TOKEN_NUMBER) && !parser_is_at(parser, TOKEN_NULL)
        && !parser_is_at(parser, TOKEN_MINUS))
        return false;
    Token first = *token_of(parser);
    uint32_t previous_end = parser->lexer.previous_end;
    Table table = { .is_kept = !parser_drops_tree(parser) };
    if (!read_items(parser, &table) || table.count < MIN_TABLE_LENGTH) {
        parser->lexer.token = first;
        parser->lexer.previous_end = previous_end;
        return false;
    }
    array->kind = NODE_TABLE;
    array->table = (NumberTable) { table.items.items, table.items.count };
    parser_advance(parser);
    return true;
}
