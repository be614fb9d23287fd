// Iterator.prototype, with the methods that consume an iterator.
#include "runtime/builtins/iterator/helper.h"

#include <math.h>

typedef enum Visit { VISIT_FOR_EACH, VISIT_SOME, VISIT_EVERY, VISIT_FIND } Visit;

// ECMA-262 #sec-iterator.prototype.foreach, and the three methods that can stop early.
static Value iterator_prototype_visit(Vm *vm, const Arguments *args)
{
    Visit visit = callee_variant(args);
    IteratorRecord record;
    TRY(iterator_open_for_callback(vm, &record, args));
    int64_t index = 0;
    for (Value value; (value = TRY(iterator_step(vm, &record))); index++) {
        bool is_accepted = to_boolean(TRY_OR_CLOSE(
            &record, CALL(args->values[0], VALUE_UNDEFINED, value, value_from_int64(index))));
        if (visit != VISIT_FOR_EACH && is_accepted != (visit == VISIT_EVERY)) {
            TRY(iterator_close(vm, &record));
            return visit == VISIT_FIND ? value : value_from_boolean(is_accepted);
        }
    }
    if (visit == VISIT_FOR_EACH || visit == VISIT_FIND)
        return VALUE_UNDEFINED;
    return value_from_boolean(visit == VISIT_EVERY);
}

// ECMA-262 #sec-iterator.prototype.reduce
static Value iterator_prototype_reduce(Vm *vm, const Arguments *args)
{
    IteratorRecord record;
    TRY(iterator_open_for_callback(vm, &record, args));
    Value total = args->count > 1 ? args->values[1] : VALUE_EMPTY;
    int64_t index = 0;
    for (Value value; (value = TRY(iterator_step(vm, &record))); index++) {
        if (total) {
            value = TRY_OR_CLOSE(&record,
                CALL(args->values[0], VALUE_UNDEFINED, total, value, value_from_int64(index)));
        }
        total = value;
    }
    if (!total)
        THROW(TYPE, "Cannot reduce an empty iterator with no initial value");
    return total;
}

// ECMA-262 #sec-iterator.prototype.toarray
static Value iterator_prototype_to_array(Vm *vm, const Arguments *args)
{
    IteratorRecord record;
    TRY(iterator_open_direct(vm, &record, TRY(require_object(vm, args->this_value))));
    TRY(iterator_check_count(vm, &record, 0, LIMIT_DENSE_CAPACITY));
    Array *array = array_create(vm, 0);
    TRY(array_append_steps(vm, array, &record));
    return value_from_cell(array);
}

static uint64_t skip_count_from_value(Vm *vm, Value value)
{
    if (value == VALUE_UNDEFINED)
        return 0;
    if (!value_is_number(value) || value_as_number(value) != trunc(value_as_number(value)))
        THROW(TYPE, "The count %V is not an integer", value);
    return iterator_count_from_number(vm, value_as_number(value));
}

// ECMA-262 #sec-iterator.prototype.includes
static Value iterator_prototype_includes(Vm *vm, const Arguments *args)
{
    IteratorRecord record = TRY(iterator_from_this(vm, args));
    uint64_t skip_count = TRY_OR_CLOSE(&record, skip_count_from_value(vm, argument(args, 1)));
    TRY(iterator_open_direct(vm, &record, value_as_object(args->this_value)));
    uint64_t index = 0;
    for (Value value; (value = TRY(iterator_step(vm, &record))); index++) {
        if (index >= skip_count && TRY(same_value_zero(vm, value, argument(args, 0)))) {
            TRY(iterator_close(vm, &record));
            return VALUE_TRUE;
        }
    }
    return VALUE_FALSE;
}

// ECMA-262 #sec-%iteratorprototype%-%symbol.dispose%
static Value iterator_prototype_dispose(Vm *vm, const Arguments *args)
{
    Value method = TRY(get_method(vm, args->this_value, KEY(return )));
    if (method != VALUE_UNDEFINED)
        TRY(CALL(method, args->this_value));
    return VALUE_UNDEFINED;
}

static Value get_constructor(Vm *vm, const Arguments *args)
{
    return value_from_cell(INTRINSIC(iterator_constructor));
}

static Value get_tag(Vm *vm, const Arguments *args)
{
    return value_from_cell(string_from_ascii(vm, "Iterator"));
}

// ECMA-262 #sec-SetterThatIgnoresPrototypeProperties
static Value set_on_heir(Vm *vm, const Arguments *args)
{
    PropertyKey key = ((const NativeFunction *)value_as_cell(args->callee))->name;
    Object *object = TRY(require_object(vm, args->this_value));
    if (object == INTRINSIC(iterator_prototype))
        THROW(TYPE, "Cannot assign to %K of Iterator.prototype", key);
    if (TRY(object_has_own_property(vm, object, key)))
        TRY(object_set_or_throw(vm, object, key, argument(args, 0)));
    else
        TRY(create_data_property_or_throw(vm, object, key, argument(args, 0)));
    return VALUE_UNDEFINED;
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_ACCESSOR("constructor", get_constructor, set_on_heir),
    BUILTIN_METHOD("chunks", 1, iterator_prototype_chunks),
    BUILTIN_METHOD("drop", 1, iterator_prototype_drop),
    BUILTIN_METHOD("every", 1, iterator_prototype_visit, .variant = VISIT_EVERY),
    BUILTIN_METHOD("filter", 1, iterator_prototype_filter),
    BUILTIN_METHOD("find", 1, iterator_prototype_visit, .variant = VISIT_FIND),
    BUILTIN_METHOD("flatMap", 1, iterator_prototype_flat_map),
    BUILTIN_METHOD("forEach", 1, iterator_prototype_visit, .variant = VISIT_FOR_EACH),
    BUILTIN_METHOD("includes", 1, iterator_prototype_includes),
    BUILTIN_METHOD("map", 1, iterator_prototype_map),
    BUILTIN_METHOD("reduce", 1, iterator_prototype_reduce),
    BUILTIN_METHOD("some", 1, iterator_prototype_visit, .variant = VISIT_SOME),
    BUILTIN_METHOD("take", 1, iterator_prototype_take),
    BUILTIN_METHOD("toArray", 0, iterator_prototype_to_array),
    BUILTIN_METHOD("windows", 1, iterator_prototype_windows),
    BUILTIN_METHOD("@dispose", 0, iterator_prototype_dispose),
    BUILTIN_METHOD("@iterator", 0, builtin_return_this),
    BUILTIN_ACCESSOR("@toStringTag", get_tag, set_on_heir),
};

const BuiltinObject builtin_iterator_prototype = { BUILTIN_PROPERTIES(prototype_rows) };
