// Checks and steps that many built-ins share.
#include "runtime/builtins/builtin.h"

// For messages: the running native function's name, or that of the script method that is running.
static PropertyKey running_name(Vm *vm)
{
    const Function *callee = value_as_function(vm->top_frame->callee);
    if (callee->code->info)
        return key_from_text(vm, callee->code->info->name);
    PropertyKey name = ((const NativeFunction *)callee)->name;
    return name.bits ? name : KEY(function);
}

Value builtin_return_this(Vm *vm, const Arguments *args)
{
    return args->this_value;
}

void *this_of_class(Vm *vm, const Arguments *args, const ObjectClass *object_class)
{
    if (UNLIKELY(!value_has_class(args->this_value, object_class)))
        THROW(TYPE, "%s.prototype.%K cannot be used on %V", object_class->name, running_name(vm),
            args->this_value);
    return value_as_cell(args->this_value);
}

bool require_new(Vm *vm, const Arguments *args)
{
    if (args->new_target == VALUE_UNDEFINED)
        THROW(TYPE, "Constructor %K requires 'new'", running_name(vm));
    return true;
}

bool require_callable(Vm *vm, Value value)
{
    if (!value_is_callable(value))
        THROW(TYPE, "%K: %V is not a function", running_name(vm), value);
    return true;
}

Object *require_object(Vm *vm, Value value)
{
    if (!value_is_object(value))
        THROW(TYPE, "%K: %V is not an object", running_name(vm), value);
    return value_as_object(value);
}

Value species_constructor(Vm *vm, Object *object, Intrinsic default_constructor)
{
    Value constructor = TRY(object_get(vm, object, KEY(constructor)));
    if (constructor != VALUE_UNDEFINED) {
        if (!value_is_object(constructor))
            THROW(TYPE, "The constructor property, %V, is not an object", constructor);
        constructor = TRY(object_get(vm, value_as_object(constructor), SYMBOL_KEY(species)));
    }
    if (value_is_nullish(constructor))
        return value_from_cell(realm_intrinsic(vm, vm_realm(vm), default_constructor));
    if (!value_is_constructor(constructor))
        THROW(TYPE, "Symbol.species, %V, is not a constructor", constructor);
    return constructor;
}
