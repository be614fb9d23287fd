// WeakMap and WeakSet.
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/collections/weak_refs.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/heap/ephemeron_table.h"

typedef struct WeakCollection {
    Object object;
    EphemeronTable *table;
} WeakCollection;

static const ObjectClass weak_map_class = { .name = "WeakMap", .size = sizeof(WeakCollection) };
static const ObjectClass weak_set_class = { .name = "WeakSet", .size = sizeof(WeakCollection) };

static const ObjectClass *class_of_variant(const Arguments *args)
{
    return callee_variant(args) == OF_SET ? &weak_set_class : &weak_map_class;
}

static WeakCollection *this_weak_collection(Vm *vm, const Arguments *args)
{
    return this_of_class(vm, args, class_of_variant(args));
}

static Value weak_lookup(const WeakCollection *collection, Value key)
{
    return value_is_cell(key) ? ephemeron_table_get(collection->table, value_as_cell(key))
                              : VALUE_EMPTY;
}

static bool weak_store(Vm *vm, Object *collection, Value key, Value value)
{
    void *cell = TRY(require_weak_target(vm, key));
    return ephemeron_table_set(vm, &((WeakCollection *)collection)->table, cell, value);
}

static Value weak_prototype_has(Vm *vm, const Arguments *args)
{
    return value_from_boolean(weak_lookup(TRY(this_weak_collection(vm, args)), argument(args, 0)));
}

static Value weak_prototype_delete(Vm *vm, const Arguments *args)
{
    WeakCollection *collection = TRY(this_weak_collection(vm, args));
    Value key = argument(args, 0);
    return value_from_boolean(value_is_cell(key)
        && TRY(ephemeron_table_delete(vm, collection->table, value_as_cell(key))));
}

// ECMA-262 #sec-weakset.prototype.add
static Value weak_set_prototype_add(Vm *vm, const Arguments *args)
{
    Object *set = TRY(this_of_class(vm, args, &weak_set_class));
    TRY(weak_store(vm, set, argument(args, 0), VALUE_TRUE));
    return args->this_value;
}

// ECMA-262 #sec-weakmap.prototype.set
static Value weak_map_prototype_set(Vm *vm, const Arguments *args)
{
    Object *map = TRY(this_of_class(vm, args, &weak_map_class));
    TRY(weak_store(vm, map, argument(args, 0), argument(args, 1)));
    return args->this_value;
}

// ECMA-262 #sec-weakmap.prototype.get
static Value weak_map_prototype_get(Vm *vm, const Arguments *args)
{
    Value value = weak_lookup(TRY(this_of_class(vm, args, &weak_map_class)), argument(args, 0));
    return value ? value : VALUE_UNDEFINED;
}

Value probe_weak_map_get(Vm *vm, Value map, Value key)
{
    return value_has_class(map, &weak_map_class)
        ? weak_lookup(value_as_cell(map), key) ?: VALUE_UNDEFINED
        : VALUE_EMPTY;
}

static Value try_has(Value collection, const ObjectClass *object_class, Value key)
{
    return value_has_class(collection, object_class)
        ? value_from_boolean(weak_lookup(value_as_cell(collection), key))
        : VALUE_EMPTY;
}

Value probe_weak_map_has(Vm *vm, Value map, Value key)
{
    return try_has(map, &weak_map_class, key);
}

Value probe_weak_set_has(Vm *vm, Value set, Value key)
{
    return try_has(set, &weak_set_class, key);
}

static Value try_store(
    Vm *vm, Value receiver, const ObjectClass *object_class, Value key, Value value)
{
    WeakCollection *collection = value_as_cell(receiver);
    if (!value_has_class(receiver, object_class) || !value_is_object(key)
        || !ephemeron_table_sets_in_place(collection->table))
        return VALUE_EMPTY;
    ephemeron_table_set(vm, &collection->table, value_as_cell(key), value);
    return receiver;
}

METHOD_PROBE(weak_map_set)
{
    return try_store(vm, receiver, &weak_map_class, first, second);
}

METHOD_PROBE(weak_set_add)
{
    return try_store(vm, receiver, &weak_set_class, first, VALUE_TRUE);
}

enum { INSERT_GIVEN, INSERT_COMPUTED };

// ECMA-262 #sec-weakmap.prototype.getorinsert and #sec-weakmap.prototype.getorinsertcomputed
static Value weak_map_prototype_get_or_insert(Vm *vm, const Arguments *args)
{
    WeakCollection *map = TRY(this_of_class(vm, args, &weak_map_class));
    Value key = argument(args, 0), given = argument(args, 1);
    bool is_computed = callee_variant(args) == INSERT_COMPUTED;
    TRY(require_weak_target(vm, key));
    if (is_computed)
        TRY(require_callable(vm, given));
    Value value = weak_lookup(map, key);
    if (!value) {
        value = is_computed ? TRY(CALL(given, VALUE_UNDEFINED, key)) : given;
        TRY(weak_store(vm, &map->object, key, value));
    }
    return value;
}

static Value weak_collection_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    bool is_map = callee_variant(args) == OF_MAP;
    Intrinsic prototype = is_map ? INTRINSIC_weak_map_prototype : INTRINSIC_weak_set_prototype;
    Structure *structure
        = TRY(structure_from_constructor(vm, args->new_target, prototype, class_of_variant(args)));
    Adder adder = { .takes_entries = is_map,
        .original = is_map ? weak_map_prototype_set : weak_set_prototype_add,
        .add_directly = weak_store };
    return collection_add_iterable(vm, object_allocate(vm, structure), argument(args, 0), &adder);
}

static const BuiltinProperty map_prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(weak_map_constructor),
    BUILTIN_METHOD("delete", 1, weak_prototype_delete, .variant = OF_MAP),
    BUILTIN_METHOD("get", 1, weak_map_prototype_get, .known = BUILTIN_weak_map_get),
    BUILTIN_METHOD("getOrInsert", 2, weak_map_prototype_get_or_insert, .variant = INSERT_GIVEN),
    BUILTIN_METHOD(
        "getOrInsertComputed", 2, weak_map_prototype_get_or_insert, .variant = INSERT_COMPUTED),
    BUILTIN_METHOD("has", 1, weak_prototype_has, .variant = OF_MAP, .known = BUILTIN_weak_map_has),
    BUILTIN_METHOD("set", 2, weak_map_prototype_set, .known = BUILTIN_weak_map_set),
    BUILTIN_TAG("WeakMap"),
};

const BuiltinObject builtin_weak_map_prototype = { BUILTIN_PROPERTIES(map_prototype_rows) };

static const BuiltinProperty map_constructor_rows[] = { BUILTIN_PROTOTYPE(weak_map_prototype) };

const BuiltinObject builtin_weak_map_constructor = {
    BUILTIN_PROPERTIES(map_constructor_rows),
    .name = "WeakMap",
    .call = weak_collection_constructor,
    .variant = OF_MAP,
    .is_constructor = true,
};

static const BuiltinProperty set_prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(weak_set_constructor),
    BUILTIN_METHOD("add", 1, weak_set_prototype_add, .known = BUILTIN_weak_set_add),
    BUILTIN_METHOD("delete", 1, weak_prototype_delete, .variant = OF_SET),
    BUILTIN_METHOD("has", 1, weak_prototype_has, .variant = OF_SET, .known = BUILTIN_weak_set_has),
    BUILTIN_TAG("WeakSet"),
};

const BuiltinObject builtin_weak_set_prototype = { BUILTIN_PROPERTIES(set_prototype_rows) };

static const BuiltinProperty set_constructor_rows[] = { BUILTIN_PROTOTYPE(weak_set_prototype) };

const BuiltinObject builtin_weak_set_constructor = {
    BUILTIN_PROPERTIES(set_constructor_rows),
    .name = "WeakSet",
    .call = weak_collection_constructor,
    .variant = OF_SET,
    .is_constructor = true,
};
