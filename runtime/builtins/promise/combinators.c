// Promise.all, allSettled, any and race.
#include "runtime/builtins/promise/combinators.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/promise/capability.h"
#include "runtime/operations/iteration.h"

typedef struct Combination {
    PromiseCapability capability;
    Array *outcomes; // With a hole for each one that is awaited.
    uint32_t remaining; // The holes, and one more until the iteration ends.
    Combinator combinator;
    bool is_plain; // The capability's functions are built in, so they never throw.
} Combination;

static bool combination_collects(const Combination *combination, bool is_rejection)
{
    return combination->combinator & (is_rejection ? COMBINE_ANY : COMBINE_ALL);
}

static Value combination_settler(const Combination *combination, bool is_rejection)
{
    return is_rejection ? combination->capability.reject : combination->capability.resolve;
}

static Value describe_outcome(Vm *vm, Value outcome, bool is_rejection)
{
    Object *entry = object_create_plain(vm);
    Value status = key_to_value(vm, is_rejection ? KEY(rejected) : KEY(fulfilled));
    TRY(create_data_property(vm, entry, KEY(status), status));
    TRY(create_data_property(vm, entry, is_rejection ? KEY(reason) : KEY(value), outcome));
    return value_from_cell(entry);
}

// What the combined promise gets once every outcome is in.
static Value combination_result(Vm *vm, const Combination *combination)
{
    Value outcomes = value_from_cell(combination->outcomes);
    if (combination->combinator != COMBINE_ANY)
        return outcomes;
    String *message = string_from_ascii(vm, "No promise given to Promise.any was fulfilled");
    Object *error = error_create(vm, ERROR_AGGREGATE, message);
    TRY(object_put_direct(vm, error, KEY(errors), outcomes, PROPERTY_HIDDEN));
    return value_from_cell(error);
}

static Value combination_count_down(Vm *vm, Combination *combination)
{
    if (--combination->remaining)
        return VALUE_UNDEFINED;
    Value result = TRY(combination_result(vm, combination));
    Value settle = combination_settler(combination, combination->combinator == COMBINE_ANY);
    return CALL(settle, VALUE_UNDEFINED, result);
}

static Value combination_collect(
    Vm *vm, Combination *combination, Value index, Value outcome, bool is_rejection)
{
    // Once none remains, the array belongs to the script.
    if (!combination->remaining || combination->outcomes->elements.values[value_as_int32(index)])
        return VALUE_UNDEFINED;
    if (combination->combinator == COMBINE_ALL_SETTLED)
        outcome = TRY(describe_outcome(vm, outcome, is_rejection));
    element_write(vm, &combination->outcomes->elements.values[value_as_int32(index)], outcome);
    return combination_count_down(vm, combination);
}

static bool element_reaction(Vm *vm, Job *job)
{
    Combination *combination = value_as_cell(job->values[0]);
    if (combination_collects(combination, job->is_rejection))
        return combination_collect(
            vm, combination, job->values[1], job->outcome, job->is_rejection);
    return CALL(combination_settler(combination, job->is_rejection), VALUE_UNDEFINED, job->outcome);
}

static Value element_function(Vm *vm, const Arguments *args)
{
    const Value *captures = callee_captures(args);
    return combination_collect(
        vm, value_as_cell(captures[0]), captures[1], argument(args, 0), callee_variant(args));
}

static Value element_handler(Vm *vm, Combination *combination, Value index, bool is_rejection)
{
    if (!combination_collects(combination, is_rejection))
        return combination_settler(combination, is_rejection);
    NativeClosure *handler = native_closure_create(vm, element_function, 1);
    handler->function.variant = is_rejection;
    handler->captures[0] = value_from_cell(combination);
    handler->captures[1] = index;
    return value_from_cell(handler);
}

static bool combination_add(Vm *vm, Combination *combination, Value promise)
{
    Value index = value_from_int32((int32_t)combination->outcomes->elements.length);
    if (combination->combinator != COMBINE_RACE) {
        TRY(array_push(vm, combination->outcomes, VALUE_EMPTY));
        combination->remaining++;
    }
    Value then = TRY(value_get(vm, promise, KEY(then)));
    if (combination->is_plain && promise_then_is_untouched(vm, promise, then)) {
        Job *reaction = job_create(vm, element_reaction, value_from_cell(combination), index, 0);
        promise_react(vm, value_as_cell(promise), reaction);
        return true;
    }
    return CALL(then, promise, element_handler(vm, combination, index, false),
        element_handler(vm, combination, index, true));
}

// ECMA-262 #sec-performpromiseall and its three relatives
static bool combination_perform(Vm *vm, Combination *combination, Value constructor, Value iterable)
{
    Value resolve = TRY(value_get(vm, constructor, KEY(resolve)));
    if (!value_is_callable(resolve))
        THROW(TYPE, "The resolve method of %V is not a function", constructor);
    IteratorRecord record;
    TRY(iterator_open(vm, &record, iterable));
    if (combination->combinator != COMBINE_RACE)
        TRY(iterator_check_count(vm, &record, 0, LIMIT_DENSE_CAPACITY));
    for (Value element; (element = TRY(iterator_step(vm, &record)));) {
        TRY(vm_poll(vm));
        Value promise = TRY_OR_CLOSE(&record, CALL(resolve, constructor, element));
        TRY_OR_CLOSE(&record, combination_add(vm, combination, promise));
    }
    if (combination->combinator == COMBINE_RACE)
        return true;
    if (combination->combinator == COMBINE_ANY && combination->remaining == 1) {
        combination->remaining = 0;
        return throw_value(vm, TRY(combination_result(vm, combination)));
    }
    return combination_count_down(vm, combination);
}

Value promise_combine(Vm *vm, const Arguments *args)
{
    Value constructor = args->this_value;
    Combination *combination = HEAP_NEW(Combination);
    TRY(promise_capability_create(vm, constructor, &combination->capability));
    combination->outcomes = array_create(vm, 0);
    combination->remaining = 1;
    combination->combinator = callee_variant(args);
    combination->is_plain = constructor == value_from_cell(INTRINSIC(promise_constructor));
    if (combination_perform(vm, combination, constructor, argument(args, 0)))
        return combination->capability.promise;
    return promise_capability_settle(vm, &combination->capability, VALUE_THROWN);
}
