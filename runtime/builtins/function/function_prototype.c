// Function.prototype and %ThrowTypeError%.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/function/function.h"

// ECMA-262 #sec-function.prototype.apply
Value function_prototype_apply(Vm *vm, const Arguments *args)
{
    TRY(require_callable(vm, args->this_value));
    Value array_like = argument(args, 1);
    Value few[FEW_ARGUMENTS];
    ValueList list = { .items = few, .capacity = FEW_ARGUMENTS };
    if (!value_is_nullish(array_like))
        TRY(list_from_array_like(vm, array_like, &list));
    return call_forward_once(vm, args, args->this_value, argument(args, 0), list.count, list.items);
}

// ECMA-262 #sec-function.prototype.call
static Value function_prototype_call(Vm *vm, const Arguments *args)
{
    if (!value_is_callable(args->this_value))
        return require_callable(vm, args->this_value);
    uint32_t count = args->count ? args->count - 1 : 0;
    // A chain of these is as long as the arguments, and moves them all at each link.
    return (count <= FEW_ARGUMENTS ? call_forward : call_forward_once)(
        vm, args, args->this_value, argument(args, 0), count, args->values + 1);
}

// ECMA-262 #sec-function.prototype-%symbol.hasinstance%
Value function_prototype_has_instance(Vm *vm, const Arguments *args)
{
    return value_from_boolean(TRY(ordinary_has_instance(vm, args->this_value, argument(args, 0))));
}

// A name such as "get $&" would not parse as a NativeFunction.
static bool name_fits_native_form(Text name)
{
    for (uint32_t index = 0; index < name.length; index++) {
        uint16_t unit = text_at(name, index);
        if (digit_value(unit) == 36 && !memchr("$_ .[]", MIN(unit, 0xFF), 6))
            return false;
    }
    return true;
}

static Value native_form(Vm *vm, Text name)
{
    StringBuilder builder = { .vm = vm };
    builder_append_ascii(&builder, "function ");
    if (name_fits_native_form(name))
        builder_append_text(&builder, name);
    builder_append_ascii(&builder, "() {\n    [native code]\n}");
    return value_from_cell(builder_finish(&builder));
}

// ECMA-262 #sec-function.prototype.tostring
static Value function_prototype_to_string(Vm *vm, const Arguments *args)
{
    TRY(require_callable(vm, args->this_value));
    const Code *code = value_as_function(args->this_value)->code;
    if (code->info && code->script->kind == SOURCE_BUILTIN)
        return native_form(vm, code->info->name);
    if (code->info) {
        return value_from_cell(string_slice(
            vm, code->script->source, code->info->source_start, code->info->source_end));
    }
    const NativeFunction *native = value_as_cell(args->this_value);
    String *name = EMPTY_STRING;
    if (native->name.bits && native->name_prefix != PREFIX_BOUND)
        name = TRY(function_name_from_key(vm, native->name, native->name_prefix));
    TRY(string_flatten(vm, name));
    return native_form(vm, string_text(name));
}

static bool value_is_sloppy_function(Value value)
{
    const FunctionInfo *info
        = value_is_callable(value) ? value_as_function(value)->code->info : NULL;
    return info && info->kind == FUNCTION_NORMAL && !info->is_strict && !info->is_async
        && !info->is_generator;
}

// ECMA-262 #sec-%throwtypeerror%. Old code reads `caller` and `arguments` of sloppy functions,
// which inherit this getter, so for them it gives undefined.
static Value throw_type_error(Vm *vm, const Arguments *args)
{
    if (!args->count && value_is_sloppy_function(args->this_value))
        return VALUE_UNDEFINED;
    THROW(TYPE, "'caller', 'callee' and 'arguments' are only for sloppy functions");
}

static void throw_type_error_finish(Vm *vm, Realm *realm, Object *function)
{
    object_set_integrity_level(vm, function, INTEGRITY_FROZEN);
}

const BuiltinObject builtin_throw_type_error
    = { .name = "", .call = throw_type_error, .finish = throw_type_error_finish };

static Value return_undefined(Vm *vm, const Arguments *args)
{
    return VALUE_UNDEFINED;
}

#define RESTRICTED_ROW(name) \
    BUILTIN_COMPUTED(name, realm_make_restricted_accessor, \
        ATTRIBUTES(PROPERTY_ACCESSOR | PROPERTY_CONFIGURABLE))

static const BuiltinProperty prototype_rows[] = {
    RESTRICTED_ROW("arguments"),
    RESTRICTED_ROW("caller"),
    BUILTIN_CONSTRUCTOR(function_constructor),
    BUILTIN_METHOD("apply", 2, function_prototype_apply, .forwards = true),
    BUILTIN_METHOD("bind", 1, function_prototype_bind),
    BUILTIN_METHOD(
        "call", 1, function_prototype_call, .known = BUILTIN_function_call, .forwards = true),
    BUILTIN_METHOD("toString", 0, function_prototype_to_string),
    BUILTIN_METHOD("@hasInstance", 1, function_prototype_has_instance, PERMANENT),
};

const BuiltinObject builtin_function_prototype = {
    BUILTIN_PROPERTIES(prototype_rows),
    .inherits = INTRINSIC_object_prototype,
    .name = "",
    .call = return_undefined,
};
