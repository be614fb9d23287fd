// Map.
#include "runtime/builtins/collections/collection.h"

#include "runtime/execution/runtime_calls.h"

extern const char builtin_script_map_callbacks[];

static bool map_set(Vm *vm, Object *map, Value key, Value value)
{
    return table_set(vm, &((Collection *)map)->table, key, value);
}

// ECMA-262 #sec-map.prototype.get
static Value map_prototype_get(Vm *vm, const Arguments *args)
{
    OrderedTable *table = TRY(this_table(vm, args, &map_class));
    const TableEntry *entry = TRY(table_find(vm, table, argument(args, 0)));
    return entry ? entry->value : VALUE_UNDEFINED;
}

// ECMA-262 #sec-map.prototype.set
static Value map_prototype_set(Vm *vm, const Arguments *args)
{
    TRY(this_table(vm, args, &map_class));
    TRY(map_set(vm, value_as_object(args->this_value), argument(args, 0), argument(args, 1)));
    return args->this_value;
}

// ECMA-262 #sec-map.prototype.getorinsert
static Value map_prototype_get_or_insert(Vm *vm, const Arguments *args)
{
    OrderedTable *table = TRY(this_table(vm, args, &map_class));
    TableEntry *entry = TRY(table_add(vm, table, argument(args, 0)));
    if (!entry->value)
        element_write(vm, &entry->value, argument(args, 1));
    return entry->value;
}

// ECMA-262 #sec-map.prototype.getorinsertcomputed
static Value map_prototype_get_or_insert_computed(Vm *vm, const Arguments *args)
{
    OrderedTable *table = TRY(this_table(vm, args, &map_class));
    TRY(require_callable(vm, argument(args, 1)));
    Value key = table_canonical_key(args->values[0]);
    const TableEntry *entry = TRY(table_find(vm, table, key));
    if (entry)
        return entry->value;
    Value value = TRY(CALL(args->values[1], VALUE_UNDEFINED, key));
    TRY(map_set(vm, value_as_object(args->this_value), key, value));
    return value;
}

static Value map_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    Collection *map = TRY(collection_create(vm, &map_class, args->new_target));
    Adder adder = { .takes_entries = true, .original = map_prototype_set, .add_directly = map_set };
    return collection_add_iterable(vm, &map->object, argument(args, 0), &adder);
}

Value runtime_new_map(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_cell(collection_create(vm, &map_class, VALUE_UNDEFINED));
}

Value runtime_map_group(Vm *vm, const Value *values, uint32_t count)
{
    TableEntry *entry
        = TRY(table_add(vm, &((Collection *)value_as_cell(values[0]))->table, values[1]));
    if (!entry->value)
        element_write(vm, &entry->value, value_from_cell(array_create(vm, EMPTY_LITERAL_CAPACITY)));
    return entry->value;
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(map_constructor),
    BUILTIN_METHOD("clear", 0, collection_prototype_clear, .variant = OF_MAP),
    BUILTIN_METHOD(
        "delete", 1, collection_prototype_delete, .variant = OF_MAP, .known = BUILTIN_map_delete),
    BUILTIN_METHOD("entries", 0, collection_prototype_iterate, .variant = OF_MAP + ITERATE_ENTRIES),
    BUILTIN_SCRIPT_METHOD("forEach", map_prototype),
    BUILTIN_METHOD("get", 1, map_prototype_get, .known = BUILTIN_map_get),
    BUILTIN_METHOD("getOrInsert", 2, map_prototype_get_or_insert),
    BUILTIN_METHOD("getOrInsertComputed", 2, map_prototype_get_or_insert_computed),
    BUILTIN_METHOD("has", 1, collection_prototype_has, .variant = OF_MAP, .known = BUILTIN_map_has),
    BUILTIN_METHOD("keys", 0, collection_prototype_iterate, .variant = OF_MAP + ITERATE_KEYS),
    BUILTIN_METHOD("set", 2, map_prototype_set, .known = BUILTIN_map_set),
    BUILTIN_GETTER("size", collection_prototype_size, .variant = OF_MAP, .known = BUILTIN_map_size),
    BUILTIN_METHOD("values", 0, collection_prototype_iterate, .variant = OF_MAP + ITERATE_VALUES),
    BUILTIN_ALIAS("@iterator", map_prototype, "entries"),
    BUILTIN_TAG("Map"),
};

const BuiltinObject builtin_map_prototype
    = { BUILTIN_PROPERTIES(prototype_rows), .script = builtin_script_map_callbacks };

static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(map_prototype),
    BUILTIN_SCRIPT_METHOD("groupBy", map_prototype),
    BUILTIN_SPECIES,
};

const BuiltinObject builtin_map_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "Map",
    .call = map_constructor,
    .is_constructor = true,
};
