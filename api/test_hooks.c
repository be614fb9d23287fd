// What conformance tests ask of a host.
#include "api/test_hooks.h"

#include "api/core/call.h"
#include "api/core/host_string.h"
#include "runtime/builtins/buffers/host.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/collections/weak_refs.h"
#include "runtime/execution/jobs.h"

static Value evaluate_strictly(Vm *vm, JSStringRef source, JSStringRef url)
{
    SourceOptions options = { .kind = SOURCE_SCRIPT, .is_strict = true };
    String *text = TRY(string_from_host(vm, source));
    Code *code = TRY(script_load(vm, text, TRY(string_from_host(vm, url)), NULL, &options));
    return CALL(
        value_from_cell(closure_create(vm, code, NULL)), value_from_cell(vm_realm(vm)->global));
}

JSValueRef test_evaluate_strict_script(
    JSContextRef context, JSStringRef source, JSStringRef url, JSValueRef *exception)
{
    return API_VALUE(context, exception, evaluate_strictly(vm, source, url));
}

bool test_drain_jobs(JSContextRef context, JSValueRef *exception)
{
    return API_CALL(context, exception, jobs_run(vm));
}

void test_clear_kept_objects(JSContextRef context)
{
    (void)API_CALL(context, NULL, (weak_refs_end_job(vm), true));
}

void test_forbid_inlining(JSContextRef context, JSValueRef function)
{
    GROUP_LOCK_SCOPE(context->group);
    if (value_has_class(value_from_handle(function), &closure_class))
        value_as_function(value_from_handle(function))->code->is_never_inlined = true;
}

JSObjectRef test_get_host(JSContextRef context)
{
    GROUP_LOCK_SCOPE(context->group);
    return handle_from_object(context->group->vm, context->test_host);
}

void test_set_host(JSContextRef context, JSObjectRef host)
{
    GROUP_LOCK_SCOPE(context->group);
    HEAP_SET_IN(context->group->vm, context_from_handle(context)->test_host, host);
}

static bool detach(Vm *vm, Value buffer)
{
    if (!value_has_class(buffer, &array_buffer_class))
        THROW(TYPE, "%V is not an ArrayBuffer", buffer);
    array_buffer_detach(value_as_cell(buffer));
    return true;
}

bool test_detach_array_buffer(JSContextRef context, JSValueRef buffer, JSValueRef *exception)
{
    return API_CALL(context, exception, detach(vm, value_from_handle(buffer)));
}

static Value undetectable_call(Vm *vm, const Arguments *args)
{
    return VALUE_NULL;
}

static void *make_undetectable(Vm *vm)
{
    static const ObjectClass undetectable_class = {
        .name = "IsHTMLDDA",
        .size = sizeof(NativeFunction),
        .type = CELL_UNDETECTABLE,
        .is_callable = true,
    };
    vm->has_undetectable_object = true;
    watchpoints_fire_all(vm, &vm->has_undetectable_object);
    Structure *structure = structure_root(vm, &undetectable_class, INTRINSIC(object_prototype), 0);
    return callable_allocate(vm, structure, undetectable_call, false);
}

static Value get_undetectable(Vm *vm, const Arguments *args)
{
    NativeClosure *getter = value_as_cell(args->callee);
    if (!getter->captures[0])
        HEAP_SET(getter->captures[0], value_from_cell(make_undetectable(vm)));
    return getter->captures[0];
}

static bool define_undetectable(Vm *vm, Object *object, JSStringRef name)
{
    PropertyKey key = TRY(key_from_string(vm, TRY(string_from_host(vm, name))));
    PropertyDescriptor getter
        = accessor_descriptor(value_from_cell(native_closure_create(vm, get_undetectable, 0)),
            VALUE_UNDEFINED, PROPERTY_CONFIGURABLE);
    return define_property_or_throw(vm, object, key, &getter);
}

void test_define_undetectable(JSContextRef context, JSObjectRef object, JSStringRef name)
{
    API_CALL(context, NULL, define_undetectable(vm, (Object *)object, name));
}

SharedMemory *test_shared_memory_export(
    JSContextRef context, JSValueRef buffer, JSValueRef *exception)
{
    return API_CALL(context, exception, shared_array_buffer_export(vm, value_from_handle(buffer)));
}

JSObjectRef test_shared_memory_import(
    JSContextRef context, SharedMemory *memory, JSValueRef *exception)
{
    return API_OBJECT(context, exception, shared_array_buffer_import(vm, memory));
}

void test_shared_memory_release(SharedMemory *memory)
{
    shared_memory_release(memory);
}
