// The methods and iterators that Map and Set share.
#include "runtime/builtins/collections/collection.h"

#include "runtime/builtins/collections/table_probe.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/limits/bulk.h"
#include "runtime/strings/flat.h"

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
    return collection_allocate(
        vm, TRY(structure_from_constructor(vm, new_target, prototype, object_class)));
}

Collection *collection_allocate(Vm *vm, Structure *structure)
{
    Collection *collection = object_allocate(vm, structure);
    collection->table.entry_size
        = structure->object_class == &map_class ? MAP_ENTRY_SIZE : SET_ENTRY_SIZE;
    return collection;
}

Structure *collection_structure_made_by(Vm *vm, Value constructor)
{
    Realm *realm = value_as_function(constructor)->code->realm;
    if (!realm)
        return NULL;
    if (value_as_object(constructor) == realm->intrinsics[INTRINSIC_map_constructor])
        return realm_structure(vm, realm, INTRINSIC_map_prototype, &map_class);
    return value_as_object(constructor) == realm->intrinsics[INTRINSIC_set_constructor]
        ? realm_structure(vm, realm, INTRINSIC_set_prototype, &set_class)
        : NULL;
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

// The key and the value, if reading them runs nothing. Otherwise NULL.
static const Value *plain_entry(Value item)
{
    const Elements *elements = &((const Array *)value_as_cell(item))->elements;
    return value_has_type(item, CELL_ARRAY) && elements->capacity >= 2 && elements->values[0]
            && elements->values[1]
        ? elements->values
        : NULL;
}

// Adds an array's first items, as far as it has no hole, with no script run in between.
static bool add_leading_elements(Vm *vm, OrderedTable *table, IteratorRecord *items)
{
    const Elements *elements = &((const Array *)value_as_cell(items->iterator))->elements;
    uint32_t index = 0, end = MIN(elements->length, elements->capacity);
    TRY(table_reserve_for_some_of(vm, table, end));
    for (; index < end && elements->values[index]; index++) {
        Value item = elements->values[index];
        TRY(bulk_poll(vm));
        if (table->entry_size == SET_ENTRY_SIZE) {
            TRY(table_add(vm, table, item));
            continue;
        }
        const Value *entry = plain_entry(item);
        if (!entry)
            break;
        TRY(table_set(vm, table, entry[0], entry[1]));
    }
    items->next = value_from_int32((int32_t)index);
    return true;
}

// Takes from the record what it can without calling anything.
static bool add_plain_items(Vm *vm, OrderedTable *table, IteratorRecord *items)
{
    if (table->capacity) // A getter of the adder has already added something.
        return true;
    return iterator_is_of_array(items) ? add_leading_elements(vm, table, items)
                                       : collection_copy_plainly(vm, table, items);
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
    const ObjectClass *object_class = collection->structure->object_class;
    if ((object_class == &map_class || object_class == &set_class)
        && value_is_native(method, adder->original))
        TRY(add_plain_items(vm, &((Collection *)collection)->table, &record));
    for (Value item; (item = TRY(iterator_step(vm, &record)));)
        TRY_OR_CLOSE(&record, add_item(vm, collection, item, adder, method));
    return value_from_cell(collection);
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

// As table_to_probe, but a short rope is flattened.
static ALWAYS_INLINE OrderedTable *table_to_change(
    Vm *vm, Value collection, const ObjectClass *object_class, Value key)
{
    if (value_is_string(key))
        value_try_flat_string(vm, key);
    return table_to_probe(vm, collection, object_class, key);
}

METHOD_PROBE(map_set)
{
    OrderedTable *table = table_to_change(vm, receiver, &map_class, first);
    if (!table)
        return VALUE_EMPTY;
    TableEntry *entry
        = table_adds_safely(table) ? table_add(vm, table, first) : table_find(vm, table, first);
    if (!entry)
        return VALUE_EMPTY;
    element_write(vm, &entry->value, second);
    return receiver;
}

METHOD_PROBE(set_add)
{
    OrderedTable *table = table_to_change(vm, receiver, &set_class, first);
    return table
            && (table_adds_safely(table) ? table_add(vm, table, first)
                                         : table_find(vm, table, first))
        ? receiver
        : VALUE_EMPTY;
}

static Value try_delete(Vm *vm, Value collection, const ObjectClass *object_class, Value key)
{
    OrderedTable *table = table_to_change(vm, collection, object_class, key);
    return table && table_deletes_safely(table) ? value_from_boolean(table_delete(vm, table, key))
                                                : VALUE_EMPTY;
}

METHOD_PROBE(map_delete)
{
    return try_delete(vm, receiver, &map_class, first);
}

METHOD_PROBE(set_delete)
{
    return try_delete(vm, receiver, &set_class, first);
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
