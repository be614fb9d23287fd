// Set, with the methods that combine and compare sets.
#include "runtime/builtins/collections/collection.h"

#include <math.h>

extern const char builtin_script_set_callbacks[];

static bool set_add(Vm *vm, Object *set, Value key, Value unused)
{
    return table_add(vm, &((Collection *)set)->table, key);
}

// ECMA-262 #sec-set.prototype.add
static Value set_prototype_add(Vm *vm, const Arguments *args)
{
    OrderedTable *table = TRY(this_table(vm, args, &set_class));
    TRY(table_add(vm, table, argument(args, 0)));
    return args->this_value;
}

static Value set_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    Collection *set = TRY(collection_create(vm, &set_class, args->new_target));
    Adder adder = { .original = set_prototype_add, .add_directly = set_add };
    return collection_add_iterable(vm, &set->object, argument(args, 0), &adder);
}

// `this`, and the Set Record of the argument.
typedef struct Operands {
    OrderedTable *own;
    Value other, has, keys;
    double other_size;
    const OrderedTable *other_table; // If `has` would only look there.
} Operands;

// ECMA-262 #sec-getsetrecord
static bool operands_read(Vm *vm, const Arguments *args, Operands *operands)
{
    operands->own = TRY(this_table(vm, args, &set_class));
    operands->other = argument(args, 0);
    Object *other = TRY(require_object(vm, operands->other));
    Value size = TRY(object_get(vm, other, KEY(size)));
    operands->other_size = trunc(TRY(to_number(vm, size)));
    if (isnan(operands->other_size))
        THROW(TYPE, "The other set's size %V is not a number", size);
    if (operands->other_size < 0)
        THROW(RANGE, "The other set's size %V is negative", size);
    operands->has = TRY(object_get(vm, other, KEY(has)));
    TRY(require_callable(vm, operands->has));
    bool is_set = value_has_class(operands->other, &set_class)
        && value_is_native(operands->has, collection_prototype_has)
        && ((const NativeFunction *)value_as_cell(operands->has))->variant == OF_SET;
    operands->other_table = is_set ? &((const Collection *)other)->table : NULL;
    operands->keys = TRY(object_get(vm, other, KEY(keys)));
    return require_callable(vm, operands->keys);
}

static bool other_has(Vm *vm, const Operands *operands, Value key)
{
    TRY(vm_poll(vm));
    if (operands->other_table)
        return table_find(vm, operands->other_table, key);
    return to_boolean(TRY(CALL(operands->has, operands->other, key)));
}

static bool other_open_keys(Vm *vm, const Operands *operands, IteratorRecord *keys)
{
    return iterator_open_with_method(vm, keys, operands->other, operands->keys);
}

// Whether, for some own key, the other set's answer is `answer`.
static bool any_own_key(Vm *vm, const Operands *operands, bool answer)
{
    TableCursor cursor = { 0 };
    for (const TableEntry *entry; (entry = table_next(operands->own, &cursor));) {
        if (TRY(other_has(vm, operands, entry->key)) == answer)
            return true;
    }
    return false;
}

// The same, the other way round.
static bool any_other_key(Vm *vm, const Operands *operands, bool answer)
{
    IteratorRecord keys;
    TRY(other_open_keys(vm, operands, &keys));
    for (Value key; (key = TRY(iterator_step(vm, &keys)));) {
        if ((TRY(table_find(vm, operands->own, key)) != NULL) == answer)
            return iterator_close(vm, &keys);
    }
    return false;
}

// ECMA-262 #sec-set.prototype.issubsetof
static Value set_prototype_is_subset_of(Vm *vm, const Arguments *args)
{
    Operands operands;
    TRY(operands_read(vm, args, &operands));
    return value_from_boolean(
        operands.own->count <= operands.other_size && !TRY(any_own_key(vm, &operands, false)));
}

// ECMA-262 #sec-set.prototype.issupersetof
static Value set_prototype_is_superset_of(Vm *vm, const Arguments *args)
{
    Operands operands;
    TRY(operands_read(vm, args, &operands));
    return value_from_boolean(
        operands.own->count >= operands.other_size && !TRY(any_other_key(vm, &operands, false)));
}

// ECMA-262 #sec-set.prototype.isdisjointfrom
static Value set_prototype_is_disjoint_from(Vm *vm, const Arguments *args)
{
    Operands operands;
    TRY(operands_read(vm, args, &operands));
    if (operands.own->count <= operands.other_size)
        return value_from_boolean(!TRY(any_own_key(vm, &operands, true)));
    return value_from_boolean(!TRY(any_other_key(vm, &operands, true)));
}

static Collection *set_copy(Vm *vm, const OrderedTable *source)
{
    Collection *set = collection_create(vm, &set_class, VALUE_UNDEFINED);
    TRY(table_copy(vm, &set->table, source));
    return set;
}

enum { KEEP_COMMON_KEYS, DROP_COMMON_KEYS };

// ECMA-262 #sec-set.prototype.union and #sec-set.prototype.symmetricdifference
static Value set_prototype_merge(Vm *vm, const Arguments *args)
{
    Operands operands;
    TRY(operands_read(vm, args, &operands));
    IteratorRecord keys;
    TRY(other_open_keys(vm, &operands, &keys));
    Collection *result = TRY(set_copy(vm, operands.own));
    for (Value key; (key = TRY(iterator_step(vm, &keys)));) {
        if (callee_variant(args) == DROP_COMMON_KEYS && TRY(table_find(vm, operands.own, key)))
            TRY(table_delete(vm, &result->table, key));
        else
            TRY(table_add(vm, &result->table, key));
    }
    return value_from_cell(result);
}

// ECMA-262 #sec-set.prototype.intersection
static Value set_prototype_intersection(Vm *vm, const Arguments *args)
{
    Operands operands;
    TRY(operands_read(vm, args, &operands));
    Collection *result = collection_create(vm, &set_class, VALUE_UNDEFINED);
    TRY(table_reserve_for_some_of(
        vm, &result->table, (uint32_t)MIN(operands.own->count, operands.other_size)));
    if (operands.own->count <= operands.other_size) {
        TableCursor cursor = { 0 };
        for (const TableEntry *entry; (entry = table_next(operands.own, &cursor));) {
            Value key = entry->key;
            if (TRY(other_has(vm, &operands, key)))
                TRY(table_add(vm, &result->table, key));
        }
        return value_from_cell(result);
    }
    IteratorRecord keys;
    TRY(other_open_keys(vm, &operands, &keys));
    for (Value key; (key = TRY(iterator_step(vm, &keys)));) {
        if (TRY(table_find(vm, operands.own, key)))
            TRY(table_add(vm, &result->table, key));
    }
    return value_from_cell(result);
}

// ECMA-262 #sec-set.prototype.difference
static Value set_prototype_difference(Vm *vm, const Arguments *args)
{
    Operands operands;
    TRY(operands_read(vm, args, &operands));
    Collection *result = TRY(set_copy(vm, operands.own));
    if (operands.own->count <= operands.other_size) {
        TableCursor cursor = { 0 };
        for (const TableEntry *entry; (entry = table_next(&result->table, &cursor));) {
            if (TRY(other_has(vm, &operands, entry->key)))
                TRY(table_delete(vm, &result->table, entry->key));
        }
        return value_from_cell(result);
    }
    IteratorRecord keys;
    TRY(other_open_keys(vm, &operands, &keys));
    for (Value key; (key = TRY(iterator_step(vm, &keys)));)
        TRY(table_delete(vm, &result->table, key));
    return value_from_cell(result);
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(set_constructor),
    BUILTIN_METHOD("add", 1, set_prototype_add, .known = BUILTIN_set_add),
    BUILTIN_METHOD("clear", 0, collection_prototype_clear, .variant = OF_SET),
    BUILTIN_METHOD(
        "delete", 1, collection_prototype_delete, .variant = OF_SET, .known = BUILTIN_set_delete),
    BUILTIN_METHOD("difference", 1, set_prototype_difference),
    BUILTIN_METHOD("entries", 0, collection_prototype_iterate, .variant = OF_SET + ITERATE_ENTRIES),
    BUILTIN_SCRIPT_METHOD("forEach", set_prototype),
    BUILTIN_METHOD("has", 1, collection_prototype_has, .variant = OF_SET, .known = BUILTIN_set_has),
    BUILTIN_METHOD("intersection", 1, set_prototype_intersection),
    BUILTIN_METHOD("isDisjointFrom", 1, set_prototype_is_disjoint_from),
    BUILTIN_METHOD("isSubsetOf", 1, set_prototype_is_subset_of),
    BUILTIN_METHOD("isSupersetOf", 1, set_prototype_is_superset_of),
    BUILTIN_ALIAS("keys", set_prototype, "values"),
    BUILTIN_GETTER("size", collection_prototype_size, .variant = OF_SET, .known = BUILTIN_set_size),
    BUILTIN_METHOD("symmetricDifference", 1, set_prototype_merge, .variant = DROP_COMMON_KEYS),
    BUILTIN_METHOD("union", 1, set_prototype_merge, .variant = KEEP_COMMON_KEYS),
    BUILTIN_METHOD("values", 0, collection_prototype_iterate, .variant = OF_SET + ITERATE_VALUES),
    BUILTIN_ALIAS("@iterator", set_prototype, "values"),
    BUILTIN_TAG("Set"),
};

const BuiltinObject builtin_set_prototype
    = { BUILTIN_PROPERTIES(prototype_rows), .script = builtin_script_set_callbacks };

static const BuiltinProperty constructor_rows[]
    = { BUILTIN_PROTOTYPE(set_prototype), BUILTIN_SPECIES };

const BuiltinObject builtin_set_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "Set",
    .call = set_constructor,
    .is_constructor = true,
};
