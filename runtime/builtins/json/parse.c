// Turns JSON text into values.
#include "runtime/builtins/json/json.h"

#include "support/utf8.h"

#include <stdio.h>

enum { END_OF_TEXT = 0x10000, KEY_CACHE_SIZE = 128, SHAPE_CACHE_SIZE = 32 };

// A container that reaches so many values and keys is surveyed, if the text could take it past its
// limit. The shortest members are `0,` and `"ab":0,`.
enum {
    MEMBERS_BEFORE_SURVEY = 1 << 16,
    MIN_OVERSIZED_ARRAY_TEXT = 2 * MAX_DENSE_CAPACITY,
    MIN_OVERSIZED_OBJECT_TEXT = 7 * MAX_PROPERTY_COUNT,
};

typedef struct Parser {
    Vm *vm;
    Realm *realm;
    Text text;
    uint32_t index;
    uint32_t surveyed_end;
    // The members of every open array and object; an object's alternate with their keys' bits.
    ValueList members;
    JsonRecordList *records;
    ValueList member_records; // Parallel to `members`, when there are records.
    // Documents repeat their keys and shapes, and these skip the lookups.
    String *keys[KEY_CACHE_SIZE];
    Structure *shapes[SHAPE_CACHE_SIZE];
} Parser;

static ALWAYS_INLINE uint32_t peek(const Parser *parser)
{
    return parser->index < parser->text.length ? text_at(parser->text, parser->index) : END_OF_TEXT;
}

static ALWAYS_INLINE bool accept(Parser *parser, uint32_t character)
{
    bool is_there = peek(parser) == character;
    parser->index += is_there;
    return is_there;
}

static NEVER_INLINE uint32_t skip_some_space(Parser *parser)
{
    Text text = parser->text;
    uint32_t index = parser->index;
    for (; index < text.length; index++) {
        uint32_t unit = text_at(text, index);
        if (unit != ' ' && unit != '\n' && unit != '\t' && unit != '\r')
            break;
    }
    parser->index = index;
    return peek(parser);
}

// Returns the character after it.
static ALWAYS_INLINE uint32_t skip_space(Parser *parser)
{
    uint32_t next = peek(parser);
    return LIKELY(next > ' ') ? next : skip_some_space(parser);
}

static ALWAYS_INLINE bool accept_token(Parser *parser, uint32_t character)
{
    bool is_there = skip_space(parser) == character;
    parser->index += is_there;
    return is_there;
}

static COLD Value throw_expected(Parser *parser, const char *expected)
{
    Vm *vm = parser->vm;
    if (peek(parser) == END_OF_TEXT)
        THROW(SYNTAX, "Unexpected end of JSON input: expected %s", expected);
    uint32_t line = 1, line_start = 0;
    for (uint32_t i = 0; i < parser->index; i++) {
        if (text_at(parser->text, i) == '\n') {
            line++;
            line_start = i + 1;
        }
    }
    uint32_t code_point = text_code_point_at(parser->text, parser->index);
    char found[16] = { '\'', (char)code_point, '\'' };
    if (code_point < ' ' || code_point > '~')
        snprintf(found, sizeof(found), "U+%04X", code_point);
    THROW(SYNTAX, "Unexpected %s in JSON at position %u (line %u, column %u): expected %s",
        code_point == 0xFEFF ? "byte order mark" : found, parser->index, line,
        parser->index - line_start + 1, expected);
}

static Value parse_word(Parser *parser, const char *word, Value value)
{
    for (const char *letter = word; *letter; letter++) {
        if (!accept(parser, (uint32_t)*letter))
            return throw_expected(parser, word);
    }
    return value;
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
static ALWAYS_INLINE uint32_t skip_digits(Parser *parser, uint64_t *integer, bool may_be_many)
{
    Text text = parser->text;
    uint32_t start = parser->index, index = start, digit;
    uint64_t sum = *integer;
    if (text.is_wide) {
        for (; index < text.length && (digit = text.utf16[index] - (uint32_t)'0') < 10; index++)
            sum = sum * 10 + digit;
    } else {
        for (; may_be_many && text.length - index >= 8
             && (digit = read_eight_digits(text.latin1 + index)) != UINT32_MAX;
             index += 8)
            sum = sum * 100000000 + digit;
        for (; index < text.length && (digit = text.latin1[index] - (uint32_t)'0') < 10; index++)
            sum = sum * 10 + digit;
    }
    *integer = sum;
    parser->index = index;
    return index - start;
}

static Value parse_number(Parser *parser)
{
    static const double powers_of_ten[] = { 1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10,
        1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18 };
    bool is_negative = accept(parser, '-');
    uint32_t start = parser->index, fraction_count = 0;
    uint64_t integer = 0;
    uint32_t count = accept(parser, '0') ? 1 : skip_digits(parser, &integer, false);
    if (!count)
        return throw_expected(parser, is_negative ? "a digit" : "a value");
    uint32_t next = peek(parser);
    if (next != '.' && (next | 0x20) != 'e' && count <= 9 && (integer || !is_negative))
        return value_from_int32(is_negative ? -(int32_t)integer : (int32_t)integer);

    if (accept(parser, '.') && !(fraction_count = skip_digits(parser, &integer, true)))
        return throw_expected(parser, "a digit");
    bool has_exponent = (peek(parser) | 0x20) == 'e';
    if (has_exponent) {
        parser->index++;
        if (!accept(parser, '+'))
            accept(parser, '-');
        if (!skip_digits(parser, &integer, false))
            return throw_expected(parser, "a digit");
    }
    double number;
    // A quotient of two exact doubles is correctly rounded.
    if (!has_exponent && count + fraction_count <= COUNT_OF(powers_of_ten) && integer >> 53 == 0)
        number = (double)(int64_t)integer / powers_of_ten[fraction_count];
    else
        number_parse_decimal(text_slice(parser->text, start, parser->index), false, &number);
    return value_from_number(is_negative ? -number : number);
}

static uint16_t parse_escape(Parser *parser)
{
    uint32_t letter = peek(parser), unit = 0;
    for (uint32_t i = 0; JSON_ESCAPE_LETTERS[i]; i++) {
        if (letter == (uint32_t)JSON_ESCAPE_LETTERS[i]) {
            parser->index++;
            return (uint16_t)JSON_ESCAPED_CHARACTERS[i];
        }
    }
    if (accept(parser, '/'))
        return '/';
    if (!accept(parser, 'u'))
        return (uint16_t)throw_expected(parser, "an escape letter");
    for (int i = 0; i < 4; i++, parser->index++) {
        uint32_t digit = digit_value(peek(parser));
        if (digit >= 16)
            return (uint16_t)throw_expected(parser, "a hexadecimal digit");
        unit = unit * 16 + digit;
    }
    return (uint16_t)unit;
}

// Goes on from where a string that began at `start` stopped being plain.
static NEVER_INLINE String *parse_rest_of_string(Parser *parser, uint32_t start)
{
    Vm *vm = parser->vm;
    StringBuilder builder = { .vm = vm };
    for (;; parser->index = json_skip_plain_characters(parser->text, parser->index)) {
        if (is_surrogate(peek(parser))) {
            parser->index++;
            continue;
        }
        TRY(builder_append_text(&builder, text_slice(parser->text, start, parser->index)));
        if (accept(parser, '"'))
            return builder_finish(&builder);
        if (!accept(parser, '\\')) {
            throw_expected(parser, "a closing quote or a character that needs no escape");
            return NULL;
        }
        uint16_t unit = TRY(parse_escape(parser));
        TRY(builder_append_unit(&builder, unit));
        start = parser->index;
    }
}

// Both start after the opening quote.
static String *parse_string(Parser *parser)
{
    uint32_t start = parser->index;
    parser->index = json_skip_plain_characters(parser->text, start);
    if (!accept(parser, '"'))
        return parse_rest_of_string(parser, start);
    return string_from_text(parser->vm, text_slice(parser->text, start, parser->index - 1));
}

static PropertyKey parse_key(Parser *parser)
{
    uint32_t start = parser->index;
    parser->index = json_skip_plain_characters(parser->text, start);
    if (!accept(parser, '"')) {
        String *string = parse_rest_of_string(parser, start);
        return string ? key_from_string(parser->vm, string) : NO_KEY;
    }
    // For an empty name this reads the two quotes.
    uint32_t hash
        = text_at(parser->text, start) * 31 + text_at(parser->text, parser->index - 2) * 7;
    Text name = text_slice(parser->text, start, parser->index - 1);
    String **cached = &parser->keys[(hash + name.length * 17) % KEY_CACHE_SIZE];
    if (*cached && text_equals(string_text(*cached), name))
        return key_from_cell(*cached);
    PropertyKey key = key_from_text(parser->vm, name);
    if (!key_is_index(key))
        *cached = key_as_atom(key);
    return key;
}

static bool shape_matches(const Structure *shape, const Value *members, uint32_t count)
{
    if (!shape || shape->property_count != count)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (structure_property(shape, i)->key.bits != members[2 * i])
            return false;
    }
    return true;
}

// NULL if the keys are too many, repeat or include an index.
static Structure *shape_for(Parser *parser, const Value *members, uint32_t count)
{
    if (count > MAX_INLINE_CAPACITY)
        return NULL;
    uint32_t hash = key_hash((PropertyKey) { members[0] + members[2 * count - 2] * 3 + count });
    Structure **cached = &parser->shapes[hash % SHAPE_CACHE_SIZE];
    if (shape_matches(*cached, members, count))
        return *cached;
    Structure *shape = structure_root(
        parser->vm, &ordinary_class, parser->realm->plain_structure->prototype, count);
    for (uint32_t i = 0; i < count; i++) {
        PropertyKey key = { members[2 * i] };
        if (key_is_index(key) || structure_find(shape, key))
            return NULL;
        shape = structure_add_property(parser->vm, shape, key, PROPERTY_DEFAULT);
    }
    return *cached = shape;
}

static Object *build_object(Parser *parser, const Value *members, uint32_t count)
{
    Vm *vm = parser->vm;
    Structure *shape = count ? shape_for(parser, members, count) : NULL;
    Object *object = object_allocate(vm, shape ? shape : parser->realm->plain_structure);
    for (uint32_t i = 0; i < count; i++, members += 2) {
        if (shape)
            *object_slot(object, structure_property(shape, i)->offset) = members[1];
        else
            TRY(create_data_property(vm, object, (PropertyKey) { members[0] }, members[1]));
    }
    return object;
}

// Makes the members from `base` on into an array or object, and drops them from the list.
static Object *close_container(Parser *parser, ValueList *list, uint32_t base, bool is_object)
{
    uint32_t count = list->count - base;
    const Value *members = count ? list->items + base : NULL;
    list->count = base;
    return is_object ? build_object(parser, members, count / 2)
                     : (Object *)array_from_values(parser->vm, members, count);
}

static NEVER_INLINE bool add_record(Parser *parser, Value value, uint32_t start)
{
    Vm *vm = parser->vm;
    JsonRecord record = { value, start, parser->index, NULL };
    if (value_is_object(value))
        record.members = TRY(close_container(parser, &parser->member_records, parser->members.count,
            text_at(parser->text, start) == '{'));
    Value number = value_from_int32((int32_t)parser->records->count);
    return heap_vector_push(vm, parser->records, record)
        && heap_vector_push(vm, &parser->member_records, number);
}

static Value parse_value(Parser *parser);

static bool parse_member_name(Parser *parser)
{
    Vm *vm = parser->vm;
    if (!accept_token(parser, '"'))
        return throw_expected(parser, "a property name in double quotes");
    PropertyKey key = TRY(parse_key(parser));
    if (!accept_token(parser, ':'))
        return throw_expected(parser, "':'");
    return heap_vector_push(vm, &parser->members, key.bits)
        && (!parser->records || heap_vector_push(vm, &parser->member_records, key.bits));
}

static COLD bool survey(Parser *parser, uint32_t start, bool is_object)
{
    uint32_t least = is_object ? MIN_OVERSIZED_OBJECT_TEXT : MIN_OVERSIZED_ARRAY_TEXT;
    if (parser->index < parser->surveyed_end || parser->text.length - start < least)
        return true;
    parser->surveyed_end = json_survey_container(parser->vm, parser->text, start);
    return parser->surveyed_end;
}

static Value parse_container(Parser *parser, bool is_object)
{
    Vm *vm = parser->vm;
    TRY(json_check_depth(vm));
    uint32_t base = parser->members.count, closer = is_object ? '}' : ']';
    uint32_t start = parser->index++;
    if (!accept_token(parser, closer)) {
        do {
            if (!vm_poll(vm) || (is_object && !parse_member_name(parser)))
                return VALUE_THROWN;
            Value value = parse_value(parser);
            if (!value || !heap_vector_push(vm, &parser->members, value))
                return VALUE_THROWN;
            if (UNLIKELY(parser->members.count - base == MEMBERS_BEFORE_SURVEY)
                && !survey(parser, start, is_object))
                return VALUE_THROWN;
        } while (accept_token(parser, ','));
        if (!accept(parser, closer))
            return throw_expected(parser, is_object ? "',' or '}'" : "',' or ']'");
    }
    return value_from_cell(close_container(parser, &parser->members, base, is_object));
}

static ALWAYS_INLINE Value parse_starting_with(Parser *parser, uint32_t first)
{
    switch (first) {
    case '"':
        parser->index++;
        return value_from_cell(parse_string(parser));
    case '{':
    case '[':
        return parse_container(parser, first == '{');
    case 't':
        return parse_word(parser, "true", VALUE_TRUE);
    case 'f':
        return parse_word(parser, "false", VALUE_FALSE);
    case 'n':
        return parse_word(parser, "null", VALUE_NULL);
    default:
        return parse_number(parser);
    }
}

static Value parse_value(Parser *parser)
{
    uint32_t first = skip_space(parser), start = parser->index;
    Value value = parse_starting_with(parser, first);
    if (UNLIKELY(parser->records) && value && !add_record(parser, value, start))
        return VALUE_THROWN;
    return value;
}

Value json_parse_text(Vm *vm, Text text, JsonRecordList *records)
{
    Parser parser = { .vm = vm, .realm = vm_realm(vm), .text = text, .records = records };
    Value value = TRY(parse_value(&parser));
    if (skip_space(&parser) != END_OF_TEXT)
        return throw_expected(&parser, "the end of the text");
    return value;
}
