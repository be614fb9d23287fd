// The Reflect object.
#include "runtime/builtins/reflect/reflect.h"

#include "runtime/builtins/object/object.h"

extern const char builtin_script_reflect_construct[];

// ECMA-262 #sec-reflect.apply
Value reflect_apply(Vm *vm, const Arguments *args)
{
    TRY(require_callable(vm, argument(args, 0)));
    ValueList list = { 0 };
    TRY(list_from_array_like(vm, argument(args, 2), &list));
    return call_forward_once(
        vm, args, argument(args, 0), argument(args, 1), list.count, list.items);
}

// The functions that take a target and a key, and pass them to one internal method.
Value reflect_keyed(Vm *vm, const Arguments *args)
{
    Object *target = TRY(require_object(vm, argument(args, 0)));
    PropertyKey key = TRY(to_property_key(vm, argument(args, 1)));
    switch ((KeyedMethod)callee_variant(args)) {
    case REFLECT_DEFINE: {
        PropertyDescriptor descriptor;
        TRY(to_property_descriptor(vm, argument(args, 2), &descriptor));
        return value_from_boolean(TRY(object_define_own_property(vm, target, key, &descriptor)));
    }
    case REFLECT_DELETE:
        return value_from_boolean(TRY(object_delete(vm, target, key)));
    case REFLECT_DESCRIBE:
        return describe_own_property(vm, target, key);
    case REFLECT_GET:
        return object_get_with_receiver(vm, target, key, args->values[args->count > 2 ? 2 : 0]);
    case REFLECT_HAS:
        return value_from_boolean(TRY(object_has_property(vm, target, key)));
    case REFLECT_SET: {
        Value receiver = args->values[args->count > 3 ? 3 : 0];
        return value_from_boolean(TRY(object_set(vm, target, key, argument(args, 2), receiver)));
    }
    }
    UNREACHABLE();
}

// ECMA-262 #sec-reflect.getprototypeof
Value reflect_get_prototype_of(Vm *vm, const Arguments *args)
{
    Object *target = TRY(require_object(vm, argument(args, 0)));
    return value_from_object_or_null(TRY(object_get_prototype(vm, target)));
}

// ECMA-262 #sec-reflect.isextensible
static Value reflect_is_extensible(Vm *vm, const Arguments *args)
{
    Object *target = TRY(require_object(vm, argument(args, 0)));
    return value_from_boolean(TRY(object_is_extensible(vm, target)));
}

// ECMA-262 #sec-reflect.ownkeys
Value reflect_own_keys(Vm *vm, const Arguments *args)
{
    Object *target = TRY(require_object(vm, argument(args, 0)));
    return value_from_cell(own_keys_array(vm, target, STRING_KEYS | SYMBOL_KEYS));
}

// ECMA-262 #sec-reflect.preventextensions
static Value reflect_prevent_extensions(Vm *vm, const Arguments *args)
{
    Object *target = TRY(require_object(vm, argument(args, 0)));
    return value_from_boolean(TRY(object_prevent_extensions(vm, target)));
}

// ECMA-262 #sec-reflect.setprototypeof
static Value reflect_set_prototype_of(Vm *vm, const Arguments *args)
{
    Object *target = TRY(require_object(vm, argument(args, 0)));
    Object *prototype = TRY(require_prototype(vm, argument(args, 1)));
    return value_from_boolean(TRY(object_set_prototype(vm, target, prototype)));
}

static const BuiltinProperty reflect_rows[] = {
    BUILTIN_METHOD("apply", 3, reflect_apply, .forwards = true),
    BUILTIN_SCRIPT_METHOD("construct", reflect),
    BUILTIN_METHOD("defineProperty", 3, reflect_keyed, .variant = REFLECT_DEFINE),
    BUILTIN_METHOD("deleteProperty", 2, reflect_keyed, .variant = REFLECT_DELETE),
    BUILTIN_METHOD("get", 2, reflect_keyed, .variant = REFLECT_GET),
    BUILTIN_METHOD("getOwnPropertyDescriptor", 2, reflect_keyed, .variant = REFLECT_DESCRIBE),
    BUILTIN_METHOD("getPrototypeOf", 1, reflect_get_prototype_of),
    BUILTIN_METHOD("has", 2, reflect_keyed, .variant = REFLECT_HAS),
    BUILTIN_METHOD("isExtensible", 1, reflect_is_extensible),
    BUILTIN_METHOD("ownKeys", 1, reflect_own_keys),
    BUILTIN_METHOD("preventExtensions", 1, reflect_prevent_extensions),
    BUILTIN_METHOD("set", 3, reflect_keyed, .variant = REFLECT_SET),
    BUILTIN_METHOD("setPrototypeOf", 2, reflect_set_prototype_of),
    BUILTIN_TAG("Reflect"),
};

const BuiltinObject builtin_reflect
    = { BUILTIN_PROPERTIES(reflect_rows), .script = builtin_script_reflect_construct };
