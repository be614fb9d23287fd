// What the built-ins for typed arrays and DataView share.
#pragma once

#include "runtime/builtins/buffers/data_view.h"
#include "runtime/builtins/builtin.h"
#include "runtime/kernels/conversion.h"
#include "runtime/limits/bulk.h"
#include "runtime/objects/typed_array.h"

// The buffer under a DataView, and the view's place in it. Throws if it is no longer there.
ArrayBuffer *data_view_range(Vm *vm, const Object *view, size_t *byte_offset, size_t *byte_length);

// Both throw a TypeError. The second is ECMA-262 #sec-validatetypedarray.
TypedArray *require_typed_array(Vm *vm, Value value);
TypedArray *require_valid_typed_array(Vm *vm, Value value);

// ECMA-262 #typedarray-species-create
TypedArray *typed_array_species_create(Vm *vm, TypedArray *exemplar, uint64_t length);
// Whether that would make an array of the same structure, with no script seeing it.
bool typed_array_has_default_species(Vm *vm, TypedArray *exemplar);
Value typed_array_species_constructor(Vm *vm, TypedArray *exemplar);
TypedArray *typed_array_construct_like(
    Vm *vm, const TypedArray *exemplar, Value constructor, uint32_t count, const Value *arguments);

// ECMA-262 #sec-typedarray-create-same-type, with the first `length` elements copied where present.
TypedArray *typed_array_clone(Vm *vm, TypedArray *source, uint32_t length);

// Work on arrays no longer than this never polls.
enum { SHORT_ARRAY_LENGTH = BULK_CHUNK / sizeof(double) };

static inline bool bytes_overlap(
    const void *first, size_t first_size, const void *second, size_t second_size)
{
    return (uintptr_t)first < (uintptr_t)second + second_size
        && (uintptr_t)second < (uintptr_t)first + first_size;
}

// A copy on the heap. Can throw.
uint8_t *bytes_snapshot(Vm *vm, const void *bytes, size_t size);

// Whether typed_array_convert must copy the source first. Only then, or in polling, can it throw.
bool typed_array_needs_snapshot(
    ConversionRule rule, const TypedArray *target, uint32_t offset, const TypedArray *source);

// The target has room for both. The first needs a valid source, which may overlap the target.
bool typed_array_convert(
    Vm *vm, ConversionRule rule, TypedArray *target, uint32_t offset, const TypedArray *source);
bool typed_array_copy_from_object(
    Vm *vm, TypedArray *target, uint32_t offset, Object *source, uint32_t length);
bool require_same_content(Vm *vm, ElementType target, ElementType source);

// Only the last finds NaN.
typedef enum SearchKind { SEARCH_FIRST, SEARCH_LAST, SEARCH_INCLUDES } SearchKind;

// Returns an index from `start` up to `end`, or -1.
int32_t typed_array_search(
    Vm *vm, const TypedArray *array, uint32_t start, uint32_t end, Value value, SearchKind kind);

#define VIEW_METHOD(name) Value name(Vm *vm, const Arguments *args)

// typed_array_copying.c
VIEW_METHOD(typed_array_prototype_copy_within);
VIEW_METHOD(typed_array_prototype_fill);
VIEW_METHOD(typed_array_prototype_reverse);
VIEW_METHOD(typed_array_prototype_set);
VIEW_METHOD(typed_array_prototype_slice);
VIEW_METHOD(typed_array_prototype_subarray);
VIEW_METHOD(typed_array_prototype_with);

// typed_array_sort.c
VIEW_METHOD(typed_array_prototype_sort);

// byte_encodings.c
VIEW_METHOD(uint8_array_from_text);
VIEW_METHOD(uint8_array_prototype_set_from_text);
VIEW_METHOD(uint8_array_prototype_to_text);
// With the default options of fromBase64 and toBase64.
TypedArray *bytes_from_base64(Vm *vm, Text text);
String *bytes_to_base64(Vm *vm, const uint8_t *bytes, uint32_t count);

#undef VIEW_METHOD

// Variants: of reverse and sort, and of the Uint8Array methods.
enum { IN_PLACE, ON_A_COPY };
enum { ENCODING_BASE64, ENCODING_HEX };
