// Turns script values into C values and back.
#include "api/ffi/marshal.h"

#include "api/ffi/call.h"
#include "api/ffi/callback.h"
#include "runtime/builtins/buffers/views.h"
#include "runtime/operations/bigint.h"

#include <stdio.h>

static COLD bool throw_wrong_value(Vm *vm, const Conversion *conversion, ErrorType error,
    const char *problem, ForeignKind kind, Value value)
{
    const char *type = foreign_kind_name(kind);
    if (!conversion->argument_number) {
        return throw_error(vm, error, "%S: the result (%s) must be %s, not %V",
            conversion->function_name, type, problem, value);
    }
    return throw_error(vm, error, "%S: argument %u (%s) must be %s, not %V",
        conversion->function_name, conversion->argument_number, type, problem, value);
}

static bool throw_wrong_type(Vm *vm, const Conversion *conversion, ForeignKind kind, Value value)
{
    return throw_wrong_value(
        vm, conversion, ERROR_TYPE, foreign_kind_expectation(kind), kind, value);
}

static bool throw_out_of_range(Vm *vm, const Conversion *conversion, ForeignKind kind, Value value)
{
    return throw_wrong_value(vm, conversion, ERROR_RANGE, "within its type's range", kind, value);
}

static uint64_t lend(Vm *vm, Conversion *conversion, const void *block, const void *address)
{
    HEAP_SET(*conversion->next_loan++, block);
    return (uintptr_t)address;
}

static bool kind_is_signed(ForeignKind kind)
{
    return kind == FOREIGN_I8 || kind == FOREIGN_I16 || kind == FOREIGN_I32 || kind == FOREIGN_I64
        || kind == FOREIGN_ISIZE;
}

// Drops the bits above the integer's size, and extends what is left.
static uint64_t integer_narrow(ForeignKind kind, uint64_t bits)
{
    int unused = 64 - 8 * (int)foreign_kind_size(kind);
    bits <<= unused;
    return kind_is_signed(kind) ? (uint64_t)((int64_t)bits >> unused) : bits >> unused;
}

static bool integer_fits(ForeignKind kind, uint64_t bits, bool is_negative)
{
    bool looks_negative = kind_is_signed(kind) && (int64_t)bits < 0;
    return integer_narrow(kind, bits) == bits && looks_negative == is_negative;
}

static bool bigint_fits(ForeignKind kind, const BigInt *bigint)
{
    return bigint_bit_length(bigint) <= 64
        && integer_fits(kind, bigint_to_uint64(bigint), bigint_compare_double(bigint, 0) < 0);
}

static uint64_t integer_from_value(Vm *vm, Conversion *conversion, ForeignKind kind, Value value)
{
    if (value_is_bigint(value)) {
        if (!bigint_fits(kind, value_as_bigint(value)))
            return throw_out_of_range(vm, conversion, kind, value);
        return bigint_to_uint64(value_as_bigint(value));
    }
    int64_t integer = value_as_int32(value);
    if (!value_is_int32(value)) {
        double number = value_as_double(value);
        if (!value_is_number(value))
            return throw_wrong_type(vm, conversion, kind, value);
        if (!(__builtin_fabs(number) <= MAX_SAFE_INTEGER) || (double)(int64_t)number != number) {
            return throw_wrong_value(
                vm, conversion, ERROR_RANGE, foreign_kind_expectation(kind), kind, value);
        }
        integer = (int64_t)number;
    }
    if (!integer_fits(kind, (uint64_t)integer, integer < 0))
        return throw_out_of_range(vm, conversion, kind, value);
    return (uint64_t)integer;
}

bool value_has_bytes(Value value)
{
    return value_is_buffer(value) || value_is_typed_array(value)
        || value_has_class(value, &data_view_class);
}

static Bytes buffer_bytes(const ArrayBuffer *buffer, void *data, size_t size)
{
    return (Bytes) { data, size, buffer->owner ? buffer->owner : buffer->data };
}

Bytes value_bytes(Vm *vm, Value value)
{
    if (value_is_buffer(value)) {
        const ArrayBuffer *buffer = value_as_cell(value);
        return buffer_bytes(buffer, buffer->data, array_buffer_length(buffer));
    }
    if (value_is_typed_array(value)) {
        TypedArray *array = value_as_cell(value);
        size_t size = (size_t)typed_array_length(array) * element_size(typed_array_type(array));
        return array->buffer ? buffer_bytes(array->buffer, array->data, size)
                             : (Bytes) { array->data, size, array->data };
    }
    size_t offset, size;
    const ArrayBuffer *buffer = data_view_range(vm, value_as_object(value), &offset, &size);
    return buffer ? buffer_bytes(buffer, buffer->data + offset, size) : (Bytes) { 0 };
}

static bool bytes_lend(Vm *vm, Conversion *conversion, ForeignKind kind, Value value, Bytes *bytes)
{
    *bytes = value_bytes(vm, value);
    if (!bytes->data) {
        return throw_wrong_value(
            vm, conversion, ERROR_TYPE, "neither detached nor out of bounds", kind, value);
    }
    // Not the buffer itself, which a callback may detach or resize.
    lend(vm, conversion, bytes->block, bytes->data);
    return true;
}

static uint64_t address_from_bigint(Vm *vm, Conversion *conversion, ForeignKind kind, Value value)
{
    // C libraries give meanings to small negative addresses, such as MAP_FAILED.
    const BigInt *address = value_as_bigint(value);
    if (!bigint_fits(FOREIGN_USIZE, address) && !bigint_fits(FOREIGN_ISIZE, address))
        return throw_out_of_range(vm, conversion, kind, value);
    return (uintptr_t)bigint_to_uint64(address);
}

static uint64_t address_from_value(Vm *vm, Conversion *conversion, ForeignKind kind, Value value)
{
    if (value == VALUE_NULL)
        return 0;
    if (kind == FOREIGN_CSTRING && value_is_string(value)) {
        size_t size;
        const char *text = TRY(string_to_utf8(vm, value_as_string(value), &size));
        if (strlen(text) == size)
            return lend(vm, conversion, text, text);
    }
    if ((kind == FOREIGN_POINTER || kind == FOREIGN_BUFFER) && value_has_bytes(value)) {
        Bytes bytes;
        TRY(bytes_lend(vm, conversion, kind, value, &bytes));
        vm->has_lent_buffers = true;
        return (uintptr_t)bytes.data;
    }
    if (kind == FOREIGN_POINTER || kind == FOREIGN_FUNCTION) {
        if (value_is_bigint(value))
            return address_from_bigint(vm, conversion, kind, value);
        if (value_has_class(value, &script_callback_class))
            return lend(vm, conversion, value_as_cell(value), script_callback_address(vm, value));
        if (value_is_library_function(value))
            return (uintptr_t)library_function_address(vm, value);
    }
    return throw_wrong_type(vm, conversion, kind, value);
}

uint64_t scalar_from_value(Vm *vm, Conversion *conversion, ForeignKind kind, Value value)
{
    if (kind <= FOREIGN_LAST_INTEGER)
        return integer_from_value(vm, conversion, kind, value);
    if (kind >= FOREIGN_POINTER)
        return address_from_value(vm, conversion, kind, value);
    if (kind == FOREIGN_BOOL ? !value_is_boolean(value) : !value_is_number(value))
        return throw_wrong_type(vm, conversion, kind, value);
    if (kind == FOREIGN_BOOL)
        return value == VALUE_TRUE;
    double number = value_as_number(value);
    return kind == FOREIGN_F32 ? float_to_bits((float)number) : double_to_bits(number);
}

Value scalar_to_value(Vm *vm, ForeignKind kind, uint64_t bits)
{
    if (kind <= FOREIGN_LAST_INTEGER) {
        bits = integer_narrow(kind, bits);
        if (kind <= FOREIGN_U32)
            return value_from_int64((int64_t)bits);
        return value_from_cell(kind_is_signed(kind) ? bigint_from_int64(vm, (int64_t)bits)
                                                    : bigint_from_uint64(vm, bits));
    }
    const char *address = (const char *)(uintptr_t)bits;
    switch (kind) {
    case FOREIGN_VOID:
        return VALUE_UNDEFINED;
    case FOREIGN_BOOL:
        return value_from_boolean((uint8_t)bits);
    case FOREIGN_F32:
        return value_from_number(float_from_bits((uint32_t)bits));
    case FOREIGN_F64:
        return value_from_number(double_from_bits(bits));
    case FOREIGN_CSTRING:
        return address ? value_from_cell(string_from_utf8(vm, address, strlen(address)))
                       : VALUE_NULL;
    default:
        return address ? value_from_cell(bigint_from_uint64(vm, (uintptr_t)address)) : VALUE_NULL;
    }
}

static bool value_store(
    Vm *vm, Conversion *conversion, ForeignType type, Value value, uint8_t *address);

static bool fields_store(
    Vm *vm, Conversion *conversion, const ForeignStruct *structure, Value array, uint8_t *address)
{
    const Elements *elements = &((Array *)value_as_cell(array))->elements;
    if (elements->length != structure->fields.count || elements->capacity < elements->length) {
        return throw_wrong_value(
            vm, conversion, ERROR_TYPE, "an array with one item a field", FOREIGN_STRUCT, array);
    }
    for (uint32_t index = 0; index < elements->length; index++) {
        Value item = elements->values[index] ? elements->values[index] : VALUE_UNDEFINED;
        TRY(value_store(vm, conversion, structure->fields.items[index], item,
            address + structure->offsets[index]));
    }
    return true;
}

// MAX_FOREIGN_DEPTH bounds the recursion.
static bool value_store(
    Vm *vm, Conversion *conversion, ForeignType type, Value value, uint8_t *address)
{
    size_t size = foreign_type_layout(type)->size;
    if (!type.structure) {
        bits_store(address, size, TRY(scalar_from_value(vm, conversion, type.kind, value)));
        return true;
    }
    if (value_has_type(value, CELL_ARRAY))
        return fields_store(vm, conversion, type.structure, value, address);
    if (!value_has_bytes(value))
        return throw_wrong_type(vm, conversion, type.kind, value);
    Bytes bytes;
    TRY(bytes_lend(vm, conversion, type.kind, value, &bytes));
    if (bytes.size < size) {
        char problem[sizeof("at least 4294967295 bytes long")];
        snprintf(problem, sizeof(problem), "at least %u bytes long", (unsigned)size);
        return throw_wrong_value(vm, conversion, ERROR_RANGE, problem, type.kind, value);
    }
    memcpy(address, bytes.data, size);
    return true;
}

void *struct_allocate(Vm *vm, ForeignType type)
{
    return collected_bytes_create(vm, round_up(type.structure->layout.size, 2 * sizeof(uint64_t)));
}

void *struct_from_value(Vm *vm, Conversion *conversion, ForeignType type, Value value)
{
    uint8_t *bytes = TRY(struct_allocate(vm, type));
    return value_store(vm, conversion, type, value, bytes) ? bytes : NULL;
}

Value value_load(Vm *vm, ForeignType type, const void *address)
{
    size_t size = foreign_type_layout(type)->size;
    if (!type.structure)
        return scalar_to_value(vm, type.kind, bits_load(address, size));
    TypedArray *bytes = TRY(typed_array_create(vm, typed_array_structure(vm, ELEMENT_uint8), size));
    memcpy(bytes->data, address, size);
    return value_from_cell(bytes);
}
