// Lowers named and private properties, from each site's cache and the structures that are known.
#include "jit/optimizing/builder/continuations.h"
#include "jit/optimizing/builder/library.h"
#include "jit/optimizing/builder/objects.h"

#include "runtime/caches/probes.h"
#include "runtime/objects/typed_array.h"
#include "runtime/realm.h"

typedef struct Access {
    PropertyKey key;
    Node *base;
    CacheEntry entries[MAX_CACHE_CASES];
    unsigned count;
} Access;

static bool is_store(const Instruction *pc)
{
    return opcode_formats[pc->opcode].operands[0] == OPERAND_SRC;
}

// Builds a cache entry from the structure alone: objects that share it have the same layout.
static bool describe(
    Builder *b, const Structure *structure, PropertyKey key, bool stores, CacheEntry *entry)
{
    Object sample = { .structure = (Structure *)structure };
    if (structure->type < CELL_FIRST_OBJECT || key_is_private(key)
        || (structure->flags & (STRUCTURE_DICTIONARY | STRUCTURE_LAZY_FUNCTION)))
        return false;
    bool is_described = stores
        ? cache_describe_put(b->vm, &sample, key, MAX_SHARED_COMPUTED_PROPERTIES, entry)
        : cache_describe_get(b->vm, (Cell *)&sample, key, entry);
    if (vm_has_exception(b->vm))
        graph_fail(b->graph, "memory ran out");
    return is_described;
}

// The site's cache may not have seen the structure that the object has now.
static bool describe_constant(Builder *b, Object *object, PropertyKey key, CacheEntry *entry)
{
    watch_if_namespace(b, object);
    const Property *own = structure_find(object->structure, key);
    if (!(object->structure->flags & STRUCTURE_WATCHED) || key_is_private(key)
        || b->step.pc->opcode == OP_define_by_id || (is_store(b->step.pc) && !own))
        return false;
    bool is_described = is_store(b->step.pc)
        ? cache_describe_put(b->vm, object, key, MAX_SHARED_COMPUTED_PROPERTIES, entry)
        : cache_describe_get(b->vm, (Cell *)object, key, entry);
    if (vm_has_exception(b->vm))
        graph_fail(b->graph, "memory ran out");
    return is_described;
}

// Returns false if the inline cache is megamorphic or still empty.
static bool find_entries(Builder *b, const PropertyCache *cache, Access *access)
{
    *access = (Access) { .key = cache->key, .base = operand(b, b->step.pc->b) };
    Object *object = constant_object(b, access->base);
    bool has_run = cache->first.entry.structure;
    if (object && has_run && !b->step.deopts
        && describe_constant(b, object, cache->key, &access->entries[0])) {
        access->count = 1;
        return true;
    }
    const Structure *known = structure_of(b, access->base);
    const CacheEntry *cached = known ? cache_find(cache, known) : NULL;
    if (cached)
        access->entries[0] = *cached;
    if (cached
        || (known && b->step.pc->opcode != OP_define_by_id
            && describe(b, known, cache->key, is_store(b->step.pc), &access->entries[0]))) {
        access->count = 1;
        return true;
    }
    for (const CacheCase *each = &cache->first; each && !cache->is_megamorphic; each = each->next) {
        if (each->entry.structure)
            access->entries[access->count++] = each->entry;
    }
    return access->count;
}

static bool have_one_effect(const CacheEntry *left, const CacheEntry *right)
{
    return left->kind == right->kind && left->offset == right->offset
        && left->value == right->value;
}

typedef Node *(*EntryLowering)(Builder *b, const Access *access, const CacheEntry *entry);

// Moves the entries that do what the one at `first` does next to it, and returns their end.
static unsigned gather_alike(Access *access, unsigned first)
{
    unsigned end = first + 1;
    for (unsigned index = end; index < access->count; index++) {
        CacheEntry entry = access->entries[index];
        if (have_one_effect(&entry, &access->entries[first])) {
            access->entries[index] = access->entries[end];
            access->entries[end++] = entry;
        }
    }
    return end;
}

// Whether an earlier access has left no structure but those of these entries.
static bool are_all_that_is_left(Builder *b, const Access *access, unsigned first, unsigned end)
{
    const Alternatives *possible = alternatives_of(b, access->base);
    unsigned count = 0;
    for (unsigned index = first; possible && index < end; index++)
        count += alternatives_have(possible, access->entries[index].structure);
    return possible && count == possible->count;
}

// Goes on if one of the entries applies, and else to `other`, or without that fails as a guard.
static void choose_entries(
    Builder *b, const Access *access, unsigned first, unsigned end, Join *other)
{
    if (are_all_that_is_left(b, access, first, end))
        return;
    Join matched = { 0 };
    for (unsigned index = first; index + 1 < end; index++)
        branch_to(b, has_structure(access->base, access->entries[index].structure), &matched, NULL);
    Predicate last = has_structure(access->base, access->entries[end - 1].structure);
    if (other)
        branch_to(b, negated(last), other, NULL);
    else
        guard(b, last);
    if (matched.count) {
        bind_join(b, &matched, NULL);
        learn_here(b, access->base);
    }
}

static Node *lower_entries(Builder *b, Access *access, EntryLowering lower)
{
    Join done = { 0 };
    Alternatives met = { 0 };
    as_cell(b, access->base, TYPE_CELL);
    const Alternatives *possible = alternatives_of(b, access->base);
    for (unsigned index = 0; index < access->count; index++) {
        if (cache_entry_is_watched(&access->entries[index]))
            assume_lookup(b, access->entries[index].structure, access->key);
    }
    for (unsigned first = 0, end;; first = end) {
        end = gather_alike(access, first);
        Join other = { 0 };
        choose_entries(b, access, first, end, end < access->count ? &other : NULL);
        uint32_t met_before = met.count;
        for (unsigned index = first; b->block && index < end; index++) {
            if (!possible || alternatives_have(possible, access->entries[index].structure))
                alternatives_add(b, &met, access->entries[index].structure);
        }
        Node *value = b->block ? lower(b, access, &access->entries[first]) : NULL;
        for (uint32_t index = met_before; index < met.count; index++)
            met.results[index] = value;
        if (end == access->count) {
            met.merged = bind_join(b, &done, value);
            if (access->count > 1)
                learn_alternatives(b, access->base, &met, guard_here(b));
            return met.merged;
        }
        jump_to(b, &done, value);
        bind_join(b, &other, NULL);
    }
}

Node *property_owner(Builder *b, Node *object, PropertyOffset offset)
{
    return offset >= 0 ? object : load(b, object, POINTER_FIELD(Object, overflow, REGION_OVERFLOW));
}

Field property_field(PropertyKey key, PropertyOffset offset)
{
    return value_field(offset >= 0 ? offset : -offset, name_region(key), TYPE_VALUE);
}

Node *load_property(Builder *b, Node *object, PropertyKey key, PropertyOffset offset)
{
    return load_guarded(b, property_owner(b, object, offset), NULL, property_field(key, offset),
        guard_of(b, object));
}

static Node *read_place(Builder *b, const Access *access, const CacheEntry *entry)
{
    switch (cache_entry_place(entry)) {
    case PLACE_RECEIVER:
        return load_property(b, access->base, access->key, entry->offset);
    case PLACE_HOLDER: {
        Value constant = constant_property(b, entry->holder, access->key);
        return constant
            ? VALUE(constant)
            : load_property(b, VALUE(value_from_cell(entry->holder)), access->key, entry->offset);
    }
    case PLACE_CELL:
        return load_guarded(b, POINTER(entry->location), NULL, property_field(access->key, 0),
            guard_of(b, access->base));
    case PLACE_ENTRY:
        return VALUE(entry->value);
    case PLACE_EXPORT: {
        Node *value = load_export(b, (ExportPlace) { entry->holder, entry->offset });
        learn(b, value, TYPE_VALUE, NULL, guard_of(b, value)); // It has left its dead zone.
        return value;
    }
    }
    UNREACHABLE();
}

// Not in the key's region: a store just before, made for a structure that had a value there, would
// pass that value off as the Accessor.
static Node *load_accessor(Builder *b, const Access *access, const CacheEntry *entry)
{
    if (cache_entry_place(entry) == PLACE_ENTRY)
        return VALUE(entry->value);
    bool is_in_cell = cache_entry_place(entry) == PLACE_CELL;
    Node *owner
        = is_in_cell ? POINTER(entry->location) : property_owner(b, access->base, entry->offset);
    Field field = property_field(access->key, is_in_cell ? 0 : entry->offset);
    field.region = REGION_OTHER;
    return load_guarded(b, owner, NULL, field, guard_of(b, access->base));
}

static Node *accessor_function(Builder *b, const Access *access, const CacheEntry *entry)
{
    int32_t offset = is_store(b->step.pc) ? offsetof(Accessor, setter) : offsetof(Accessor, getter);
    Node *accessor = load_accessor(b, access, entry);
    Node *function = node_is_constant(accessor)
        ? VALUE(*(const Value *)(accessor->bits + offset))
        : load(b, accessor, value_field(offset, REGION_CONSTANT, TYPE_OBJECT | TYPE_UNDEFINED));
    return as_cell(b, function, TYPE_OBJECT);
}

static Node *lower_read(Builder *b, const Access *access, const CacheEntry *entry)
{
    const Instruction *pc = b->step.pc;
    if (pc->opcode == OP_in)
        return VALUE(value_from_boolean(cache_entry_is_present(entry)));
    if (cache_entry_action(entry) == ACTION_TYPED_ARRAY_LENGTH && pc->opcode != OP_get_super) {
        Node *fixed = load(b, access->base, INT32_FIELD(TypedArray, fixed_length, REGION_CONSTANT));
        guard(b, int32s_are(IF_NOT_EQUAL, fixed, INT32((int32_t)TRACKS_BUFFER_LENGTH)));
        return load(b, access->base, TYPED_ARRAY_LENGTH);
    }
    if (!cache_entry_is_accessor(entry))
        return read_place(b, access, entry);
    Node *receiver = pc->opcode == OP_get_super ? operand(b, pc->d) : access->base;
    return call_accessor(b, accessor_function(b, access, entry), receiver, NULL);
}

void change_structure(Builder *b, Node *object, const Structure *from, const Structure *to)
{
    store(b, object, NULL, POINTER_FIELD(Object, structure, structure_region(from)), POINTER(to));
    learn_here(b, object);
    learn(b, object, TYPE_OBJECT, to, guard_of(b, object));
}

void guard_no_elements(Builder *b, Node *object, const Structure *structure)
{
    Node *overflow = load(b, object, POINTER_FIELD(Object, overflow, REGION_OVERFLOW));
    Node *absent = structure->overflow_count ? load_guarded(b, overflow, NULL,
                       POINTER_FIELD(Overflow, elements, REGION_OTHER), guard_of(b, object))
                                             : overflow;
    guard(b, is_same(absent, NULL_POINTER));
}

static Node *lower_write(Builder *b, const Access *access, const CacheEntry *entry)
{
    Node *object = access->base, *value = operand(b, b->step.pc->a);
    Field field = property_field(access->key, entry->offset);
    if (cache_entry_is_accessor(entry)) {
        call_accessor(b, accessor_function(b, access, entry), object, value);
    } else if (cache_entry_action(entry) == ACTION_ADD) {
        if (entry->grows_overflow)
            HELPER(object_grow_overflow, ONLY_REGION(REGION_OVERFLOW), FORM_NONE, 0, b->vm_node,
                object);
        change_structure(b, object, entry->structure, entry->next_structure);
        initialize(b, property_owner(b, object, entry->offset), field, value);
    } else {
        // Only an own property is ever written.
        Node *owner = cache_entry_place(entry) == PLACE_CELL
            ? POINTER(entry->location)
            : property_owner(b, object, entry->offset);
        store(b, owner, NULL, field, value);
    }
    return NULL;
}

static Node *key_pointer(Builder *b, PropertyKey key)
{
    return POINTER((const void *)(uintptr_t)key.bits);
}

// What all of a megamorphic site's entries are, if they are alike and in the megamorphic table too.
static CacheKind usual_kind(const PropertyCache *cache)
{
    for (const CacheCase *each = &cache->first; each; each = each->next) {
        const Structure *structure = each->entry.structure;
        if (each->entry.kind != cache->first.entry.kind || !structure
            || (structure->flags & STRUCTURE_DICTIONARY) || structure->type < CELL_FIRST_OBJECT)
            return CACHE_UNUSED;
    }
    return cache->first.entry.kind;
}

// The search takes much code, which a large function with no loop would not repay.
static void try_searching_in_line(Builder *b, const PropertyCache *cache, Node *base, Join *done)
{
    enum { LARGEST_WITHOUT_LOOP = 300, LARGEST = 2000 };
    if (b->script->code->tables->word_count > (b->loop ? LARGEST : LARGEST_WITHOUT_LOOP))
        return;
    if (usual_kind(cache) == CACHE_OWN)
        try_megamorphic_get(b, base, VALUE(cache->key.bits), done);
    else if (usual_kind(cache) == CACHE_CONSTANT)
        try_megamorphic_method(b, base, VALUE(cache->key.bits), done);
}

typedef void (*SiteLowering)(Builder *b, const PropertyCache *cache);

// Where the instruction may not deoptimize, what its entries miss is probed for.
static void lower_entries_or_probe(
    Builder *b, const PropertyCache *cache, Access *access, SiteLowering probe)
{
    const Instruction *pc = b->step.pc;
    Join slow = b->step.slow, done = { 0 };
    b->step.slow = (Join) { 0 };
    Node *value = lower_entries(b, access, is_store(pc) ? lower_write : lower_read);
    if (!is_store(pc))
        set_register(b, pc->a, value);
    Join missed = b->step.slow;
    b->step.slow = slow;
    if (!missed.count)
        return;
    jump_to(b, &done, NULL);
    bind_cold(b, &missed);
    ((PropertyCache *)cache)->is_probed = true;
    probe(b, cache);
    bind_join(b, &done, NULL);
}

// A number has its prototype's properties.
static Node *holder_for_probe(Builder *b, Node *base)
{
    const Object *prototype = b->activation->code->realm->intrinsics[INTRINSIC_number_prototype];
    Join done = { 0 };
    if (prototype && (b->step.profile & ELEMENT_OTHER))
        branch_to(b, is_type(base, TYPE_NUMBER), &done, VALUE(value_from_cell(prototype)));
    return bind_join(b, &done, base);
}

static void probe_for_get(Builder *b, const PropertyCache *cache)
{
    const Instruction *pc = b->step.pc;
    if (pc->opcode != OP_get_by_id && pc->opcode != OP_get_length)
        return call_slow_path(b);
    Node *base = operand(b, pc->b), *key = key_pointer(b, cache->key);
    Join done = { 0 };
    if (cache->is_megamorphic && !try_usual_position(b, cache, base, NULL, &done))
        try_searching_in_line(b, cache, base, &done);
    if (b->step.profile & ELEMENT_STRING)
        try_get_from_string(b, base, VALUE(cache->key.bits), &done);
    Node *value = HELPER(
        probe_get_named, 0, FORM_TAGGED, TYPE_ANY, b->vm_node, holder_for_probe(b, base), key);
    if (cache->has_seen_getter) {
        branch_to(b, is_not_type(value, TYPE_EMPTY), &done, value);
        Node *getter
            = HELPER(probe_getter, 0, FORM_TAGGED, TYPE_OBJECT | TYPE_EMPTY, b->vm_node, base, key);
        guard_slowly(b, is_not_type(getter, TYPE_EMPTY));
        value = call_accessor(b, getter, base, NULL);
    } else {
        guard_slowly(b, is_not_type(value, TYPE_EMPTY));
    }
    set_register(b, pc->a, bind_join(b, &done, value));
}

static void lower_get(Builder *b, const PropertyCache *cache)
{
    const Instruction *pc = b->step.pc;
    Node *base = operand(b, pc->b);
    Access access;
    Object *object = pc->opcode == OP_in ? NULL : constant_object(b, base);
    Value constant = object ? constant_lookup(b, object, cache->key) : VALUE_EMPTY;
    if (constant)
        return set_register(b, pc->a, VALUE(constant));
    b->step.may_deopt &= !(b->step.profile & ELEMENT_OTHER);
    if (find_entries(b, cache, &access))
        lower_entries_or_probe(b, cache, &access, probe_for_get);
    else if (cache->is_megamorphic)
        probe_for_get(b, cache);
    else
        (b->step.profile ? call_slow_path : lower_unseen)(b);
}

LOWER(get_by_id)
{
    const PropertyCache *cache = code_cache(b->activation->code, pc->c);
    expect_noted_generator(b, cache, operand(b, pc->b));
    if (!try_number_method(b, cache))
        lower_get(b, cache);
}

static Node *length_of(Builder *b, Node *base, Types type)
{
    if (type == TYPE_STRING)
        return string_length(b, base);
    Node *length = array_length(b, base);
    guard(b, int32s_are(IF_GREATER_OR_EQUAL, length, INT32(0)));
    return length;
}

LOWER(get_length)
{
    const PropertyCache *cache = code_cache(b->activation->code, pc->c);
    Node *base = operand(b, pc->b);
    Types known = types_of(b, base) & TYPE_VALUE;
    Types seen = (b->step.profile & ELEMENT_ARRAY ? TYPE_ARRAY : 0)
        | (b->step.profile & ELEMENT_STRING ? TYPE_STRING : 0);
    bool is_known = known == TYPE_ARRAY || known == TYPE_STRING;
    bool saw_others = !is_known && (b->step.profile & ELEMENT_NAMED);
    seen = is_known ? known : seen & known;
    if (!seen)
        return lower_get(b, cache);
    Join done = { 0 };
    while (seen) {
        Types type = seen & TYPE_ARRAY ? TYPE_ARRAY : TYPE_STRING;
        Join other = { 0 };
        seen &= ~type;
        if (seen || saw_others)
            branch_to(b, is_not_type(base, type), &other, NULL);
        set_register(b, pc->a, length_of(b, as_cell(b, base, type), type));
        if (!seen && !saw_others)
            break;
        jump_to(b, &done, NULL);
        bind_join(b, &other, NULL);
    }
    if (saw_others)
        lower_get(b, cache);
    bind_join(b, &done, NULL);
}

static Regions regions_of_put(PropertyKey key)
{
    Regions structures = (ONLY_REGION(STRUCTURE_REGIONS) - 1) << REGION_FIRST_STRUCTURE;
    return ONLY_REGION(name_region(key)) | ONLY_REGION(REGION_OVERFLOW) | structures;
}

static void probe_for_put(Builder *b, const PropertyCache *cache)
{
    const Instruction *pc = b->step.pc;
    if (pc->opcode != OP_put_by_id)
        return call_slow_path(b);
    Node *base = operand(b, pc->b), *value = operand(b, pc->a);
    if (key_equals(cache->key, KEY(length)))
        return lower_length_store(b, base, value);
    Join done = { 0 };
    try_usual_position(b, cache, base, value, &done);
    Node *is_stored = HELPER(probe_put_named, regions_of_put(cache->key), FORM_BOOLEAN,
        TYPE_BOOLEAN, b->vm_node, base, key_pointer(b, cache->key), value);
    guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_stored, INT32(0)));
    bind_join(b, &done, NULL);
    note_effect(b);
}

static void lower_put(Builder *b, const PropertyCache *cache)
{
    Access access;
    if (find_entries(b, cache, &access))
        lower_entries_or_probe(b, cache, &access, probe_for_put);
    else if (cache->is_megamorphic)
        probe_for_put(b, cache);
    else
        lower_unseen(b);
}

LOWER(put_by_id)
{
    lower_put(b, code_cache(b->activation->code, pc->c));
}

// For a site with a computed key that has always been the same.
static void lower_with_usual_key(Builder *b, const Instruction *pc)
{
    const PropertyCache *cache = code_cache(b->activation->code, pc->d);
    if (!cache->key.bits)
        return lower_unseen(b);
    guard(b, is_same(operand(b, pc->c), VALUE(cache->key.bits)));
    (is_store(pc) ? lower_put : lower_get)(b, cache);
}

static void lower_single_entry(Builder *b, Access *access)
{
    if (is_store(b->step.pc))
        lower_entries(b, access, lower_write);
    else
        set_register(b, b->step.pc->a, lower_entries(b, access, lower_read));
}

static bool describe_private(
    Builder *b, const Structure *structure, PropertyKey name, CacheEntry *entry)
{
    if (!structure_is_shared_and_ordinary(structure))
        return false;
    const Property *own = structure_find(structure, name);
    if (b->step.pc->opcode == OP_define_private)
        return !own
            && cache_describe_define(b->vm, &(Object) { .structure = (Structure *)structure }, name,
                MAX_SHARED_PROPERTIES, entry);
    if (own)
        *entry = (CacheEntry) { .structure = structure, .offset = own->offset, .kind = CACHE_OWN };
    return own;
}

// Each evaluation of a class has names of its own, and all share its code and its sites.
static void lower_varied_private_name(Builder *b, const Instruction *pc)
{
    Node *base = operand(b, pc->b), *name = operand(b, pc->c);
    Access access = { .key = constant_name(name), .base = base, .count = 1 };
    const Structure *known = structure_of(b, base);
    if (access.key.bits && known && describe_private(b, known, access.key, &access.entries[0]))
        return lower_single_entry(b, &access);
    if (!is_store(pc)) {
        Node *value = HELPER(probe_get_private, 0, FORM_TAGGED, TYPE_ANY, b->vm_node, base, name);
        guard_slowly(b, is_not_type(value, TYPE_EMPTY));
        return set_register(b, pc->a, value);
    }
    Node *is_stored
        = HELPER(pc->opcode == OP_put_private ? probe_put_private : probe_define_private,
            ALL_REGIONS, FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node, base, name, operand(b, pc->a));
    guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_stored, INT32(0)));
    note_effect(b);
}

LOWER(get_private)
{
    bool is_varied = code_cache(b->activation->code, pc->d)->is_megamorphic;
    (is_varied ? lower_varied_private_name : lower_with_usual_key)(b, pc);
}

PropertyKey constant_name(const Node *key)
{
    return node_is_constant(key) && key->bits && value_is_atom_or_symbol(constant_as_value(key))
        ? key_from_cell(value_as_cell(constant_as_value(key)))
        : NO_KEY;
}

// The site's cache is of no use where an inlined function is given a different key by each caller.
static bool try_known_name_and_structure(Builder *b, const Instruction *pc)
{
    Access access
        = { .key = constant_name(operand(b, pc->c)), .base = operand(b, pc->b), .count = 1 };
    const Structure *known = structure_of(b, access.base);
    if (!access.key.bits || !known
        || !describe(b, known, access.key, is_store(pc), &access.entries[0]))
        return false;
    lower_single_entry(b, &access);
    return true;
}

bool try_constant_key(Builder *b)
{
    Instruction *pc = b->step.pc;
    if (pc->opcode == OP_define_by_value)
        return false;
    if (try_known_name_and_structure(b, pc))
        return true;
    if (b->step.profile != ELEMENT_NAMED)
        return false;
    if (pc->opcode == OP_get_by_value && try_dispatch_table(b, pc))
        return true;
    const PropertyCache *cache = code_cache(b->activation->code, pc->d);
    if (cache->is_megamorphic || !cache->first.entry.structure)
        return false;
    lower_with_usual_key(b, pc);
    return true;
}

bool describe_data_read(Builder *b, const Structure *structure, PropertyKey key, CacheEntry *entry)
{
    if (!(structure->flags & STRUCTURE_DICTIONARY))
        return describe(b, structure, key, false, entry) && !cache_entry_is_accessor(entry);
    const Property *own
        = structure->object_class == &ordinary_class ? structure_find(structure, key) : NULL;
    if (!own || own->has_cell || own->slot_state == SLOT_UNMADE
        || (own->attributes & PROPERTY_ACCESSOR))
        return false;
    *entry = (CacheEntry) { .structure = structure, .offset = own->offset, .kind = CACHE_OWN };
    return cache_rely_on_structure((Structure *)structure, STRUCTURE_CACHED_PRESENT);
}

Node *read_data_entry(Builder *b, Node *object, PropertyKey key, const CacheEntry *entry)
{
    if (cache_entry_is_watched(entry))
        assume_lookup(b, entry->structure, key);
    return read_place(b, &(Access) { .key = key, .base = object }, entry);
}

Node *has_by_structure(Builder *b, Node *base, const Node *key)
{
    const Structure *known = structure_of(b, base);
    PropertyKey name = constant_name(key);
    CacheEntry entry;
    if (!known || !name.bits || !describe(b, known, name, false, &entry))
        return NULL;
    if (cache_entry_is_watched(&entry))
        assume_lookup(b, known, name);
    return VALUE(value_from_boolean(cache_entry_is_present(&entry)));
}

Node *load_prototype(Builder *b, Node *cell)
{
    const Structure *known = structure_of(b, cell);
    if (known && known->prototype && !(known->flags & STRUCTURE_DICTIONARY))
        return VALUE(value_from_cell(known->prototype));
    return load(b, load(b, cell, POINTER_FIELD(Cell, structure, REGION_OTHER)),
        FIELD_OF(Structure, prototype, MEMORY_WORD, REGION_OTHER, TYPE_OBJECT | TYPE_EMPTY));
}

// A home object or a constructor is never a proxy.
LOWER(get_prototype)
{
    Node *prototype = load_prototype(b, operand(b, pc->b));
    const Object *home = constant_object(b, operand(b, pc->b));
    // A mixin's code has many parents, but each of its classes keeps one.
    if (home && home->structure->prototype && !b->step.deopts) {
        Node *expected = VALUE(value_from_cell(home->structure->prototype));
        guard(b, is_same(prototype, expected));
        prototype = expected;
    }
    guard(b, is_not_type(prototype, TYPE_EMPTY));
    set_register(b, pc->a, prototype);
}
