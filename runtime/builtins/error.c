// The constructors and prototypes of all error types.
#include "runtime/builtins/builtin.h"
#include "runtime/errors/stack_trace.h"
#include "runtime/operations/iteration.h"

static bool error_put_hidden(Vm *vm, Object *error, PropertyKey key, Value value)
{
    return object_put_direct(vm, error, key, value, PROPERTY_HIDDEN);
}

// ECMA-262 #sec-installerrorcause
static bool install_error_cause(Vm *vm, Object *error, Value options)
{
    if (!value_is_object(options)
        || !TRY(object_has_property(vm, value_as_object(options), KEY(cause))))
        return true;
    Value cause = TRY(object_get(vm, value_as_object(options), KEY(cause)));
    return error_put_hidden(vm, error, KEY(cause), cause);
}

// ECMA-262 #sec-error-message, #sec-nativeerror, #sec-aggregate-error and #sec-suppressederror
static Value error_constructor(Vm *vm, const Arguments *args)
{
    ErrorType type = callee_variant(args);
    Structure *structure = TRY(
        structure_from_constructor(vm, args->new_target, error_type_prototype(type), &error_class));
    Object *error = object_allocate(vm, structure);

    uint32_t message_index = type == ERROR_SUPPRESSED ? 2 : type == ERROR_AGGREGATE;
    if (argument(args, message_index) != VALUE_UNDEFINED) {
        String *message = TRY(to_string(vm, argument(args, message_index)));
        TRY(error_put_hidden(vm, error, KEY(message), value_from_cell(message)));
    }
    if (type == ERROR_SUPPRESSED) {
        TRY(error_put_hidden(vm, error, KEY(error), argument(args, 0)));
        TRY(error_put_hidden(vm, error, KEY(suppressed), argument(args, 1)));
    } else {
        TRY(install_error_cause(vm, error, argument(args, message_index + 1)));
    }
    if (type == ERROR_AGGREGATE) {
        Array *errors = array_create(vm, 0);
        TRY(array_append_iterable(vm, errors, argument(args, 0)));
        TRY(error_put_hidden(vm, error, KEY(errors), value_from_cell(errors)));
    }
    error_attach_stack(vm, error, frame_caller(vm, args));
    return vm_has_exception(vm) ? VALUE_THROWN : value_from_cell(error);
}

// ECMA-262 #sec-error.iserror
static Value error_is_error(Vm *vm, const Arguments *args)
{
    return value_from_boolean(value_has_class(argument(args, 0), &error_class));
}

// Given a function too, it leaves out that function's latest call and all that came after.
static Value error_capture_stack_trace(Vm *vm, const Arguments *args)
{
    Object *object = TRY(require_object(vm, argument(args, 0)));
    const Frame *top = frame_caller(vm, args);
    if (value_is_callable(argument(args, 1))) {
        while (top && top->callee != argument(args, 1))
            top = frame_caller(vm, top);
        top = top ? frame_caller(vm, top) : NULL;
    }
    String *stack = TRY(stack_trace_format(vm, stack_trace_capture(vm, top)));
    PropertyDescriptor descriptor = data_descriptor(value_from_cell(stack), PROPERTY_HIDDEN);
    TRY(define_property_or_throw(vm, object, KEY(stack), &descriptor));
    return VALUE_UNDEFINED;
}

static String *string_property(Vm *vm, Object *object, PropertyKey key, const char *if_undefined)
{
    Value value = TRY(object_get(vm, object, key));
    return value == VALUE_UNDEFINED ? string_from_ascii(vm, if_undefined) : to_string(vm, value);
}

// ECMA-262 #sec-error.prototype.tostring
static Value error_prototype_to_string(Vm *vm, const Arguments *args)
{
    Object *error = TRY(require_object(vm, args->this_value));
    String *name = TRY(string_property(vm, error, KEY(name), "Error"));
    String *message = TRY(string_property(vm, error, KEY(message), ""));
    if (name->length && message->length)
        name = TRY(string_concat(vm, name, string_from_ascii(vm, ": ")));
    return value_from_cell(string_concat(vm, name, message));
}

// clang-format off
#define PROTOTYPE_ROWS(intrinsic, name) \
    BUILTIN_CONSTRUCTOR(intrinsic##_constructor), \
    BUILTIN_STRING("message", ""), \
    BUILTIN_STRING("name", #name)
#define CONSTRUCTOR_FIELDS(type, name_) \
    .name = #name_, \
    .length = ERROR_##type == ERROR_SUPPRESSED ? 3 : ERROR_##type == ERROR_AGGREGATE ? 2 : 1, \
    .call = error_constructor, .variant = ERROR_##type, .is_constructor = true

static const BuiltinProperty prototype_rows[] = {
    PROTOTYPE_ROWS(error, Error),
    BUILTIN_METHOD("toString", 0, error_prototype_to_string),
};
const BuiltinObject builtin_error_prototype = { BUILTIN_PROPERTIES(prototype_rows) };

static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(error_prototype),
    BUILTIN_ROW("stackTraceLimit", NUMBER, .number = DEFAULT_STACK_TRACE_LIMIT, ATTRIBUTES(PROPERTY_DEFAULT)),
    BUILTIN_METHOD("captureStackTrace", 2, error_capture_stack_trace),
    BUILTIN_METHOD("isError", 1, error_is_error),
};
const BuiltinObject builtin_error_constructor
    = { BUILTIN_PROPERTIES(constructor_rows), CONSTRUCTOR_FIELDS(PLAIN, Error) };

#define AS_ERROR_CLASS(type, intrinsic, name) \
    static const BuiltinProperty intrinsic##_prototype_rows[] = { PROTOTYPE_ROWS(intrinsic, name) }; \
    const BuiltinObject builtin_##intrinsic##_prototype \
        = { BUILTIN_PROPERTIES(intrinsic##_prototype_rows), .inherits = INTRINSIC_error_prototype }; \
    static const BuiltinProperty intrinsic##_constructor_rows[] = { BUILTIN_PROTOTYPE(intrinsic##_prototype) }; \
    const BuiltinObject builtin_##intrinsic##_constructor = { BUILTIN_PROPERTIES(intrinsic##_constructor_rows), \
        .inherits = INTRINSIC_error_constructor, CONSTRUCTOR_FIELDS(type, name) };
FOR_EACH_DERIVED_ERROR_TYPE(AS_ERROR_CLASS)
// clang-format on
