// Running and checking source text, and making functions from it.
#include "api/core/call.h"
#include "api/core/host_string.h"
#include "runtime/builtins/function/dynamic_function.h"
#include "support/os/stack.h"

#include <JavaScriptCore/JSObjectRef.h>

static uint32_t lines_before(int first_line)
{
    return first_line > 1 ? (uint32_t)first_line - 1 : 0;
}

static String *optional_string(Vm *vm, JSStringRef string)
{
    return string ? string_from_host(vm, string) : NULL;
}

static Code *load(Vm *vm, JSStringRef script, JSStringRef url, int first_line)
{
    SourceOptions options = { .kind = SOURCE_SCRIPT, .lines_before = lines_before(first_line) };
    String *source = TRY(string_from_host(vm, script));
    return script_load(vm, source, TRY(optional_string(vm, url)), NULL, &options);
}

static Value evaluate(
    Vm *vm, JSStringRef script, JSObjectRef this_object, JSStringRef url, int first_line)
{
    Code *code = TRY(load(vm, script, url, first_line));
    Object *receiver = this_object ? object_from_handle(this_object) : code->realm->global;
    Value script_function = value_from_cell(closure_create(vm, code, NULL));
    stack_clear_shallow();
    Value result = CALL(script_function, value_from_cell(receiver));
    stack_clear_shallow(); // The host's event loop will lie here.
    return result;
}

JSValueRef JSEvaluateScript(JSContextRef context, JSStringRef script, JSObjectRef this_object,
    JSStringRef url, int first_line, JSValueRef *exception)
{
    return API_RUN(context, exception,
        handle_from_value(vm, evaluate(vm, script, this_object, url, first_line)));
}

bool JSCheckScriptSyntax(JSContextRef context, JSStringRef script, JSStringRef url, int first_line,
    JSValueRef *exception)
{
    return API_CALL(context, exception, load(vm, script, url, first_line));
}

static Value make_function(Vm *vm, JSStringRef name, unsigned parameter_count,
    const JSStringRef parameters[], JSStringRef body, JSStringRef url, int first_line)
{
    ValueList parts = { 0 };
    for (size_t index = 0; index <= parameter_count; index++) {
        String *part
            = TRY(string_from_host(vm, index < parameter_count ? parameters[index] : body));
        TRY(heap_vector_push(vm, &parts, value_from_cell(part)));
    }
    FunctionText text = {
        .parts = parts.items, .part_count = parts.count, .lines_before = lines_before(first_line)
    };
    text.name = TRY(optional_string(vm, name));
    text.url = TRY(optional_string(vm, url));
    return function_from_text(vm, &text);
}

JSObjectRef JSObjectMakeFunction(JSContextRef context, JSStringRef name, unsigned parameter_count,
    const JSStringRef parameters[], JSStringRef body, JSStringRef url, int first_line,
    JSValueRef *exception)
{
    return (JSObjectRef)API_VALUE(context, exception,
        make_function(vm, name, parameter_count, parameters, body, url, first_line));
}
