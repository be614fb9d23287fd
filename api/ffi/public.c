// The functions of <skipjack/ffi.h>.
#include "api/core/call.h"
#include "api/ffi/call.h"
#include "api/ffi/namespace.h"
#include "runtime/errors.h"

#include <skipjack/ffi.h>

static Value make_typed_function(
    Vm *vm, const char *name, const char *text, SJFunctionPointer function, void *data)
{
    String *string = TRY(string_from_utf8(vm, name, strlen(name)));
    if (!text || !function)
        THROW(TYPE, "%S: the %s is NULL", string, text ? "function" : "signature");
    Signature *signature = TRY(signature_from_text(vm, string, text));
    return typed_function_create(vm, signature, function, data);
}

JSObjectRef SJObjectMakeTypedFunction(JSContextRef context, const char *name, const char *signature,
    SJFunctionPointer function, void *data, JSValueRef *exception)
{
    return API_OBJECT(context, exception,
        value_as_object(
            make_typed_function(vm, name ? name : "anonymous", signature, function, data)));
}

static bool enable_ffi(Vm *vm)
{
    Object *namespace = TRY(ffi_namespace_create(vm));
    PropertyDescriptor descriptor = data_descriptor(value_from_cell(namespace), PROPERTY_HIDDEN);
    return object_define_own_property(
        vm, vm_realm(vm)->global, key_from_ascii(vm, "FFI"), &descriptor);
}

bool SJContextEnableFFI(JSContextRef context)
{
    return API_CALL(context, NULL, enable_ffi(vm));
}
