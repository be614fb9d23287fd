// Lowers `delete` of an element, and of a constant name for the structures that its site has seen.
#include "jit/optimizing/builder/objects.h"

#include "runtime/operations/element_probes.h"

static bool is_removable(const Structure *structure, PropertyKey key)
{
    return structure_just_added(structure, structure_find(structure, key))
        || structure_closes_up(structure);
}

// As object_remove_property does.
static void remove_property(Builder *b, Node *object, const Structure *from, PropertyKey key)
{
    const Property *property = structure_find(from, key);
    const Structure *to = structure_just_added(from, property)
        ? from->previous
        : structure_without(b->vm, from, key);
    for (const Property *last = structure_property(from, from->property_count - 1); property < last;
         property++) {
        const Property *following = property + 1;
        Node *value = load_property(b, object, following->key, following->offset);
        store(b, property_owner(b, object, property->offset), NULL,
            property_field(following->key, property->offset), value);
    }
    store(b, property_owner(b, object, property->offset), NULL,
        property_field(key, property->offset), VALUE(VALUE_EMPTY));
    change_structure(b, object, from, to);
}

static void delete_element(Builder *b, Instruction *pc)
{
    Node *is_deleted = HELPER(probe_delete_element, ONLY_REGION(REGION_ELEMENTS), FORM_BOOLEAN,
        TYPE_BOOLEAN, b->vm_node, operand(b, pc->b), operand(b, pc->c));
    guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_deleted, INT32(0)));
    note_effect(b);
    set_register(b, pc->a, VALUE(VALUE_TRUE));
}

LOWER(delete)
{
    const PropertyCache *cache = code_cache(b->activation->code, pc->d);
    Node *object = operand(b, pc->b);
    if (b->step.profile == ELEMENT_ARRAY)
        return delete_element(b, pc);
    if (cache->is_megamorphic || !cache->key.bits
        || constant_name(operand(b, pc->c)).bits != cache->key.bits)
        return call_slow_path(b);
    Join done = { 0 };
    as_cell(b, object, TYPE_CELL);
    for (const CacheCase *each = &cache->first; each; each = each->next) {
        const Structure *structure = each->entry.structure;
        if (!is_removable(structure, cache->key))
            continue;
        Join other = { 0 };
        if (each->next)
            branch_to(b, negated(has_structure(object, structure)), &other, NULL);
        else
            guard(b, has_structure(object, structure));
        if (b->block)
            remove_property(b, object, structure, cache->key);
        jump_to(b, &done, NULL);
        bind_join(b, &other, NULL);
    }
    jump_to(b, &b->step.slow, NULL);
    bind_join(b, &done, NULL);
    set_register(b, pc->a, VALUE(VALUE_TRUE));
}
