// The iterators of Map and Set, and the short cuts for whatever drains one.
#include "runtime/builtins/collections/collection.h"

#include "runtime/execution/runtime_calls.h"
#include "runtime/limits/bulk.h"

static const ObjectClass map_iterator_class
    = { .name = "Map Iterator", .size = sizeof(CollectionIterator) };
static const ObjectClass set_iterator_class
    = { .name = "Set Iterator", .size = sizeof(CollectionIterator) };

static Value iterator_create_with(
    Vm *vm, Structure *structure, Collection *collection, IterationKind kind)
{
    collection->table.has_cursors = true;
    CollectionIterator *iterator = HEAP_NEW(CollectionIterator);
    iterator->base.object.structure = structure;
    iterator->base.source = &collection->object;
    iterator->base.kind = kind;
    return value_from_cell(iterator);
}

static Value iterator_create(Vm *vm, Collection *collection, IterationKind kind)
{
    Structure *structure = collection->table.entry_size == SET_ENTRY_SIZE
        ? INTRINSIC_STRUCTURE(set_iterator_prototype, &set_iterator_class)
        : INTRINSIC_STRUCTURE(map_iterator_prototype, &map_iterator_class);
    return iterator_create_with(vm, structure, collection, kind);
}

Value collection_prototype_iterate(Vm *vm, const Arguments *args)
{
    TRY(this_table_of_variant(vm, args));
    return iterator_create(vm, value_as_cell(args->this_value), callee_variant(args) & ~OF_SET);
}

const TableEntry *collection_iterator_advance(CollectionIterator *iterator)
{
    Collection *collection = (Collection *)iterator->base.source;
    const TableEntry *entry = collection ? table_next(&collection->table, &iterator->cursor) : NULL;
    if (!entry)
        iterator->base.source = NULL;
    return entry;
}

static Value entry_value(const OrderedTable *table, const TableEntry *entry)
{
    return table->entry_size == MAP_ENTRY_SIZE ? entry->value : entry->key;
}

static ALWAYS_INLINE Value entry_item(
    Vm *vm, const OrderedTable *table, const TableEntry *entry, IterationKind kind)
{
    Value pair[] = { [ITERATE_KEYS] = entry->key, [ITERATE_VALUES] = entry_value(table, entry) };
    return kind == ITERATE_ENTRIES ? value_from_cell(array_from_values(vm, pair, COUNT_OF(pair)))
                                   : pair[kind];
}

static Value collection_iterator_step(Vm *vm, Value value, const ObjectClass *iterator_class)
{
    if (!value_has_class(value, iterator_class))
        THROW(TYPE, "%V is not a %s", value, iterator_class->name);
    CollectionIterator *iterator = value_as_cell(value);
    const TableEntry *entry = collection_iterator_advance(iterator);
    if (!entry)
        return VALUE_EMPTY;
    return entry_item(
        vm, &((Collection *)iterator->base.source)->table, entry, iterator->base.kind);
}

Value map_iterator_step(Vm *vm, Value iterator)
{
    return collection_iterator_step(vm, iterator, &map_iterator_class);
}

Value set_iterator_step(Vm *vm, Value iterator)
{
    return collection_iterator_step(vm, iterator, &set_iterator_class);
}

// What iterating the realm's own maps, or its sets, would look up.
typedef struct OriginalIteration {
    ValidityCell untouched;
    Structure *structure, *iterator_structure;
    Value next;
} OriginalIteration;

struct CollectionIteration {
    OriginalIteration of_maps, of_sets;
};

static bool inherits_original_iteration(Vm *vm, OriginalIteration *state, bool is_set)
{
    ValidityCell *cell = &state->untouched;
    Collection *sample = collection_create(vm, is_set ? &set_class : &map_class, VALUE_UNDEFINED);
    Object *iterator = value_as_object(iterator_create(vm, sample, ITERATE_KEYS));
    HEAP_SET(state->structure, sample->object.structure);
    HEAP_SET(state->iterator_structure, iterator->structure);
    Value method = object_peek_constant(vm, &sample->object, SYMBOL_KEY(iterator), cell);
    const NativeFunction *function = value_as_cell(method);
    HEAP_SET(state->next, object_peek_constant(vm, iterator, KEY(next), cell));
    return value_is_native(method, collection_prototype_iterate)
        && function->variant == (is_set ? OF_SET + ITERATE_VALUES : OF_MAP + ITERATE_ENTRIES)
        && function->code->realm == vm_realm(vm)
        && value_is_native(state->next, builtin_iterator_next)
        && value_is_native(
            object_peek_constant(vm, iterator, SYMBOL_KEY(iterator), cell), builtin_return_this);
}

static ALWAYS_INLINE bool open_original(Vm *vm, const OriginalIteration *state, IterationKind kind,
    IteratorRecord *record, Object *iterable)
{
    if (state->untouched.state != VALIDITY_HOLDS
        || (iterable->structure != state->structure
            && iterable->structure != state->iterator_structure))
        return false;
    Value iterator = iterable->structure == state->structure
        ? iterator_create_with(vm, state->iterator_structure, (Collection *)iterable, kind)
        : value_from_cell(iterable);
    HEAP_SET(*record, (IteratorRecord) { iterator, state->next });
    return true;
}

bool collection_open_plainly(Vm *vm, IteratorRecord *record, Object *iterable)
{
    const ObjectClass *object_class = iterable->structure->object_class;
    bool is_set = object_class == &set_class || object_class == &set_iterator_class;
    if (!is_set && object_class != &map_class && object_class != &map_iterator_class)
        return false;
    CollectionIteration *both = REALM_STATE(vm_realm(vm), collection_iteration);
    OriginalIteration *state = is_set ? &both->of_sets : &both->of_maps;
    if (UNLIKELY(state->untouched.state == VALIDITY_UNKNOWN)) {
        validity_begin_check(&state->untouched);
        validity_end_check(&state->untouched, inherits_original_iteration(vm, state, is_set));
    }
    return open_original(vm, state, is_set ? ITERATE_VALUES : ITERATE_ENTRIES, record, iterable);
}

bool collection_open_if_known_plain(
    Vm *vm, const Realm *realm, IteratorRecord *record, Object *iterable)
{
    const CollectionIteration *both = realm->collection_iteration;
    return both
        && (open_original(vm, &both->of_maps, ITERATE_ENTRIES, record, iterable)
            || open_original(vm, &both->of_sets, ITERATE_VALUES, record, iterable));
}

// The record's iterator, if its steps are the original ones and it has yet to take any.
static CollectionIterator *unstarted_iterator(Vm *vm, const IteratorRecord *record)
{
    IteratorStep step;
    if (!iterator_find_step(vm, record->next, &step)
        || (step != ITERATOR_STEP_map && step != ITERATOR_STEP_set)
        || !value_has_class(record->iterator,
            step == ITERATOR_STEP_map ? &map_iterator_class : &set_iterator_class))
        return NULL;
    CollectionIterator *iterator = value_as_cell(record->iterator);
    return iterator->base.source && table_cursor_is_unused(&iterator->cursor) ? iterator : NULL;
}

bool collection_copy_plainly(Vm *vm, OrderedTable *empty_table, const IteratorRecord *record)
{
    CollectionIterator *iterator = unstarted_iterator(vm, record);
    const OrderedTable *source = iterator ? &((Collection *)iterator->base.source)->table : NULL;
    if (!source || source->entry_size != empty_table->entry_size
        || (iterator->base.kind == ITERATE_ENTRIES) != (source->entry_size == MAP_ENTRY_SIZE))
        return false;
    iterator->base.source = NULL;
    return !source->count || table_copy(vm, empty_table, source);
}

bool collection_append_plainly(Vm *vm, Array *array, const IteratorRecord *record, uint32_t longest)
{
    CollectionIterator *iterator = unstarted_iterator(vm, record);
    const OrderedTable *table = iterator ? &((Collection *)iterator->base.source)->table : NULL;
    Elements *elements = &array->elements;
    if (!table || table->used > BULK_CHUNK || (uint64_t)elements->length + table->count > longest)
        return false;
    TRY(array_reserve(vm, array, elements->length + table->count));
    for (uint32_t index = table->first; index < table->used; index++) {
        const TableEntry *entry = table_entry(table, index);
        if (entry->key) {
            Value item = entry_item(vm, table, entry, iterator->base.kind);
            element_write(vm, &elements->values[elements->length++], item);
        }
    }
    iterator->base.source = NULL;
    return true;
}

// The rest are for the scripts of forEach, whose cursors are iterators that no script can see.

Value runtime_open_cursor(Vm *vm, const Value *values, uint32_t count)
{
    const ObjectClass *object_class = values[1] == VALUE_TRUE ? &set_class : &map_class;
    if (!value_has_class(values[0], object_class))
        THROW(TYPE, "%s.prototype.forEach cannot be used on %V", object_class->name, values[0]);
    return iterator_create(vm, value_as_cell(values[0]), ITERATE_KEYS);
}

Value runtime_next_map_key(Vm *vm, const Value *values, uint32_t count)
{
    const TableEntry *entry = collection_iterator_advance(value_as_cell(values[0]));
    return entry ? entry->key : values[0];
}

Value runtime_next_set_key(Vm *vm, const Value *values, uint32_t count)
{
    return runtime_next_map_key(vm, values, count);
}

Value runtime_latest_value(Vm *vm, const Value *values, uint32_t count)
{
    const CollectionIterator *cursor = value_as_cell(values[0]);
    const OrderedTable *table = &((Collection *)cursor->base.source)->table;
    // A debugger can run a script between any two instructions.
    uint32_t index = cursor->cursor.index - 1;
    return index < table->used ? table_entry(table, index)->value ?: VALUE_UNDEFINED
                               : VALUE_UNDEFINED;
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
