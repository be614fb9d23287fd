// Direct and indirect eval.
#include "runtime/builtins/builtin.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/execution/script_cache.h"

// ECMA-262 #sec-eval-x
static Value global_eval(Vm *vm, const Arguments *args)
{
    Value source = argument(args, 0);
    if (!value_is_string(source))
        return source;
    TRY(string_flatten(vm, value_as_string(source)));
    return script_evaluate(vm, value_as_string(source), NULL, vm_running_script(vm), SOURCE_EVAL);
}

// ECMA-262 #sec-performeval
Value runtime_direct_eval(Vm *vm, const Value *values, uint32_t count)
{
    if (!value_is_string(values[0]))
        return values[0];
    String *source = value_as_string(values[0]);
    TRY(string_flatten(vm, source));
    const Frame *frame = vm->top_frame;
    const Code *caller = frame_code(frame);
    SourceOptions options = {
        .kind = SOURCE_EVAL,
        .is_strict = caller->info->is_strict,
        .eval_site = caller->tables->eval_sites[(uint32_t)value_as_number(values[2])],
    };
    Code *code = TRY(script_load_cached(vm, source, NULL, caller->script, &options));
    Scope *scope = value_is_cell(values[1]) ? value_as_cell(values[1]) : NULL;
    return CALL(value_from_cell(closure_create(vm, code, scope)), frame->this_value);
}

const BuiltinObject builtin_eval = { .name = "eval", .length = 1, .call = global_eval };
