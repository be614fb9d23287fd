// The methods of Iterator.prototype that make one iterator from another.
#include "runtime/builtins/iterator/helper.h"

#include <math.h>

enum { SOURCE, INNER_SOURCE };
enum { WINDOWS_ONLY_FULL, WINDOWS_ALLOW_PARTIAL };

static ALWAYS_INLINE Value source_step(Vm *vm, Helper *helper)
{
    IteratorRecord *source = &helper->sources.items[SOURCE];
    if (!helper->step_source || iterator_is_finished(source))
        return iterator_step(vm, source);
    Value value = vm_poll(vm) ? helper->step_source(vm, source->iterator) : VALUE_THROWN;
    if (!value)
        *source = FINISHED_ITERATOR;
    return value;
}

static Helper *adapt(Vm *vm, IteratorRecord source, HelperStep step)
{
#define AS_FUNCTION(name) name##_iterator_step,
    static Value (*const steps[])(Vm *, Value) = { FOR_EACH_ITERATOR_STEP(AS_FUNCTION) };
#undef AS_FUNCTION
    Helper *helper = helper_create(vm, step);
    IteratorStep offered;
    if (iterator_find_step(vm, source.next, &offered))
        helper->step_source = steps[offered];
    TRY(helper_add_source(vm, helper, source));
    return helper;
}

static Value helper_call_back(Vm *vm, Helper *helper, Value value)
{
    Value index = value_from_int64((int64_t)helper->counter++);
    return CALL(helper->callback, VALUE_UNDEFINED, value, index);
}

static Helper *adapt_with_callback(Vm *vm, const Arguments *args, HelperStep step)
{
    IteratorRecord source;
    TRY(iterator_open_for_callback(vm, &source, args));
    Helper *helper = TRY(adapt(vm, source, step));
    HEAP_SET(helper->callback, args->values[0]);
    return helper;
}

static Helper *adapt_with_limit(Vm *vm, IteratorRecord source, HelperStep step, uint64_t limit)
{
    TRY(iterator_open_direct(vm, &source, value_as_object(source.iterator)));
    Helper *helper = TRY(adapt(vm, source, step));
    helper->limit = limit;
    return helper;
}

static Value map_step(Vm *vm, Helper *helper)
{
    Value value = source_step(vm, helper);
    return value ? helper_call_back(vm, helper, value) : VALUE_EMPTY;
}

// ECMA-262 #sec-iterator.prototype.map
Value iterator_prototype_map(Vm *vm, const Arguments *args)
{
    return value_from_cell(adapt_with_callback(vm, args, map_step));
}

static Value filter_step(Vm *vm, Helper *helper)
{
    for (Value value; (value = source_step(vm, helper));) {
        if (to_boolean(TRY(helper_call_back(vm, helper, value))))
            return value;
    }
    return VALUE_EMPTY;
}

// ECMA-262 #sec-iterator.prototype.filter
Value iterator_prototype_filter(Vm *vm, const Arguments *args)
{
    return value_from_cell(adapt_with_callback(vm, args, filter_step));
}

static Value flat_map_step(Vm *vm, Helper *helper)
{
    IteratorRecord *inner = &helper->sources.items[INNER_SOURCE];
    Value value;
    while (!(value = TRY(iterator_step(vm, inner)))) {
        Value mapped = map_step(vm, helper);
        if (!mapped)
            break;
        TRY(iterator_open_flattenable(vm, inner, mapped));
    }
    return value;
}

// ECMA-262 #sec-iterator.prototype.flatmap
Value iterator_prototype_flat_map(Vm *vm, const Arguments *args)
{
    Helper *helper = TRY(adapt_with_callback(vm, args, flat_map_step));
    TRY(helper_add_source(vm, helper, FINISHED_ITERATOR));
    return value_from_cell(helper);
}

static Value adapt_with_count(Vm *vm, const Arguments *args, HelperStep step)
{
    IteratorRecord source = TRY(iterator_from_this(vm, args));
    double number = TRY_OR_CLOSE(&source, to_number(vm, argument(args, 0)));
    uint64_t count = TRY_OR_CLOSE(&source, iterator_count_from_number(vm, number));
    return value_from_cell(adapt_with_limit(vm, source, step, count));
}

static Value take_step(Vm *vm, Helper *helper)
{
    return helper->counter++ < helper->limit ? source_step(vm, helper) : VALUE_EMPTY;
}

// ECMA-262 #sec-iterator.prototype.take
Value iterator_prototype_take(Vm *vm, const Arguments *args)
{
    return adapt_with_count(vm, args, take_step);
}

static Value drop_step(Vm *vm, Helper *helper)
{
    for (; helper->counter < helper->limit; helper->counter++) {
        if (!iterator_skip(vm, &helper->sources.items[SOURCE]))
            return VALUE_EMPTY;
    }
    return source_step(vm, helper);
}

// ECMA-262 #sec-iterator.prototype.drop
Value iterator_prototype_drop(Vm *vm, const Arguments *args)
{
    return adapt_with_count(vm, args, drop_step);
}

static uint32_t group_size_from_value(Vm *vm, Value value)
{
    double size = value_is_number(value) ? value_as_number(value) : NAN;
    if (!isfinite(size) || size != trunc(size))
        THROW(TYPE, "The size %V is not an integer", value);
    if (size < 1 || size > UINT32_MAX)
        THROW(RANGE, "The size %V is not from 1 to 2^32 - 1", value);
    return (uint32_t)size;
}

// Returns false if the source ends before the group is full.
static bool group_fill(Vm *vm, Helper *helper, Array *group)
{
    while (group->elements.length < helper->limit) {
        Value value = source_step(vm, helper);
        if (!value || !array_push(vm, group, value))
            return false;
    }
    return true;
}

static Value chunks_step(Vm *vm, Helper *helper)
{
    Array *chunk = array_create(vm, 0);
    TRY(group_fill(vm, helper, chunk));
    return chunk->elements.length ? value_from_cell(chunk) : VALUE_EMPTY;
}

// ECMA-262 #sec-iterator.prototype.chunks
Value iterator_prototype_chunks(Vm *vm, const Arguments *args)
{
    IteratorRecord source = TRY(iterator_from_this(vm, args));
    uint32_t size = TRY_OR_CLOSE(&source, group_size_from_value(vm, argument(args, 0)));
    return value_from_cell(adapt_with_limit(vm, source, chunks_step, size));
}

static Value windows_step(Vm *vm, Helper *helper)
{
    Elements *window = &helper->values->elements;
    bool is_first = !window->length;
    if (!is_first)
        array_remove_front(vm, helper->values, 1);
    bool is_full = TRY(group_fill(vm, helper, helper->values));
    if (!is_full && !(is_first && window->length && helper->mode == WINDOWS_ALLOW_PARTIAL))
        return VALUE_EMPTY;
    return value_from_cell(array_from_values(vm, window->values, window->length));
}

// ECMA-262 #sec-iterator.prototype.windows
Value iterator_prototype_windows(Vm *vm, const Arguments *args)
{
    const char *const modes[]
        = { [WINDOWS_ONLY_FULL] = "only-full", [WINDOWS_ALLOW_PARTIAL] = "allow-partial" };
    IteratorRecord source = TRY(iterator_from_this(vm, args));
    uint32_t size = TRY_OR_CLOSE(&source, group_size_from_value(vm, argument(args, 0)));
    int mode = TRY_OR_CLOSE(
        &source, iterator_option_choose(vm, argument(args, 1), modes, COUNT_OF(modes)));
    Helper *helper = TRY(adapt_with_limit(vm, source, windows_step, size));
    helper->mode = (uint8_t)mode;
    helper->values = array_create(vm, 0);
    return value_from_cell(helper);
}
