// The typed array methods that move elements in bulk.
#include "runtime/builtins/buffers/views.h"
#include "runtime/kernels/elements.h"

bool require_same_content(Vm *vm, ElementType target, ElementType source)
{
    if (element_is_bigint(target) != element_is_bigint(source)) {
        THROW(TYPE, "Cannot mix BigInts and numbers: %s and %s", typed_array_classes[target].name,
            typed_array_classes[source].name);
    }
    return true;
}

static bool only_moves_bytes(const ElementConversion *conversion)
{
    return conversion->rule == CONVERT_AS_STANDARD
        ? elements_share_bits(conversion->to, conversion->from)
        : conversion->rule == CONVERT_SATURATING && conversion->to == conversion->from;
}

// The two do not overlap, unless bytes only move or there is one element.
static bool copy_elements(
    Vm *vm, const ElementConversion *conversion, uint8_t *to, const uint8_t *from, size_t count)
{
    size_t to_size = element_size(conversion->to), from_size = element_size(conversion->from);
    if (only_moves_bytes(conversion))
        return bulk_move(vm, to, from, count * from_size);
    for (size_t done = 0; done < count; done += BULK_CHUNK) {
        TRY(!done || bulk_poll(vm));
        kernel_convert(vm, conversion, to + done * to_size, from + done * from_size,
            MIN(count - done, BULK_CHUNK));
    }
    return true;
}

uint8_t *bytes_snapshot(Vm *vm, const void *bytes, size_t size)
{
    uint8_t *copy = TRY(heap_try_allocate_bytes(vm, size));
    return bulk_move(vm, copy, bytes, size) ? copy : NULL;
}

bool typed_array_needs_snapshot(
    ConversionRule rule, const TypedArray *target, uint32_t offset, const TypedArray *source)
{
    ElementConversion conversion = { rule, typed_array_type(target), typed_array_type(source) };
    return bytes_overlap(typed_array_address(target, offset),
               source->length * element_size(conversion.to), source->data,
               source->length * element_size(conversion.from))
        && !only_moves_bytes(&conversion);
}

bool typed_array_convert(
    Vm *vm, ConversionRule rule, TypedArray *target, uint32_t offset, const TypedArray *source)
{
    ElementConversion conversion = { rule, typed_array_type(target), typed_array_type(source) };
    const uint8_t *from = source->data;
    if (typed_array_needs_snapshot(rule, target, offset, source))
        from = TRY(bytes_snapshot(vm, from, source->length * element_size(conversion.from)));
    return copy_elements(
        vm, &conversion, typed_array_address(target, offset), from, source->length);
}

bool typed_array_copy_from_object(
    Vm *vm, TypedArray *target, uint32_t offset, Object *source, uint32_t length)
{
    ElementType type = typed_array_type(target);
    uint32_t index = 0;
    if (cell_type(source) == CELL_ARRAY && !element_is_bigint(type) && length
        && offset + length <= target->length) {
        const Elements *elements = &((Array *)source)->elements;
        index = (uint32_t)elements_store_numbers(type, typed_array_address(target, offset),
            elements->values, MIN(length, elements->capacity));
    }
    for (; index < length; index++) {
        TRY(vm_poll(vm));
        TRY(typed_array_store(
            vm, target, offset + index, TRY(object_get_index(vm, source, index))));
    }
    return true;
}

TypedArray *typed_array_clone(Vm *vm, TypedArray *source, uint32_t length)
{
    ElementType type = typed_array_type(source);
    TypedArray *copy = TRY(typed_array_create(vm, typed_array_structure(vm, type), length));
    if (source->data)
        TRY(bulk_move(
            vm, copy->data, source->data, MIN(length, source->length) * element_size(type)));
    return copy;
}

static bool require_room(Vm *vm, uint32_t target_length, double offset, uint64_t source_length)
{
    if (offset + (double)source_length > target_length) {
        THROW(RANGE, "%V elements at offset %V do not fit in a typed array of length %u",
            value_from_int64(source_length), value_from_number(offset), target_length);
    }
    return true;
}

// ECMA-262 #sec-%typedarray%.prototype.set
Value typed_array_prototype_set(Vm *vm, const Arguments *args)
{
    TypedArray *target = TRY(require_typed_array(vm, args->this_value));
    double offset = TRY(to_integer_or_infinity(vm, argument(args, 1)));
    if (offset < 0)
        THROW(RANGE, "The offset %V is negative", value_from_number(offset));
    TRY(typed_array_validate(vm, target));
    uint32_t target_length = target->length;
    if (value_is_typed_array(argument(args, 0))) {
        TypedArray *source = TRY(require_valid_typed_array(vm, args->values[0]));
        TRY(require_room(vm, target_length, offset, source->length));
        TRY(require_same_content(vm, typed_array_type(target), typed_array_type(source)));
        TRY(typed_array_convert(vm, CONVERT_AS_STANDARD, target, (uint32_t)offset, source));
    } else {
        Object *source = TRY(to_object(vm, argument(args, 0)));
        uint64_t length = TRY(length_of_array_like(vm, source));
        TRY(require_room(vm, target_length, offset, length));
        TRY(typed_array_copy_from_object(vm, target, (uint32_t)offset, source, (uint32_t)length));
    }
    return VALUE_UNDEFINED;
}

// ECMA-262 #sec-%typedarray%.prototype.copywithin
Value typed_array_prototype_copy_within(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    int64_t length = array->length;
    int64_t to = TRY(to_relative_index(vm, argument(args, 0), length, 0));
    int64_t from = TRY(to_relative_index(vm, argument(args, 1), length, 0));
    int64_t end = TRY(to_relative_index(vm, argument(args, 2), length, length));
    int64_t count = MIN(end - from, length - to);
    if (count <= 0)
        return args->this_value;
    TRY(typed_array_validate(vm, array));
    count = MIN(count, array->length - MAX(to, from));
    if (count > 0) {
        TRY(bulk_move(vm, typed_array_address(array, to), typed_array_address(array, from),
            count * element_size(typed_array_type(array))));
    }
    return args->this_value;
}

// ECMA-262 #sec-%typedarray%.prototype.fill
Value typed_array_prototype_fill(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    ElementType type = typed_array_type(array);
    uint32_t length = array->length;
    uint64_t bits = TRY(element_encode(vm, type, argument(args, 0)));
    size_t start = TRY(to_relative_index(vm, argument(args, 1), length, 0));
    size_t end = TRY(to_relative_index(vm, argument(args, 2), length, length));
    TRY(typed_array_validate(vm, array));
    end = MIN(end, array->length);
    for (; start < end; start += BULK_CHUNK) {
        TRY(bulk_poll(vm));
        kernel_fill(typed_array_address(array, start), element_size(type),
            MIN(end - start, BULK_CHUNK), bits);
    }
    return args->this_value;
}

// ECMA-262 #sec-%typedarray%.prototype.reverse and #sec-%typedarray%.prototype.toreversed
Value typed_array_prototype_reverse(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    if (callee_variant(args) == ON_A_COPY)
        array = TRY(typed_array_clone(vm, array, array->length));
    size_t length = array->length;
    for (size_t done = 0; done < length / 2; done += BULK_CHUNK) {
        TRY(bulk_poll(vm));
        kernel_reverse(typed_array_address(array, done), typed_array_address(array, length - done),
            element_size(typed_array_type(array)), MIN(length / 2 - done, BULK_CHUNK));
    }
    return value_from_cell(array);
}

// As if one element at a time, from the first: a species constructor can make the two overlap.
static bool copy_forward(
    Vm *vm, TypedArray *target, const TypedArray *source, size_t start, size_t count)
{
    ElementConversion conversion
        = { CONVERT_AS_STANDARD, typed_array_type(target), typed_array_type(source) };
    uint8_t *to = target->data;
    const uint8_t *from = typed_array_address(source, start);
    size_t to_size = element_size(conversion.to), from_size = element_size(conversion.from);
    size_t step = bytes_overlap(to, count * to_size, from, count * from_size) ? 1 : count;
    for (size_t index = 0; index < count; index += step) {
        TRY(bulk_poll(vm));
        TRY(copy_elements(vm, &conversion, to + index * to_size, from + index * from_size, step));
    }
    return true;
}

// ECMA-262 #sec-%typedarray%.prototype.slice
Value typed_array_prototype_slice(Vm *vm, const Arguments *args)
{
    TypedArray *source = TRY(require_valid_typed_array(vm, args->this_value));
    uint32_t length = source->length;
    size_t start = TRY(to_relative_index(vm, argument(args, 0), length, 0));
    size_t end = TRY(to_relative_index(vm, argument(args, 1), length, length));
    TypedArray *result = TRY(typed_array_species_create(vm, source, end > start ? end - start : 0));
    if (end > start)
        TRY(typed_array_validate(vm, source));
    end = MIN(end, source->length);
    if (end > start)
        TRY(copy_forward(vm, result, source, start, MIN(end - start, result->length)));
    return value_from_cell(result);
}

// ECMA-262 #sec-%typedarray%.prototype.subarray
Value typed_array_prototype_subarray(Vm *vm, const Arguments *args)
{
    TypedArray *source = TRY(require_typed_array(vm, args->this_value));
    ArrayBuffer *buffer = TRY(typed_array_buffer(vm, source));
    uint32_t length = typed_array_length(source);
    int64_t start = TRY(to_relative_index(vm, argument(args, 0), length, 0));
    int64_t end = TRY(to_relative_index(vm, argument(args, 1), length, length));
    uint64_t offset = source->byte_offset + start * element_size(typed_array_type(source));
    int64_t count = MAX(end - start, 0);
    bool tracks
        = source->fixed_length == TRACKS_BUFFER_LENGTH && argument(args, 1) == VALUE_UNDEFINED;
    if (TRY(typed_array_has_default_species(vm, source)))
        return value_from_cell(typed_array_create_view(vm, source->object.structure, buffer, offset,
            tracks ? REST_OF_BUFFER : (uint64_t)count));
    const Value arguments[]
        = { value_from_cell(buffer), value_from_int64((int64_t)offset), value_from_int64(count) };
    Value constructor = TRY(typed_array_species_constructor(vm, source));
    return value_from_cell(
        typed_array_construct_like(vm, source, constructor, tracks ? 2 : 3, arguments));
}

// ECMA-262 #sec-%typedarray%.prototype.with
Value typed_array_prototype_with(Vm *vm, const Arguments *args)
{
    TypedArray *source = TRY(require_valid_typed_array(vm, args->this_value));
    ElementType type = typed_array_type(source);
    uint32_t length = source->length;
    double relative = TRY(to_integer_or_infinity(vm, argument(args, 0)));
    double position = relative < 0 ? length + relative : relative;
    uint64_t bits = TRY(element_encode(vm, type, argument(args, 1)));
    if (position < 0 || position >= typed_array_length(source))
        THROW(RANGE, "The index %V is out of range", value_from_number(relative));
    TypedArray *result = TRY(typed_array_clone(vm, source, length));
    for (uint32_t lost = source->length; lost < length; lost++)
        TRY(typed_array_store(vm, result, lost, VALUE_UNDEFINED));
    if (position < length)
        element_store_bits(type, typed_array_address(result, (size_t)position), bits);
    return value_from_cell(result);
}
