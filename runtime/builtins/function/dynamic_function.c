// The Function constructor, which makes functions from text.
#include "runtime/builtins/function/dynamic_function.h"

#include "runtime/builtins/builtin.h"
#include "runtime/execution/script_cache.h"

static bool append_argument(Vm *vm, StringBuilder *builder, Value value)
{
    return builder_append_string(builder, TRY(to_string(vm, value)));
}

static String *dynamic_source(Vm *vm, const FunctionText *text, uint32_t *parameters_end)
{
    StringBuilder builder = { .vm = vm };
    builder_append_ascii(&builder, text->is_async ? "async function" : "function");
    builder_append_ascii(&builder, text->is_generator ? "* " : " ");
    TRY(text->name ? builder_append_string(&builder, text->name)
                   : builder_append_ascii(&builder, "anonymous"));
    TRY(builder_append_unit(&builder, '('));
    for (uint32_t index = 0; index + 1 < text->part_count; index++) {
        if (index)
            TRY(builder_append_unit(&builder, ','));
        TRY(append_argument(vm, &builder, text->parts[index]));
    }
    *parameters_end = builder_length(&builder) + 1;
    TRY(builder_append_ascii(&builder, "\n) {\n"));
    if (text->part_count)
        TRY(append_argument(vm, &builder, text->parts[text->part_count - 1]));
    builder_append_ascii(&builder, "\n}");
    return builder_finish(&builder);
}

Value function_from_text(Vm *vm, const FunctionText *text)
{
    SourceOptions options = { .kind = SOURCE_DYNAMIC_FUNCTION, .lines_before = text->lines_before };
    String *source = TRY(dynamic_source(vm, text, &options.parameters_end));
    Code *code = TRY(script_load_cached(vm, source, text->url, vm_running_script(vm), &options));
    return CALL(
        value_from_cell(closure_create(vm, code, NULL)), value_from_cell(vm_realm(vm)->global));
}

Value create_dynamic_function(Vm *vm, const Arguments *args, bool is_async, bool is_generator)
{
    static const uint8_t prototypes[2][2] = {
        { INTRINSIC_function_prototype, INTRINSIC_generator_function_prototype },
        { INTRINSIC_async_function_prototype, INTRINSIC_async_generator_function_prototype },
    };
    FunctionText text = { .parts = args->values,
        .part_count = args->count,
        .is_async = is_async,
        .is_generator = is_generator };
    Value function = TRY(function_from_text(vm, &text));
    if (args->new_target != VALUE_UNDEFINED && args->new_target != args->callee) {
        Structure *structure = TRY(structure_from_constructor(
            vm, args->new_target, prototypes[is_async][is_generator], &ordinary_class));
        TRY(object_set_prototype(vm, value_as_object(function), structure->prototype));
    }
    return function;
}

// ECMA-262 #sec-function-p1-p2-pn-body
static Value function_constructor(Vm *vm, const Arguments *args)
{
    return create_dynamic_function(vm, args, false, false);
}

static const BuiltinProperty constructor_rows[] = { BUILTIN_PROTOTYPE(function_prototype) };

const BuiltinObject builtin_function_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "Function",
    .length = 1,
    .call = function_constructor,
    .is_constructor = true,
};
