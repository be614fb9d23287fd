// The steps that Array's methods share. They work on any object, and are quick on plain arrays.
#pragma once

#include "runtime/builtins/builtin.h"

typedef struct ArrayLike {
    Object *object;
    uint64_t length; // As first read; the object may have changed since.
} ArrayLike;

// ToObject, then LengthOfArrayLike.
static inline ArrayLike array_like_from(Vm *vm, Value value)
{
    if (LIKELY(value_has_type(value, CELL_ARRAY)))
        return (
            ArrayLike) { value_as_object(value), ((Array *)value_as_cell(value))->elements.length };
    Object *object = to_object(vm, value);
    return (ArrayLike) { object, object ? length_of_array_like(vm, object) : 0 };
}

// Whether only its class knows which indices it has. An Array is exotic for `length` alone.
static inline bool object_hides_elements(const Object *object)
{
    return (object->structure->flags & STRUCTURE_EXOTIC) && cell_type(object) != CELL_ARRAY;
}

// The elements of a plain array that has storage for its whole length, or NULL.
static ALWAYS_INLINE Elements *plain_elements(const Vm *vm, Object *object)
{
    Elements *elements = &((Array *)object)->elements;
    return array_is_plain(vm, object) && elements->length <= elements->capacity ? elements : NULL;
}

// Likewise, provided that no script has changed its length.
static ALWAYS_INLINE Elements *array_like_elements(const Vm *vm, ArrayLike array)
{
    Elements *elements = plain_elements(vm, array.object);
    return elements && elements->length == array.length ? elements : NULL;
}

static ALWAYS_INLINE Value hole_to_undefined(Value element)
{
    return element ? element : VALUE_UNDEFINED;
}

static ALWAYS_INLINE void values_move(Vm *vm, Value *to, const Value *from, size_t count)
{
    memmove(to, from, count * sizeof(Value));
    if (count)
        heap_write_barrier_range(vm, to, count * sizeof(Value));
}

// To another block.
static ALWAYS_INLINE void values_copy(Vm *vm, Value *to, const Value *from, size_t count)
{
    if (count > MAX_TRAILING_CAPACITY) {
        values_move(vm, to, from, count);
    } else if (count) {
        for (size_t index = 0; index < count; index++)
            to[index] = from[index];
        heap_write_barrier(vm, to);
        heap_write_barrier(vm, to + count - 1);
    }
}

// Each of these polls, and throws where the object refuses.
Value element_get(Vm *vm, Object *object, uint64_t index);
Value element_get_if_present(Vm *vm, Object *object, uint64_t index); // Empty for a hole.
bool element_set(Vm *vm, Object *object, uint64_t index, Value value); // Deletes, given empty.
bool element_define(Vm *vm, Object *object, uint64_t index, Value value);
bool array_like_set_length(Vm *vm, Object *object, uint64_t length);

// Throws a TypeError past 2^53 - 1.
bool require_safe_length(Vm *vm, uint64_t length);

typedef enum Direction { BACKWARD = -1, FORWARD = 1 } Direction;

// Copies within the object, holes too. Both ranges are given by their lowest index.
bool elements_move(
    Vm *vm, Object *object, uint64_t from, uint64_t to, uint64_t count, Direction direction);
// Deletes from `end` - 1 down to `start`.
bool elements_delete(Vm *vm, Object *object, uint64_t start, uint64_t end);
// Defines on the target each element that the source has.
bool elements_copy(
    Vm *vm, Object *source, uint64_t from, Object *target, uint64_t to, uint64_t count);

// How many indices in a row, from `index` on and at most `limit`, are known to be absent from the
// object and its prototypes. Runs no script, and never throws.
uint64_t holes_count(
    Vm *vm, const Object *object, uint64_t index, Direction direction, uint64_t limit);

// For a loop that has just met a hole: how many of the `remaining` indices after it to pass over.
// It looks ahead so seldom that every hole may call it.
uint64_t holes_to_skip(
    Vm *vm, const Object *object, uint64_t hole, Direction direction, uint64_t remaining);

// ECMA-262 #sec-arraycreate, in the running realm.
Object *array_create_default(Vm *vm, uint64_t length);
// ECMA-262 #sec-arrayspeciescreate
Object *array_species_create(Vm *vm, Value original, uint64_t length);
// A new array of the same species with some of the elements, as slice and splice return.
Object *array_copy_range(Vm *vm, ArrayLike array, uint64_t start, uint64_t count);
// A dense array of `length` holes, for the caller to fill in.
Array *array_create_to_fill(Vm *vm, uint64_t length);

// Fills such an array from `to` up to `end`; holes become undefined.
bool array_fill_from(
    Vm *vm, Array *result, uint64_t to, uint64_t end, Object *source, uint64_t from);

// The arguments that splice and toSpliced share.
typedef struct Splice {
    uint64_t start, removed_count, new_length;
    uint32_t item_count;
    const Value *items;
} Splice;

bool splice_from_arguments(Vm *vm, const Arguments *args, uint64_t length, Splice *splice);
