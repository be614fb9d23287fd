// Typed arrays, as the object model and generated code see them.
#pragma once

#include "runtime/objects/object.h"

typedef struct ArrayBuffer ArrayBuffer;

enum { MAX_TYPED_ARRAY_LENGTH = INT32_MAX };

// `data` and `length` are kept current when the buffer is resized or detached, so an index below
// `length` needs no other check. Only a view of a growable shared buffer can be longer than it
// says.
typedef struct TypedArray {
    Object object;
    void *data;
    uint32_t length;
    bool tracks_length;
    ArrayBuffer *buffer;
} TypedArray;

static inline bool object_is_typed_array(const Object *object)
{
    return cell_type(object) >= CELL_FIRST_TYPED_ARRAY;
}

// ECMA-262 #sec-validatetypedarray: throws if it is out of bounds, and brings `length` up to date.
bool typed_array_validate(Vm *vm, TypedArray *array);

// The index is below `length`.
Value typed_array_load(Vm *vm, const TypedArray *array, uint32_t index);
// ECMA-262 #sec-typedarraysetelement: converts, then stores if the index is valid.
bool typed_array_store(Vm *vm, TypedArray *array, uint32_t index, Value value);

// The getter of %TypedArray%.prototype.length, which caches recognise.
Value typed_array_prototype_length(Vm *vm, const Frame *args);
