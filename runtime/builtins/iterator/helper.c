// The life of an iterator helper, and the argument checks that helpers share.
#include "runtime/builtins/iterator/helper.h"

#include <math.h>

enum { HELPER_NEW, HELPER_SUSPENDED, HELPER_RUNNING, HELPER_DONE };

static const ObjectClass helper_class = { .name = "Iterator Helper", .size = sizeof(Helper) };

Helper *helper_create(Vm *vm, HelperStep step)
{
    Helper *helper
        = object_allocate(vm, INTRINSIC_STRUCTURE(iterator_helper_prototype, &helper_class));
    helper->step = step;
    return helper;
}

bool helper_add_source(Vm *vm, Helper *helper, IteratorRecord source)
{
    return heap_vector_push(vm, &helper->sources, source);
}

bool helper_close_sources(Vm *vm, Helper *helper)
{
    while (helper->sources.count)
        iterator_close(vm, &helper->sources.items[--helper->sources.count]);
    return !vm_has_exception(vm);
}

static bool require_idle(Vm *vm, const Helper *helper)
{
    if (helper->state == HELPER_RUNNING)
        THROW(TYPE, "The iterator helper is already running");
    return true;
}

static bool helper_finish(Vm *vm, Helper *helper)
{
    bool is_closed = helper_close_sources(vm, helper);
    helper->state = HELPER_DONE;
    return is_closed;
}

Value helper_iterator_step(Vm *vm, Value iterator)
{
    if (!value_has_class(iterator, &helper_class))
        THROW(TYPE, "%V is not an Iterator Helper", iterator);
    Helper *helper = value_as_cell(iterator);
    if (!require_idle(vm, helper) || helper->state == HELPER_DONE || !vm_check_stack(vm))
        return VALUE_EMPTY;
    helper->state = HELPER_RUNNING;
    Value value = helper->step(vm, helper);
    if (value)
        helper->state = HELPER_SUSPENDED;
    else
        helper_finish(vm, helper);
    return value;
}

// ECMA-262 #sec-%iteratorhelperprototype%.next
Value iterator_helper_next(Vm *vm, const Arguments *args)
{
    TRY(this_of_class(vm, args, &helper_class));
    return builtin_iterator_next(vm, args);
}

// ECMA-262 #sec-%iteratorhelperprototype%.return
static Value helper_prototype_return(Vm *vm, const Arguments *args)
{
    Helper *helper = TRY(this_of_class(vm, args, &helper_class));
    TRY(require_idle(vm, helper));
    if (helper->state != HELPER_DONE) {
        helper->state = helper->state == HELPER_NEW ? HELPER_DONE : HELPER_RUNNING;
        TRY(helper_finish(vm, helper));
    }
    return iterator_result_create(vm, VALUE_UNDEFINED, true);
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_METHOD("next", 0, iterator_helper_next, .variant = ITERATOR_STEP_helper),
    BUILTIN_METHOD("return", 0, helper_prototype_return),
    BUILTIN_TAG("Iterator Helper"),
};

const BuiltinObject builtin_iterator_helper_prototype
    = { BUILTIN_PROPERTIES(prototype_rows), .inherits = INTRINSIC_iterator_prototype };

bool iterator_open_flattenable(Vm *vm, IteratorRecord *record, Value value)
{
    if (!value_is_object(value))
        THROW(TYPE, "%V is not an iterator or an iterable object", value);
    Value method = TRY(get_method(vm, value, SYMBOL_KEY(iterator)));
    if (method == VALUE_UNDEFINED)
        return iterator_open_direct(vm, record, value_as_object(value));
    return iterator_open_with_method(vm, record, value, method);
}

IteratorRecord iterator_from_this(Vm *vm, const Arguments *args)
{
    require_object(vm, args->this_value);
    return (IteratorRecord) { args->this_value, VALUE_UNDEFINED };
}

bool iterator_open_for_callback(Vm *vm, IteratorRecord *record, const Arguments *args)
{
    *record = TRY(iterator_from_this(vm, args));
    TRY_OR_CLOSE(record, require_callable(vm, argument(args, 0)));
    return iterator_open_direct(vm, record, value_as_object(args->this_value));
}

uint64_t iterator_count_from_number(Vm *vm, double number)
{
    if (number == INFINITY)
        return UNLIMITED_COUNT;
    if (!(number > -1 && number <= MAX_SAFE_INTEGER))
        THROW(RANGE, "The count %V is not from 0 to 2^53 - 1", value_from_number(number));
    return (uint64_t)number;
}

int iterator_option_choose(Vm *vm, Value option, const char *const *choices, int count)
{
    if (option == VALUE_UNDEFINED)
        return 0;
    for (int index = 0; index < count && value_is_string(option); index++) {
        Text text = string_text(TRY(to_flat_string(vm, option)));
        if (text_equals(text, text_from_ascii(choices[index])))
            return index;
    }
    THROW(TYPE, "%V is not a valid mode, such as \"%s\"", option, choices[0]);
}
