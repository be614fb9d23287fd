// Folds the properties of objects that are known when the code is compiled.
//
// Only a watchable object's properties can be folded. Prototypes are watchable, and a *namespace*
// is made so here: a function, or a plain object that holds functions, constants or other
// namespaces.
#include "jit/optimizing/builder/objects.h"

#include "runtime/caches/site_notes.h"
#include "runtime/caches/validity.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/storage.h"

enum { PROPERTIES_TO_SAMPLE = 8, MAX_NAMESPACE_NESTING = 2, MAX_FOLDED_DEPTH = 8 };

// A table with this many properties is seldom a record that changes.
enum { SMALLEST_TABLE = 32, MAX_ENUM_ELEMENTS = 1024 };

static bool is_namespace(const Object *object, unsigned nesting);

// By convention, as in an enum. A wrong guess costs one invalidation.
static bool names_constant(PropertyKey key)
{
    if (!key.bits || key_is_index(key) || key_is_symbol(key) || !key_as_atom(key)->length)
        return false;
    uint16_t first = text_at(string_text(key_as_atom(key)), 0);
    return first >= 'A' && first <= 'Z';
}

// A built-in's property that is yet to be made is nearly always a method.
static bool holds_member(const Object *object, const Property *property, unsigned nesting)
{
    if (property->slot_state == SLOT_UNMADE)
        return true;
    if (!property->key.bits || (property->attributes & PROPERTY_ACCESSOR))
        return false;
    Value value = *property_location(object, property);
    if (names_constant(property->key))
        return true;
    return value_is_object(value)
        && (value_is_callable(value) || object->structure->property_count >= SMALLEST_TABLE
            || (nesting && is_namespace(value_as_object(value), nesting - 1)));
}

// An enum that TypeScript has compiled maps its numbers back to their names.
static bool has_other_elements(const Object *object)
{
    const Elements *elements = object_elements(object);
    return elements
        && (elements->length > MAX_ENUM_ELEMENTS || !object->structure->property_count
            || !names_constant(structure_property(object->structure, 0)->key));
}

// An instance of a class is left alone: it would no longer share its structure with the others.
static bool is_namespace(const Object *object, unsigned nesting)
{
    const Structure *structure = object->structure;
    const ObjectClass *object_class = structure->object_class;
    if (has_other_elements(object) || (structure->flags & STRUCTURE_LAZY_FUNCTION))
        return false;
    if (object_class == &closure_class || object_class == &native_function_class)
        return true;
    if (object_class != &ordinary_class
        || (structure->prototype && structure->prototype->structure->prototype))
        return false;
    for (uint32_t index = 0; index < MIN(structure->property_count, PROPERTIES_TO_SAMPLE);
         index++) {
        if (holds_member(object, structure_property(structure, index), nesting))
            return true;
    }
    return false;
}

void watch_if_namespace(Builder *b, Object *object)
{
    bool was_ready = object->structure->flags & STRUCTURE_PROTOTYPE;
    if (!(was_ready || is_namespace(object, MAX_NAMESPACE_NESTING))
        || !prototype_make_watchable(b->vm, object) || was_ready)
        return;
    // Nothing has recorded which properties are written, so those that hold data count as such.
    for (uint32_t index = 0; index < object->structure->property_count; index++) {
        Property *property = structure_property(object->structure, index);
        bool is_prototype = key_equals(property->key, KEY(prototype));
        bool is_data = property->key.bits && !(property->attributes & PROPERTY_ACCESSOR);
        if (is_data && !is_prototype && !holds_member(object, property, MAX_NAMESPACE_NESTING))
            property->slot_state = SLOT_VOLATILE;
    }
}

Value constant_lookup(Builder *b, Object *object, PropertyKey key)
{
    watch_if_namespace(b, object);
    Object *holder = object;
    for (unsigned depth = 0; !structure_find(holder->structure, key); depth++) {
        if (!(holder->structure->flags & STRUCTURE_WATCHED) || object_intercepts(holder, key)
            || key_is_private(key) || depth == MAX_FOLDED_DEPTH
            || !(holder = holder->structure->prototype))
            return VALUE_EMPTY;
    }
    Value value = constant_property(b, holder, key);
    if (value && holder != object)
        assume_chain(b, object, key);
    return value;
}

Object *constant_object(Builder *b, Node *node)
{
    return node_is_constant(node) && node->bits && has_types(b, node, TYPE_OBJECT)
        ? (Object *)node->bits
        : NULL;
}

bool try_dispatch_table(Builder *b, const Instruction *pc)
{
    const PropertyCache *cache = code_cache(b->activation->code, pc->d);
    const SiteNotes *notes = site_notes(cache);
    Object *table = constant_object(b, operand(b, pc->b));
    if (!table || !notes || !notes->key_count || notes->key_count > MAX_NOTED_KEYS
        || cache->has_seen_uninterned_key || b->step.deopts || !b->step.may_deopt)
        return false;
    Value functions[MAX_NOTED_KEYS];
    for (unsigned index = 0; index < notes->key_count; index++) {
        if (!(functions[index] = constant_lookup(b, table, notes->keys[index])))
            return false;
    }
    Node *key = operand(b, pc->c);
    unsigned last = notes->key_count - 1u;
    Join done = { 0 };
    for (unsigned index = 0; index < last; index++)
        branch_to(b, is_same(key, VALUE(notes->keys[index].bits)), &done, VALUE(functions[index]));
    guard(b, is_same(key, VALUE(notes->keys[last].bits)));
    set_register(b, pc->a, bind_join(b, &done, VALUE(functions[last])));
    return true;
}
