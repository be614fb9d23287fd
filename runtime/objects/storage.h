// Changes to an object's stored properties, which keep its structure and all caches true.
//
// Nothing here checks what the language allows. Those that give a bool throw only for lack of
// memory.
#pragma once

#include "runtime/objects/object.h"

// Past this, keys that come from data are unlikely to recur, so their object becomes a dictionary.
enum { MAX_SHARED_COMPUTED_PROPERTIES = 32 };

// An Overflow's size follows from the number of slots in use, so it is not stored.
static inline uint32_t overflow_capacity_for(uint32_t count)
{
    return UINT32_MAX >> __builtin_clz(count | 3);
}

static inline bool overflow_is_full(uint32_t count)
{
    return !count || count == overflow_capacity_for(count);
}

static ALWAYS_INLINE bool structure_is_shared_and_ordinary(const Structure *structure)
{
    return structure->object_class == &ordinary_class && !(structure->flags & STRUCTURE_DICTIONARY);
}

Overflow *object_ensure_overflow(Vm *vm, Object *object);
// Makes room for one more slot, when overflow_is_full. Never fails for a shared structure.
bool object_grow_overflow(Vm *vm, Object *object);
// Makes room for as many as a shared structure that the object is about to take. Never fails.
void object_reserve_overflow(Vm *vm, Object *object, const Structure *next);

// An ordinary object whose structure is shared, and tells all of its properties.
static ALWAYS_INLINE bool object_is_described_by_structure(const Object *object)
{
    return structure_is_shared_and_ordinary(object->structure)
        && !(object->overflow && object->overflow->elements);
}

// The key is absent. It is an index only if the object is sparse.
bool object_add_property(Vm *vm, Object *object, PropertyKey key, Value value, uint8_t attributes);
// Likewise with default attributes, for an extensible dictionary that has room and on which no
// cache relies. Otherwise it returns false. It never allocates, throws or fires a watchpoint.
bool dictionary_try_to_add(Vm *vm, Object *object, PropertyKey key, Value value);
void object_write_property(Vm *vm, Object *object, Property *property, Value value);
void object_reconfigure_property(
    Vm *vm, Object *object, Property *property, Value value, uint8_t attributes);
void object_remove_property(Vm *vm, Object *object, Property *property);

// Removing such a property takes an object back to its previous structure.
static inline bool structure_just_added(const Structure *structure, const Property *property)
{
    return structure->previous
        && property == structure_property(structure, structure->previous->property_count);
}

// Whether removing any other moves the later values down a slot, and gives structure_without.
bool structure_closes_up(const Structure *structure);
Structure *structure_without(Vm *vm, const Structure *old, PropertyKey key);

// Takes attributes from every property but the private ones.
void object_restrict_properties(Vm *vm, Object *object, uint8_t attributes);
// Where an ordinary object with no elements goes from a shared structure to be sealed or frozen.
Structure *structure_with_integrity(Vm *vm, Structure *structure, IntegrityLevel level);
void object_add_flags(Vm *vm, Object *object, uint16_t flags);
void object_replace_prototype(Vm *vm, Object *object, Object *prototype);

// With room for `extra` more properties.
void object_make_dictionary(Vm *vm, Object *object, uint32_t extra);

// Readies an object for caches to look through it. Returns false, and throws nothing, if it cannot.
bool object_make_prototype(Vm *vm, Object *object);

// For the prototype of a subclass of Array, whose instances can then be plain arrays. From now on,
// giving it an element or another prototype sets Vm.array_ancestors_have_elements. Throws nothing.
void object_try_to_make_array_ancestor(Vm *vm, Object *prototype);

// Gives each property, now and later, a cell whose address compiled code can embed. For an object
// that no script has seen.
void object_make_global_scope(Vm *vm, Object *object);

// Defined with functions and with built-ins: these make properties that were put off.
void function_make_properties(Vm *vm, Object *function);
bool builtin_make_property(Vm *vm, Object *object, PropertyKey key);

// For a new closure, which is to have another name than its code's.
void closure_make_properties_with_name(Vm *vm, Function *function, String *name);

static inline void object_settle(Vm *vm, Object *object)
{
    if (UNLIKELY(object->structure->flags & STRUCTURE_LAZY_FUNCTION))
        function_make_properties(vm, object);
}

// Gives an empty object the properties of a plain record that has some, with no hashing. Returns
// false, having done nothing, unless they all have the default attributes.
bool object_try_to_copy_properties(Vm *vm, Object *target, const Object *source);
