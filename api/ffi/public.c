// The functions of <skipjack/ffi.h>.
#include "api/core/call.h"
#include "api/ffi/call.h"
#include "api/ffi/namespace.h"
#include "runtime/builtins/builtin.h"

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

static Value make_namespace(Vm *vm, const BuiltinProperty *row, PropertyKey key)
{
    return value_from_cell(ffi_namespace_create(vm));
}

bool SJContextEnableFFI(JSContextRef context)
{
    static const BuiltinProperty row = BUILTIN_ROW("FFI", FALLIBLE, .make = make_namespace);
    return API_CALL(context, NULL, builtin_define_global(vm, &row));
}
