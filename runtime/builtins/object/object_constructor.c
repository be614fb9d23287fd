// The Object constructor and its functions.
#include "runtime/builtins/known_functions.h"
#include "runtime/builtins/object/object.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/operations/copying.h"
#include "runtime/operations/enumeration.h"
#include "runtime/operations/for_in.h"
#include "runtime/operations/iteration.h"
#include "runtime/strings/flat.h"

Object *require_prototype(Vm *vm, Value value)
{
    if (value == VALUE_NULL)
        return NULL;
    if (!value_is_object(value))
        THROW(TYPE, "A prototype must be an object or null, not %V", value);
    return value_as_object(value);
}

bool set_prototype_or_throw(Vm *vm, Object *object, Object *prototype)
{
    if (TRY(object_set_prototype(vm, object, prototype)))
        return true;
    if (object->structure->flags & STRUCTURE_NOT_EXTENSIBLE)
        THROW(TYPE, "Cannot set the prototype of an object that is not extensible");
    if (object->structure->object_class->set_prototype)
        THROW(TYPE, "Cannot set the prototype of %V", value_from_cell(object));
    THROW(TYPE, "Cannot set a prototype that would make the chain cyclic");
}

Array *own_keys_array(Vm *vm, Object *object, unsigned kinds)
{
    const KeyEnumerator *names = kinds & STRING_KEYS ? TRY(own_key_enumerator(vm, object)) : NULL;
    if (names && names->count == object->structure->property_count)
        return array_from_values(vm, names->keys, names->count);
    KeyList keys = { 0 };
    TRY(object_own_keys(vm, object, &keys));
    Array *array = TRY(array_create(vm, kinds & STRING_KEYS ? keys.count : 0));
    for (uint32_t index = 0; index < keys.count; index++) {
        TRY(vm_poll(vm));
        if (kinds & (key_is_symbol(keys.items[index]) ? SYMBOL_KEYS : STRING_KEYS))
            TRY(array_push(vm, array, key_to_value(vm, keys.items[index])));
    }
    return array;
}

// ECMA-262 #sec-object-value
Value object_constructor(Vm *vm, const Arguments *args)
{
    if (args->new_target != VALUE_UNDEFINED && args->new_target != args->callee) {
        Structure *structure = TRY(structure_from_constructor(
            vm, args->new_target, INTRINSIC_object_prototype, &ordinary_class));
        return value_from_cell(object_create(vm, structure->prototype));
    }
    Value value = argument(args, 0);
    return value_from_cell(
        value_is_nullish(value) ? object_create_plain(vm) : to_object(vm, value));
}

static bool assign_property(Vm *vm, void *target, PropertyKey key, Value value)
{
    return object_set_or_throw(vm, target, key, value);
}

// ECMA-262 #sec-object.assign
static Value object_constructor_assign(Vm *vm, const Arguments *args)
{
    Object *target = TRY(to_object(vm, argument(args, 0)));
    PropertyWalk walk = { .visit = assign_property, .context = target, .includes_symbols = true };
    for (uint32_t index = 1; index < args->count; index++) {
        if (value_is_nullish(args->values[index]))
            continue;
        Object *source = TRY(to_object(vm, args->values[index]));
        const CopyPlan *plan
            = copy_plan_for_objects(vm, target, source, COPY_BY_ASSIGNING, NULL, 0);
        if (plan)
            copy_plan_run(vm, plan, target, source);
        else
            TRY(walk_enumerable_properties(vm, source, &walk));
    }
    return value_from_cell(target);
}

typedef struct Definition {
    PropertyKey key;
    PropertyDescriptor descriptor;
} Definition;

typedef HEAP_VECTOR(Definition) DefinitionList;

static bool collect_definition(Vm *vm, void *definitions, PropertyKey key, Value value)
{
    Definition definition = { .key = key };
    TRY(to_property_descriptor(vm, value, &definition.descriptor));
    return heap_vector_push(vm, (DefinitionList *)definitions, definition);
}

// ECMA-262 #sec-objectdefineproperties
static Value define_properties(Vm *vm, Object *object, Value properties)
{
    Object *source = TRY(to_object(vm, properties));
    DefinitionList definitions = { 0 };
    PropertyWalk walk
        = { .visit = collect_definition, .context = &definitions, .includes_symbols = true };
    TRY(walk_enumerable_properties(vm, source, &walk));
    for (uint32_t index = 0; index < definitions.count; index++) {
        const Definition *definition = &definitions.items[index];
        TRY(define_property_or_throw(vm, object, definition->key, &definition->descriptor));
    }
    return value_from_cell(object);
}

// ECMA-262 #sec-object.create
Value object_constructor_create(Vm *vm, const Arguments *args)
{
    Object *object = object_create(vm, TRY(require_prototype(vm, argument(args, 0))));
    if (argument(args, 1) == VALUE_UNDEFINED)
        return value_from_cell(object);
    return define_properties(vm, object, argument(args, 1));
}

// ECMA-262 #sec-object.defineproperties
static Value object_constructor_define_properties(Vm *vm, const Arguments *args)
{
    return define_properties(vm, TRY(require_object(vm, argument(args, 0))), argument(args, 1));
}

// ECMA-262 #sec-object.defineproperty
static Value object_constructor_define_property(Vm *vm, const Arguments *args)
{
    Object *object = TRY(require_object(vm, argument(args, 0)));
    PropertyKey key = TRY(to_property_key(vm, argument(args, 1)));
    PropertyDescriptor descriptor;
    TRY(to_property_descriptor(vm, argument(args, 2), &descriptor));
    TRY(define_property_or_throw(vm, object, key, &descriptor));
    return value_from_cell(object);
}

// ECMA-262 #sec-object.keys
Value object_constructor_keys(Vm *vm, const Arguments *args)
{
    return value_from_cell(enumerable_own_keys(vm, TRY(to_object(vm, argument(args, 0)))));
}

static bool collect_value(Vm *vm, void *array, PropertyKey key, Value value)
{
    return array_push(vm, array, value);
}

static bool collect_entry(Vm *vm, void *array, PropertyKey key, Value value)
{
    Value pair[] = { key_to_value(vm, key), value };
    return array_push(vm, array, value_from_cell(array_from_values(vm, pair, COUNT_OF(pair))));
}

// No script runs, so the structure lists the properties throughout.
static Array *collect_data_properties(Vm *vm, const Object *object, bool wants_entries)
{
    const Structure *structure = object->structure;
    Array *array = TRY(array_create(vm, structure->property_count));
    Structure *array_structure = array->object.structure;
    for (uint32_t index = 0; index < structure->property_count; index++) {
        const Property *property = structure_property(structure, index);
        if (!property_is_enumerable_name(property))
            continue;
        Value item = *object_slot(object, property->offset);
        if (wants_entries) {
            Array *pair = array_allocate_small(vm, array_structure, 2);
            pair->elements.values[0] = property->key.bits;
            pair->elements.values[1] = item;
            pair->elements.length = 2;
            item = value_from_cell(pair);
        }
        element_write(vm, &array->elements.values[array->elements.length++], item);
    }
    return array;
}

// ECMA-262 #sec-object.values and #sec-object.entries
static Value object_constructor_collect(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, argument(args, 0)));
    bool wants_entries = callee_variant(args) == ITERATE_ENTRIES;
    if (object_is_plain_record(object))
        return value_from_cell(collect_data_properties(vm, object, wants_entries));
    Array *array = TRY(array_create(vm, object->structure->property_count));
    PropertyWalk walk
        = { .visit = wants_entries ? collect_entry : collect_value, .context = array };
    TRY(walk_enumerable_properties(vm, object, &walk));
    return value_from_cell(array);
}

static bool add_entry(Vm *vm, Object *object, Value entry)
{
    if (!value_is_object(entry))
        THROW(TYPE, "The entry %V is not an object", entry);
    Value name = TRY(object_get_index(vm, value_as_object(entry), 0));
    Value value = TRY(object_get_index(vm, value_as_object(entry), 1));
    PropertyKey key = TRY(to_property_key(vm, name));
    return megamorphic_define(vm, object, key, value)
        || create_data_property(vm, object, key, value);
}

// ECMA-262 #sec-object.fromentries
static Value object_constructor_from_entries(Vm *vm, const Arguments *args)
{
    Object *object = object_create_plain(vm);
    IteratorRecord entries;
    TRY(iterator_open(vm, &entries, argument(args, 0)));
    for (Value entry; (entry = TRY(iterator_step(vm, &entries)));) {
        TRY(vm_poll(vm));
        TRY_OR_CLOSE(&entries, add_entry(vm, object, entry));
    }
    return value_from_cell(object);
}

Value runtime_to_property_key(Vm *vm, const Value *values, uint32_t count)
{
    return key_to_value(vm, TRY(to_property_key(vm, values[0])));
}

// ECMA-262 #sec-object.getownpropertydescriptor
static Value object_constructor_get_own_property_descriptor(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, argument(args, 0)));
    return describe_own_property(vm, object, TRY(to_property_key(vm, argument(args, 1))));
}

// ECMA-262 #sec-object.getownpropertydescriptors
static Value object_constructor_get_own_property_descriptors(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, argument(args, 0)));
    KeyList keys = { 0 };
    TRY(object_own_keys(vm, object, &keys));
    Object *descriptors = object_create_plain(vm);
    for (uint32_t index = 0; index < keys.count; index++) {
        TRY(vm_poll(vm));
        Value descriptor = TRY(describe_own_property(vm, object, keys.items[index]));
        if (descriptor != VALUE_UNDEFINED)
            TRY(create_data_property(vm, descriptors, keys.items[index], descriptor));
    }
    return value_from_cell(descriptors);
}

// ECMA-262 #sec-getownpropertykeys
Value object_constructor_get_own_keys(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, argument(args, 0)));
    return value_from_cell(own_keys_array(vm, object, callee_variant(args)));
}

// ECMA-262 #sec-object.hasown
Value object_constructor_has_own(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, argument(args, 0)));
    PropertyKey key = TRY(to_property_key(vm, argument(args, 1)));
    return value_from_boolean(TRY(object_has_own_property(vm, object, key)));
}

// ECMA-262 #sec-object.is
static Value object_constructor_is(Vm *vm, const Arguments *args)
{
    return value_from_boolean(TRY(same_value(vm, argument(args, 0), argument(args, 1))));
}

METHOD_PROBE(object_is)
{
    if (first == second)
        return VALUE_TRUE;
    if (value_is_string(first) && value_is_string(second)) {
        const String *left = value_try_flat_string(vm, first),
                     *right = value_try_flat_string(vm, second);
        if (!left || !right || left->length > MAX_PROBED_LENGTH || vm_has_stop_request(vm))
            return VALUE_EMPTY;
    }
    return value_is_bigint(first) ? VALUE_EMPTY : value_from_boolean(same_value(vm, first, second));
}

// ECMA-262 #sec-object.getprototypeof
Value object_constructor_get_prototype_of(Vm *vm, const Arguments *args)
{
    Object *object = TRY(to_object(vm, argument(args, 0)));
    return value_from_object_or_null(TRY(object_get_prototype(vm, object)));
}

// ECMA-262 #sec-object.setprototypeof
static Value object_constructor_set_prototype_of(Vm *vm, const Arguments *args)
{
    Value target = argument(args, 0);
    if (value_is_nullish(target))
        THROW(TYPE, "Cannot set the prototype of %V", target);
    Object *prototype = TRY(require_prototype(vm, argument(args, 1)));
    if (value_is_object(target))
        TRY(set_prototype_or_throw(vm, value_as_object(target), prototype));
    return target;
}

// ECMA-262 #sec-object.isextensible
static Value object_constructor_is_extensible(Vm *vm, const Arguments *args)
{
    Value target = argument(args, 0);
    return value_from_boolean(
        value_is_object(target) && TRY(object_is_extensible(vm, value_as_object(target))));
}

// ECMA-262 #sec-object.preventextensions
static Value object_constructor_prevent_extensions(Vm *vm, const Arguments *args)
{
    Value target = argument(args, 0);
    if (value_is_object(target) && !TRY(object_prevent_extensions(vm, value_as_object(target))))
        THROW(TYPE, "Cannot prevent extensions of %V", target);
    return target;
}

// ECMA-262 #sec-object.seal and #sec-object.freeze
Value object_constructor_set_integrity(Vm *vm, const Arguments *args)
{
    Value target = argument(args, 0);
    IntegrityLevel level = callee_variant(args);
    if (value_is_object(target)
        && !TRY(object_set_integrity_level(vm, value_as_object(target), level)))
        THROW(TYPE, "Cannot %s %V", level == INTEGRITY_FROZEN ? "freeze" : "seal", target);
    return target;
}

static bool structure_has_attributes(const Structure *structure, uint8_t attributes)
{
    for (uint32_t index = 0; index < structure->property_count; index++) {
        const Property *property = structure_property(structure, index);
        if ((property->attributes & attributes) && !key_is_private(property->key))
            return true;
    }
    return false;
}

// ECMA-262 #sec-testintegritylevel
static Value object_constructor_test_integrity(Vm *vm, const Arguments *args)
{
    if (!value_is_object(argument(args, 0)))
        return VALUE_TRUE;
    Object *object = value_as_object(argument(args, 0));
    if (TRY(object_is_extensible(vm, object)))
        return VALUE_FALSE;
    uint8_t forbidden
        = callee_variant(args) == INTEGRITY_FROZEN ? PROPERTY_HIDDEN : PROPERTY_CONFIGURABLE;
    if (object_is_described_by_structure(object))
        return value_from_boolean(!structure_has_attributes(object->structure, forbidden));
    KeyList keys = { 0 };
    TRY(object_own_keys(vm, object, &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyDescriptor descriptor;
        if (TRY(object_get_own_property(vm, object, keys.items[index], &descriptor))
            && (descriptor.attributes & forbidden))
            return VALUE_FALSE;
    }
    return VALUE_TRUE;
}

extern const char builtin_script_object_group_by[];

// clang-format off
static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(object_prototype),
    BUILTIN_METHOD("assign", 2, object_constructor_assign),
    BUILTIN_METHOD("create", 2, object_constructor_create),
    BUILTIN_METHOD("defineProperties", 2, object_constructor_define_properties),
    BUILTIN_METHOD("defineProperty", 3, object_constructor_define_property),
    BUILTIN_METHOD("entries", 1, object_constructor_collect, .variant = ITERATE_ENTRIES),
    BUILTIN_METHOD("freeze", 1, object_constructor_set_integrity, .variant = INTEGRITY_FROZEN),
    BUILTIN_METHOD("fromEntries", 1, object_constructor_from_entries),
    BUILTIN_METHOD("getOwnPropertyDescriptor", 2, object_constructor_get_own_property_descriptor),
    BUILTIN_METHOD("getOwnPropertyDescriptors", 1, object_constructor_get_own_property_descriptors),
    BUILTIN_METHOD("getOwnPropertyNames", 1, object_constructor_get_own_keys, .variant = STRING_KEYS),
    BUILTIN_METHOD("getOwnPropertySymbols", 1, object_constructor_get_own_keys, .variant = SYMBOL_KEYS),
    BUILTIN_METHOD("getPrototypeOf", 1, object_constructor_get_prototype_of),
    BUILTIN_SCRIPT_METHOD("groupBy", object_constructor),
    BUILTIN_METHOD("hasOwn", 2, object_constructor_has_own),
    BUILTIN_METHOD("is", 2, object_constructor_is, .known = BUILTIN_object_is),
    BUILTIN_METHOD("isExtensible", 1, object_constructor_is_extensible),
    BUILTIN_METHOD("isFrozen", 1, object_constructor_test_integrity, .variant = INTEGRITY_FROZEN),
    BUILTIN_METHOD("isSealed", 1, object_constructor_test_integrity, .variant = INTEGRITY_SEALED),
    BUILTIN_METHOD("keys", 1, object_constructor_keys),
    BUILTIN_METHOD("preventExtensions", 1, object_constructor_prevent_extensions),
    BUILTIN_METHOD("seal", 1, object_constructor_set_integrity, .variant = INTEGRITY_SEALED),
    BUILTIN_METHOD("setPrototypeOf", 2, object_constructor_set_prototype_of),
    BUILTIN_METHOD("values", 1, object_constructor_collect, .variant = ITERATE_VALUES),
};
// clang-format on

const BuiltinObject builtin_object_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "Object",
    .length = 1,
    .call = object_constructor,
    .is_constructor = true,
    .script = builtin_script_object_group_by,
};
