// Runs what someone has typed at a prompt.
#include "api/core/call.h"
#include "api/core/host_string.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/promise/promise.h"
#include "runtime/errors/origin.h"
#include "runtime/objects/storage.h"
#include "support/unicode.h"

#include <skipjack/skipjack.h>

typedef struct Input {
    String *text, *url;
    SourceOptions options;
} Input;

static bool input_is_incomplete(Vm *vm)
{
    return vm_has_exception(vm) && exception_origin(vm, vm->exception).needs_more_text;
}

static Code *load_as_object(Vm *vm, const Input *input, const char *ending)
{
    StringBuilder builder = { .vm = vm };
    builder_append_unit(&builder, '(');
    builder_append_string(&builder, input->text);
    builder_append_ascii(&builder, ending);
    return script_load(vm, TRY(builder_finish(&builder)), input->url, NULL, &input->options);
}

static Code *load_input(Vm *vm, const Input *input)
{
    Text text = text_trim_start(string_text(input->text));
    if (text.length && text_at(text, 0) == '{') {
        Code *code = load_as_object(vm, input, "\n)");
        if (code || !vm_catch(vm))
            return code;
        load_as_object(vm, input, "");
        if (input_is_incomplete(vm))
            return NULL;
        vm_catch(vm);
    }
    return vm_has_exception(vm) ? NULL
                                : script_load(vm, input->text, input->url, NULL, &input->options);
}

// The global lexical declarations from `first` on.
static Array *list_new_lexicals(Vm *vm, uint32_t first)
{
    const Structure *lexicals = vm_realm(vm)->lexicals->structure;
    Array *names = array_create(vm, 0);
    for (uint32_t index = first; index < lexicals->property_count; index++) {
        PropertyKey key = structure_property(lexicals, index)->key;
        if (key.bits && !array_push(vm, names, key_to_value(vm, key)))
            break;
    }
    return names;
}

static void withdraw_unreached(Vm *vm, const Array *names)
{
    Object *lexicals = vm_realm(vm)->lexicals;
    for (uint32_t index = 0; index < names->elements.length; index++) {
        Property *property = structure_find(
            lexicals->structure, key_from_cell(value_as_cell(names->elements.values[index])));
        if (property && *property_location(lexicals, property) == VALUE_EMPTY)
            object_remove_property(vm, lexicals, property);
    }
}

static bool after_awaiting(Vm *vm, Job *job)
{
    if (job->is_rejection)
        withdraw_unreached(vm, value_as_cell(job->values[0]));
    return true;
}

static Value evaluate_input(
    Vm *vm, JSStringRef text, JSStringRef url, int first_line, SJInputStatus *status)
{
    Input input = { TRY(string_from_host(vm, text)), url ? TRY(string_from_host(vm, url)) : NULL,
        { .kind = SOURCE_SCRIPT, .may_await = true, .lines_before = MAX(first_line, 1) - 1 } };
    Code *code = load_input(vm, &input);
    if (!code) {
        *status = input_is_incomplete(vm) ? kSJInputStatusIncomplete : kSJInputStatusFailed;
        return VALUE_THROWN;
    }
    const Realm *realm = vm_realm(vm);
    uint32_t lexical_count = realm->lexicals->structure->property_count;
    Value result
        = CALL(value_from_cell(closure_create(vm, code, NULL)), value_from_cell(realm->global));

    // Set aside, so that the work below can tell whether it has failed itself.
    Value exception = vm->exception;
    vm->exception = VALUE_EMPTY;
    Array *names = list_new_lexicals(vm, lexical_count);
    if (exception)
        withdraw_unreached(vm, names);
    else if (code->info->is_async)
        promise_react(vm, value_as_cell(result),
            job_create(vm, after_awaiting, value_from_cell(names), VALUE_EMPTY, VALUE_EMPTY));
    vm->exception = exception ? exception : vm->exception;
    *status = code->info->is_async ? kSJInputStatusAwaiting : kSJInputStatusDone;
    return result;
}

SJInputStatus SJEvaluateInput(
    JSContextRef context, JSStringRef input, JSStringRef url, int first_line, JSValueRef *result)
{
    SJInputStatus status = kSJInputStatusFailed;
    JSValueRef exception = NULL;
    JSValueRef value
        = API_VALUE(context, &exception, evaluate_input(vm, input, url, first_line, &status));
    if (result)
        *result = value ? value : exception;
    return value || status == kSJInputStatusIncomplete ? status : kSJInputStatusFailed;
}
