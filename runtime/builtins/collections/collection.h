// What Map and Set, and their weak relatives, have in common.
#pragma once

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/collections/ordered_table.h"
#include "runtime/operations/iteration.h"

typedef struct Collection {
    Object object;
    OrderedTable table;
} Collection;

typedef struct CollectionIterator {
    SourceIterator base; // Of a Collection.
    TableCursor cursor;
} CollectionIterator;

extern const ObjectClass map_class, set_class;

// NULL at the end, which finishes the iterator. It neither throws nor allocates.
const TableEntry *collection_iterator_advance(CollectionIterator *iterator);

// If the record's iterator would give all of another map's entries, or another set's keys, with
// nothing observable: finishes it, and copies them. Otherwise returns false, having done nothing.
// It can throw.
bool collection_copy_plainly(Vm *vm, OrderedTable *empty_table, const IteratorRecord *record);

// An undefined new.target gives the running realm's own.
Collection *collection_create(Vm *vm, const ObjectClass *object_class, Value new_target);
// For compiled code. The first takes any function, and returns NULL unless it is Map or Set.
Structure *collection_structure_made_by(Vm *vm, Value constructor);
Collection *collection_allocate(Vm *vm, Structure *structure);

static ALWAYS_INLINE OrderedTable *this_table(
    Vm *vm, const Arguments *args, const ObjectClass *object_class)
{
    if (LIKELY(value_has_class(args->this_value, object_class)))
        return &((Collection *)value_as_cell(args->this_value))->table;
    return this_of_class(vm, args, object_class);
}

// How a constructor puts an iterable's items into its new object.
typedef struct Adder {
    bool takes_entries; // Through `set`; otherwise through `add`.
    NativeCall original; // While that method is this one, `add_directly` stands in for it.
    bool (*add_directly)(Vm *vm, Object *collection, Value key, Value value);
} Adder;

// Returns the collection.
Value collection_add_iterable(Vm *vm, Object *collection, Value iterable, const Adder *adder);

// Methods of both Map and Set. The variant is one of these, plus an IterationKind for `iterate`.
enum { OF_MAP = 0, OF_SET = 4 };
Value collection_prototype_has(Vm *vm, const Arguments *args);
Value collection_prototype_delete(Vm *vm, const Arguments *args);
Value collection_prototype_clear(Vm *vm, const Arguments *args);
Value collection_prototype_size(Vm *vm, const Arguments *args);
Value collection_prototype_iterate(Vm *vm, const Arguments *args);

static ALWAYS_INLINE OrderedTable *this_table_of_variant(Vm *vm, const Arguments *args)
{
    return this_table(vm, args, callee_variant(args) & OF_SET ? &set_class : &map_class);
}
