// %TypedArray%.prototype: its table, and the methods that only read.
#include "runtime/builtins/buffers/views.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/limits/bulk.h"
#include "runtime/operations/iteration.h"

TypedArray *require_typed_array(Vm *vm, Value value)
{
    if (!value_is_typed_array(value))
        THROW(TYPE, "%V is not a typed array", value);
    return value_as_cell(value);
}

TypedArray *require_valid_typed_array(Vm *vm, Value value)
{
    TypedArray *array = TRY(require_typed_array(vm, value));
    return typed_array_validate(vm, array) ? array : NULL;
}

Value runtime_validate_typed_array(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_int32(TRY(require_valid_typed_array(vm, values[0]))->length);
}

static Value typed_array_prototype_buffer(Vm *vm, const Arguments *args)
{
    return value_from_cell(typed_array_buffer(vm, TRY(require_typed_array(vm, args->this_value))));
}

static Value typed_array_prototype_byte_length(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_typed_array(vm, args->this_value));
    return value_from_int64(typed_array_length(array) * element_size(typed_array_type(array)));
}

static Value typed_array_prototype_byte_offset(Vm *vm, const Arguments *args)
{
    const TypedArray *array = TRY(require_typed_array(vm, args->this_value));
    return value_from_int64(array->data ? typed_array_byte_offset(array) : 0);
}

Value typed_array_prototype_length(Vm *vm, const Arguments *args)
{
    return value_from_int32(typed_array_length(TRY(require_typed_array(vm, args->this_value))));
}

static Value typed_array_prototype_tag(Vm *vm, const Arguments *args)
{
    if (!value_is_typed_array(args->this_value))
        return VALUE_UNDEFINED;
    ElementType type = typed_array_type(value_as_cell(args->this_value));
    return value_from_cell(string_from_ascii(vm, typed_array_classes[type].name));
}

// ECMA-262 #sec-%typedarray%.prototype.at
static Value typed_array_prototype_at(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    uint32_t length = array->length;
    double index = TRY(to_integer_or_infinity(vm, argument(args, 0)));
    if (index < 0)
        index += length;
    return index >= 0 && index < length ? typed_array_get(vm, array, (uint32_t)index)
                                        : VALUE_UNDEFINED;
}

static Value typed_array_prototype_iterate(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    return array_iterator_create(vm, &array->object, callee_variant(args));
}

// ECMA-262 #sec-%typedarray%.prototype.join, and with a variant, toLocaleString.
static Value typed_array_prototype_join(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    uint32_t length = array->length;
    bool is_localized = callee_variant(args);
    Text separator = TEXT_LITERAL(",");
    if (!is_localized && argument(args, 0) != VALUE_UNDEFINED)
        separator = string_text(TRY(to_flat_string(vm, args->values[0])));
    StringBuilder builder = { .vm = vm };
    for (uint32_t index = 0; index < length; index++) {
        TRY(vm_poll(vm));
        if (index)
            TRY(builder_append_text(&builder, separator));
        Value element = typed_array_get(vm, array, index);
        if (element == VALUE_UNDEFINED)
            continue;
        if (is_localized)
            element = TRY(invoke(vm, element, KEY(toLocaleString), 0, NULL));
        TRY(value_is_number(element)
                ? builder_append_number(&builder, value_as_number(element))
                : builder_append_string(&builder, TRY(to_string(vm, element))));
    }
    return value_from_cell(builder_finish(&builder));
}

enum { NOT_FOUND = -1 };

// Looks at `count` elements from `index`, in steps of 1 or -1.
typedef struct Scan {
    int32_t index, count, step;
} Scan;

static ALWAYS_INLINE int32_t scan_bits(
    const uint8_t *data, size_t size, Scan scan, uint64_t wanted, uint64_t mask)
{
    for (; scan.count > 0; scan.count--, scan.index += scan.step) {
        if ((bits_load(data + scan.index * size, size) & mask) == wanted)
            return scan.index;
    }
    return NOT_FOUND;
}

static int32_t scan_stretch(const TypedArray *array, Scan scan, uint64_t wanted, uint64_t mask)
{
    size_t width = element_size(typed_array_type(array));
    const uint8_t *data = array->data;
    if (width == 1 && scan.step > 0) {
        const uint8_t *found = memchr(data + scan.index, (int)wanted, scan.count);
        return found ? (int32_t)(found - data) : NOT_FOUND;
    }
    int32_t index;
    WITH_CONSTANT_SIZE(width, index = scan_bits(data, size, scan, wanted, mask))
    return index;
}

// Strictly equal elements have equal bits, but for the sign of a zero.
static int32_t scan_for_value(Vm *vm, const TypedArray *array, Scan scan, Value value)
{
    ElementType type = typed_array_type(array);
    if (scan.count <= 0
        || !(element_is_bigint(type) ? value_is_bigint(value) : value_is_number(value)))
        return NOT_FOUND;
    uint64_t mask = UINT64_MAX >> (64 - 8 * element_size(type));
    if (element_is_float(type) && value_as_number(value) == 0)
        mask >>= 1;
    uint64_t wanted = element_encode(vm, type, value) & mask;
    if (!is_strictly_equal(vm, value, element_decode(vm, type, wanted)))
        return NOT_FOUND;
    int32_t index = NOT_FOUND;
    while (scan.count > 0 && index == NOT_FOUND && bulk_poll(vm)) {
        Scan stretch = { scan.index, MIN(scan.count, BULK_STRETCH), scan.step };
        index = scan_stretch(array, stretch, wanted, mask);
        scan.index += stretch.count * scan.step;
        scan.count -= stretch.count;
    }
    return index;
}

// From `start` to the length that the method first saw, or to the present one if that is less.
static Scan scan_forward(TypedArray *array, uint32_t start, uint32_t length)
{
    uint32_t present = typed_array_length(array);
    return (Scan) { start, (int32_t)MIN(length, present) - (int32_t)start, 1 };
}

// ECMA-262 #sec-%typedarray%.prototype.indexof
static Value typed_array_prototype_index_of(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    uint32_t length = array->length;
    uint32_t start = length ? TRY(to_relative_index(vm, argument(args, 1), length, 0)) : 0;
    return value_from_int32(
        TRY(scan_for_value(vm, array, scan_forward(array, start, length), argument(args, 0))));
}

// ECMA-262 #sec-%typedarray%.prototype.includes
static Value typed_array_prototype_includes(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    uint32_t length = array->length;
    uint32_t start = length ? TRY(to_relative_index(vm, argument(args, 1), length, 0)) : 0;
    Scan scan = scan_forward(array, start, length);
    Value value = argument(args, 0);
    // Elements that were cut off meanwhile read as undefined.
    if (value == VALUE_UNDEFINED)
        return value_from_boolean(MAX(start, array->length) < length);
    if (!value_is_double(value) || !__builtin_isnan(value_as_double(value))
        || !element_is_float(typed_array_type(array)))
        return value_from_boolean(TRY(scan_for_value(vm, array, scan, value)) != NOT_FOUND);
    for (; scan.count > 0; scan.count--) {
        TRY(vm_poll(vm));
        if (typed_array_load(vm, array, scan.index++) == VALUE_NAN)
            return VALUE_TRUE;
    }
    return VALUE_FALSE;
}

// ECMA-262 #sec-%typedarray%.prototype.lastindexof
static Value typed_array_prototype_last_index_of(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    uint32_t length = array->length;
    double start
        = length && args->count > 1 ? TRY(to_integer_or_infinity(vm, args->values[1])) : -1;
    double end = start < 0 ? MAX(length + start + 1, 0) : MIN(start + 1, length);
    uint32_t present = typed_array_length(array);
    int32_t count = (int32_t)MIN(end, present);
    return value_from_int32(
        TRY(scan_for_value(vm, array, (Scan) { count - 1, count, -1 }, argument(args, 0))));
}

#define CALLBACK_ROW(name) BUILTIN_SCRIPT_METHOD(name, typed_array_prototype)

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(typed_array_constructor),
    BUILTIN_GETTER("buffer", typed_array_prototype_buffer),
    BUILTIN_GETTER("byteLength", typed_array_prototype_byte_length),
    BUILTIN_GETTER("byteOffset", typed_array_prototype_byte_offset),
    BUILTIN_GETTER("length", typed_array_prototype_length),
    BUILTIN_METHOD("at", 1, typed_array_prototype_at),
    BUILTIN_METHOD("copyWithin", 2, typed_array_prototype_copy_within),
    BUILTIN_METHOD("entries", 0, typed_array_prototype_iterate, .variant = ITERATE_ENTRIES),
    CALLBACK_ROW("every"),
    BUILTIN_METHOD("fill", 1, typed_array_prototype_fill),
    CALLBACK_ROW("filter"),
    CALLBACK_ROW("find"),
    CALLBACK_ROW("findIndex"),
    CALLBACK_ROW("findLast"),
    CALLBACK_ROW("findLastIndex"),
    CALLBACK_ROW("forEach"),
    BUILTIN_METHOD("includes", 1, typed_array_prototype_includes),
    BUILTIN_METHOD("indexOf", 1, typed_array_prototype_index_of),
    BUILTIN_METHOD("join", 1, typed_array_prototype_join),
    BUILTIN_METHOD("keys", 0, typed_array_prototype_iterate, .variant = ITERATE_KEYS),
    BUILTIN_METHOD("lastIndexOf", 1, typed_array_prototype_last_index_of),
    CALLBACK_ROW("map"),
    CALLBACK_ROW("reduce"),
    CALLBACK_ROW("reduceRight"),
    BUILTIN_METHOD("reverse", 0, typed_array_prototype_reverse, .variant = IN_PLACE),
    BUILTIN_METHOD("set", 1, typed_array_prototype_set),
    BUILTIN_METHOD("slice", 2, typed_array_prototype_slice),
    CALLBACK_ROW("some"),
    BUILTIN_METHOD("sort", 1, typed_array_prototype_sort, .variant = IN_PLACE),
    BUILTIN_METHOD("subarray", 2, typed_array_prototype_subarray),
    BUILTIN_METHOD("toLocaleString", 0, typed_array_prototype_join, .variant = true),
    BUILTIN_METHOD("toReversed", 0, typed_array_prototype_reverse, .variant = ON_A_COPY),
    BUILTIN_METHOD("toSorted", 1, typed_array_prototype_sort, .variant = ON_A_COPY),
    BUILTIN_INTRINSIC("toString", array_to_string),
    BUILTIN_METHOD("values", 0, typed_array_prototype_iterate, .variant = ITERATE_VALUES),
    BUILTIN_METHOD("with", 2, typed_array_prototype_with),
    BUILTIN_ALIAS("@iterator", typed_array_prototype, "values"),
    BUILTIN_GETTER("@toStringTag", typed_array_prototype_tag),
};

extern const char builtin_script_typed_array_callbacks[];

const BuiltinObject builtin_typed_array_prototype
    = { BUILTIN_PROPERTIES(prototype_rows), .script = builtin_script_typed_array_callbacks };
