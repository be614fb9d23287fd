// The Boolean constructor and prototype.
#include "runtime/builtins/primitive_class.h"

#include "runtime/builtins/known_functions.h"

// ECMA-262 #sec-boolean-constructor-boolean-value
static Value boolean_constructor(Vm *vm, const Arguments *args)
{
    Value truth = value_from_boolean(to_boolean(argument(args, 0)));
    return wrap_if_constructing(vm, args, truth, INTRINSIC_boolean_prototype, &boolean_class);
}

METHOD_PROBE(boolean_function)
{
    return value_from_boolean(to_boolean(first));
}

DEFINE_MARK_AS_KNOWN(boolean_function)

// ECMA-262 #sec-thisbooleanvalue
static Value boolean_prototype_value_of(Vm *vm, const Arguments *args)
{
    return value_is_boolean(args->this_value) ? args->this_value
                                              : this_unwrapped(vm, args, &boolean_class);
}

// ECMA-262 #sec-boolean.prototype.tostring
static Value boolean_prototype_to_string(Vm *vm, const Arguments *args)
{
    Value truth = TRY(boolean_prototype_value_of(vm, args));
    return value_from_cell(to_string(vm, truth));
}

static void wrap_false(Vm *vm, Realm *realm, Object *prototype)
{
    ((Wrapper *)prototype)->primitive = VALUE_FALSE;
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(boolean_constructor),
    BUILTIN_METHOD("toString", 0, boolean_prototype_to_string),
    BUILTIN_METHOD("valueOf", 0, boolean_prototype_value_of),
};
const BuiltinObject builtin_boolean_prototype
    = { BUILTIN_PROPERTIES(prototype_rows), .object_class = &boolean_class, .finish = wrap_false };

static const BuiltinProperty constructor_rows[] = { BUILTIN_PROTOTYPE(boolean_prototype) };
const BuiltinObject builtin_boolean_constructor
    = { BUILTIN_PROPERTIES(constructor_rows), .name = "Boolean", .length = 1,
          .call = boolean_constructor, .is_constructor = true, .finish = mark_as_boolean_function };
