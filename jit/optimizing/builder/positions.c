// Lowers a megamorphic access to a property that many structures have in the same position.
//
// The nodes of a syntax tree, say, come in dozens of structures that all start with the same keys.
// One look at that position of the structure's table then does the work of a search, and the value
// can be fetched meanwhile.
#include "jit/optimizing/builder/objects.h"

typedef struct Position {
    uint32_t index;
    PropertyOffset offset;
} Position;

static bool entry_is_at(const CacheEntry *entry, PropertyKey key, Position position)
{
    return entry->structure && entry->kind == CACHE_OWN && entry->offset == position.offset
        && position.index < entry->structure->property_count
        && key_equals(structure_property(entry->structure, position.index)->key, key);
}

// Returns false unless most of the site's entries agree on one.
static bool find_usual_position(const PropertyCache *cache, Position *usual)
{
    for (const CacheCase *each = &cache->first; each; each = each->next) {
        const Structure *structure = each->entry.structure;
        const Property *property = structure ? structure_find(structure, cache->key) : NULL;
        if (!property || property->attributes != PROPERTY_DEFAULT)
            continue;
        *usual = (Position) { (uint32_t)(property - structure_property(structure, 0)),
            property->offset };
        unsigned votes = 0;
        for (const CacheCase *voter = each; voter; voter = voter->next)
            votes += entry_is_at(&voter->entry, cache->key, *usual);
        if (votes > MAX_CACHE_CASES / 2)
            return true;
    }
    return false;
}

static Node *load_number(Builder *b, Node *base, size_t offset, MemoryType type)
{
    return load_pinned(b, base, (Field) { (int32_t)offset, type, REGION_OTHER, TYPE_INT32 });
}

// Returns the block that holds the property, which is a plain one that no cache relies on.
static Node *owner_or_branch(
    Builder *b, Node *base, PropertyKey key, Position position, Join *missed)
{
    _Static_assert(
        offsetof(Property, slot_state) == offsetof(Property, attributes) + 1, "read as one");
    size_t row = offsetof(PropertyTable, properties) + position.index * sizeof(Property);
    branch_to(b, is_not_type(base, TYPE_CELL), missed, NULL);
    Node *structure = load_pinned(b, base, POINTER_FIELD(Cell, structure, REGION_OTHER));
    Node *flags = load_number(b, structure, offsetof(Structure, flags), MEMORY_UINT16);
    branch_to(b, int32s_are(IF_NOT_ZERO, flags, INT32(STRUCTURE_EXOTIC | STRUCTURE_GLOBAL)), missed,
        NULL);
    Node *count = load_number(b, structure, offsetof(Structure, property_count), MEMORY_INT32);
    branch_to(
        b, int32s_are(IF_BELOW_OR_EQUAL, count, INT32((int32_t)position.index)), missed, NULL);
    Node *table = load_pinned(b, structure, POINTER_FIELD(Structure, table, REGION_OTHER));
    Node *found = load_pinned(b, table,
        value_field((int32_t)(row + offsetof(Property, key)), REGION_OTHER, TYPE_INTERNAL));
    branch_to(b, negated(is_same(found, POINTER(key_as_atom(key)))), missed, NULL);
    Node *offset = load_number(b, table, row + offsetof(Property, offset), MEMORY_INT32);
    branch_to(b, int32s_are(IF_NOT_EQUAL, offset, INT32(position.offset)), missed, NULL);
    Node *attributes = load_number(b, table, row + offsetof(Property, attributes), MEMORY_UINT16);
    branch_to(b, int32s_are(IF_NOT_EQUAL, attributes, INT32(PROPERTY_DEFAULT)), missed, NULL);
    return position.offset >= 0
        ? base
        : load_pinned(b, base, POINTER_FIELD(Object, overflow, REGION_OVERFLOW));
}

bool try_usual_position(
    Builder *b, const PropertyCache *cache, Node *base, Node *stored, Join *done)
{
    Position position;
    if (!cache->is_megamorphic || !find_usual_position(cache, &position))
        return false;
    Join missed = { 0 };
    Node *owner = owner_or_branch(b, base, cache->key, position, &missed);
    Field field = property_field(cache->key, position.offset);
    if (stored)
        store(b, owner, NULL, field, stored);
    jump_to(b, done, stored ? NULL : load_pinned(b, owner, field));
    bind_join(b, &missed, NULL);
    return true;
}
