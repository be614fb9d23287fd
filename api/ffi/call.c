// Function objects that call C functions.
#include "api/ffi/call.h"

#include "api/core/call.h"
#include "api/ffi/marshal.h"
#include "runtime/errors.h"

// The first capture of its function object.
typedef struct ForeignTarget {
    Signature *signature;
    ForeignAddress address;
    InvokePath path;
    Library *library;
    void *data;
} ForeignTarget;

typedef struct ForeignCall {
    const Vm *vm;
    Callback host;
} ForeignCall;

int foreign_call_last_errno(const Vm *vm)
{
    return vm_host_stack(vm)->foreign_errno;
}

JSValueRef *foreign_call_exception_slot(const Vm *vm)
{
    ForeignCall *call = vm_host_stack(vm)->innermost_foreign_call;
    return call && call->vm == vm ? &call->host.exception : NULL;
}

static const ForeignTarget *target_of(Value function)
{
    return value_as_cell(((NativeClosure *)value_as_cell(function))->captures[0]);
}

static uint64_t argument_from_value(Vm *vm, Conversion *conversion, ForeignType type, Value value)
{
    if (type.kind == FOREIGN_F64 && value_is_number(value))
        return double_to_bits(value_as_number(value));
    if (type.kind == FOREIGN_I32 && value_is_int32(value))
        return (uint64_t)(int64_t)value_as_int32(value);
    if (type.kind == FOREIGN_VALUE)
        return (uintptr_t)handle_from_value(vm, value);
    if (type.kind == FOREIGN_STRUCT)
        return (uintptr_t)struct_from_value(vm, conversion, type, value);
    return scalar_from_value(vm, conversion, type.kind, value);
}

static const void *implicit_argument(
    Vm *vm, const Arguments *args, ForeignCall *call, ForeignKind kind)
{
    switch (kind) {
    case FOREIGN_DATA:
        return target_of(args->callee)->data;
    case FOREIGN_CONTEXT:
        return vm_context(vm);
    case FOREIGN_THIS:
        return handle_from_value(vm, args->this_value);
    default:
        return &call->host.exception;
    }
}

static Value result_to_value(Vm *vm, ForeignType type, uint64_t bits, const void *struct_result)
{
    if (type.kind == FOREIGN_F64)
        return value_from_number(double_from_bits(bits));
    if (type.kind == FOREIGN_VALUE) {
        JSValueRef handle = (JSValueRef)(uintptr_t)bits;
        return handle ? value_from_handle(handle) : VALUE_UNDEFINED;
    }
    return struct_result ? value_load(vm, type, struct_result)
                         : scalar_to_value(vm, type.kind, bits);
}

static Value foreign_call(Vm *vm, const Arguments *args, bool keeps_errno)
{
    const ForeignTarget *target = target_of(args->callee);
    Signature *signature = target->signature;
    if (UNLIKELY(signature->is_variadic) && args->count > signature->argument_count) {
        THROW(TYPE, "%S: the signature lists %u arguments, not %u", signature->name,
            signature->argument_count, args->count);
    }

    uint32_t count = signature->parameters.count;
    uint64_t arguments[count + 1];
    const void *loans[count + signature->field_count + 1];
    Conversion conversion = { .function_name = signature->name, .next_loan = loans };
    ForeignCall call = { .vm = vm };
    for (uint32_t index = 0; index < count; index++) {
        ForeignType type = signature->parameters.items[index];
        arguments[index] = foreign_kind_is_implicit(type.kind)
            ? (uintptr_t)implicit_argument(vm, args, &call, type.kind)
            : TRY(argument_from_value(
                vm, &conversion, type, argument(args, conversion.argument_number++)));
    }
    void *struct_result
        = signature->result.structure ? TRY(struct_allocate(vm, signature->result)) : NULL;

    HostStack *stack = vm_host_stack(vm);
    ForeignCall *outer_call = stack->innermost_foreign_call;
    stack->innermost_foreign_call = &call;
    callback_begin(vm, &call.host);
    if (keeps_errno)
        *thread_errno() = 0;
    uint64_t bits
        = invoke_foreign(signature, target->path, target->address, arguments, struct_result);
    if (keeps_errno)
        stack->foreign_errno = *thread_errno();
    stack->innermost_foreign_call = outer_call;
    TRY(callback_end(vm, &call.host));

    Value result = result_to_value(vm, signature->result, bits, struct_result);
    __asm__ volatile("" : : "r"(loans) : "memory"); // A cstring result may point into a loan.
    return result;
}

static Value call_typed_function(Vm *vm, const Arguments *args)
{
    return foreign_call(vm, args, false);
}

typedef struct LibraryCall {
    Group *group;
    Library *library;
} LibraryCall;

static void end_library_call(void *resource)
{
    const LibraryCall *call = resource;
    GROUP_LOCK_SCOPE(call->group);
    library_end_call(call->group->vm, call->library);
}

static Value call_library_function(Vm *vm, const Arguments *args)
{
    TRY(library_function_address(vm, args->callee));
    LibraryCall call = { vm_group(vm), target_of(args->callee)->library };
    if (!call.library)
        return foreign_call(vm, args, true);
    call.library->running_calls++;
    StackCleanup cleanup;
    stack_cleanup_push(&cleanup, vm_host_stack(vm), end_library_call, &call);
    Value result = foreign_call(vm, args, true);
    stack_cleanup_pop(&cleanup);
    library_end_call(vm, call.library);
    return result;
}

static Value function_create(Vm *vm, NativeCall call, ForeignTarget fields)
{
    TRY(invoke_split_struct(vm, fields.signature));
    ForeignTarget *target = HEAP_NEW(ForeignTarget);
    *target = fields;
    target->path = invoke_choose_path(target->signature);
    NativeClosure *function = native_closure_create(vm, call, target->signature->argument_count);
    function->function.name = TRY(key_from_string(vm, target->signature->name));
    function->captures[0] = value_from_cell(target);
    return value_from_cell(function);
}

Value library_function_create(
    Vm *vm, Signature *signature, ForeignAddress address, Library *library)
{
    return function_create(vm, call_library_function,
        (ForeignTarget) { .signature = signature, .address = address, .library = library });
}

Value typed_function_create(Vm *vm, Signature *signature, ForeignAddress address, void *data)
{
    return function_create(vm, call_typed_function,
        (ForeignTarget) { .signature = signature, .address = address, .data = data });
}

bool value_is_library_function(Value value)
{
    return value_is_native(value, call_library_function);
}

ForeignAddress library_function_address(Vm *vm, Value function)
{
    const ForeignTarget *target = target_of(function);
    if (target->library && target->library->is_closed)
        THROW(PLAIN, "%S: %S has been closed", target->signature->name, target->library->name);
    return target->address;
}
