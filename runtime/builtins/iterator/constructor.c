// The Iterator constructor, with Iterator.from and Iterator.concat.
#include "runtime/builtins/iterator/helper.h"

static Value iterator_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    if (args->new_target == args->callee)
        THROW(TYPE, "Iterator is abstract: construct a subclass instead");
    Structure *structure = TRY(structure_from_constructor(
        vm, args->new_target, INTRINSIC_iterator_prototype, &ordinary_class));
    return value_from_cell(object_allocate(vm, structure));
}

typedef struct WrappedIterator {
    Object object;
    IteratorRecord record;
} WrappedIterator;

static const ObjectClass wrapped_iterator_class
    = { .name = "wrapped Iterator", .size = sizeof(WrappedIterator) };

// ECMA-262 #sec-iterator.from
static Value iterator_from(Vm *vm, const Arguments *args)
{
    Value source = argument(args, 0);
    IteratorRecord record;
    if (value_is_string(source))
        TRY(iterator_open_with_method(
            vm, &record, source, TRY(value_get(vm, source, SYMBOL_KEY(iterator)))));
    else
        TRY(iterator_open_flattenable(vm, &record, source));
    Value constructor = value_from_cell(INTRINSIC(iterator_constructor));
    if (TRY(ordinary_has_instance(vm, constructor, record.iterator)))
        return record.iterator;
    WrappedIterator *wrapper = object_allocate(
        vm, INTRINSIC_STRUCTURE(wrapped_iterator_prototype, &wrapped_iterator_class));
    wrapper->record = record;
    return value_from_cell(wrapper);
}

static Value wrapped_iterator_next(Vm *vm, const Arguments *args)
{
    WrappedIterator *wrapper = TRY(this_of_class(vm, args, &wrapped_iterator_class));
    return CALL(wrapper->record.next, wrapper->record.iterator);
}

static Value wrapped_iterator_return(Vm *vm, const Arguments *args)
{
    WrappedIterator *wrapper = TRY(this_of_class(vm, args, &wrapped_iterator_class));
    Value method = TRY(get_method(vm, wrapper->record.iterator, KEY(return )));
    if (method == VALUE_UNDEFINED)
        return iterator_result_create(vm, VALUE_UNDEFINED, true);
    return CALL(method, wrapper->record.iterator);
}

static const BuiltinProperty wrapped_iterator_rows[] = {
    BUILTIN_METHOD("next", 0, wrapped_iterator_next),
    BUILTIN_METHOD("return", 0, wrapped_iterator_return),
};

const BuiltinObject builtin_wrapped_iterator_prototype
    = { BUILTIN_PROPERTIES(wrapped_iterator_rows), .inherits = INTRINSIC_iterator_prototype };

// `values` holds each iterable, followed by the method that opens it.
static Value concat_step(Vm *vm, Helper *helper)
{
    IteratorRecord *current = helper->sources.items;
    const Elements *pending = &helper->values->elements;
    Value value;
    while (!(value = TRY(iterator_step(vm, current))) && helper->counter < pending->length) {
        const Value *pair = pending->values + helper->counter;
        helper->counter += 2;
        TRY(iterator_open_with_method(vm, current, pair[0], pair[1]));
    }
    return value;
}

// ECMA-262 #sec-iterator.concat
static Value iterator_concat(Vm *vm, const Arguments *args)
{
    Helper *helper = helper_create(vm, concat_step);
    helper->values = TRY(array_create(vm, args->count * 2));
    for (uint32_t index = 0; index < args->count; index++) {
        Value iterable = args->values[index];
        TRY(require_object(vm, iterable));
        Value method = TRY(get_method(vm, iterable, SYMBOL_KEY(iterator)));
        if (method == VALUE_UNDEFINED)
            THROW(TYPE, "%V is not iterable", iterable);
        array_push(vm, helper->values, iterable);
        array_push(vm, helper->values, method);
    }
    TRY(helper_add_source(vm, helper, FINISHED_ITERATOR));
    return value_from_cell(helper);
}

static const BuiltinProperty constructor_rows[] = {
    BUILTIN_PROTOTYPE(iterator_prototype),
    BUILTIN_METHOD("concat", 0, iterator_concat),
    BUILTIN_METHOD("from", 1, iterator_from),
    BUILTIN_METHOD("zip", 1, iterator_zip),
    BUILTIN_METHOD("zipKeyed", 1, iterator_zip_keyed),
};

const BuiltinObject builtin_iterator_constructor = {
    BUILTIN_PROPERTIES(constructor_rows),
    .name = "Iterator",
    .call = iterator_constructor,
    .is_constructor = true,
};
