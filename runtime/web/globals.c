// The table of web globals, and the small ones among them.
#include "runtime/builtins/buffers/views.h"
#include "runtime/execution/jobs.h"
#include "runtime/web/timers.h"
#include "runtime/web/web.h"
#include "support/os/clock.h"

Value throw_named_error(Vm *vm, const char *name, const char *format, Value subject)
{
    throw_error(vm, ERROR_PLAIN, format, subject);
    if (!vm->is_terminating && value_is_object(vm->exception)) {
        Object *error = value_as_object(vm_catch(vm));
        Value text = value_from_cell(string_from_ascii(vm, name));
        object_put_direct(vm, error, KEY(name), text, PROPERTY_HIDDEN);
        throw_value(vm, value_from_cell(error));
    }
    return VALUE_THROWN;
}

// WebIDL #js-dictionary
Value dictionary_member(Vm *vm, Value dictionary, const char *name)
{
    if (value_is_nullish(dictionary))
        return VALUE_UNDEFINED;
    return object_get(vm, TRY(require_object(vm, dictionary)), key_from_ascii(vm, name));
}

static bool run_microtask(Vm *vm, Job *job)
{
    return CALL(job->values[0], VALUE_UNDEFINED);
}

// HTML #dom-queuemicrotask
static Value global_queue_microtask(Vm *vm, const Arguments *args)
{
    TRY(require_callable(vm, argument(args, 0)));
    job_enqueue(vm, job_create(vm, run_microtask, args->values[0], VALUE_EMPTY, VALUE_EMPTY));
    return VALUE_UNDEFINED;
}

static String *required_text(Vm *vm, const Arguments *args, const char *function)
{
    if (!args->count)
        THROW(TYPE, "%s needs a string", function);
    return to_flat_string(vm, args->values[0]);
}

// HTML #dom-atob
static Value global_atob(Vm *vm, const Arguments *args)
{
    String *text = TRY(required_text(vm, args, "atob"));
    const TypedArray *bytes = bytes_from_base64(vm, string_text(text));
    if (bytes)
        return value_from_cell(string_from_text(vm, text_from_latin1(bytes->data, bytes->length)));
    if (vm->is_terminating
        || value_as_object(vm->exception)->structure->prototype
            != INTRINSIC(syntax_error_prototype))
        return VALUE_THROWN;
    return throw_named_error(
        vm, "InvalidCharacterError", "atob: %V is not base64", value_from_cell(text));
}

// HTML #dom-btoa
static Value global_btoa(Vm *vm, const Arguments *args)
{
    String *string = TRY(required_text(vm, args, "btoa"));
    Text bytes = string_text(TRY(string_from_text(vm, string_text(string))));
    if (bytes.is_wide) {
        return throw_named_error(vm, "InvalidCharacterError",
            "btoa: %V has a character above U+00FF", value_from_cell(string));
    }
    return value_from_cell(bytes_to_base64(vm, bytes.latin1, bytes.length));
}

// The console is not among them: every context has one, silent until now.
static const BuiltinProperty global_rows[] = {
    BUILTIN_METHOD("setTimeout", 1, global_set_timer, .variant = TIMER_ONCE),
    BUILTIN_METHOD("setInterval", 1, global_set_timer, .variant = TIMER_REPEATING),
    BUILTIN_METHOD("clearTimeout", 0, global_clear_timer),
    BUILTIN_METHOD("clearInterval", 0, global_clear_timer),
    BUILTIN_METHOD("queueMicrotask", 1, global_queue_microtask),
    BUILTIN_METHOD("structuredClone", 1, global_structured_clone),
    BUILTIN_METHOD("atob", 1, global_atob),
    BUILTIN_METHOD("btoa", 1, global_btoa),
    BUILTIN_INTRINSIC("TextEncoder", text_encoder_constructor),
    BUILTIN_INTRINSIC("TextDecoder", text_decoder_constructor),
    BUILTIN_INTRINSIC("performance", performance),
    BUILTIN_INTRINSIC("PerformanceEntry", performance_entry_constructor),
    BUILTIN_INTRINSIC("PerformanceMark", performance_mark_constructor),
    BUILTIN_INTRINSIC("PerformanceMeasure", performance_measure_constructor),
};

bool web_globals_install(Vm *vm, WebRealm *web)
{
    web->time_origin = monotonic_milliseconds();
    web->counts.entry_size = web->stopwatches.entry_size = MAP_ENTRY_SIZE;
    HEAP_SET(vm_realm(vm)->web, web);
    bool has_all = true;
    for (size_t index = 0; index < COUNT_OF(global_rows); index++)
        has_all &= TRY(builtin_define_global(vm, &global_rows[index]));
    return has_all;
}
