// The String constructor and its own functions.
#include "runtime/builtins/primitive_class.h"

#include "runtime/builtins/known_functions.h"
#include "support/utf8.h"

// ECMA-262 #sec-string-constructor-string-value
static Value string_constructor(Vm *vm, const Arguments *args)
{
    Value value = args->count ? args->values[0] : value_from_cell(EMPTY_STRING);
    if (value_is_symbol(value) && args->new_target == VALUE_UNDEFINED)
        return value_from_cell(symbol_to_string(vm, value_as_symbol(value)));
    String *string = TRY(to_string(vm, value));
    return wrap_if_constructing(
        vm, args, value_from_cell(string), INTRINSIC_string_prototype, &string_class);
}

METHOD_PROBE(string_function)
{
    if (value_is_number(first))
        return value_from_cell(string_from_number(vm, value_as_number(first)));
    return value_is_string(first) || !value_is_cell(first) ? value_from_cell(to_string(vm, first))
                                                           : VALUE_EMPTY;
}

DEFINE_MARK_AS_KNOWN(string_function)

static bool are_latin1_codes(const Arguments *args)
{
    Value differences = 0;
    for (uint32_t i = 0; i < args->count; i++)
        differences |= args->values[i] ^ value_from_int32(0);
    return args->count && differences <= 0xFF;
}

// ECMA-262 #sec-string.fromcharcode
static Value string_constructor_from_char_code(Vm *vm, const Arguments *args)
{
    if (args->count == 1) {
        uint16_t unit = (uint16_t)TRY(to_uint32(vm, args->values[0]));
        return value_from_cell(string_from_code_unit(vm, unit));
    }
    if (are_latin1_codes(args)) {
        void *characters;
        String *string = TRY(string_allocate(vm, args->count, false, &characters));
        for (uint32_t i = 0, count = args->count; i < count; i++)
            ((uint8_t *)characters)[i] = (uint8_t)args->values[i];
        return value_from_cell(string);
    }
    StringBuilder builder = { .vm = vm };
    TRY(builder_reserve(&builder, args->count, false));
    for (uint32_t i = 0; i < args->count; i++) {
        uint16_t unit = (uint16_t)TRY(to_uint32(vm, args->values[i]));
        TRY(builder_append_unit(&builder, unit));
    }
    return value_from_cell(builder_finish(&builder));
}

static uint32_t to_code_point(Vm *vm, Value value)
{
    double number = TRY(to_number(vm, value));
    if (!(number >= 0 && number <= MAX_CODE_POINT) || number != (uint32_t)number)
        THROW(RANGE, "%V is not a valid code point", value_from_number(number));
    return (uint32_t)number;
}

// ECMA-262 #sec-string.fromcodepoint
static Value string_constructor_from_code_point(Vm *vm, const Arguments *args)
{
    StringBuilder builder = { .vm = vm };
    for (uint32_t i = 0; i < args->count; i++) {
        uint32_t code_point = TRY(to_code_point(vm, args->values[i]));
        if (args->count == 1)
            return value_from_cell(string_from_code_point(vm, code_point));
        TRY(builder_append_code_point(&builder, code_point));
    }
    return value_from_cell(builder_finish(&builder));
}

METHOD_PROBE(string_from_code_point)
{
    return value_is_int32(first) && (uint32_t)value_as_int32(first) <= MAX_CODE_POINT
        ? value_from_cell(string_from_code_point(vm, (uint32_t)value_as_int32(first)))
        : VALUE_EMPTY;
}

static bool append_value(Vm *vm, StringBuilder *builder, Value value)
{
    String *string = TRY(to_string(vm, value));
    return builder_append_string(builder, string);
}

// ECMA-262 #sec-string.raw
static Value string_constructor_raw(Vm *vm, const Arguments *args)
{
    Object *cooked = TRY(to_object(vm, argument(args, 0)));
    Value raw = TRY(object_get(vm, cooked, KEY(raw)));
    Object *literals = TRY(to_object(vm, raw));
    uint64_t count = TRY(length_of_array_like(vm, literals));
    StringBuilder builder = { .vm = vm };
    for (uint64_t i = 0; i < count; i++) {
        TRY(vm_poll(vm));
        if (i && i < args->count)
            TRY(append_value(vm, &builder, args->values[i]));
        Value literal = TRY(object_get_index(vm, literals, i));
        TRY(append_value(vm, &builder, literal));
    }
    return value_from_cell(builder_finish(&builder));
}

static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(string_prototype),
    BUILTIN_METHOD("fromCharCode", 1, string_constructor_from_char_code,
        .known = BUILTIN_string_from_char_code),
    BUILTIN_METHOD("fromCodePoint", 1, string_constructor_from_code_point,
        .known = BUILTIN_string_from_code_point),
    BUILTIN_METHOD("raw", 1, string_constructor_raw),
};
const BuiltinObject builtin_string_constructor
    = { BUILTIN_PROPERTIES(constructor_rows), .name = "String", .length = 1,
          .call = string_constructor, .is_constructor = true, .finish = mark_as_string_function };
