// Typed arrays, as the object model and generated code see them.
#pragma once

#include "runtime/intrinsics.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/objects/element_types.h"

enum { MAX_TYPED_ARRAY_LENGTH = INT32_MAX };

#define TRACKS_BUFFER_LENGTH UINT32_MAX

// `data` and `length` are kept current when the buffer is resized or detached, so an index below
// `length` needs no other check. Only a view of a growable shared buffer can be longer than it
// says.
struct TypedArray {
    Object object;
    void *data; // NULL when detached or out of bounds.
    uint32_t length;
    uint32_t fixed_length; // Or TRACKS_BUFFER_LENGTH.
    ArrayBuffer *buffer; // A small array owns its bytes, and has none until one is asked for.
    union {
        size_t byte_offset;
        Realm *buffer_realm; // While there is no buffer.
    };
};

extern const ObjectClass typed_array_classes[ELEMENT_TYPE_COUNT];

static inline bool object_is_typed_array(const Object *object)
{
    return cell_type(object) >= CELL_FIRST_TYPED_ARRAY;
}

static inline bool value_is_typed_array(Value value)
{
    return value_is_cell(value) && object_is_typed_array(value_as_object(value));
}

static ALWAYS_INLINE ElementType typed_array_type(const TypedArray *array)
{
    return (ElementType)(cell_type(array) - CELL_FIRST_TYPED_ARRAY);
}

static ALWAYS_INLINE uint8_t *typed_array_address(const TypedArray *array, size_t index)
{
    return (uint8_t *)array->data + index * element_size(typed_array_type(array));
}

static inline size_t typed_array_byte_offset(const TypedArray *array)
{
    return array->buffer ? array->byte_offset : 0;
}

// Views that another thread can lengthen alone have an inline slot, which sets their structures
// apart, so that no cache reads their `length` field.
static inline bool typed_array_length_is_current(const Structure *structure)
{
    return !structure->root->inline_capacity;
}

// Recomputes `data` and `length` for a view that has a buffer.
void typed_array_update(TypedArray *array);

// Zero when detached or out of bounds.
static inline uint32_t typed_array_length(TypedArray *array)
{
    if (UNLIKELY(array->fixed_length == TRACKS_BUFFER_LENGTH) && array->buffer->shared)
        typed_array_update(array);
    return array->length;
}

// Brings `length` up to date, or throws a TypeError if the view is detached or out of bounds.
bool typed_array_validate(Vm *vm, TypedArray *array);

Intrinsic typed_array_intrinsic_constructor(ElementType type);
Intrinsic typed_array_intrinsic_prototype(ElementType type);
Structure *typed_array_structure(Vm *vm, ElementType type); // In the running realm.

// Zeroed. Throws a RangeError if it is too long.
TypedArray *typed_array_create(Vm *vm, Structure *structure, uint64_t length);

// Likewise for compiled code, with an int32 length up to this. It never fails.
enum { MAX_INFALLIBLE_TYPED_LENGTH = 64 };
TypedArray *typed_array_create_short(Vm *vm, Structure *structure, Realm *realm, Value length);

#define REST_OF_BUFFER UINT64_MAX

// Throws unless the offset is aligned and the view lies within an attached buffer.
TypedArray *typed_array_create_view(
    Vm *vm, Structure *structure, ArrayBuffer *buffer, uint64_t byte_offset, uint64_t length);
bool require_aligned_offset(Vm *vm, const Structure *structure, uint64_t byte_offset);

ArrayBuffer *typed_array_buffer(Vm *vm, TypedArray *array); // Can throw for lack of memory.

// The index is below `length`.
Value typed_array_load(Vm *vm, const TypedArray *array, uint32_t index);
// ECMA-262 #sec-typedarraygetelement: undefined unless the index is valid.
Value typed_array_get(Vm *vm, TypedArray *array, uint32_t index);
// ECMA-262 #sec-typedarraysetelement: converts, then stores if the index is valid.
bool typed_array_store(Vm *vm, TypedArray *array, uint32_t index, Value value);
