// DataView.
#include "runtime/builtins/buffers/views.h"
#include "runtime/builtins/known_functions.h"

const ObjectClass data_view_class = { .name = "DataView", .size = sizeof(DataView) };

// Of a view as it would be now. Throws an error of the given type if it does not fit.
static size_t view_length(Vm *vm, const DataView *view, ErrorType error)
{
    TRY(require_attached(vm, view->buffer));
    size_t available = array_buffer_length(view->buffer);
    bool tracks = view->fixed_length == REST_OF_BUFFER;
    if (UNLIKELY(view->byte_offset + (tracks ? 0 : view->fixed_length) > available)) {
        return throw_error(vm, error, "The DataView does not fit in a buffer of %V bytes",
            value_from_int64(available));
    }
    return tracks ? available - view->byte_offset : (size_t)view->fixed_length;
}

ArrayBuffer *data_view_range(Vm *vm, const Object *view, size_t *byte_offset, size_t *byte_length)
{
    const DataView *data_view = (const DataView *)view;
    *byte_offset = data_view->byte_offset;
    *byte_length = TRY(view_length(vm, data_view, ERROR_TYPE));
    return data_view->buffer;
}

// ECMA-262 #sec-dataview-buffer-byteoffset-bytelength
static Value data_view_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    if (!value_is_buffer(argument(args, 0)))
        THROW(TYPE, "A DataView needs an ArrayBuffer, not %V", argument(args, 0));
    uint64_t offset = TRY(to_index(vm, argument(args, 1)));
    DataView wanted = { .buffer = value_as_cell(args->values[0]),
        .byte_offset = MIN(offset, SIZE_MAX),
        .fixed_length = REST_OF_BUFFER };
    size_t room = TRY(view_length(vm, &wanted, ERROR_RANGE));
    if (argument(args, 2) != VALUE_UNDEFINED) {
        wanted.fixed_length = TRY(to_index(vm, args->values[2]));
        if (wanted.fixed_length > room)
            THROW(RANGE, "The DataView's length exceeds the %V bytes left", value_from_int64(room));
    }
    Structure *structure = TRY(structure_from_constructor(
        vm, args->new_target, INTRINSIC_data_view_prototype, &data_view_class));
    size_t length = TRY(view_length(vm, &wanted, ERROR_RANGE));
    if (!wanted.buffer->is_resizable && wanted.byte_offset + length <= INT32_MAX)
        wanted.stable_length = (uint32_t)length;
    DataView *view = object_allocate(vm, structure);
    wanted.object = view->object;
    *view = wanted;
    return value_from_cell(view);
}

static DataView *this_view(Vm *vm, const Arguments *args)
{
    return this_of_class(vm, args, &data_view_class);
}

static Value data_view_prototype_buffer(Vm *vm, const Arguments *args)
{
    return value_from_cell(TRY(this_view(vm, args))->buffer);
}

static Value data_view_prototype_byte_length(Vm *vm, const Arguments *args)
{
    const DataView *view = TRY(this_view(vm, args));
    return value_from_int64(TRY(view_length(vm, view, ERROR_TYPE)));
}

static Value data_view_prototype_byte_offset(Vm *vm, const Arguments *args)
{
    const DataView *view = TRY(this_view(vm, args));
    TRY(view_length(vm, view, ERROR_TYPE));
    return value_from_int64(view->byte_offset);
}

static uint8_t *view_address(Vm *vm, const DataView *view, uint64_t offset, ElementType type)
{
    if (offset + element_size(type) > TRY(view_length(vm, view, ERROR_TYPE)))
        THROW(RANGE, "The offset %V is outside the DataView", value_from_int64(offset));
    return view->buffer->data + view->byte_offset + offset;
}

static ALWAYS_INLINE uint64_t bits_in_order(uint64_t bits, ElementType type, Value is_little_endian)
{
    return to_boolean(is_little_endian) ? bits
                                        : __builtin_bswap64(bits) >> (64 - 8 * element_size(type));
}

// ECMA-262 #sec-getviewvalue
static Value data_view_prototype_get(Vm *vm, const Arguments *args)
{
    const DataView *view = TRY(this_view(vm, args));
    ElementType type = callee_variant(args);
    uint64_t offset = TRY(to_index(vm, argument(args, 0)));
    uint64_t bits = element_load_bits(type, TRY(view_address(vm, view, offset, type)));
    return element_decode(vm, type, bits_in_order(bits, type, argument(args, 1)));
}

// ECMA-262 #sec-setviewvalue
static Value data_view_prototype_set(Vm *vm, const Arguments *args)
{
    const DataView *view = TRY(this_view(vm, args));
    ElementType type = callee_variant(args);
    uint64_t offset = TRY(to_index(vm, argument(args, 0)));
    uint64_t bits = TRY(element_encode(vm, type, argument(args, 1)));
    uint8_t *address = TRY(view_address(vm, view, offset, type));
    element_store_bits(type, address, bits_in_order(bits, type, argument(args, 2)));
    return VALUE_UNDEFINED;
}

// NULL unless the value is a DataView, and the offset an int32 within it.
static ALWAYS_INLINE uint8_t *try_address(Value receiver, Value offset, ElementType type)
{
    if (!value_has_class(receiver, &data_view_class) || !value_is_int32(offset)
        || value_as_int32(offset) < 0)
        return NULL;
    const DataView *view = value_as_cell(receiver);
    uint64_t length = view->stable_length;
    if (UNLIKELY(!length)) {
        size_t available = array_buffer_length(view->buffer);
        size_t room = available - MIN(view->byte_offset, available);
        if (view->fixed_length == REST_OF_BUFFER || view->fixed_length <= room)
            length = MIN(view->fixed_length, room);
    }
    return view->buffer->data && (uint64_t)value_as_int32(offset) + element_size(type) <= length
        ? view->buffer->data + view->byte_offset + value_as_int32(offset)
        : NULL;
}

static ALWAYS_INLINE Value try_get(
    Vm *vm, Value receiver, Value offset, Value is_little_endian, ElementType type)
{
    const uint8_t *address = try_address(receiver, offset, type);
    if (!address)
        return VALUE_EMPTY;
    uint64_t bits = bits_load(address, element_size(type));
    return element_decode(vm, type, bits_in_order(bits, type, is_little_endian));
}

static ALWAYS_INLINE Value try_set(Vm *vm, const Frame *call, uint32_t count, ElementType type)
{
    uint8_t *address = try_address(call->this_value, call->values[0], type);
    Value value = call->values[1];
    if (!address || !(element_is_bigint(type) ? value_is_bigint(value) : value_is_number(value)))
        return VALUE_EMPTY;
    uint64_t bits = element_encode(vm, type, value);
    bits_store(address, element_size(type),
        bits_in_order(bits, type, count > 2 ? call->values[2] : VALUE_FALSE));
    return VALUE_UNDEFINED;
}

#define AS_PROBES(unused, type, Name) \
    METHOD_PROBE(data_view_get_##type) \
    { \
        return try_get(vm, receiver, first, second, ELEMENT_##type); \
    } \
    Value probe_data_view_set_##type(Vm *vm, const Frame *call, uint32_t count) \
    { \
        return try_set(vm, call, count, ELEMENT_##type); \
    }
FOR_EACH_DATA_VIEW_TYPE(AS_PROBES, )

// clang-format off
#define AS_ACCESS_ROWS(unused, type, Name) \
    BUILTIN_METHOD("get" #Name, 1, data_view_prototype_get, .variant = ELEMENT_##type, .known = BUILTIN_data_view_get_##type), \
    BUILTIN_METHOD("set" #Name, 2, data_view_prototype_set, .variant = ELEMENT_##type, .known = BUILTIN_data_view_set_##type),
// clang-format on

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(data_view_constructor),
    BUILTIN_GETTER("buffer", data_view_prototype_buffer),
    BUILTIN_GETTER(
        "byteLength", data_view_prototype_byte_length, .known = BUILTIN_data_view_byte_length),
    BUILTIN_GETTER("byteOffset", data_view_prototype_byte_offset),
    FOR_EACH_DATA_VIEW_TYPE(AS_ACCESS_ROWS, ) // Each type's getter and setter.
    BUILTIN_TAG("DataView"),
};

const BuiltinObject builtin_data_view_prototype = { BUILTIN_PROPERTIES(prototype_rows) };

static const BuiltinProperty constructor_rows[] = { BUILTIN_PROTOTYPE(data_view_prototype) };

const BuiltinObject builtin_data_view_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "DataView",
    .length = 1,
    .call = data_view_constructor,
    .is_constructor = true,
};
