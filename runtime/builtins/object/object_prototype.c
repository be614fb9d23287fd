// Object.prototype.
#include "runtime/builtins/object/object.h"
#include "runtime/caches/probes.h"
#include "runtime/objects/wrapper.h"

// ECMA-262 #sec-object.prototype.hasownproperty
Value object_prototype_has_own_property(Vm *vm, const Arguments *args)
{
    PropertyKey key = TRY(to_property_key(vm, argument(args, 0)));
    Object *object = TRY(to_object(vm, args->this_value));
    return value_from_boolean(TRY(object_has_own_property(vm, object, key)));
}

// ECMA-262 #sec-object.prototype.isprototypeof
static Value object_prototype_is_prototype_of(Vm *vm, const Arguments *args)
{
    if (!value_is_object(argument(args, 0)))
        return VALUE_FALSE;
    Object *wanted = TRY(to_object(vm, args->this_value));
    Object *object = value_as_object(argument(args, 0));
    uint32_t proxies = 0;
    while ((object = TRY(object_next_in_chain(vm, object, &proxies))) && object != wanted)
        continue;
    return value_from_boolean(object);
}

// ECMA-262 #sec-object.prototype.propertyisenumerable
static Value object_prototype_property_is_enumerable(Vm *vm, const Arguments *args)
{
    PropertyKey key = TRY(to_property_key(vm, argument(args, 0)));
    Object *object = TRY(to_object(vm, args->this_value));
    PropertyDescriptor descriptor;
    return value_from_boolean(TRY(object_get_own_property(vm, object, key, &descriptor))
        && (descriptor.attributes & PROPERTY_ENUMERABLE));
}

// ECMA-262 #sec-object.prototype.tolocalestring
static Value object_prototype_to_locale_string(Vm *vm, const Arguments *args)
{
    return invoke(vm, args->this_value, KEY(toString), 0, NULL);
}

// From Arguments on, a tag goes to the objects whose class has that name.
// clang-format off
#define FOR_EACH_BUILTIN_TAG(X) \
    X(Undefined) X(Null) X(Object) X(Array) X(Function) X(Arguments) X(String) X(Number) \
    X(Boolean) X(Error) X(Date) X(RegExp)
// clang-format on

#define AS_TAG(name) TAG_##name,
typedef enum BuiltinTag { FOR_EACH_BUILTIN_TAG(AS_TAG) TAG_COUNT } BuiltinTag;

#define AS_TAG_NAME(name) #name,
static const char tag_names[TAG_COUNT][10] = { FOR_EACH_BUILTIN_TAG(AS_TAG_NAME) };

static BuiltinTag object_builtin_tag(Vm *vm, Object *object)
{
    const ObjectClass *object_class = object->structure->object_class;
    if (object_class == &ordinary_class)
        return TAG_Object;
    if (cell_type(object) == CELL_ARRAY || TRY(is_array(vm, value_from_cell(object))))
        return TAG_Array;
    if (value_is_callable(value_from_cell(object)))
        return TAG_Function;
    for (BuiltinTag tag = TAG_Arguments; tag < TAG_COUNT; tag++) {
        if (object_class->name[0] == tag_names[tag][0]
            && !strcmp(object_class->name, tag_names[tag]))
            return tag;
    }
    return TAG_Object;
}

static String *string_for_tag(Vm *vm, String *tag)
{
    StringBuilder builder = { .vm = vm };
    builder_append_ascii(&builder, "[object ");
    builder_append_string(&builder, tag);
    builder_append_unit(&builder, ']');
    return builder_finish(&builder);
}

// Atoms, because libraries compare the result with literals all the time.
struct BuiltinTags {
    String *strings[TAG_COUNT];
};

static Value string_for_builtin_tag(Vm *vm, BuiltinTag tag)
{
    Realm *realm = vm_realm(vm);
    String **strings = REALM_STATE(realm, builtin_tags)->strings;
    if (!strings[tag]) {
        String *string = TRY(string_for_tag(vm, string_from_ascii(vm, tag_names[tag])));
        HEAP_SET(strings[tag], key_as_atom(TRY(key_from_string(vm, string))));
    }
    return value_from_cell(strings[tag]);
}

// TAG_COUNT for any other value.
static BuiltinTag primitive_builtin_tag(Value value)
{
    return value_is_string(value) ? TAG_String
        : value_is_number(value)  ? TAG_Number
        : value_is_boolean(value) ? TAG_Boolean
                                  : TAG_COUNT;
}

static Value string_for_tag_if_made(const Realm *realm, BuiltinTag tag)
{
    return realm->builtin_tags && realm->builtin_tags->strings[tag]
        ? value_from_cell(realm->builtin_tags->strings[tag])
        : VALUE_EMPTY;
}

Value probe_object_to_string(Vm *vm, const Realm *realm, const Object *object)
{
    if (cell_type(object) == CELL_PROXY
        || probe_get_named(vm, value_from_cell(object), key_as_symbol(SYMBOL_KEY(toStringTag)))
            != VALUE_UNDEFINED)
        return VALUE_EMPTY;
    return string_for_tag_if_made(realm, object_builtin_tag(vm, (Object *)object));
}

Value probe_primitive_to_string(const Realm *realm, Value sample)
{
    return string_for_tag_if_made(realm, primitive_builtin_tag(sample));
}

// ECMA-262 #sec-object.prototype.tostring
Value object_prototype_to_string(Vm *vm, const Arguments *args)
{
    if (value_is_nullish(args->this_value))
        return string_for_builtin_tag(
            vm, args->this_value == VALUE_NULL ? TAG_Null : TAG_Undefined);
    BuiltinTag primitive_tag = primitive_builtin_tag(args->this_value);
    // Only a getter could see the wrapper.
    if (primitive_tag != TAG_COUNT
        && TRY(object_peek(vm, primitive_prototype(vm, args->this_value), SYMBOL_KEY(toStringTag)))
            == VALUE_UNDEFINED)
        return string_for_builtin_tag(vm, primitive_tag);
    Object *object = TRY(to_object(vm, args->this_value));
    BuiltinTag builtin_tag = TRY(object_builtin_tag(vm, object));
    Value tag = TRY(object_get(vm, object, SYMBOL_KEY(toStringTag)));
    return value_is_string(tag) ? value_from_cell(string_for_tag(vm, value_as_string(tag)))
                                : string_for_builtin_tag(vm, builtin_tag);
}

// ECMA-262 #sec-object.prototype.valueof
static Value object_prototype_value_of(Vm *vm, const Arguments *args)
{
    return value_from_cell(to_object(vm, args->this_value));
}

// ECMA-262 #sec-get-object.prototype.__proto__
static Value object_prototype_get_proto(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, args->this_value));
    return value_from_object_or_null(TRY(object_get_prototype(vm, object)));
}

// ECMA-262 #sec-set-object.prototype.__proto__
static Value object_prototype_set_proto(Vm *vm, const Arguments *args)
{
    Value target = args->this_value, prototype = argument(args, 0);
    if (value_is_nullish(target))
        THROW(TYPE, "Cannot set the prototype of %V", target);
    if (value_is_object(target) && (prototype == VALUE_NULL || value_is_object(prototype)))
        TRY(set_prototype_or_throw(vm, value_as_object(target), require_prototype(vm, prototype)));
    return VALUE_UNDEFINED;
}

// ECMA-262 #sec-object.prototype.__defineGetter__ and #sec-object.prototype.__defineSetter__
static Value object_prototype_define_accessor(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, args->this_value));
    Value function = argument(args, 1);
    TRY(require_callable(vm, function));
    PropertyKey key = TRY(to_property_key(vm, argument(args, 0)));
    PropertyDescriptor descriptor = accessor_descriptor(
        VALUE_EMPTY, VALUE_EMPTY, PROPERTY_ENUMERABLE | PROPERTY_CONFIGURABLE);
    *(callee_variant(args) == PREFIX_GET ? &descriptor.getter : &descriptor.setter) = function;
    TRY(define_property_or_throw(vm, object, key, &descriptor));
    return VALUE_UNDEFINED;
}

// ECMA-262 #sec-object.prototype.__lookupGetter__ and #sec-object.prototype.__lookupSetter__
static Value object_prototype_lookup_accessor(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, args->this_value));
    PropertyKey key = TRY(to_property_key(vm, argument(args, 0)));
    for (uint32_t proxies = 0; object; object = TRY(object_next_in_chain(vm, object, &proxies))) {
        PropertyDescriptor descriptor;
        if (!TRY(object_get_own_property(vm, object, key, &descriptor)))
            continue;
        if (!descriptor_is_accessor(&descriptor))
            break;
        return callee_variant(args) == PREFIX_GET ? descriptor.getter : descriptor.setter;
    }
    return VALUE_UNDEFINED;
}

// ECMA-262 #sec-set-immutable-prototype
static bool keep_null_prototype(Vm *vm, Object *object, Object *prototype)
{
    return !prototype;
}

static const ObjectClass immutable_prototype_class
    = { .name = "Object", .size = sizeof(Object), .set_prototype = keep_null_prototype };

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(object_constructor),
    BUILTIN_METHOD("hasOwnProperty", 1, object_prototype_has_own_property),
    BUILTIN_METHOD("isPrototypeOf", 1, object_prototype_is_prototype_of),
    BUILTIN_METHOD("propertyIsEnumerable", 1, object_prototype_property_is_enumerable),
    BUILTIN_METHOD("toLocaleString", 0, object_prototype_to_locale_string),
    BUILTIN_METHOD("toString", 0, object_prototype_to_string),
    BUILTIN_METHOD("valueOf", 0, object_prototype_value_of),
    BUILTIN_ACCESSOR("__proto__", object_prototype_get_proto, object_prototype_set_proto),
    BUILTIN_METHOD("__defineGetter__", 2, object_prototype_define_accessor, .variant = PREFIX_GET),
    BUILTIN_METHOD("__defineSetter__", 2, object_prototype_define_accessor, .variant = PREFIX_SET),
    BUILTIN_METHOD("__lookupGetter__", 1, object_prototype_lookup_accessor, .variant = PREFIX_GET),
    BUILTIN_METHOD("__lookupSetter__", 1, object_prototype_lookup_accessor, .variant = PREFIX_SET),
};

const BuiltinObject builtin_object_prototype
    = { BUILTIN_PROPERTIES(prototype_rows), .object_class = &immutable_prototype_class };
