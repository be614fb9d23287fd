// DataView.
#include "runtime/builtins/buffers/views.h"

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
    TRY(view_length(vm, &wanted, ERROR_RANGE));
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

static uint64_t bits_in_order(uint64_t bits, ElementType type, Value is_little_endian)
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

#define ACCESS_ROWS(type, Name) \
    BUILTIN_METHOD("get" #Name, 1, data_view_prototype_get, .variant = ELEMENT_##type), \
        BUILTIN_METHOD("set" #Name, 2, data_view_prototype_set, .variant = ELEMENT_##type)

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(data_view_constructor),
    BUILTIN_GETTER("buffer", data_view_prototype_buffer),
    BUILTIN_GETTER("byteLength", data_view_prototype_byte_length),
    BUILTIN_GETTER("byteOffset", data_view_prototype_byte_offset),
    ACCESS_ROWS(int8, Int8),
    ACCESS_ROWS(uint8, Uint8),
    ACCESS_ROWS(int16, Int16),
    ACCESS_ROWS(uint16, Uint16),
    ACCESS_ROWS(int32, Int32),
    ACCESS_ROWS(uint32, Uint32),
    ACCESS_ROWS(float16, Float16),
    ACCESS_ROWS(float32, Float32),
    ACCESS_ROWS(float64, Float64),
    ACCESS_ROWS(bigint64, BigInt64),
    ACCESS_ROWS(biguint64, BigUint64),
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
