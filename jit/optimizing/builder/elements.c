// Lowers computed keys: arrays, strings and typed arrays in line, and a probe for the rest.
#include "jit/optimizing/builder/library.h"
#include "jit/optimizing/builder/objects.h"
#include "jit/optimizing/builder/words.h"

#include "runtime/caches/probes.h"
#include "runtime/limits/bulk.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/typed_array.h"
#include "runtime/operations/element_probes.h"
#include "runtime/realm.h"
#include "runtime/strings/flat.h"

enum {
    UNTYPED_BASES
    = ELEMENT_ARRAY | ELEMENT_ARGUMENTS | ELEMENT_STRING | ELEMENT_NAMED | ELEMENT_OTHER
};

static bool holds_bigints(CellType type)
{
    return type == CELL_bigint64_array || type == CELL_biguint64_array;
}

// The one type of base to expect, if the code can handle it in line; else CELL_OBJECT.
static CellType expected_base(Builder *b, Node *base, Node *key)
{
    Types known = types_of(b, base) & TYPE_VALUE;
    CellType type = profile_only_base_type(b->step.profile);
    CellType typed_array = profile_typed_array_type(b->step.profile);
    if (holds_bigints(typed_array) && !(b->step.profile & UNTYPED_BASES))
        return typed_array;
    if (type != CELL_OBJECT || !known || (known & (known - 1)) || !has_types(b, key, TYPE_INT32))
        return type;
    type = (CellType)(__builtin_ctz(known) - FIRST_CELL_TYPE_BIT);
    if (known < TYPE_ARRAY || type > CELL_float64_array
        || (b->step.deopts && (b->step.profile & ELEMENT_OTHER)))
        return CELL_OBJECT;
    b->step.may_deopt &= !b->step.deopts;
    return type;
}

static Node *index_operand(Builder *b, const Instruction *pc)
{
    return as_index(b, operand(b, pc->c), b->step.profile & ELEMENT_DOUBLE_INDEX);
}

Node *array_length(Builder *b, Node *array)
{
    return load(b, array, ARRAY_LENGTH);
}

// An index is compared as unsigned, so a negative one is out of range.
static Predicate is_within_capacity(Builder *b, Node *array, Node *index)
{
    return int32s_are(IF_BELOW, index, load(b, array, ARRAY_CAPACITY));
}

static Node *load_element(Builder *b, Node *array, Node *index, Node *in_range)
{
    return load_guarded(b, load(b, array, ARRAY_VALUES), index, ARRAY_ELEMENT(0), in_range);
}

Node *present_element(Builder *b, Node *array, Node *index)
{
    Node *element
        = load_element(b, array, index, guard_index(b, index, load(b, array, ARRAY_CAPACITY)));
    guard(b, is_not_type(element, TYPE_EMPTY));
    return element;
}

// Leaves for `missing` unless it is there.
static Node *element_or_branch(Builder *b, Node *array, Node *index, Join *missing)
{
    branch_to(b, negated(is_within_capacity(b, array, index)), missing, NULL);
    Node *element = load_element(b, array, index, guard_here(b));
    branch_to(b, is_type(element, TYPE_EMPTY), missing, NULL);
    return element;
}

void store_element(Builder *b, Node *array, Node *index, Node *value)
{
    store(b, load(b, array, ARRAY_VALUES), index, ARRAY_ELEMENT(0), value);
}

Node *as_plain_array(Builder *b, Node *value)
{
    guard(b, has_flag(as_cell(b, value, TYPE_CELL), STRUCTURE_PLAIN_ARRAY));
    return value;
}

// Only as far as that needs no poll.
static bool try_to_grow(Vm *vm, Frame *frame, Array *array, Value index)
{
    uint64_t needed = (uint64_t)value_as_int32(index) + 1;
    if (elements_try_grow_small(vm, array, needed))
        return true;
    vm->top_frame = frame;
    frame->site = 0;
    vm->is_in_helper = true;
    bool has_grown = array->elements.capacity <= BULK_CHUNK / sizeof(Value)
        && array_reserve(vm, array, needed);
    vm->is_in_helper = false;
    vm_catch(vm);
    return has_grown;
}

void make_room(Builder *b, Node *array, Node *index)
{
    enum { LARGEST_GAP = 16 };
    presize_literal(b, array);
    Join done = { 0 };
    branch_to(b, is_within_capacity(b, array, index), &done, NULL);
    make_cold(b);
    Node *limit = integer(b, MASM_ADD, load(b, array, ARRAY_CAPACITY), INT32(LARGEST_GAP));
    guard(b, int32s_are(IF_BELOW, index, limit));
    deopt_blamelessly_unless(b,
        HELPER(try_to_grow, ONLY_REGION(REGION_ARRAY_STORAGE) | ONLY_REGION(REGION_OVERFLOW),
            FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node, b->frame, array, index),
        1);
    bind_join(b, &done, NULL);
}

static void cover_index(Builder *b, Node *array, Node *index)
{
    Join within_length = { 0 };
    branch_to(b, int32s_are(IF_BELOW, index, array_length(b, array)), &within_length, NULL);
    store(b, array, NULL, ARRAY_LENGTH, integer(b, MASM_ADD, index, INT32(1)));
    bind_join(b, &within_length, NULL);
}

// Where an ancestor may fill them, a site that has met holes leaves them to its slow path.
static bool handles_holes(Builder *b)
{
    if (!(b->step.profile & ELEMENT_MISSING))
        return false;
    bool are_plain = assume_plain_array_ancestors(b);
    b->step.may_deopt &= are_plain;
    return are_plain;
}

static Node *get_from_array(Builder *b, Node *array, Node *index)
{
    if (!handles_holes(b))
        return present_element(b, array, index);
    Join missing = { 0 }, done = { 0 };
    jump_to(b, &done, element_or_branch(b, array, index, &missing));
    bind_join(b, &missing, NULL);
    guard(b, int32s_are(IF_GREATER_OR_EQUAL, index, INT32(0)));
    as_plain_array(b, array);
    return bind_join(b, &done, b->undefined);
}

static Field typed_element(CellType array_type)
{
    if (holds_bigints(array_type))
        return value_field(0, REGION_TYPED_ELEMENTS, TYPE_INTERNAL);
    MemoryType type = array_type - CELL_FIRST_TYPED_ARRAY;
    return (Field) { 0, type, REGION_TYPED_ELEMENTS,
        form_is_real(memory_type_form(type)) ? TYPE_NUMBER : TYPE_INT32 };
}

static Node *guard_typed_index(Builder *b, Node *array, Node *index)
{
    Node *length = load(b, array, TYPED_ARRAY_LENGTH);
    return b->step.profile & ELEMENT_MISSING ? guard_slowly(b, int32s_are(IF_BELOW, index, length))
                                             : guard_index(b, index, length);
}

static Node *typed_data(Builder *b, Node *array)
{
    return load(b, array, POINTER_FIELD(TypedArray, data, REGION_OTHER));
}

static Node *get_from_typed_array(Builder *b, Node *array, Node *index, CellType type)
{
    Node *in_range = guard_typed_index(b, array, index);
    Node *element = load_guarded(b, typed_data(b, array), index, typed_element(type), in_range);
    if (type == CELL_bigint64_array)
        return bigint_of_signed(b, element);
    if (type == CELL_biguint64_array)
        return bigint_of_pair(b, (WordPair) { element, word_constant(b, 0) });
    return type == CELL_uint32_array
        ? from_uint32(b, element, b->step.profile & ELEMENT_DOUBLE_VALUE)
        : element;
}

// Where a site has seen arrays among other things, their elements still need no call. Returns the
// index.
static Node *plain_array_or_branch(Builder *b, Node *base, Node *key, Join *otherwise)
{
    branch_to(b, is_not_type(key, TYPE_INT32), otherwise, NULL);
    if (key->form == FORM_DOUBLE)
        jump_to(b, otherwise, NULL);
    branch_to(b, is_not_type(base, TYPE_CELL), otherwise, NULL);
    branch_to(b, negated(has_flag(base, STRUCTURE_PLAIN_ARRAY)), otherwise, NULL);
    return as_int32(b, key);
}

static bool expects_plain_holes(Builder *b)
{
    return (b->step.profile & ELEMENT_MISSING) && assume_plain_array_ancestors(b);
}

// Code that looks at an element's neighbours reads index -1, which is a name like any other.
static void try_get_before_first(Builder *b, Node *array, Node *index, Join *done)
{
    const Structure *structure = b->activation->code->realm->array_structure;
    PropertyKey key = key_from_ascii(b->vm, "-1");
    graph_embed(b->graph, key_as_atom(key));
    CacheEntry entry;
    if (!b->block || !structure || !describe_data_read(b, structure, key, &entry))
        return;
    Join other = { 0 };
    branch_to(b, int32s_are(IF_NOT_EQUAL, index, INT32(-1)), &other, NULL);
    branch_to(b, negated(has_structure(array, structure)), &other, NULL);
    jump_to(b, done, read_data_entry(b, array, key, &entry));
    bind_join(b, &other, NULL);
}

// Jumps to `done` with the element, or for `in` with whether there is one.
static void try_dense_get(Builder *b, Node *base, Node *key, bool is_in, Join *done)
{
    Join otherwise = { 0 }, missing = { 0 };
    Node *index = plain_array_or_branch(b, base, key, &otherwise);
    Node *element = element_or_branch(b, base, index, &missing);
    jump_to(b, done, is_in ? VALUE(VALUE_TRUE) : element);
    bind_join(b, &missing, NULL);
    if (!is_in && (b->step.profile & ELEMENT_OTHER))
        try_get_before_first(b, base, index, done);
    if (expects_plain_holes(b))
        branch_to(b, int32s_are(IF_GREATER_OR_EQUAL, index, INT32(0)), done,
            is_in ? VALUE(VALUE_FALSE) : b->undefined);
    bind_join(b, &otherwise, NULL);
}

static void try_dense_put(Builder *b, Node *base, Node *key, Node *value, Join *done)
{
    Join otherwise = { 0 };
    Node *index = plain_array_or_branch(b, base, key, &otherwise);
    if (expects_plain_holes(b)) {
        branch_to(b, negated(is_within_capacity(b, base, index)), &otherwise, NULL);
        cover_index(b, base, index);
    } else {
        element_or_branch(b, base, index, &otherwise);
    }
    store_element(b, base, index, value);
    jump_to(b, done, NULL);
    bind_join(b, &otherwise, NULL);
}

static bool expects_unusual_indices(const Builder *b)
{
    return b->step.profile & (ELEMENT_OTHER | ELEMENT_MISSING);
}

Node *low_word(Builder *b, Node *word)
{
    if (node_is_constant(word) && form_is_word(word->form))
        return INT32((int32_t)word->bits);
    return add_node(b,
        &(Node) { .kind = NODE_low_word, .form = FORM_INT32, .types = TYPE_INT32, INPUTS(word) });
}

Node *address_of_item(Builder *b, Node *base, Node *index, size_t item_size)
{
    return add_node(b,
        &(Node) { .kind = NODE_element,
            .form = FORM_TAGGED,
            .types = TYPE_INTERNAL,
            .is_pinned = true,
            .bits = (int64_t)item_size,
            INPUTS(base, index) });
}

// Helpers and collections change the table, so these loads are all pinned.
#define ENTRY_WORD(slot, member) \
    load_pinned(b, slot, POINTER_FIELD(MegamorphicEntry, member, REGION_OTHER))
#define ENTRY_NUMBER(slot, member, type) \
    load_pinned(b, slot, FIELD_OF(MegamorphicEntry, member, type, REGION_OTHER, TYPE_INT32))

// As megamorphic_recall does. The key may be any value: only an atom or a symbol can match an entry
// that has a kind.
static Node *recall_or_branch(Builder *b, Node *base, Node *key, CacheAccess access, Join *missed)
{
    branch_to(b, is_not_type(base, TYPE_CELL), missed, NULL);
    if (access) {
        branch_to(b, is_not_type(key, TYPE_CELL), missed, NULL);
        key = address_of_item(b, key, INT32(access), 1);
    }
    Node *structure = load_pinned(b, base, POINTER_FIELD(Cell, structure, REGION_OTHER));
    Node *hash = integer(
        b, MASM_XOR, low_word(b, structure), integer(b, MASM_MUL, low_word(b, key), INT32(3)));
    hash = integer(b, MASM_MUL, hash, INT32((int32_t)MEGAMORPHIC_HASH_FACTOR));
    hash = shifted(b, MASM_SHIFT_RIGHT_SIGNED, hash, INT32(MEGAMORPHIC_HASH_SHIFT));
    Node *mask = load_pinned(b, b->vm_node, INT32_FIELD(Vm, megamorphic_mask, REGION_OTHER));
    Node *table = load_pinned(b, b->vm_node, POINTER_FIELD(Vm, megamorphic_cache, REGION_OTHER));
    Node *slot
        = address_of_item(b, table, integer(b, MASM_AND, hash, mask), sizeof(MegamorphicEntry));
    branch_to(b, negated(is_same(ENTRY_WORD(slot, entry.structure), structure)), missed, NULL);
    Field key_field
        = value_field(offsetof(MegamorphicEntry, key_and_access), REGION_OTHER, key->types);
    branch_to(b, negated(is_same(load_pinned(b, slot, key_field), key)), missed, NULL);
    return slot;
}

static Predicate entry_is_not(Builder *b, Node *slot, CacheKind kind)
{
    return int32s_are(IF_NOT_EQUAL, ENTRY_NUMBER(slot, entry.kind, MEMORY_UINT8), INT32(kind));
}

static bool may_have_own_name(Builder *b, Node *base, Node *key)
{
    return (types_of(b, base) & TYPE_OBJECT) && (types_of(b, key) & (TYPE_STRING | TYPE_SYMBOL));
}

// In a new block, as object_slot does: for inline slots first, and then for the Overflow.
static Node *slot_address_or_branch(Builder *b, Node *object, Node *offset, Join *in_overflow)
{
    branch_to(b, int32s_are(IF_LESS, offset, INT32(0)), in_overflow, NULL);
    return address_of_item(b, object, offset, 1);
}

static Node *overflow_slot_address(Builder *b, Node *object, Node *offset)
{
    Node *overflow = load_pinned(b, object, POINTER_FIELD(Object, overflow, REGION_OVERFLOW));
    return address_of_item(b, overflow, integer(b, MASM_SUB, INT32(0), offset), 1);
}

void try_megamorphic_get(Builder *b, Node *base, Node *key, Join *done)
{
    if (!may_have_own_name(b, base, key))
        return;
    const Field value = value_field(0, REGION_OTHER, TYPE_VALUE);
    Join missed = { 0 }, in_overflow = { 0 };
    Node *slot = recall_or_branch(b, base, key, ACCESS_GET, &missed);
    branch_to(b, entry_is_not(b, slot, CACHE_OWN), &missed, NULL);
    Node *offset = ENTRY_NUMBER(slot, entry.offset, MEMORY_INT32);
    jump_to(b, done, load_pinned(b, slot_address_or_branch(b, base, offset, &in_overflow), value));
    bind_join(b, &in_overflow, NULL);
    jump_to(b, done, load_pinned(b, overflow_slot_address(b, base, offset), value));
    bind_join(b, &missed, NULL);
}

static Predicate entry_is_stale(Builder *b, Node *slot)
{
    Node *state = load_pinned(b, ENTRY_WORD(slot, validity),
        FIELD_OF(ValidityCell, state, MEMORY_UINT8, REGION_OTHER, TYPE_INT32));
    return int32s_are(IF_NOT_EQUAL, state, INT32(VALIDITY_HOLDS));
}

void try_megamorphic_method(Builder *b, Node *base, Node *key, Join *done)
{
    Join missed = { 0 };
    Node *slot = recall_or_branch(b, base, key, ACCESS_GET, &missed);
    branch_to(b, entry_is_not(b, slot, CACHE_CONSTANT), &missed, NULL);
    branch_to(b, entry_is_stale(b, slot), &missed, NULL);
    Field value = value_field(offsetof(MegamorphicEntry, entry.value), REGION_OTHER, TYPE_OBJECT);
    jump_to(b, done, load_pinned(b, slot, value));
    bind_join(b, &missed, NULL);
}

void try_megamorphic_has_own(Builder *b, Node *base, Node *key, Join *done)
{
    if (!may_have_own_name(b, base, key))
        return;
    Join missed = { 0 };
    Node *slot = recall_or_branch(b, base, key, ACCESS_GET, &missed);
    branch_to(b, negated(entry_is_not(b, slot, CACHE_OWN)), done, VALUE(VALUE_TRUE));
    bind_join(b, &missed, NULL);
}

// Goes on only if the entry adds a property for which there is room, having changed the structure.
static void add_or_branch(Builder *b, Node *object, Node *slot, bool defines, Join *missed)
{
    branch_to(b, entry_is_not(b, slot, CACHE_ADD), missed, NULL);
    Node *grows = ENTRY_NUMBER(slot, entry.grows_overflow, MEMORY_UINT8);
    branch_to(b, int32s_are(IF_NOT_EQUAL, grows, INT32(0)), missed, NULL);
    if (!defines)
        branch_to(b, entry_is_stale(b, slot), missed, NULL);
    store(b, object, NULL, POINTER_FIELD(Object, structure, REGION_OTHER),
        ENTRY_WORD(slot, entry.next_structure));
}

// The caller forgets all that was known of the heap.
static void try_megamorphic_put(Builder *b, Node *base, Node *key, Node *value, Join *done)
{
    if (!may_have_own_name(b, base, key))
        return;
    bool defines = b->step.pc->opcode == OP_define_by_value;
    Join missed = { 0 }, found = { 0 }, in_overflow = { 0 };
    Node *slot = recall_or_branch(b, base, key, ACCESS_PUT, &missed);
    Node *offset = ENTRY_NUMBER(slot, entry.offset, MEMORY_INT32);
    if (!defines)
        branch_to(b, negated(entry_is_not(b, slot, CACHE_OWN)), &found, NULL);
    add_or_branch(b, base, slot, defines, &missed);
    bind_join(b, &found, NULL);
    // As an element, since the barrier must be for an address in the middle of a block.
    store(b, slot_address_or_branch(b, base, offset, &in_overflow), NULL, ARRAY_ELEMENT(0), value);
    jump_to(b, done, NULL);
    bind_join(b, &in_overflow, NULL);
    store(b, overflow_slot_address(b, base, offset), NULL, ARRAY_ELEMENT(0), value);
    jump_to(b, done, NULL);
    bind_join(b, &missed, NULL);
}

// As a query, so that a read and a write under one key share the search.
static Node *interned(Builder *b, Node *key, Types types)
{
    return add_node(b,
        &(Node) { .kind = NODE_query,
            .form = FORM_TAGGED,
            .types = types | TYPE_INT32,
            .bits = (intptr_t)key_find_interned,
            .guard = guard_here(b),
            INPUTS(b->vm_node, key) });
}

static const PropertyCache *keyed_site(const Builder *b)
{
    return code_cache(b->activation->code, b->step.pc->d);
}

static Node *key_for_probe(Builder *b, Node *key)
{
    return keyed_site(b)->has_seen_uninterned_key && key->kind != NODE_query
        ? interned(b, key, TYPE_VALUE)
        : key;
}

static bool expects_shared_structures(const Builder *b)
{
    return (b->step.profile & ELEMENT_NAMED) && keyed_site(b)->key.bits
        && !keyed_site(b)->has_seen_dictionary;
}

// The int32 that a key was made from, as those of for...in over an array are; or NULL. Either names
// the same property.
static Node *spelled_index(const Node *key)
{
    return key->kind == NODE_helper && key->bits == (intptr_t)string_from_number_value
            && key->inputs[1]->form == FORM_INT32
        ? key->inputs[1]
        : NULL;
}

// For `in` too.
static Node *get_from_anything(Builder *b, Node *base, Node *key)
{
    bool is_in = b->step.pc->opcode == OP_in;
    Join done = { 0 };
    Node *index = spelled_index(key);
    if (index)
        key = index;
    if (index || (b->step.profile & ELEMENT_ARRAY))
        try_dense_get(b, base, key, is_in, &done);
    if (!is_in && (b->step.profile & ELEMENT_STRING))
        try_get_from_string(b, base, key, &done);
    key = key_for_probe(b, key);
    if (expects_shared_structures(b))
        (is_in ? try_megamorphic_has_own : try_megamorphic_get)(b, base, key, &done);
    Node *found = HELPER(is_in           ? probe_has
            : expects_unusual_indices(b) ? probe_get_element
                                         : probe_get,
        0, FORM_TAGGED, is_in ? TYPE_BOOLEAN | TYPE_EMPTY : TYPE_ANY, b->vm_node, base, key);
    guard_slowly(b, is_not_type(found, TYPE_EMPTY));
    return bind_join(b, &done, found);
}

LOWER(in)
{
    Node *base = operand(b, pc->b), *key = operand(b, pc->c);
    if (!b->step.profile)
        return lower_unseen(b);
    if (try_constant_key(b))
        return;
    if (expected_base(b, base, key) != CELL_ARRAY || !b->step.may_deopt
        || (b->step.profile & ELEMENT_MISSING))
        return set_register(b, pc->a, get_from_anything(b, base, key));
    as_cell(b, base, TYPE_ARRAY);
    present_element(b, base, index_operand(b, pc));
    set_register(b, pc->a, VALUE(VALUE_TRUE));
}

LOWER(get_by_value)
{
    Node *base = operand(b, pc->b), *key = operand(b, pc->c);
    if (!b->step.profile)
        return lower_unseen(b);
    if (try_constant_key(b))
        return;
    CellType type = expected_base(b, base, key);
    if (type == CELL_OBJECT)
        return set_register(b, pc->a, get_from_anything(b, base, key));
    as_cell(b, base, TYPE_OF_CELL(type));
    Node *index = index_operand(b, pc);
    set_register(b, pc->a,
        type == CELL_STRING ? string_of_character(b, load_character(b, base, index))
            : type >= CELL_FIRST_TYPED_ARRAY ? get_from_typed_array(b, base, index, type)
                                             : get_from_array(b, base, index));
}

static void put_in_array(Builder *b, Node *array, Node *index, Node *value)
{
    if (!handles_holes(b)) {
        present_element(b, array, index);
        store_element(b, array, index, value);
        return;
    }
    // Filling holes changes neither the length nor the storage, so their loads can leave the loop.
    if (!(b->step.profile & ELEMENT_PAST_END) && !b->step.deopts && b->step.may_deopt) {
        guard(b, int32s_are(IF_BELOW, index, array_length(b, array)));
        guard(b, is_within_capacity(b, array, index));
        store_element(b, array, index, value);
        return;
    }
    make_room(b, array, index);
    cover_index(b, array, index);
    store_element(b, array, index, value);
}

static Node *clamp_to_byte(Builder *b, Node *value)
{
    if (value->form == FORM_INT32
        || (value->form == FORM_TAGGED && !(b->step.profile & ELEMENT_DOUBLE_VALUE)))
        return select_int32(
            b, IF_LESS, select_int32(b, IF_GREATER, as_int32(b, value), INT32(0)), INT32(255));
    Join done = { 0 };
    Node *number = as_double(b, value), *rounder = constant_double(b->graph, 0x1p52);
    branch_to(b, negated(doubles_are(IF_DOUBLE_GREATER, number, constant_double(b->graph, 0))),
        &done, INT32(0));
    branch_to(b, doubles_are(IF_DOUBLE_GREATER, number, constant_double(b->graph, 255)), &done,
        INT32(255));
    // Beside 2^52 a double has no room for a fraction, so adding it rounds, with ties to even.
    number = real(b, MASM_DOUBLE_SUB, real(b, MASM_DOUBLE_ADD, number, rounder), rounder);
    return bind_join(b, &done, as_truncated(b, number, true));
}

static void put_in_typed_array(Builder *b, Node *array, Node *index, Node *value, CellType type)
{
    Field element = typed_element(type);
    if (holds_bigints(type))
        value = bigint_low_bits(b, value);
    else if (form_is_real(memory_type_form(element.type)))
        value = as_double(b, value);
    else if (element.type == MEMORY_CLAMPED)
        value = clamp_to_byte(b, value);
    else if (value->form != FORM_INT32)
        value = as_truncated(b, value, b->step.profile & ELEMENT_DOUBLE_VALUE);
    guard_typed_index(b, array, index);
    store(b, typed_data(b, array), index, element, value);
}

static void put_in_anything(Builder *b, Node *base, Node *key, Node *value)
{
    Join done = { 0 };
    bool defines = b->step.pc->opcode == OP_define_by_value;
    if ((b->step.profile & ELEMENT_ARRAY) && !defines)
        try_dense_put(b, base, key, value, &done);
    if (!defines)
        key = key_for_probe(b, key);
    if (defines || expects_shared_structures(b))
        try_megamorphic_put(b, base, key, value, &done);
    Node *is_stored = HELPER(defines     ? probe_define
            : expects_unusual_indices(b) ? probe_put_element
                                         : probe_put,
        0, FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node, base, key, value);
    guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_stored, INT32(0)));
    bind_join(b, &done, NULL);
    write_regions(b, ALL_REGIONS);
    note_effect(b);
}

LOWER(put_by_value)
{
    Node *value = operand(b, pc->a), *base = operand(b, pc->b), *key = operand(b, pc->c);
    if (!b->step.profile)
        return lower_unseen(b);
    if (try_constant_key(b))
        return;
    CellType type = expected_base(b, base, key);
    if (type == CELL_ARRAY) {
        as_plain_array(b, base);
        put_in_array(b, base, index_operand(b, pc), value);
    } else if (pc->opcode == OP_define_by_value && b->step.profile != ELEMENT_NAMED) {
        call_slow_path(b);
    } else if (type >= CELL_FIRST_TYPED_ARRAY && pc->opcode != OP_define_by_value) {
        as_cell(b, base, TYPE_OF_CELL(type));
        put_in_typed_array(b, base, index_operand(b, pc), value, type);
    } else {
        put_in_anything(b, base, key, value);
    }
}

// The accesses that follow take a string that has no atom yet, too.
static Node *name_as_key(Builder *b, Node *key)
{
    Types types = b->step.profile == PROFILE_STRING ? TYPE_STRING : TYPE_STRING | TYPE_SYMBOL;
    Join done = { 0 };
    if (b->step.profile & (PROFILE_INT32 | PROFILE_DOUBLE))
        branch_to(b, is_type(key, TYPE_NUMBER), &done, key);
    guard_slowly(b, is_type(key, types));
    Node *bits = load_pinned(b, key, INT32_FIELD(String, bits, REGION_STRINGS));
    branch_to(b, int32s_are(IF_NOT_ZERO, bits, INT32(STRING_ATOM)), &done, key);
    return bind_join(b, &done, interned(b, key, types));
}

LOWER(to_key)
{
    Node *key = operand(b, pc->b);
    if ((b->step.profile & (PROFILE_STRING | PROFILE_OTHER)) && key->form == FORM_TAGGED) {
        guard_slowly(b, is_type(operand(b, pc->c), TYPE_CELL));
        return set_register(b, pc->a, name_as_key(b, key));
    }
    b->step.may_deopt &= b->step.profile == PROFILE_INT32;
    if (key->form == FORM_TAGGED)
        key = as_int32(b, key);
    guard(b, is_type(key, TYPE_NUMBER));
    as_cell(b, operand(b, pc->c), TYPE_CELL);
    set_register(b, pc->a, key);
}
