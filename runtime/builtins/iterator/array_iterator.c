// Iterators over arrays, typed arrays and array-like objects.
#include "runtime/builtins/iterator/array_iterator.h"

#include "runtime/builtins/builtin.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/typed_array.h"
#include "runtime/operations/enumeration.h"
#include "runtime/operations/iteration.h"

static const ObjectClass array_iterator_class
    = { .name = "Array Iterator", .size = sizeof(ArrayIterator) };

Value array_iterator_create(Vm *vm, Object *array_or_typed_array, IterationKind kind)
{
    ArrayIterator *iterator
        = object_allocate(vm, INTRINSIC_STRUCTURE(array_iterator_prototype, &array_iterator_class));
    iterator->base.source = array_or_typed_array;
    iterator->base.kind = kind;
    return value_from_cell(iterator);
}

static bool source_has_index(Vm *vm, Object *source, uint64_t index)
{
    if (cell_type(source) == CELL_ARRAY)
        return index < ((Array *)source)->elements.length;
    if (!object_is_typed_array(source))
        return index < length_of_array_like(vm, source);
    return typed_array_has_step(vm, (TypedArray *)source, index);
}

bool array_iterator_has_more_than(Value value, uint32_t count)
{
    const ArrayIterator *iterator = value_as_cell(value);
    if (!value_has_class(value, &array_iterator_class) || !iterator->base.source)
        return false;
    const Object *source = iterator->base.source;
    uint64_t length = cell_type(source) == CELL_ARRAY ? ((const Array *)source)->elements.length
                                                      : object_unbroken_length(source);
    return length > iterator->index + count;
}

// ECMA-262 #sec-%arrayiteratorprototype%.next
static NEVER_INLINE Value step_any_source(Vm *vm, Value value)
{
    if (!value_has_class(value, &array_iterator_class))
        THROW(TYPE, "%V is not an Array Iterator", value);
    ArrayIterator *iterator = value_as_cell(value);
    Object *source = iterator->base.source;
    uint64_t index = iterator->index;
    if (!source || !TRY(source_has_index(vm, source, index))) {
        iterator->base.source = NULL;
        return VALUE_EMPTY;
    }
    iterator->index = index + 1;
    Value entry[] = { value_from_int64((int64_t)index), VALUE_EMPTY };
    if (iterator->base.kind == ITERATE_KEYS)
        return entry[0];
    if (cell_type(source) == CELL_ARRAY && index < ((Array *)source)->elements.capacity)
        entry[1] = ((Array *)source)->elements.values[index];
    if (!entry[1])
        entry[1] = TRY(object_get_index(vm, source, index));
    if (iterator->base.kind == ITERATE_VALUES)
        return entry[1];
    return value_from_cell(array_from_values(vm, entry, COUNT_OF(entry)));
}

// Takes the next value of an array if that is a dense element, or else returns empty.
static ALWAYS_INLINE Value try_step_array(Value value)
{
    ArrayIterator *iterator = value_as_cell(value);
    if (!value_has_class(value, &array_iterator_class))
        return VALUE_EMPTY;
    const Object *source = iterator->base.source;
    if (!source || cell_type(source) != CELL_ARRAY || iterator->base.kind != ITERATE_VALUES)
        return VALUE_EMPTY;
    const Elements *elements = &((const Array *)source)->elements;
    Value element
        = iterator->index < elements->capacity ? elements->values[iterator->index] : VALUE_EMPTY;
    iterator->index += element != VALUE_EMPTY;
    return element;
}

Value array_iterator_step(Vm *vm, Value value)
{
    return try_step_array(value) ?: step_any_source(vm, value);
}

Value probe_delegated_element(const Generator *generator)
{
    return generator->delegate && generator->coroutine.state == SUSPEND_YIELD_RESULT
            && generator->delegate_step == ITERATOR_STEP_array
        ? try_step_array(value_from_cell(generator->delegate))
        : VALUE_EMPTY;
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_METHOD("next", 0, builtin_iterator_next, .variant = ITERATOR_STEP_array),
    BUILTIN_TAG("Array Iterator"),
};

const BuiltinObject builtin_array_iterator_prototype
    = { BUILTIN_PROPERTIES(prototype_rows), .inherits = INTRINSIC_iterator_prototype };
