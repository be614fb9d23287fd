// Turns JSON text into values.
#include "runtime/builtins/json/tokens.h"

enum { FIRST_MEMBER_CAPACITY = 64 };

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
    JsonRealm *caches;
    Text text;
    uint32_t index; // Where a container starts, and then where it has ended.
    uint32_t surveyed_end;
    uint8_t holder_hash; // Of the key under which a container starts.
    // The members of every open array and object; an object's alternate with their keys' bits.
    ValueList members;
    JsonRecordList *records;
    ValueList member_records; // Parallel to `members`, when there are records.
} Parser;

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
    Structure **cached = &parser->caches->shapes[hash % COUNT_OF(parser->caches->shapes)];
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
    return HEAP_SET_IN(parser->vm, *cached, shape);
}

static Object *build_object(Parser *parser, const Value *members, uint32_t count)
{
    Vm *vm = parser->vm;
    Structure *shape = count ? shape_for(parser, members, count) : NULL;
    Object *object = object_allocate(vm, shape ? shape : parser->realm->plain_structure);
    // Such a shape has all its slots in line, in order.
    Value *slots = shape ? object_slot(object, structure_property(shape, 0)->offset) : NULL;
    for (uint32_t i = 0; i < count; i++, members += 2) {
        if (slots)
            slots[i] = members[1];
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

static NEVER_INLINE bool add_record(Parser *parser, Value value, uint32_t start, uint32_t end)
{
    Vm *vm = parser->vm;
    JsonRecord record = { value, start, end, NULL };
    if (value_is_object(value))
        record.members = TRY(close_container(parser, &parser->member_records, parser->members.count,
            text_at(parser->text, start) == '{'));
    Value number = value_from_int32((int32_t)parser->records->count);
    return heap_vector_push(vm, parser->records, record)
        && heap_vector_push(vm, &parser->member_records, number);
}

static COLD bool survey(Parser *parser, uint32_t start, uint32_t index, bool is_object)
{
    uint32_t least = is_object ? MIN_OVERSIZED_OBJECT_TEXT : MIN_OVERSIZED_ARRAY_TEXT;
    if (index < parser->surveyed_end || parser->text.length - start < least)
        return true;
    parser->surveyed_end = json_survey_container(parser->vm, parser->text, start);
    return parser->surveyed_end;
}

static Value parse_narrow_container(Parser *parser, bool is_object);
static Value parse_wide_container(Parser *parser, bool is_object);

static ALWAYS_INLINE Value parse_starting_with(Parser *parser, Cursor *cursor, uint32_t first)
{
    Vm *vm = parser->vm;
    if (cursor_accept(cursor, '"'))
        return value_from_cell(json_read_string(vm, parser->caches, cursor));
    if (first <= '9')
        return json_read_number(vm, cursor);
    if (first == '{' || first == '[') {
        parser->index = cursor->index;
        Value container = (cursor->text.is_wide ? parse_wide_container : parse_narrow_container)(
            parser, first == '{');
        cursor->index = parser->index;
        return container;
    }
    if (first == 't')
        return json_read_word(vm, cursor, "true", VALUE_TRUE);
    if (first == 'f')
        return json_read_word(vm, cursor, "false", VALUE_FALSE);
    return first == 'n' ? json_read_word(vm, cursor, "null", VALUE_NULL)
                        : json_throw_expected(vm, *cursor, "a value");
}

static ALWAYS_INLINE Value parse_value(Parser *parser, Cursor *cursor)
{
    uint32_t first = cursor_skip_space(cursor), start = cursor->index;
    Value value = parse_starting_with(parser, cursor, first);
    if (UNLIKELY(parser->records) && value && !add_record(parser, value, start, cursor->index))
        return VALUE_THROWN;
    return value;
}

// `hash` stands for the key before, and then for this one.
static ALWAYS_INLINE bool parse_member_name(Parser *parser, Cursor *cursor, uint8_t *hash)
{
    Vm *vm = parser->vm;
    if (!cursor_accept_token(cursor, '"'))
        return json_throw_expected(vm, *cursor, "a property name in double quotes");
    PropertyKey key = json_read_key(vm, parser->caches, cursor, &parser->caches->next_keys[*hash]);
    if (!key.bits)
        return false;
    *hash = (uint8_t)((uint32_t)key.bits * 0x9E3779B9u >> 24);
    if (!cursor_accept_token(cursor, ':'))
        return json_throw_expected(vm, *cursor, "':'");
    return heap_vector_push(vm, &parser->members, key.bits)
        && (LIKELY(!parser->records) || heap_vector_push(vm, &parser->member_records, key.bits));
}

static ALWAYS_INLINE Value parse_container(Parser *parser, bool is_object, bool is_wide)
{
    Vm *vm = parser->vm;
    if (!json_check_depth(vm))
        return VALUE_THROWN;
    uint32_t base = parser->members.count, closer = is_object ? '}' : ']', start = parser->index;
    Cursor cursor
        = { { .data = parser->text.data, .length = parser->text.length, .is_wide = is_wide },
              start + 1 };
    uint8_t hash = parser->holder_hash + is_object;
    if (!cursor_accept_token(&cursor, closer)) {
        do {
            if (!vm_poll(vm) || (is_object && !parse_member_name(parser, &cursor, &hash)))
                return VALUE_THROWN;
            parser->holder_hash = hash;
            Value value = parse_value(parser, &cursor);
            if (!value || !heap_vector_push(vm, &parser->members, value))
                return VALUE_THROWN;
            if (UNLIKELY(parser->members.count - base == MEMBERS_BEFORE_SURVEY)
                && !survey(parser, start, cursor.index, is_object))
                return VALUE_THROWN;
        } while (cursor_accept_token(&cursor, ','));
        if (!cursor_accept(&cursor, closer))
            return json_throw_expected(vm, cursor, is_object ? "',' or '}'" : "',' or ']'");
    }
    parser->index = cursor.index;
    return value_from_cell(close_container(parser, &parser->members, base, is_object));
}

static Value parse_narrow_container(Parser *parser, bool is_object)
{
    return parse_container(parser, is_object, false);
}

static Value parse_wide_container(Parser *parser, bool is_object)
{
    return parse_container(parser, is_object, true);
}

Value json_parse_text(Vm *vm, Text text, JsonRecordList *records)
{
    Value first_members[FIRST_MEMBER_CAPACITY];
    Realm *realm = vm_realm(vm);
    Parser parser = { .vm = vm,
        .realm = realm,
        .caches = REALM_STATE(realm, json),
        .text = text,
        .members = { .items = first_members, .capacity = FIRST_MEMBER_CAPACITY },
        .records = records };
    Cursor cursor = { text, 0 };
    Value value = TRY(parse_value(&parser, &cursor));
    if (cursor_skip_space(&cursor) != END_OF_TEXT)
        return json_throw_expected(vm, cursor, "the end of the text");
    return value;
}
