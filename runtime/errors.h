// Making and throwing errors.
#pragma once

#include "runtime/realm.h"

// ErrorType, intrinsic and name.
#define FOR_EACH_ERROR_TYPE(X) X(PLAIN, error, Error) FOR_EACH_DERIVED_ERROR_TYPE(X)
#define FOR_EACH_DERIVED_ERROR_TYPE(X) \
    X(EVAL, eval_error, EvalError) \
    X(RANGE, range_error, RangeError) \
    X(REFERENCE, reference_error, ReferenceError) \
    X(SYNTAX, syntax_error, SyntaxError) \
    X(TYPE, type_error, TypeError) \
    X(URI, uri_error, URIError) \
    X(AGGREGATE, aggregate_error, AggregateError) \
    X(SUPPRESSED, suppressed_error, SuppressedError)

#define AS_ERROR_TYPE(type, ...) ERROR_##type,
typedef enum ErrorType { FOR_EACH_ERROR_TYPE(AS_ERROR_TYPE) } ErrorType;
#undef AS_ERROR_TYPE

extern const ObjectClass error_class;

Intrinsic error_type_prototype(ErrorType type);

// In the running realm, with the current stack. The message may be NULL. Never fails.
Object *error_create(Vm *vm, ErrorType type, String *message);
Object *suppressed_error_create(Vm *vm, Value error, Value suppressed);

// Gives a new error its `line`, `column`, `sourceURL` and `stack`, from `top` outward.
void error_attach_stack(Vm *vm, Object *error, const Frame *top);

// All return VALUE_THROWN, and none replaces a termination.
Value throw_value(Vm *vm, Value exception);

// Formats: %s UTF-8, %d int, %u unsigned, %S String *, %K PropertyKey, and %V, a short description
// of a Value that runs no script. %X is the source text that the running instruction quotes, such
// as a callee; it takes a Value to describe instead where there is none.
// %N takes null or undefined, and gives "user.address, which is undefined".
COLD Value throw_error(Vm *vm, ErrorType type, const char *format, ...);

// A SyntaxError whose line, column and sourceURL point into the script, or a RangeError.
COLD Value throw_compile_error(Vm *vm, Script *script, const CompileError *error);

// Throws and returns zero from the enclosing function: THROW(TYPE, "%V is not iterable", value).
#define THROW(type, ...) \
    do { \
        throw_error(vm, ERROR_##type, __VA_ARGS__); \
        return 0; \
    } while (0)
