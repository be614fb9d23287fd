// Lowers making a Map or a Set, and looking up and adding keys.
//
// Tables have no region, so every load from one is pinned.
#include "jit/optimizing/builder/library.h"

#include "runtime/builtins/collections/collection.h"
#include "runtime/realm.h"

#define TABLE_POINTER(member) POINTER_FIELD(Collection, table.member, REGION_CONSTANT)
#define TABLE_COUNT(member) INT32_FIELD(Collection, table.member, REGION_CONSTANT)
#define ENTRY_NUMBER(member) INT32_FIELD(TableEntry, member, REGION_CONSTANT)
// As an element, since the barrier must be for an address in the middle of a block.
#define ENTRY_VALUE(member) value_field(offsetof(TableEntry, member), REGION_ELEMENTS, TYPE_VALUE)

// An object's class never changes, whichever structure it has by now.
static Predicate has_class(Builder *b, Node *cell, const ObjectClass *object_class)
{
    const Structure *known = structure_of(b, cell);
    Node *actual = known ? constant_word(b->graph, (uintptr_t)known->object_class, TYPE_INTERNAL)
                         : load(b, load(b, cell, POINTER_FIELD(Cell, structure, REGION_CONSTANT)),
                             POINTER_FIELD(Structure, object_class, REGION_CONSTANT));
    return is_same(actual, constant_word(b->graph, (uintptr_t)object_class, TYPE_INTERNAL));
}

Node *lower_collection_size(Builder *b, const Call *call, KnownBuiltin which)
{
    Node *collection = as_cell(b, call->this_value, TYPE_CELL);
    guard(b, has_class(b, collection, which == BUILTIN_map_size ? &map_class : &set_class));
    return load_pinned(b, collection, TABLE_COUNT(count));
}

static Node *plain_hash(Builder *b, Node *key)
{
    return add_node(
        b, &(Node) { .kind = NODE_hash, .form = FORM_INT32, .types = TYPE_INT32, INPUTS(key) });
}

// As probe_prepare does, where that takes no call.
static Node *hash_or_branch(Builder *b, Node *key, Types expected, Join *otherwise)
{
    Join plain = { 0 }, done = { 0 };
    if (expected & TYPE_INT32)
        branch_to(b, is_type(key, TYPE_INT32), &plain, NULL);
    if (expected & TYPE_OBJECT)
        branch_to(b, is_type(key, TYPE_OBJECT), &plain, NULL);
    if (!(expected & TYPE_STRING))
        jump_to(b, otherwise, NULL);
    branch_to(b, is_not_type(key, TYPE_STRING), otherwise, NULL);
    if (b->block) {
        Node *bits = load_pinned(b, key, INT32_FIELD(String, bits, REGION_STRINGS));
        branch_to(b, int32s_are(IF_NOT_ZERO, bits, INT32(STRING_ROPE)), otherwise, NULL);
        Node *hash = shifted(b, MASM_SHIFT_RIGHT_UNSIGNED, bits, INT32(STRING_HASH_SHIFT));
        branch_to(b, int32s_are(IF_EQUAL, hash, INT32(0)), otherwise, NULL);
        jump_to(b, &done, hash);
    }
    bind_join(b, &plain, NULL);
    return bind_join(b, &done, plain_hash(b, key));
}

// As table_append does, if there is room.
static Node *append_or_branch(
    Builder *b, Node *collection, Node *key, Node *hash, size_t entry_size, Join *otherwise)
{
    Node *used = load_pinned(b, collection, TABLE_COUNT(used));
    Node *capacity = load_pinned(b, collection, TABLE_COUNT(capacity));
    branch_to(b, int32s_are(IF_EQUAL, used, capacity), otherwise, NULL);
    Node *count = load_pinned(b, collection, TABLE_COUNT(count));
    Node *limit = INT32((int32_t)size_limit_maximum(LIMIT_COLLECTION_SIZE));
    branch_to(b, int32s_are(IF_ABOVE_OR_EQUAL, count, limit), otherwise, NULL);

    Node *mask
        = integer(b, MASM_SUB, integer(b, MASM_MUL, capacity, INT32(BUCKETS_PER_ENTRY)), INT32(1));
    Node *bucket = address_of_item(b, load_pinned(b, collection, TABLE_POINTER(buckets)),
        integer(b, MASM_AND, hash, mask), sizeof(uint32_t));
    Node *entry
        = address_of_item(b, load_pinned(b, collection, TABLE_POINTER(entries)), used, entry_size);
    const Field link = { 0, MEMORY_INT32, REGION_CONSTANT, TYPE_INT32 };
    used = integer(b, MASM_ADD, used, INT32(1));
    initialize(b, entry, ENTRY_VALUE(key), key);
    initialize(b, entry, ENTRY_NUMBER(hash), hash);
    initialize(b, entry, ENTRY_NUMBER(next), load_pinned(b, bucket, link));
    initialize(b, bucket, link, used);
    initialize(b, collection, TABLE_COUNT(used), used);
    initialize(b, collection, TABLE_COUNT(count), integer(b, MASM_ADD, count, INT32(1)));
    return entry;
}

// What the method does once it has the key's entry.
static Node *use_entry(Builder *b, const Call *call, KnownBuiltin which, Node *entry)
{
    if (which == BUILTIN_map_get)
        return load_pinned(b, entry, ENTRY_VALUE(value));
    if (which == BUILTIN_map_set)
        initialize(b, entry, ENTRY_VALUE(value), call->arguments[1]);
    return known_builtin_has_side_effects(which) ? call->this_value : VALUE(VALUE_TRUE);
}

void answer_collection_access(Builder *b, const Call *call, KnownBuiltin which, Join *done)
{
    bool is_set = which == BUILTIN_set_add || which == BUILTIN_set_has;
    size_t entry_size = is_set ? SET_ENTRY_SIZE : MAP_ENTRY_SIZE;
    Node *collection = call->this_value, *key = call->arguments[0];
    Join otherwise = { 0 }, absent = { 0 };
    branch_to(b, is_not_type(collection, TYPE_CELL), &otherwise, NULL);
    branch_to(
        b, negated(has_class(b, collection, is_set ? &set_class : &map_class)), &otherwise, NULL);
    Types expected = expected_first_argument(b, call);
    Node *hash = hash_or_branch(b, key, expected, &otherwise);
    Node *entry = add_node(b,
        &(Node) { .kind = NODE_find_entry,
            .form = FORM_TAGGED,
            .types = TYPE_INTERNAL,
            .bits = (int64_t)entry_size,
            INPUTS(collection, hash) });
    branch_to(b, is_same(entry, NULL_POINTER), &absent, NULL);
    branch_to(b, negated(is_same(load_pinned(b, entry, ENTRY_VALUE(key)), key)), &otherwise, NULL);
    jump_to(b, done, use_entry(b, call, which, entry));

    bind_join(b, &absent, NULL);
    if (known_builtin_has_side_effects(which)) {
        entry = append_or_branch(b, collection, key, hash, entry_size, &otherwise);
        jump_to(b, done, use_entry(b, call, which, entry));
    } else {
        jump_to(b, done, which == BUILTIN_map_get ? b->undefined : VALUE(VALUE_FALSE));
    }
    // Equal strings are often not the same one.
    if (expected & TYPE_STRING)
        bind_join(b, &otherwise, NULL);
    else
        bind_cold(b, &otherwise);
}

Node *try_empty_collection(Builder *b, const Call *call)
{
    const Structure *structure
        = collection_structure_made_by(b->vm, constant_as_value(call->callee));
    return structure ? HELPER(collection_allocate, 0, FORM_TAGGED, TYPE_OF_CELL(structure->type),
               b->vm_node, POINTER(structure))
                     : NULL;
}
