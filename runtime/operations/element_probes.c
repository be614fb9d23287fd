// For optimized code: elements at sites that have met holes, sparse arrays or negative indices.
#include "runtime/operations/element_probes.h"

#include "runtime/caches/probes.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/storage.h"
#include "runtime/objects/typed_array.h"

// An array, dense or sparse, whose prototypes have no elements and intercept no numeric key.
static ALWAYS_INLINE bool inherits_no_elements(const Vm *vm, Value base)
{
    if (!value_has_type(base, CELL_ARRAY) || vm->array_ancestors_have_elements)
        return false;
    const Object *prototype = value_as_object(base)->structure->prototype;
    return prototype && (prototype->structure->flags & STRUCTURE_ARRAY_ANCESTOR);
}

// A negative index is a name like any other, though hardly any array has it.
static Value get_before_start(Vm *vm, const Object *array, int32_t index)
{
    Value name = key_find_interned(vm, value_from_cell(string_from_number(vm, index)));
    if (!value_is_atom_or_symbol(name)) // Then no object has it.
        return VALUE_UNDEFINED;
    PropertyKey key = key_from_cell(value_as_cell(name));
    for (const Object *each = array; each; each = each->structure->prototype) {
        if (structure_find(each->structure, key) || vm_has_stop_request(vm))
            return VALUE_EMPTY;
    }
    return VALUE_UNDEFINED;
}

static ALWAYS_INLINE Value index_if_spelled(Vm *vm, Value key)
{
    return value_is_string(key) && !(value_as_string(key)->bits & STRING_ATOM)
        ? key_find_interned(vm, key)
        : key;
}

// Fills a hole or appends.
static bool put_in_plain_array(Vm *vm, Array *array, uint32_t index, Value value)
{
    Elements *elements = &array->elements;
    if (index >= elements->capacity
        && (index > elements->capacity || !elements_try_grow_small(vm, array, index + 1)))
        return false;
    element_write(vm, &elements->values[index], value);
    elements->length = MAX(elements->length, index + 1);
    return true;
}

Value probe_get_element(Vm *vm, Value base, Value key)
{
    key = index_if_spelled(vm, key);
    if (!value_is_int32(key) || !value_is_cell(base))
        return probe_get(vm, base, key);
    const Object *object = value_as_object(base);
    int32_t index = value_as_int32(key);
    if (object_is_typed_array(object) && (uint32_t)index >= ((const TypedArray *)object)->length)
        return VALUE_UNDEFINED;
    if (!inherits_no_elements(vm, base))
        return probe_get(vm, base, key);
    if (index < 0)
        return get_before_start(vm, object, index);
    if (!(object->structure->flags & STRUCTURE_SPARSE)) {
        const Value *element = elements_find(object, (uint32_t)index);
        return element ? *element : VALUE_UNDEFINED;
    }
    const Property *property
        = structure_find(object->structure, key_from_array_index((uint32_t)index));
    if (!property)
        return VALUE_UNDEFINED;
    return property->attributes & PROPERTY_ACCESSOR ? VALUE_EMPTY
                                                    : *property_location(object, property);
}

bool probe_put_element(Vm *vm, Value base, Value key, Value value)
{
    const uint16_t watched_flags
        = STRUCTURE_SPARSE | STRUCTURE_PROTOTYPE | STRUCTURE_WATCHED | STRUCTURE_FIXED_LENGTH;
    Array *array = value_as_cell(base);
    key = index_if_spelled(vm, key);
    if (!value_is_int32(key) || value_as_int32(key) < 0 || !inherits_no_elements(vm, base))
        return probe_put(vm, base, key, value);
    uint32_t index = (uint32_t)value_as_int32(key);
    if (array->object.structure->flags & STRUCTURE_PLAIN_ARRAY)
        return put_in_plain_array(vm, array, index, value);
    if ((array->object.structure->flags & watched_flags) != STRUCTURE_SPARSE)
        return probe_put(vm, base, key, value);
    const Property *property = structure_find(array->object.structure, key_from_array_index(index));
    if (property) {
        if (property->attributes != PROPERTY_DEFAULT)
            return false;
        HEAP_SET(*property_location(&array->object, property), value);
        return true;
    }
    if (!dictionary_try_to_add(vm, &array->object, key_from_array_index(index), value))
        return false;
    array->elements.length = MAX(array->elements.length, index + 1);
    return true;
}

bool probe_delete_element(Vm *vm, Value base, Value key)
{
    return value_is_int32(key) && value_as_int32(key) >= 0 && value_is_cell(base)
        && (value_as_object(base)->structure->flags & STRUCTURE_PLAIN_ARRAY)
        && elements_try_remove(vm, value_as_cell(base), (uint32_t)value_as_int32(key));
}
