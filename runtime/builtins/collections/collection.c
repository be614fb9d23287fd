// The methods and iterators that Map and Set share.
#include "runtime/builtins/collections/collection.h"

#include "runtime/builtins/collections/table_probe.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/limits/bulk.h"

const ObjectClass map_class = { .name = "Map", .size = sizeof(Collection) };
const ObjectClass set_class = { .name = "Set", .size = sizeof(Collection) };

Collection *collection_create(Vm *vm, const ObjectClass *object_class, Value new_target)
{
    bool is_map = object_class == &map_class;
    Intrinsic prototype = is_map ? INTRINSIC_map_prototype : INTRINSIC_set_prototype;
    Intrinsic constructor = is_map ? INTRINSIC_map_constructor : INTRINSIC_set_constructor;
    // Its `prototype` cannot change.
    if (new_target == value_from_cell(vm_realm(vm)->intrinsics[constructor]))
        new_target = VALUE_UNDEFINED;
    Structure *structure = TRY(structure_from_constructor(vm, new_target, prototype, object_class));
    Collection *collection = object_allocate(vm, structure);
    collection->table.entry_size = is_map ? MAP_ENTRY_SIZE : SET_ENTRY_SIZE;
    return collection;
}

static bool add_item(Vm *vm, Object *collection, Value item, const Adder *adder, Value method)
{
    Value entry[] = { item, VALUE_TRUE };
    if (adder->takes_entries) {
        if (!value_is_object(item))
            THROW(TYPE, "Iterator value %V is not an entry object", item);
        entry[0] = TRY(object_get_index(vm, value_as_object(item), 0));
        entry[1] = TRY(object_get_index(vm, value_as_object(item), 1));
    }
    if (value_is_native(method, adder->original))
        return adder->add_directly(vm, collection, entry[0], entry[1]);
    return call_function(vm, method, value_from_cell(collection), 1 + adder->takes_entries, entry);
}

// Saves growing a small table several times. A large array may well be mostly duplicates.
static bool reserve_for_items(Vm *vm, Object *object, const IteratorRecord *items)
{
    enum { MAX_RESERVED = 64 };
    const ObjectClass *object_class = object->structure->object_class;
    if (!iterator_is_of_array(items) || (object_class != &map_class && object_class != &set_class))
        return true;
    OrderedTable *table = &((Collection *)object)->table;
    uint32_t count = ((const Array *)value_as_cell(items->iterator))->elements.length;
    return !count || table->capacity || table_reserve(vm, table, MIN(count, MAX_RESERVED));
}

// Adds a Set's first items, as far as the array has no hole, with no script run in between.
static bool add_leading_elements(Vm *vm, OrderedTable *set, IteratorRecord *items)
{
    const Elements *elements = &((const Array *)value_as_cell(items->iterator))->elements;
    uint32_t index = 0, end = MIN(elements->length, elements->capacity);
    for (; index < end && elements->values[index]; index++) {
        if (!bulk_poll(vm) || !table_add(vm, set, elements->values[index]))
            return false;
    }
    items->next = value_from_int32((int32_t)index);
    return true;
}

// ECMA-262 #sec-add-entries-from-iterable
Value collection_add_iterable(Vm *vm, Object *collection, Value iterable, const Adder *adder)
{
    if (value_is_nullish(iterable))
        return value_from_cell(collection);
    Value method = TRY(object_get(vm, collection, adder->takes_entries ? KEY(set) : KEY(add)));
    TRY(require_callable(vm, method));
    IteratorRecord record;
    TRY(iterator_open(vm, &record, iterable));
    TRY(reserve_for_items(vm, collection, &record));
    if (collection->structure->object_class == &set_class && iterator_is_of_array(&record)
        && value_is_native(method, adder->original))
        TRY(add_leading_elements(vm, &((Collection *)collection)->table, &record));
    for (Value item; (item = TRY(iterator_step(vm, &record)));)
        TRY_OR_CLOSE(&record, add_item(vm, collection, item, adder, method));
    return value_from_cell(collection);
}

static ALWAYS_INLINE OrderedTable *this_table_of_variant(Vm *vm, const Arguments *args)
{
    return this_table(vm, args, callee_variant(args) & OF_SET ? &set_class : &map_class);
}

static Value entry_value(const OrderedTable *table, const TableEntry *entry)
{
    return table->entry_size == MAP_ENTRY_SIZE ? entry->value : entry->key;
}

Value collection_prototype_has(Vm *vm, const Arguments *args)
{
    OrderedTable *table = TRY(this_table_of_variant(vm, args));
    return value_from_boolean(TRY(table_find(vm, table, argument(args, 0))));
}

// The collection's table, if it has the class and looking for the key cannot throw. Otherwise NULL.
static ALWAYS_INLINE OrderedTable *table_to_probe(
    const Vm *vm, Value collection, const ObjectClass *object_class, Value key)
{
    bool may_throw = vm_has_stop_request(vm)
        || (value_is_string(key) && (value_as_string(key)->bits & STRING_ROPE));
    if (may_throw || !value_has_class(collection, object_class))
        return NULL;
    return &((Collection *)value_as_cell(collection))->table;
}

Value probe_map_get(Vm *vm, Value map, Value key)
{
    OrderedTable *table = table_to_probe(vm, map, &map_class, key);
    if (!table)
        return VALUE_EMPTY;
    const TableEntry *entry = table_probe(vm, table, key, MAP_ENTRY_SIZE);
    return entry ? entry->value : VALUE_UNDEFINED;
}

Value probe_map_has(Vm *vm, Value map, Value key)
{
    OrderedTable *table = table_to_probe(vm, map, &map_class, key);
    return table ? value_from_boolean(table_probe(vm, table, key, MAP_ENTRY_SIZE)) : VALUE_EMPTY;
}

Value probe_set_has(Vm *vm, Value set, Value key)
{
    OrderedTable *table = table_to_probe(vm, set, &set_class, key);
    return table ? value_from_boolean(table_probe(vm, table, key, SET_ENTRY_SIZE)) : VALUE_EMPTY;
}

Value collection_prototype_delete(Vm *vm, const Arguments *args)
{
    OrderedTable *table = TRY(this_table_of_variant(vm, args));
    return value_from_boolean(TRY(table_delete(vm, table, argument(args, 0))));
}

Value collection_prototype_clear(Vm *vm, const Arguments *args)
{
    table_clear(TRY(this_table_of_variant(vm, args)));
    return VALUE_UNDEFINED;
}

Value collection_prototype_size(Vm *vm, const Arguments *args)
{
    return value_from_int64(TRY(this_table_of_variant(vm, args))->count);
}

Value collection_prototype_for_each(Vm *vm, const Arguments *args)
{
    OrderedTable *table = TRY(this_table_of_variant(vm, args));
    Value callback = argument(args, 0);
    TRY(require_callable(vm, callback));
    TableCursor cursor = { 0 };
    for (const TableEntry *entry; (entry = table_next(table, &cursor));) {
        TRY(CALL(
            callback, argument(args, 1), entry_value(table, entry), entry->key, args->this_value));
        TRY(vm_poll(vm));
    }
    return VALUE_UNDEFINED;
}

static const ObjectClass map_iterator_class
    = { .name = "Map Iterator", .size = sizeof(CollectionIterator) };
static const ObjectClass set_iterator_class
    = { .name = "Set Iterator", .size = sizeof(CollectionIterator) };

Value collection_prototype_iterate(Vm *vm, const Arguments *args)
{
    TRY(this_table_of_variant(vm, args))->has_cursors = true;
    CollectionIterator *iterator = object_allocate(vm,
        callee_variant(args) & OF_SET
            ? INTRINSIC_STRUCTURE(set_iterator_prototype, &set_iterator_class)
            : INTRINSIC_STRUCTURE(map_iterator_prototype, &map_iterator_class));
    iterator->base.source = value_as_object(args->this_value);
    iterator->base.kind = callee_variant(args) & ~OF_SET;
    return value_from_cell(iterator);
}

const TableEntry *collection_iterator_advance(CollectionIterator *iterator)
{
    Collection *collection = (Collection *)iterator->base.source;
    const TableEntry *entry = collection ? table_next(&collection->table, &iterator->cursor) : NULL;
    if (!entry)
        iterator->base.source = NULL;
    return entry;
}

static Value collection_iterator_step(Vm *vm, Value value, const ObjectClass *iterator_class)
{
    if (!value_has_class(value, iterator_class))
        THROW(TYPE, "%V is not a %s", value, iterator_class->name);
    CollectionIterator *iterator = value_as_cell(value);
    const TableEntry *entry = collection_iterator_advance(iterator);
    if (!entry)
        return VALUE_EMPTY;
    const OrderedTable *table = &((Collection *)iterator->base.source)->table;
    Value pair[] = { [ITERATE_KEYS] = entry->key, [ITERATE_VALUES] = entry_value(table, entry) };
    if (iterator->base.kind != ITERATE_ENTRIES)
        return pair[iterator->base.kind];
    return value_from_cell(array_from_values(vm, pair, COUNT_OF(pair)));
}

Value map_iterator_step(Vm *vm, Value iterator)
{
    return collection_iterator_step(vm, iterator, &map_iterator_class);
}

Value set_iterator_step(Vm *vm, Value iterator)
{
    return collection_iterator_step(vm, iterator, &set_iterator_class);
}

static const BuiltinProperty map_iterator_rows[] = {
    BUILTIN_METHOD("next", 0, builtin_iterator_next, .variant = ITERATOR_STEP_map),
    BUILTIN_TAG("Map Iterator"),
};

const BuiltinObject builtin_map_iterator_prototype
    = { BUILTIN_PROPERTIES(map_iterator_rows), .inherits = INTRINSIC_iterator_prototype };

static const BuiltinProperty set_iterator_rows[] = {
    BUILTIN_METHOD("next", 0, builtin_iterator_next, .variant = ITERATOR_STEP_set),
    BUILTIN_TAG("Set Iterator"),
};

const BuiltinObject builtin_set_iterator_prototype
    = { BUILTIN_PROPERTIES(set_iterator_rows), .inherits = INTRINSIC_iterator_prototype };
