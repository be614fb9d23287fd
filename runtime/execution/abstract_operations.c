// The runtime calls that are single operations of the standard.
#include "runtime/builtin_hooks.h"
#include "runtime/errors.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/operations/conversions.h"

Value runtime_to_object(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_cell(to_object(vm, values[0]));
}

Value runtime_require_coercible(Vm *vm, const Value *values, uint32_t count)
{
    if (value_is_nullish(values[0]))
        THROW(TYPE, "Cannot destructure %V", values[0]);
    return VALUE_UNDEFINED;
}

Value runtime_get_global_this(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_cell(vm_realm(vm)->global);
}

Value runtime_get_method(Vm *vm, const Value *values, uint32_t count)
{
    return get_method(vm, values[0], TRY(to_property_key(vm, values[1])));
}

Value runtime_to_length(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_int64(TRY(to_length(vm, values[0])));
}

Value runtime_to_integer(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_number(TRY(to_integer_or_infinity(vm, values[0])));
}

Value runtime_is_constructor(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_boolean(value_is_constructor(values[0]));
}

Value runtime_require_callable(Vm *vm, const Value *values, uint32_t count)
{
    if (!value_is_callable(values[0]))
        THROW(TYPE, "%V is not a function", values[0]);
    return VALUE_UNDEFINED;
}

Value runtime_require_constructor(Vm *vm, const Value *values, uint32_t count)
{
    if (!value_is_constructor(values[0]))
        THROW(TYPE, "%V is not a constructor", values[0]);
    return VALUE_UNDEFINED;
}

Value runtime_list_from_array_like(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_cell(array_from_array_like(vm, values[0]));
}

Value runtime_is_array(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_boolean(TRY(is_array(vm, values[0])));
}
