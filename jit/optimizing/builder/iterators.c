// Lowers the steps of the iterator objects of arrays, maps and sets.
//
// A pair is an ordinary allocation, which is removed if it is only destructured.
#include "jit/optimizing/builder/library.h"

#include "runtime/builtins/collections/collection.h"
#include "runtime/execution/iteration_profile.h"
#include "runtime/execution/runtime_calls.h"

// What changes as an iterator advances is read afresh each time, so it needs no region of its own.
#define SOURCE_FIELD \
    FIELD_OF(SourceIterator, source, MEMORY_WORD, REGION_CONSTANT, TYPE_OBJECT | TYPE_EMPTY)
#define WORD_FIELD(Type, member) POINTER_FIELD(Type, member, REGION_CONSTANT)
#define COUNT_FIELD(Type, member) INT32_FIELD(Type, member, REGION_CONSTANT)

Node *as_seen_iterator(Builder *b, const Instruction *pc)
{
    const SeenIterator *seen = *site_seen_iterator(code_cache(b->activation->code, pc->d));
    guard(b, is_same(operand(b, pc->b + 1), VALUE(seen->next)));
    Node *iterator = as_cell(b, operand(b, pc->b), TYPE_CELL);
    // Whichever structures it has had, they are all of one class.
    Node *structure = load(b, iterator, WORD_FIELD(Cell, structure));
    Node *check = guard(b,
        is_same(load(b, structure, WORD_FIELD(Structure, object_class)),
            constant_word(b->graph, (uintptr_t)seen->object_class, TYPE_INTERNAL)));
    learn(b, iterator, TYPE_OBJECT, NULL, check);
    return iterator;
}

// Guards that the iterator is of the kind that was seen, and not done.
static Node *load_source(Builder *b, Node *iterator)
{
    Node *kind = load(b, iterator, COUNT_FIELD(SourceIterator, kind));
    guard(b, int32s_are(IF_EQUAL, kind, INT32((int32_t)profile_step_detail(b->step.profile))));
    Node *source = load_pinned(b, iterator, SOURCE_FIELD);
    guard(b, is_not_type(source, TYPE_EMPTY));
    return source;
}

static void finish_iterator_unless(Builder *b, Node *iterator, Predicate has_more)
{
    Join more = { 0 };
    branch_to(b, has_more, &more, NULL);
    initialize(b, iterator, SOURCE_FIELD, VALUE(VALUE_EMPTY));
    finish_iteration(b);
    bind_join(b, &more, NULL);
}

static void set_item(Builder *b, const Instruction *pc, Node *key, Node *value)
{
    IterationKind kind = profile_step_detail(b->step.profile);
    Node *pair[] = { [ITERATE_KEYS] = key, [ITERATE_VALUES] = value };
    note_effect(b);
    set_register(
        b, pc->c, kind == ITERATE_ENTRIES ? allocate_array(b, pair, COUNT_OF(pair)) : pair[kind]);
}

void step_array_iterator(Builder *b, Instruction *pc)
{
    // An array's index fits the low half.
    const Field index_field = COUNT_FIELD(ArrayIterator, index);
    Node *iterator = as_seen_iterator(b, pc);
    Node *array = as_cell(b, load_source(b, iterator), TYPE_ARRAY);
    Node *index = load_pinned(b, iterator, index_field), *value = NULL;
    finish_iterator_unless(b, iterator, int32s_are(IF_BELOW, index, array_length(b, array)));
    if (profile_step_detail(b->step.profile) == ITERATE_KEYS)
        guard(b, int32s_are(IF_GREATER_OR_EQUAL, index, INT32(0)));
    else
        value = present_element(b, array, index);
    initialize(b, iterator, index_field, integer(b, MASM_ADD, index, INT32(1)));
    set_item(b, pc, index, value);
}

static Node *load_from_entry(Builder *b, Node *entry, size_t offset, Types types)
{
    return load_pinned(b, entry, value_field((int32_t)offset, REGION_CONSTANT, types));
}

static Node *entry_at(Builder *b, Node *collection, Node *index, size_t entry_size)
{
    return address_of_item(
        b, load_pinned(b, collection, WORD_FIELD(Collection, table.entries)), index, entry_size);
}

// See TableCursor. Leaves for `ended` after the last entry.
static Node *next_entry(Builder *b, Node *iterator, Node *collection, bool is_map, Join *ended)
{
    const Field index_field = COUNT_FIELD(CollectionIterator, cursor.index);
    Join unusual = { 0 }, found = { 0 };
    Node *dropped = load_pinned(b, iterator, WORD_FIELD(CollectionIterator, cursor.dropped));
    branch_to(b,
        negated(
            is_same(dropped, load_pinned(b, collection, WORD_FIELD(Collection, table.dropped)))),
        &unusual, NULL);
    Node *index = load_pinned(b, iterator, index_field);
    Node *used = load_pinned(b, collection, COUNT_FIELD(Collection, table.used));
    branch_to(b, int32s_are(IF_ABOVE_OR_EQUAL, index, used), ended, NULL);
    Node *ranked_count = load_pinned(b, collection, COUNT_FIELD(Collection, table.ranked_count));
    branch_to(b, int32s_are(IF_BELOW, index, ranked_count), &unusual, NULL);
    Node *entry = entry_at(b, collection, index, is_map ? MAP_ENTRY_SIZE : SET_ENTRY_SIZE);
    Node *key = load_from_entry(b, entry, offsetof(TableEntry, key), TYPE_ANY);
    branch_to(b, is_type(key, TYPE_EMPTY), &unusual, NULL);
    initialize(b, iterator, index_field, integer(b, MASM_ADD, index, INT32(1)));
    jump_to(b, &found, entry);

    // Entries have been deleted or moved.
    bind_cold(b, &unusual);
    entry = HELPER(collection_iterator_advance, 0, FORM_TAGGED, TYPE_INTERNAL, iterator);
    branch_to(b, is_same(entry, NULL_POINTER), ended, NULL);
    return bind_join(b, &found, entry);
}

void step_collection_iterator(Builder *b, Instruction *pc, bool is_map)
{
    Node *iterator = as_seen_iterator(b, pc);
    Join ended = { 0 }, found = { 0 };
    jump_to(b, &found, next_entry(b, iterator, load_source(b, iterator), is_map, &ended));
    bind_join(b, &ended, NULL);
    initialize(b, iterator, SOURCE_FIELD, VALUE(VALUE_EMPTY));
    finish_iteration(b);
    Node *entry = bind_join(b, &found, NULL);
    Node *key = load_from_entry(b, entry, offsetof(TableEntry, key), TYPE_VALUE);
    set_item(b, pc, key,
        is_map ? load_from_entry(b, entry, offsetof(TableEntry, value), TYPE_VALUE) : key);
}

// A cursor is never stepped again once it has ended, so it still has its source.
static Node *cursor_source(Builder *b, Node *cursor)
{
    return load_pinned(
        b, cursor, FIELD_OF(SourceIterator, source, MEMORY_WORD, REGION_CONSTANT, TYPE_OBJECT));
}

static Node *next_key(Builder *b, Node *cursor, bool is_map)
{
    Join ended = { 0 }, done = { 0 };
    Node *entry = next_entry(b, cursor, cursor_source(b, cursor), is_map, &ended);
    jump_to(b, &done, load_from_entry(b, entry, offsetof(TableEntry, key), TYPE_VALUE));
    bind_join(b, &ended, NULL);
    Node *key = bind_join(b, &done, cursor);
    note_effect(b);
    return key;
}

static Node *latest_value(Builder *b, Node *cursor)
{
    Node *next = load_pinned(b, cursor, COUNT_FIELD(CollectionIterator, cursor.index));
    Node *entry = entry_at(
        b, cursor_source(b, cursor), integer(b, MASM_SUB, next, INT32(1)), MAP_ENTRY_SIZE);
    return load_from_entry(b, entry, offsetof(TableEntry, value), TYPE_VALUE);
}

bool try_cursor_runtime_call(Builder *b, const Instruction *pc)
{
    if (pc->b == RUNTIME_latest_value)
        set_register(b, pc->a, latest_value(b, operand(b, pc->c)));
    else if (pc->b == RUNTIME_next_map_key || pc->b == RUNTIME_next_set_key)
        set_register(b, pc->a, next_key(b, operand(b, pc->c), pc->b == RUNTIME_next_map_key));
    else
        return false;
    return true;
}
