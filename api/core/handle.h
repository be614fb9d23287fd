// Converts between values and the pointer-sized handles that hosts hold.
//
// With 64-bit pointers a handle is the value itself. With 32-bit ones only numbers differ: a small
// integer is shifted over a tag, and any other number is boxed in a cell.
#pragma once

#include "runtime/heap/entry.h"
#include "runtime/objects/object.h"

#include <JavaScriptCore/JSBase.h>

enum {
    HANDLES_ARE_VALUES = sizeof(JSValueRef) == sizeof(Value),
    HANDLE_TAG_BITS = 2,
    HANDLE_TAG_MASK = (1 << HANDLE_TAG_BITS) - 1,
    HANDLE_INTEGER_TAG = 1,
};

typedef struct NumberBox {
    Structure *structure;
    Value number;
} NumberBox;

// Whether making the value's handle allocates, and so needs the group's lock.
static ALWAYS_INLINE bool handle_needs_box(Value value)
{
    if (HANDLES_ARE_VALUES || !value_is_number(value))
        return false;
    int32_t integer = value_as_int32(value);
    return !value_is_int32(value) || integer < INT32_MIN >> HANDLE_TAG_BITS
        || integer > INT32_MAX >> HANDLE_TAG_BITS;
}

// Empty gives NULL. Never fails. A cell lives as long as the host's stack holds its handle.
static ALWAYS_INLINE JSValueRef handle_from_value(Vm *vm, Value value)
{
    if (handle_needs_box(value)) {
        NumberBox *box = heap_allocate_bytes(vm, sizeof(NumberBox));
        *box = (NumberBox) { PRIMITIVE_STRUCTURE(CELL_INTERNAL), value };
        value = value_from_cell(box);
    }
    if (value && value_is_cell(value))
        vm_hand_out(vm, value_as_cell(value));
    if (!HANDLES_ARE_VALUES && value_is_int32(value))
        return (JSValueRef)((uintptr_t)value << HANDLE_TAG_BITS | HANDLE_INTEGER_TAG);
    return (JSValueRef)(uintptr_t)value;
}

// NULL gives null. Needs no lock.
static ALWAYS_INLINE Value value_from_handle(JSValueRef handle)
{
    Value bits = (uintptr_t)handle;
    if (UNLIKELY(!handle))
        return VALUE_NULL;
    if (HANDLES_ARE_VALUES)
        return bits;
    if ((bits & HANDLE_TAG_MASK) == HANDLE_INTEGER_TAG)
        return value_from_int32((int32_t)bits >> HANDLE_TAG_BITS);
    return value_has_type(bits, CELL_INTERNAL) ? ((const NumberBox *)handle)->number : bits;
}

// An object's handle is its address everywhere.
static ALWAYS_INLINE JSObjectRef handle_from_object(Vm *vm, const void *object)
{
    if (object)
        vm_hand_out(vm, object);
    return (JSObjectRef)object;
}

static ALWAYS_INLINE Object *object_from_handle(JSObjectRef handle)
{
    return (Object *)handle;
}

// Both return the array itself if they can, or else a copy on the collected heap. They throw a
// RangeError for too many.
const Value *values_from_handles(Vm *vm, size_t count, const JSValueRef *handles);
const JSValueRef *handles_from_values(Vm *vm, size_t count, const Value *values);
