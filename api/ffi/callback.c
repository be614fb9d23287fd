// C functions that call scripts.
#include "api/ffi/callback.h"

#include "api/core/call.h"
#include "api/ffi/call.h"
#include "api/ffi/marshal.h"
#include "api/ffi/members.h"
#include "runtime/builtins/promise/promise.h"

// Protected while it is open, since C may be all that knows of it. Its code stays until it is
// collected, so a foreign call that was given it survives its being closed.
typedef struct ScriptCallback {
    Object object;
    Context *context;
    Signature *signature;
    Value function; // Empty once closed.
    void *address;
    const void **result_loans;
} ScriptCallback;

const ObjectClass script_callback_class = { .name = "Object", .size = sizeof(ScriptCallback) };

void *script_callback_address(Vm *vm, Value value)
{
    const ScriptCallback *callback = value_as_cell(value);
    if (!callback->function)
        THROW(PLAIN, "%S: the callback has been closed", callback->signature->name);
    return callback->address;
}

static size_t result_size(ForeignType type)
{
    if (type.kind == FOREIGN_VOID)
        return 0;
    return type.structure ? type.structure->layout.size : foreign_result_size(type.kind);
}

static bool store_result(Vm *vm, ScriptCallback *callback, Value value, void *result)
{
    ForeignType type = callback->signature->result;
    Conversion conversion
        = { .function_name = callback->signature->name, .next_loan = callback->result_loans };
    if (type.structure) {
        const void *bytes = TRY(struct_from_value(vm, &conversion, type, value));
        memcpy(result, bytes, result_size(type));
    } else if (type.kind != FOREIGN_VOID) {
        uint64_t bits = TRY(scalar_from_value(vm, &conversion, type.kind, value));
        bits_store(result, result_size(type), bits);
    }
    return true;
}

static bool run_function(Vm *vm, ScriptCallback *callback, void *result, void **arguments)
{
    TRY(script_callback_address(vm, value_from_cell(callback)));
    const ForeignTypeList *types = &callback->signature->parameters;
    Value values[types->count + 1];
    for (uint32_t index = 0; index < types->count; index++)
        values[index] = TRY(value_load(vm, types->items[index], arguments[index]));
    Value value = TRY(call_function(vm, callback->function, VALUE_UNDEFINED, types->count, values));
    return store_result(vm, callback, value, result);
}

// No script is waiting for the exception, so the host hears of it as an unhandled rejection.
static void report_exception(Vm *vm)
{
    Value exception = vm_catch(vm);
    if (exception)
        promise_reject(vm, promise_create(vm), exception);
}

static void on_call_from_c(ffi_cif *interface, void *result, void **arguments, void *data)
{
    ScriptCallback *callback = data;
    int saved_errno = *thread_errno();
    Vm *vm = callback->context->group->vm;
    size_t size = result_size(callback->signature->result);
    bool has_result = false;
    ApiCall call;
    bool has_entered = api_enter(&call, callback->context);
    JSValueRef *exception = foreign_call_exception_slot(vm);
    // Once one has thrown, C's further calls run nothing.
    bool has_thrown = exception && *exception;
    if (has_entered && !has_thrown) {
        has_result = run_function(vm, callback, result, arguments);
        if (!exception)
            report_exception(vm);
    }
    api_leave(&call, has_thrown ? NULL : exception);
    // Not beforehand: on some CPUs libffi puts the result where the arguments were.
    if (!has_result && size)
        memset(result, 0, size);
    *thread_errno() = saved_errno;
}

static Value get_pointer(Vm *vm, const Arguments *args)
{
    void *address = TRY(script_callback_address(vm, value_from_cell(member_owner(args))));
    return scalar_to_value(vm, FOREIGN_POINTER, (uintptr_t)address);
}

static Value close_callback(Vm *vm, const Arguments *args)
{
    ScriptCallback *callback = member_owner(args);
    if (callback->function)
        protected_values_remove(vm, &vm_group(vm)->protected_values, callback);
    callback->function = VALUE_EMPTY;
    return VALUE_UNDEFINED;
}

static void free_closure(Vm *vm, void *closure)
{
    LIBFFI->ffi_closure_free(closure);
}

static size_t closure_size(void *closure)
{
    return sizeof(ffi_closure);
}

static bool make_closure(Vm *vm, ScriptCallback *callback)
{
    static const WeakMethods methods = { .finalize = free_closure, .size = closure_size };
    ffi_closure *closure = LIBFFI->ffi_closure_alloc(sizeof(ffi_closure), &callback->address);
    if (!closure)
        THROW(PLAIN, "FFI.callback: the system gave no executable memory");
    if (!heap_add_weak_holder(vm, callback, &methods, closure)) {
        LIBFFI->ffi_closure_free(closure);
        return false;
    }
    ffi_cif *interface = &callback->signature->interface;
    if (LIBFFI->ffi_prep_closure_loc(
            closure, interface, on_call_from_c, callback, callback->address))
        THROW(TYPE, "FFI.callback: libffi does not support the signature");
    return true;
}

static Signature *read_signature(Vm *vm, Value description, Object *function)
{
    Signature *signature
        = TRY(signature_from_object(vm, string_from_ascii(vm, "FFI.callback"), description));
    if (signature->is_variadic)
        THROW(TYPE, "FFI.callback: a callback cannot be variadic");
    Value name = TRY(object_get(vm, function, KEY(name)));
    if (value_is_string(name) && value_as_string(name)->length)
        HEAP_SET(signature->name, value_as_string(name));
    return signature;
}

Value script_callback_create(Vm *vm, const Arguments *args)
{
    Value function = argument(args, 1);
    if (!value_is_callable(function))
        THROW(TYPE, "FFI.callback: %V is not a function", function);
    ScriptCallback *callback = member_owner_create(vm, &script_callback_class);
    callback->context = vm_context(vm);
    callback->function = function;
    callback->signature = TRY(read_signature(vm, args->values[0], value_as_object(function)));
    callback->result_loans
        = TRY(heap_try_allocate(vm, (callback->signature->field_count + 1) * sizeof(void *)));
    TRY(make_closure(vm, callback));

    Object *object = &callback->object;
    PropertyKey name = key_from_ascii(vm, "pointer");
    Value getter = member_function_create(vm, object, name, 0, get_pointer);
    TRY(object_put_direct(vm, object, name,
        value_from_cell(accessor_create(vm, getter, VALUE_UNDEFINED)), PROPERTY_ACCESSOR));
    TRY(member_add_close(vm, object, close_callback));
    protected_values_add(vm, &vm_group(vm)->protected_values, callback);
    return value_from_cell(callback);
}
