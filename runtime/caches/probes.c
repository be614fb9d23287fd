// Property access for sites too varied to cache.
#include "runtime/caches/probes.h"

#include "runtime/caches/cache.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/typed_array.h"
#include "runtime/operations/conversions.h"
#include "runtime/strings/flat.h"

static ALWAYS_INLINE bool is_plain_dictionary(const Structure *structure)
{
    return (structure->flags & (STRUCTURE_DICTIONARY | STRUCTURE_EXOTIC)) == STRUCTURE_DICTIONARY;
}

// Empty if reading it takes a call.
static ALWAYS_INLINE Value data_value(const Object *object, const Property *property)
{
    return property->slot_state == SLOT_UNMADE || (property->attributes & PROPERTY_ACCESSOR)
        ? VALUE_EMPTY
        : *property_location(object, property);
}

static NEVER_INLINE Value probe_dictionaries(const Vm *vm, const Object *object, PropertyKey key)
{
    if (vm_has_stop_request(vm)) // The chain may be very long.
        return VALUE_EMPTY;
    for (; object; object = object->structure->prototype) {
        if (!is_plain_dictionary(object->structure))
            return VALUE_EMPTY;
        const Property *property = structure_find(object->structure, key);
        if (property)
            return data_value(object, property);
    }
    return VALUE_UNDEFINED;
}

// Whether no prototype has the key, as far as a short look at dictionaries can tell.
static ALWAYS_INLINE bool prototypes_lack(const Object *object, PropertyKey key)
{
    enum { MAX_DEPTH = 8 };
    const Object *each = object->structure->prototype;
    for (uint32_t depth = 0; each; each = each->structure->prototype) {
        const Structure *structure = each->structure;
        if (++depth > MAX_DEPTH || !is_plain_dictionary(structure) || structure_find(structure, key)
            || (key_is_index(key) && !(structure->flags & STRUCTURE_SPARSE)
                && elements_find(each, key_as_index(key))))
            return false;
    }
    return true;
}

static ALWAYS_INLINE bool dictionary_put(Vm *vm, Object *object, PropertyKey key, Value value)
{
    const Property *property = structure_find(object->structure, key);
    if (!property)
        return prototypes_lack(object, key) && dictionary_try_to_add(vm, object, key, value);
    if (!(property->attributes & PROPERTY_WRITABLE)
        || (property->slot_state & (SLOT_UNMADE | SLOT_CONSTANT)))
        return false;
    HEAP_SET(*property_location(object, property), value);
    return true;
}

// These two are for an ordinary object, which has no dense element there.
static NEVER_INLINE Value get_other_element(const Object *object, uint32_t index)
{
    PropertyKey key = key_from_array_index(index);
    const Property *property = object->structure->flags & STRUCTURE_SPARSE
        ? structure_find(object->structure, key)
        : NULL;
    if (!property)
        return prototypes_lack(object, key) ? VALUE_UNDEFINED : VALUE_EMPTY;
    return data_value(object, property);
}

static NEVER_INLINE bool put_other_element(Vm *vm, Object *object, uint32_t index, Value value)
{
    PropertyKey key = key_from_array_index(index);
    if (object->structure->flags & STRUCTURE_SPARSE)
        return dictionary_put(vm, object, key, value);
    Elements *elements = object_elements(object);
    if (!elements || index >= elements->capacity
        || (object->structure->flags & STRUCTURE_NOT_EXTENSIBLE) || !prototypes_lack(object, key))
        return false;
    element_write(vm, &elements->values[index], value);
    elements->length = MAX(elements->length, index + 1);
    return true;
}

Value probe_get_named(Vm *vm, Value base, const void *atom_or_symbol)
{
    if (UNLIKELY(!value_is_cell(base)))
        return VALUE_EMPTY;
    const Object *object = value_as_object(base);
    const CacheEntry *entry
        = megamorphic_find(vm, ACCESS_GET, object->structure, key_from_cell(atom_or_symbol));
    if (UNLIKELY(!entry)) {
        return cell_type(object) == CELL_ARRAY
                && key_equals(key_from_cell(atom_or_symbol), KEY(length))
            ? value_from_int64(((const Array *)object)->elements.length)
            : probe_dictionaries(vm, object, key_from_cell(atom_or_symbol));
    }
    if (entry->kind == CACHE_OWN) // The commonest, which needs no decoding.
        return cache_entry_read(entry, object);
    return cache_entry_is_accessor(entry) ? VALUE_EMPTY : cache_entry_read(entry, object);
}

Value probe_getter(Vm *vm, Value base, const void *atom_or_symbol)
{
    const Object *object = value_as_object(base);
    const CacheEntry *entry = value_is_cell(base)
        ? megamorphic_find(vm, ACCESS_GET, object->structure, key_from_cell(atom_or_symbol))
        : NULL;
    if (!entry || !cache_entry_is_accessor(entry))
        return VALUE_EMPTY;
    Value getter = ((const Accessor *)value_as_cell(cache_entry_read(entry, object)))->getter;
    return getter == VALUE_UNDEFINED ? VALUE_EMPTY : getter;
}

// The megamorphic table holds nothing for one.
static ALWAYS_INLINE bool is_dictionary(Value value)
{
    return value_is_cell(value) && is_plain_dictionary(value_as_object(value)->structure);
}

static ALWAYS_INLINE Value interned(Vm *vm, Value key)
{
    if (UNLIKELY(value_is_boolean(key) || value_is_nullish(key)))
        return value_from_cell(to_string(vm, key));
    return value_is_string(key) && !(value_as_string(key)->bits & STRING_ATOM)
        ? key_find_interned(vm, key)
        : key;
}

Value probe_get(Vm *vm, Value base, Value key)
{
    key = interned(vm, key);
    if (value_is_atom_or_symbol(key)) {
        return is_dictionary(base)
            ? probe_dictionaries(vm, value_as_object(base), key_from_cell(value_as_cell(key)))
            : probe_get_named(vm, base, value_as_cell(key));
    }
    if (!value_is_int32(key) || value_as_int32(key) < 0 || !value_is_object(base))
        return VALUE_EMPTY;
    const Object *object = value_as_object(base);
    uint32_t index = (uint32_t)value_as_int32(key);
    if (object_is_typed_array(object))
        return index < ((const TypedArray *)object)->length
            ? typed_array_load(vm, (const TypedArray *)object, index)
            : VALUE_EMPTY;
    const Value *element
        = object->structure->flags & STRUCTURE_EXOTIC && !object_has_array_layout(object)
        ? NULL
        : elements_find(object, index);
    if (element)
        return *element;
    return object->structure->object_class == &ordinary_class ? get_other_element(object, index)
                                                              : VALUE_EMPTY;
}

static Value get_from_string_prototype(const Vm *vm, const Object *prototype, PropertyKey key)
{
    if (!(prototype->structure->flags & STRUCTURE_PROTOTYPE))
        return VALUE_EMPTY;
    const Property *property = structure_find(prototype->structure, key);
    if (property)
        return data_value(prototype, property);
    if (key_is_index(key))
        return prototypes_lack(prototype, key) ? VALUE_UNDEFINED : VALUE_EMPTY;
    return probe_dictionaries(vm, prototype->structure->prototype, key);
}

Value probe_get_from_string(Vm *vm, Value string, Value key, const Object *prototype)
{
    uint32_t length = value_as_string(string)->length;
    key = interned(vm, key);
    if (value_is_atom_or_symbol(key)) {
        return key == KEY(length).bits
            ? value_from_int32((int32_t)length)
            : get_from_string_prototype(vm, prototype, key_from_cell(value_as_cell(key)));
    }
    if (!value_is_int32(key) || value_as_int32(key) < 0)
        return VALUE_EMPTY;
    uint32_t index = (uint32_t)value_as_int32(key);
    if (index >= length)
        return get_from_string_prototype(vm, prototype, key_from_array_index(index));
    const String *flat = value_try_flat_string(vm, string);
    return flat ? value_from_cell(string_from_code_unit(vm, text_at(string_text(flat), index)))
                : VALUE_EMPTY;
}

static Value dictionaries_have(const Vm *vm, const Object *object, PropertyKey key)
{
    for (; object; object = object->structure->prototype) {
        if (!is_plain_dictionary(object->structure) || vm_has_stop_request(vm))
            return VALUE_EMPTY;
        if (structure_find(object->structure, key))
            return VALUE_TRUE;
    }
    return VALUE_FALSE;
}

Value probe_has_own(Vm *vm, Value base, Value key)
{
    key = interned(vm, key);
    if (!value_is_object(base))
        return VALUE_EMPTY;
    const Object *object = value_as_object(base);
    const Structure *structure = object->structure;
    if (value_is_atom_or_symbol(key)) {
        return structure->flags & (STRUCTURE_EXOTIC | STRUCTURE_LAZY_FUNCTION)
            ? VALUE_EMPTY
            : value_from_boolean(structure_find(structure, key_from_cell(value_as_cell(key))));
    }
    if (!value_is_int32(key) || value_as_int32(key) < 0 || (structure->flags & STRUCTURE_SPARSE)
        || ((structure->flags & STRUCTURE_EXOTIC) && structure->type != CELL_ARRAY))
        return VALUE_EMPTY;
    return value_from_boolean(elements_find(object, (uint32_t)value_as_int32(key)));
}

Value probe_has(Vm *vm, Value base, Value key)
{
    if (!value_is_object(base))
        return VALUE_EMPTY;
    key = interned(vm, key);
    if (value_is_atom_or_symbol(key)) {
        const CacheEntry *entry = megamorphic_find(
            vm, ACCESS_GET, value_as_object(base)->structure, key_from_cell(value_as_cell(key)));
        return entry
            ? value_from_boolean(cache_entry_is_present(entry))
            : dictionaries_have(vm, value_as_object(base), key_from_cell(value_as_cell(key)));
    }
    Value found = probe_get(vm, base, key);
    return found && found != VALUE_UNDEFINED ? VALUE_TRUE : VALUE_EMPTY;
}

Value probe_has_with_binding(Vm *vm, Value base, Value name)
{
    Value has = probe_has(vm, base, name);
    return has != VALUE_TRUE
            || probe_get_named(vm, base, key_as_symbol(SYMBOL_KEY(unscopables))) == VALUE_UNDEFINED
        ? has
        : VALUE_EMPTY;
}

bool probe_put_named(Vm *vm, Value base, const void *atom_or_symbol, Value value)
{
    if (UNLIKELY(!value_is_cell(base)))
        return false;
    Object *object = value_as_object(base);
    PropertyKey key = key_from_cell(atom_or_symbol);
    const CacheEntry *entry = megamorphic_find(vm, ACCESS_PUT, object->structure, key);
    if (LIKELY(entry))
        return cache_entry_write(vm, entry, object, value);
    return is_plain_dictionary(object->structure) && dictionary_put(vm, object, key, value);
}

bool probe_define(Vm *vm, Value base, Value key, Value value)
{
    key = interned(vm, key);
    Object *object = value_as_object(base);
    if (!value_is_atom_or_symbol(key) || !structure_is_shared_and_ordinary(object->structure))
        return false;
    PropertyKey name = key_from_cell(value_as_cell(key));
    const CacheEntry *entry = megamorphic_find(vm, ACCESS_PUT, object->structure, name);
    if (entry && cache_entry_action(entry) == ACTION_ADD)
        return cache_entry_write(vm, entry, object, value);
    const Property *property = structure_find(object->structure, name);
    if (!property || property->attributes != PROPERTY_DEFAULT)
        return false;
    HEAP_SET(*object_slot(object, property->offset), value);
    return true;
}

bool probe_put(Vm *vm, Value base, Value key, Value value)
{
    key = interned(vm, key);
    if (value_is_atom_or_symbol(key)) {
        return is_dictionary(base)
            ? dictionary_put(vm, value_as_object(base), key_from_cell(value_as_cell(key)), value)
            : probe_put_named(vm, base, value_as_cell(key), value);
    }
    if (!value_is_int32(key) || value_as_int32(key) < 0 || !value_is_object(base))
        return false;
    Object *object = value_as_object(base);
    uint32_t index = (uint32_t)value_as_int32(key);
    if (object_is_typed_array(object))
        return value_is_number(value) && cell_type(object) < CELL_bigint64_array
            && typed_array_store(vm, (TypedArray *)object, index, value);
    bool is_plain = !(object->structure->flags & STRUCTURE_FROZEN_ELEMENTS)
        && (!(object->structure->flags & STRUCTURE_EXOTIC) || cell_type(object) == CELL_ARRAY);
    Value *element = is_plain ? elements_find(object, index) : NULL;
    if (element)
        element_write(vm, element, value);
    return element
        || (is_plain && object->structure->object_class == &ordinary_class
            && put_other_element(vm, object, index, value));
}

static Value *find_private(Value base, Value name)
{
    if (!value_is_object(base))
        return NULL;
    const Object *object = value_as_object(base);
    const Property *property
        = structure_find(object->structure, key_from_cell(value_as_cell(name)));
    return property && property->slot_state != SLOT_CONSTANT ? property_location(object, property)
                                                             : NULL;
}

Value probe_get_private(Vm *vm, Value base, Value name)
{
    const Value *location = find_private(base, name);
    return location ? *location : VALUE_EMPTY;
}

bool probe_put_private(Vm *vm, Value base, Value name, Value value)
{
    Value *location = find_private(base, name);
    if (location)
        HEAP_SET(*location, value);
    return location;
}

// Only the slow path of define_private makes such entries.
bool probe_define_private(Vm *vm, Value base, Value name, Value value)
{
    Object *object = value_as_object(base);
    const CacheEntry *entry
        = megamorphic_find(vm, ACCESS_PUT, object->structure, key_from_cell(value_as_cell(name)));
    return entry && entry->kind == CACHE_DEFINE && cache_entry_write(vm, entry, object, value);
}

bool probe_has_private(const Object *object, const Symbol *name)
{
    return structure_find(object->structure, key_from_cell(name));
}
