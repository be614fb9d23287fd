// Array objects.
#pragma once

#include "runtime/objects/object.h"
#include "runtime/vm.h"

typedef struct Array {
    Object object;
    Elements elements;
} Array;

extern const ObjectClass array_class;

// A small array's first values follow it in the same block, from here.
enum {
    ARRAY_TRAILING_OFFSET = (sizeof(Array) + sizeof(Value) - 1) / sizeof(Value) * sizeof(Value)
};

// Up to this many values share the array's own block.
enum { MAX_TRAILING_CAPACITY = 16 };

// Rounds up to even, since size classes on 64-bit CPUs are two values apart.
static ALWAYS_INLINE uint32_t array_trailing_capacity(uint32_t count)
{
    return count + (count & 1);
}

static ALWAYS_INLINE size_t array_size_with_trailing(uint32_t capacity)
{
    return ARRAY_TRAILING_OFFSET + capacity * sizeof(Value);
}

// Most arrays that start as [] go on to hold something.
enum { EMPTY_LITERAL_CAPACITY = 4 };

// Its elements may be read and written directly, a hole reads as undefined, and its length may
// change. That holds until a script next runs.
static ALWAYS_INLINE bool array_is_plain(const Vm *vm, const Object *object)
{
    return (object->structure->flags & STRUCTURE_PLAIN_ARRAY) && !vm->array_ancestors_have_elements;
}

// Of length zero. The structure has no slots, and the capacity is within MAX_TRAILING_CAPACITY.
static ALWAYS_INLINE Array *array_allocate_small(Vm *vm, Structure *structure, uint32_t capacity)
{
    capacity = array_trailing_capacity(capacity);
    Array *array = heap_allocate(vm, array_size_with_trailing(capacity));
    array->object.structure = structure;
    array->elements.capacity = capacity;
    // An empty array's end would be its neighbour's start, and keep that alive.
    if (capacity)
        array->elements.values = (Value *)((char *)array + ARRAY_TRAILING_OFFSET);
    return array;
}

// Storage for up to this many values is a small block, whose allocation cannot fail.
enum { MAX_SMALL_CAPACITY = HEAP_MAX_SMALL_SIZE / sizeof(Value) };

// Likewise, up to that capacity.
static ALWAYS_INLINE Array *array_allocate_with_room(
    Vm *vm, Structure *structure, uint32_t capacity)
{
    if (capacity <= MAX_TRAILING_CAPACITY)
        return array_allocate_small(vm, structure, capacity);
    Array *array = array_allocate_small(vm, structure, 0);
    capacity = array_trailing_capacity(capacity);
    array->elements.values = heap_allocate(vm, capacity * sizeof(Value));
    array->elements.capacity = capacity;
    return array;
}

// These throw and return NULL or false when there is no memory. A small capacity never fails.
Array *array_create(Vm *vm, uint32_t capacity); // Of length zero, in the running realm.
Array *array_create_with_structure(Vm *vm, Structure *structure, uint32_t capacity);
Array *array_from_values(Vm *vm, const Value *values, uint32_t count);
// ECMA-262 #sec-arraycreate. Throws a RangeError past 2^32 - 1.
Array *array_create_with_length(Vm *vm, Structure *structure, uint64_t length);

// For compiled code, with a structure that has no slots. Returns NULL, and throws nothing, unless
// the length is a small int32.
Array *array_try_create_short(Vm *vm, Structure *structure, Value length);

// For a dense array. Grows geometrically, and throws past MAX_DENSE_CAPACITY.
bool array_reserve(Vm *vm, Array *array, uint64_t capacity);

// Sets a writable length. Returns false if a permanent element is in the way.
bool array_resize(Vm *vm, Array *array, uint32_t length);
// For compiled code. Returns false, having done nothing, unless it is a small, plain array.
bool array_try_resize(Value array, Value length);

// For a dense array whose length is within its capacity. Both take amortised time in proportion to
// `count`; the new elements are holes.
void array_remove_front(Vm *vm, Array *array, uint32_t count);
bool array_insert_front(Vm *vm, Array *array, uint32_t count);
// Whether those, for one element, would neither trim nor grow the storage.
bool array_removes_first_in_place(const Array *array);
bool array_inserts_first_in_place(const Array *array);

// Appends to a dense, extensible array with no regard for its prototypes.
static inline bool array_push(Vm *vm, Array *array, Value value)
{
    Elements *elements = &array->elements;
    if (UNLIKELY(elements->length >= elements->capacity)
        && !array_reserve(vm, array, (uint64_t)elements->length + 1))
        return false;
    element_write(vm, &elements->values[elements->length++], value);
    return true;
}
