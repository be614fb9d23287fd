// When Array's methods may make their results without looking anything up.
#pragma once

#include "runtime/builtins/builtin.h"

// Takes what object_peek has found under Symbol.species.
static inline bool is_original_species(Value species)
{
    return species && value_has_type(species, CELL_ACCESSOR)
        && value_is_native(((Accessor *)value_as_cell(species))->getter, builtin_return_this);
}

struct ArraySpecies {
    // Whether the realm's own arrays inherit the original `constructor` and its species, and no
    // Symbol.isConcatSpreadable.
    ValidityCell untouched;
    const Structure *structure; // Of those arrays.
};

bool array_check_species(Vm *vm, Object *array);

// Whether the value is one of the running realm's own arrays, and that holds.
static ALWAYS_INLINE bool array_has_default_species(Vm *vm, Value value)
{
    if (!value_is_cell(value))
        return false;
    const ArraySpecies *state = vm_realm(vm)->array_species;
    if (LIKELY(state && state->untouched.state == VALIDITY_HOLDS))
        return value_as_object(value)->structure == state->structure;
    return array_check_species(vm, value_as_object(value));
}

// Of length zero, for an original with a default species. Can throw.
static ALWAYS_INLINE Array *array_create_like(Vm *vm, const Object *original, uint32_t capacity)
{
    return capacity <= MAX_TRAILING_CAPACITY
        ? array_allocate_small(vm, original->structure, capacity)
        : array_create_with_structure(vm, original->structure, capacity);
}

// For compiled code. The original has a default species. Returns NULL, and throws nothing, for a
// long array.
Array *array_try_create_like(Vm *vm, const Array *original, Value length);
// For compiled code: the usual case of the runtime call append_present. Otherwise returns empty.
Value array_try_append_present(Vm *vm, Value target, Value length, Value source);
