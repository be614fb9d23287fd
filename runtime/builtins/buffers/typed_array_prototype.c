// %TypedArray%.prototype: its table, and the methods that only read.
#include "runtime/builtins/buffers/views.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/kernels/elements.h"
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

bool typed_array_iterates_plainly(Vm *vm, TypedArray *array)
{
    Value method = TRY(object_peek(vm, &array->object, SYMBOL_KEY(iterator)));
    const NativeFunction *function = value_as_cell(method);
    return value_is_native(method, typed_array_prototype_iterate)
        && function->variant == ITERATE_VALUES && array_iteration_is_untouched(vm, vm_realm(vm))
        && function->code->realm == vm_realm(vm);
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
    if (length && (uint64_t)(length - 1) * separator.length > MAX_STRING_LENGTH) {
        throw_string_too_long(vm);
        return VALUE_THROWN;
    }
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

// Strictly equal elements have equal bits, but for the sign of a zero. Every NaN's are above those
// of infinity. Returns false if no element can match.
static bool find_pattern(
    Vm *vm, ElementType type, Value value, SearchKind kind, BitPattern *pattern)
{
    if (!(element_is_bigint(type) ? value_is_bigint(value) : value_is_number(value)))
        return false;
    uint64_t mask = UINT64_MAX >> (64 - 8 * element_size(type));
    if (element_is_float(type) && __builtin_isnan(value_as_number(value))) {
        uint64_t lowest = element_encode(vm, type, value_from_double(__builtin_inf())) + 1;
        *pattern = (BitPattern) { mask >> 1, lowest, (mask >> 1) - lowest };
        return kind == SEARCH_INCLUDES;
    }
    if (element_is_float(type) && value_as_number(value) == 0)
        mask >>= 1;
    *pattern = (BitPattern) { mask, element_encode(vm, type, value) & mask, 0 };
    return is_strictly_equal(vm, value, element_decode(vm, type, pattern->low));
}

int32_t typed_array_search(
    Vm *vm, const TypedArray *array, uint32_t start, uint32_t end, Value value, SearchKind kind)
{
    ElementType type = typed_array_type(array);
    BitPattern pattern;
    if (start >= end || !find_pattern(vm, type, value, kind, &pattern))
        return NOT_FOUND;
    do {
        uint32_t count = MIN(end - start, BULK_CHUNK);
        uint32_t first = kind == SEARCH_LAST ? (end -= count) : (start += count) - count;
        ptrdiff_t found = kernel_find(typed_array_address(array, first), element_size(type), count,
            &pattern, kind == SEARCH_LAST);
        if (found >= 0)
            return (int32_t)(first + found);
    } while (start < end && bulk_poll(vm));
    return NOT_FOUND;
}

// The length that the method first saw, or the present one if that is less.
static uint32_t search_end(TypedArray *array, uint32_t length)
{
    uint32_t present = typed_array_length(array);
    return MIN(length, present);
}

// ECMA-262 #sec-%typedarray%.prototype.indexof
static Value typed_array_prototype_index_of(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    uint32_t length = array->length;
    uint32_t start = length ? TRY(to_relative_index(vm, argument(args, 1), length, 0)) : 0;
    return value_from_int32(TRY(typed_array_search(
        vm, array, start, search_end(array, length), argument(args, 0), SEARCH_FIRST)));
}

// ECMA-262 #sec-%typedarray%.prototype.includes
static Value typed_array_prototype_includes(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    uint32_t length = array->length;
    uint32_t start = length ? TRY(to_relative_index(vm, argument(args, 1), length, 0)) : 0;
    uint32_t end = search_end(array, length);
    Value value = argument(args, 0);
    // Elements that were cut off meanwhile read as undefined.
    if (value == VALUE_UNDEFINED)
        return value_from_boolean(MAX(start, array->length) < length);
    return value_from_boolean(
        TRY(typed_array_search(vm, array, start, end, value, SEARCH_INCLUDES)) != NOT_FOUND);
}

// ECMA-262 #sec-%typedarray%.prototype.lastindexof
static Value typed_array_prototype_last_index_of(Vm *vm, const Arguments *args)
{
    TypedArray *array = TRY(require_valid_typed_array(vm, args->this_value));
    uint32_t length = array->length;
    double start
        = length && args->count > 1 ? TRY(to_integer_or_infinity(vm, args->values[1])) : -1;
    double end = start < 0 ? MAX(length + start + 1, 0) : MIN(start + 1, length);
    return value_from_int32(TRY(typed_array_search(
        vm, array, 0, search_end(array, (uint32_t)end), argument(args, 0), SEARCH_LAST)));
}

#define CALLBACK_ROW(name) BUILTIN_SCRIPT_METHOD(name, typed_array_prototype)

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(typed_array_constructor),
    BUILTIN_GETTER("buffer", typed_array_prototype_buffer),
    BUILTIN_GETTER("byteLength", typed_array_prototype_byte_length),
    BUILTIN_GETTER("byteOffset", typed_array_prototype_byte_offset),
    BUILTIN_GETTER("length", typed_array_prototype_length),
    BUILTIN_METHOD("at", 1, typed_array_prototype_at),
    BUILTIN_METHOD("copyWithin", 2, typed_array_prototype_copy_within,
        .known = BUILTIN_typed_array_copy_within),
    BUILTIN_METHOD("entries", 0, typed_array_prototype_iterate, .variant = ITERATE_ENTRIES),
    CALLBACK_ROW("every"),
    BUILTIN_METHOD("fill", 1, typed_array_prototype_fill, .known = BUILTIN_typed_array_fill),
    CALLBACK_ROW("filter"),
    CALLBACK_ROW("find"),
    CALLBACK_ROW("findIndex"),
    CALLBACK_ROW("findLast"),
    CALLBACK_ROW("findLastIndex"),
    CALLBACK_ROW("forEach"),
    BUILTIN_METHOD(
        "includes", 1, typed_array_prototype_includes, .known = BUILTIN_typed_array_includes),
    BUILTIN_METHOD(
        "indexOf", 1, typed_array_prototype_index_of, .known = BUILTIN_typed_array_index_of),
    BUILTIN_METHOD("join", 1, typed_array_prototype_join),
    BUILTIN_METHOD("keys", 0, typed_array_prototype_iterate, .variant = ITERATE_KEYS),
    BUILTIN_METHOD("lastIndexOf", 1, typed_array_prototype_last_index_of),
    CALLBACK_ROW("map"),
    CALLBACK_ROW("reduce"),
    CALLBACK_ROW("reduceRight"),
    BUILTIN_METHOD("reverse", 0, typed_array_prototype_reverse, .variant = IN_PLACE,
        .known = BUILTIN_typed_array_reverse),
    BUILTIN_METHOD("set", 1, typed_array_prototype_set, .known = BUILTIN_typed_array_set),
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
