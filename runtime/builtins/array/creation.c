// Makes the objects that Array's methods return.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/array/species.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/operations/enumeration.h"

Object *array_create_default(Vm *vm, uint64_t length)
{
    Structure *structure = INTRINSIC_STRUCTURE(array_prototype, &array_class);
    return (Object *)array_create_with_length(vm, structure, length);
}

Array *array_create_to_fill(Vm *vm, uint64_t length)
{
    Array *array = (Array *)TRY(array_create_default(vm, length));
    TRY(array_reserve(vm, array, length));
    return array;
}

static bool species_is_untouched(Vm *vm, Object *array)
{
    Object *constructor = INTRINSIC(array_constructor);
    return object_peek(vm, array, KEY(constructor)) == value_from_cell(constructor)
        && is_original_species(object_peek(vm, constructor, SYMBOL_KEY(species)));
}

bool array_check_species(Vm *vm, Object *array)
{
    if (array->structure != INTRINSIC_STRUCTURE(array_prototype, &array_class))
        return false;
    ArraySpecies *state = REALM_STATE(vm_realm(vm), array_species);
    ValidityCell *cell = &state->untouched;
    if (cell->state == VALIDITY_FAILS)
        return false;
    HEAP_SET(state->structure, array->structure);
    Object *constructor = INTRINSIC(array_constructor);
    // Only what is inherited can be watched.
    Object *heir = object_create(vm, constructor);
    validity_begin_check(cell);
    return validity_end_check(cell,
        object_peek_constant(vm, array, KEY(constructor), cell) == value_from_cell(constructor)
            && is_original_species(object_peek_constant(vm, heir, SYMBOL_KEY(species), cell))
            && object_peek_constant(vm, array, SYMBOL_KEY(isConcatSpreadable), cell)
                == VALUE_UNDEFINED);
}

Array *array_try_create_like(Vm *vm, const Array *original, Value length)
{
    uint32_t count = (uint32_t)value_as_int32(length);
    if (!value_is_int32(length) || count > MAX_SMALL_CAPACITY)
        return NULL;
    // One that starts empty is about to be given some of the original's elements.
    Array *array = array_allocate_with_room(vm, original->object.structure,
        count ? count : MIN(original->elements.length, MAX_TRAILING_CAPACITY));
    array->elements.length = count;
    return array;
}

static bool is_foreign_array_constructor(Vm *vm, Value constructor)
{
    return value_is_native(constructor, builtin_array_constructor.call)
        && value_as_function(constructor)->code->realm != vm_realm(vm);
}

Object *array_species_create(Vm *vm, Value original, uint64_t length)
{
    if (LIKELY(array_has_default_species(vm, original)))
        return (Object *)array_create_with_length(vm, value_as_object(original)->structure, length);
    if (value_has_type(original, CELL_ARRAY) ? species_is_untouched(vm, value_as_object(original))
                                             : !TRY(is_array(vm, original)))
        return array_create_default(vm, length);
    Value constructor = TRY(object_get(vm, value_as_object(original), KEY(constructor)));
    if (is_foreign_array_constructor(vm, constructor))
        return array_create_default(vm, length);
    if (value_is_object(constructor)) {
        constructor = TRY(object_get(vm, value_as_object(constructor), SYMBOL_KEY(species)));
        if (constructor == VALUE_NULL)
            constructor = VALUE_UNDEFINED;
    }
    if (constructor == VALUE_UNDEFINED)
        return array_create_default(vm, length);
    if (!value_is_constructor(constructor))
        THROW(TYPE, "The array's species %V is not a constructor", constructor);
    return value_as_object(CONSTRUCT(constructor, value_from_int64((int64_t)length)));
}

Value runtime_array_species_create(Vm *vm, const Value *values, uint32_t count)
{
    uint64_t length = (uint64_t)value_as_number(values[1]);
    if (UNLIKELY(length > MAX_DENSE_CAPACITY) && value_is_object(values[0]))
        TRY(CHECK_LIMIT(DENSE_CAPACITY, object_unbroken_length(value_as_object(values[0]))));
    return value_from_cell(array_species_create(vm, values[0], length));
}
