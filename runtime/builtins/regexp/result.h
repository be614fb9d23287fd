// Builds the array that `exec` gives, in line.
#pragma once

#include "runtime/builtins/regexp/regexp.h"
#include "runtime/strings/flat.h"

enum { RESULT_INDEX, RESULT_INPUT, RESULT_GROUPS, RESULT_PROPERTY_COUNT };

// The named properties fill the inline slots, and a few elements can follow those.
static ALWAYS_INLINE Value *result_slot(Array *result, uint32_t index)
{
    return (Value *)((char *)result + ARRAY_TRAILING_OFFSET) + index;
}

// For up to MAX_TRAILING_CAPACITY groups. Never fails.
static ALWAYS_INLINE Array *result_allocate_small(Vm *vm, Structure *structure, uint32_t count)
{
    Array *result = heap_allocate(vm, array_size_with_trailing(RESULT_PROPERTY_COUNT + count));
    result->object.structure = structure;
    result->elements.values = result_slot(result, RESULT_PROPERTY_COUNT);
    result->elements.capacity = count;
    return result;
}

// Leaves `groups` undefined. Never fails, since the input is flat.
static ALWAYS_INLINE void result_fill(
    Vm *vm, Array *result, String *input, const uint32_t *registers, uint32_t count)
{
    ASSERT(result_slot(result, RESULT_GROUPS)
        == object_slot(
            &result->object, structure_property(result->object.structure, RESULT_GROUPS)->offset));
    *result_slot(result, RESULT_INDEX) = value_from_int32((int32_t)registers[0]);
    *result_slot(result, RESULT_INPUT) = value_from_cell(input);
    *result_slot(result, RESULT_GROUPS) = VALUE_UNDEFINED;
    Value *values = result->elements.values;
    for (uint32_t group = 0; group < count; group++) {
        const uint32_t *span = registers + 2 * group;
        HEAP_SET(values[group],
            span[1] == REGEXP_NONE
                ? VALUE_UNDEFINED
                : value_from_cell(flat_string_slice(vm, input, span[0], span[1])));
    }
    result->elements.length = count;
}
