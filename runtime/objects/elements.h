// Index keys: kept densely in a vector, or sparsely among the object's other properties.
#pragma once

#include "runtime/objects/array.h"

static ALWAYS_INLINE bool object_has_array_layout(const Object *object)
{
    return cell_type(object) == CELL_ARRAY || cell_type(object) == CELL_ARGUMENTS;
}

// The slot of a dense element that is present, or NULL.
static ALWAYS_INLINE Value *elements_find(const Object *object, uint32_t index)
{
    const Elements *elements = object_has_array_layout(object) ? &((const Array *)object)->elements
        : object->overflow                                     ? object->overflow->elements
                                                               : NULL;
    return elements && index < elements->capacity && elements->values[index]
        ? &elements->values[index]
        : NULL;
}

static inline uint8_t elements_attributes(const Object *object)
{
    return object->structure->flags & STRUCTURE_FROZEN_ELEMENTS ? PROPERTY_ENUMERABLE
                                                                : PROPERTY_DEFAULT;
}

// All throw only for lack of memory. The index is absent; an Array's length grows to cover it.
bool elements_add(Vm *vm, Object *object, uint32_t index, Value value, uint8_t attributes);
bool elements_reserve(Vm *vm, Object *object, uint64_t capacity);
bool elements_make_sparse(Vm *vm, Object *object);
// Likewise for an array that lacks the capacity. Returns false, having done nothing, if the new
// storage would not be a small block.
bool elements_try_grow_small(Vm *vm, Array *array, uint64_t needed);

// Deletes a dense element that is present. The rest become sparse once they are few.
void elements_remove(Vm *vm, Object *object, uint32_t index);
// For a dense array, and any index. Returns false, having done nothing, if it is time to see
// whether the rest should become sparse.
bool elements_try_remove(Vm *vm, Array *array, uint32_t index);
// For an array that has become shorter: gives up storage that is mostly unused. Never fails.
void elements_trim(Vm *vm, Array *array);

// Its capacity, and the slots before that which `shift` has left unused.
static inline size_t elements_held(const Array *array)
{
    const Overflow *overflow = array->object.overflow;
    size_t shifted = overflow && overflow->storage ? array->elements.values - overflow->storage : 0;
    return shifted + array->elements.capacity;
}

enum {
    MIN_CAPACITY_TO_TRIM = 1 << 16, // Smaller storage is worth keeping for the next use.
    // Stacks are drained and refilled over and over, and growing again costs more than the pops.
    MIN_CAPACITY_FOR_POP_TO_TRIM = 1 << 19,
    POP_TRIM_SHIFT = 4,
};

// `pop` trims an array that it leaves this short. Compiled code makes the same test, and leaves
// such a call to the built-in. It is negative for small storage, so one comparison is enough.
static inline int32_t elements_length_to_trim_at(const Elements *elements)
{
    return ((int32_t)elements->capacity - MIN_CAPACITY_FOR_POP_TO_TRIM) >> POP_TRIM_SHIFT;
}
