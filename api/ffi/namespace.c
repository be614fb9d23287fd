// The global FFI object.
#include "api/ffi/namespace.h"

#include "api/ffi/call.h"
#include "api/ffi/callback.h"
#include "api/ffi/marshal.h"
#include "api/ffi/members.h"
#include "runtime/builtins/buffers/host.h"
#include "runtime/operations/bigint.h"
#include "support/os/memory.h"

// Checks an argument as a foreign call would. It keeps alive what it points to, from its frame.
static uintptr_t read_argument(
    Vm *vm, const Arguments *args, const char *function, uint32_t index, ForeignKind kind)
{
    const void *loan;
    Conversion conversion = { string_from_ascii(vm, function), index + 1, &loan };
    return (uintptr_t)scalar_from_value(vm, &conversion, kind, argument(args, index));
}

// For a result that outlasts the call, and so could outlast a buffer or a callback.
static void *read_bare_address(Vm *vm, const Arguments *args, const char *function)
{
    Value address = argument(args, 0);
    if (!value_is_bigint(address) || bigint_is_zero(value_as_bigint(address)))
        THROW(
            TYPE, "%s: argument 1 (pointer) must be a non-zero BigInt, not %V", function, address);
    return (void *)read_argument(vm, args, function, 0, FOREIGN_POINTER);
}

static Value namespace_address(Vm *vm, const Arguments *args)
{
    uintptr_t address = TRY(read_argument(vm, args, "FFI.address", 0, FOREIGN_POINTER));
    return scalar_to_value(vm, FOREIGN_POINTER, address);
}

static Value namespace_view(Vm *vm, const Arguments *args)
{
    void *address = TRY(read_bare_address(vm, args, "FFI.view"));
    size_t size = TRY(read_argument(vm, args, "FFI.view", 1, FOREIGN_USIZE));
    return value_from_cell(array_buffer_from_host(vm, address, size, NULL, NULL));
}

static Value namespace_string(Vm *vm, const Arguments *args)
{
    Value source = argument(args, 0);
    const char *text = (const char *)TRY(read_argument(vm, args, "FFI.string", 0, FOREIGN_POINTER));
    if (!text)
        return VALUE_NULL;
    size_t limit = value_has_bytes(source) ? value_bytes(vm, source).size : SIZE_MAX / 2;
    size_t size = argument(args, 1) == VALUE_UNDEFINED
        ? memory_string_length(text, limit)
        : TRY(read_argument(vm, args, "FFI.string", 1, FOREIGN_USIZE));
    if (size > limit)
        THROW(RANGE, "FFI.string: there are fewer than %V bytes", args->values[1]);
    return value_from_cell(string_from_utf8(vm, text, size));
}

static Value namespace_function(Vm *vm, const Arguments *args)
{
    void *address = TRY(read_bare_address(vm, args, "FFI.function"));
    Signature *signature
        = TRY(signature_from_object(vm, string_from_ascii(vm, "FFI.function"), argument(args, 1)));
    return library_function_create(vm, signature, (ForeignAddress)address, NULL);
}

static Value namespace_errno(Vm *vm, const Arguments *args)
{
    return value_from_int32(foreign_call_last_errno(vm));
}

Object *ffi_namespace_create(Vm *vm)
{
    static const struct {
        char name[sizeof("callback")];
        uint8_t length;
        NativeCall call;
    } methods[] = {
        { "dlopen", 2, library_open },
        { "callback", 2, script_callback_create },
        { "function", 2, namespace_function },
        { "view", 2, namespace_view },
        { "string", 1, namespace_string },
        { "address", 1, namespace_address },
        { "errno", 0, namespace_errno },
    };
    TRY(libffi_require(vm));
    Object *object = object_create_plain(vm);
    for (size_t index = 0; index < COUNT_OF(methods); index++) {
        PropertyKey name = key_from_ascii(vm, methods[index].name);
        NativeFunction *method
            = native_function_create(vm, methods[index].call, name, methods[index].length);
        TRY(object_put_direct(vm, object, name, value_from_cell(method), PROPERTY_HIDDEN));
    }
    TRY(object_put_direct(
        vm, object, key_from_ascii(vm, "pointerSize"), value_from_int32(sizeof(void *)), 0));
    return object;
}
