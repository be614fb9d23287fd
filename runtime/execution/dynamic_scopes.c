// Bindings that live in objects: those of `with`, and the vars of a sloppy direct eval.
#include "runtime/errors.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/operations/conversions.h"

Value runtime_new_variable_object(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_cell(object_create(vm, NULL));
}

Value runtime_declare_variable(Vm *vm, const Value *values, uint32_t count)
{
    Object *variables = value_as_object(values[0]);
    PropertyKey name = TRY(key_from_string(vm, value_as_string(values[1])));
    if (!object_find_own(vm, variables, name))
        TRY(object_put_direct(vm, variables, name, VALUE_UNDEFINED, PROPERTY_DEFAULT));
    return VALUE_UNDEFINED;
}

// ECMA-262 #sec-object-environment-records-hasbinding-n
Value runtime_has_with_binding(Vm *vm, const Value *values, uint32_t count)
{
    Object *object = value_as_object(values[0]);
    PropertyKey name = TRY(key_from_string(vm, value_as_string(values[1])));
    if (!TRY(object_has_property(vm, object, name)))
        return VALUE_FALSE;
    Value unscopables = TRY(object_get(vm, object, SYMBOL_KEY(unscopables)));
    if (!value_is_object(unscopables))
        return VALUE_TRUE;
    return value_from_boolean(!to_boolean(TRY(object_get(vm, value_as_object(unscopables), name))));
}

// ECMA-262 #sec-object-environment-records-getbindingvalue-n-s
Value runtime_get_with_binding(Vm *vm, const Value *values, uint32_t count)
{
    Object *object = value_as_object(values[0]);
    PropertyKey name = TRY(key_from_string(vm, value_as_string(values[1])));
    if (TRY(object_has_property(vm, object, name)))
        return object_get(vm, object, name);
    if (to_boolean(values[2]))
        THROW(REFERENCE, "%K is not defined", name);
    return VALUE_UNDEFINED;
}

// ECMA-262 #sec-object-environment-records-setmutablebinding-n-v-s
Value runtime_put_with_binding(Vm *vm, const Value *values, uint32_t count)
{
    Object *object = value_as_object(values[0]);
    PropertyKey name = TRY(key_from_string(vm, value_as_string(values[1])));
    bool still_exists = TRY(object_has_property(vm, object, name));
    if (!to_boolean(values[3]))
        TRY(object_set(vm, object, name, values[2], values[0]));
    else if (still_exists)
        TRY(object_set_or_throw(vm, object, name, values[2]));
    else
        THROW(REFERENCE, "%K is not defined", name);
    return VALUE_UNDEFINED;
}
