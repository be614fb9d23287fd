// Promise.all, allSettled, any and race.
#include "runtime/builtins/promise/combinators.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/promise/capability.h"
#include "runtime/operations/iteration.h"

typedef struct Combination {
    PromiseCapability capability; // Bare until a script is to see its functions.
    Array *outcomes; // With a hole for each one that is awaited. NULL in a race.
    uint32_t remaining; // The holes, and one more until the iteration ends.
    Combinator combinator;
    bool is_plain; // The capability's functions are built in, so they never throw.
    bool is_resolved; // While the capability is bare.
} Combination;

static bool combination_collects(const Combination *combination, bool is_rejection)
{
    return combination->combinator & (is_rejection ? COMBINE_ANY : COMBINE_ALL);
}

static Value combination_settler(Vm *vm, Combination *combination, bool is_rejection)
{
    PromiseCapability *capability = &combination->capability;
    if (!capability->resolve) {
        HEAP_SET(*capability, promise_capability_of(vm, value_as_cell(capability->promise)));
        if (combination->is_resolved)
            promise_capability_disarm(capability);
    }
    return is_rejection ? capability->reject : capability->resolve;
}

static Value combination_settle(Vm *vm, Combination *combination, bool is_rejection, Value outcome)
{
    if (combination->capability.resolve)
        return CALL(combination_settler(vm, combination, is_rejection), VALUE_UNDEFINED, outcome);
    if (combination->is_resolved)
        return VALUE_UNDEFINED;
    combination->is_resolved = true;
    Promise *promise = value_as_cell(combination->capability.promise);
    if (is_rejection)
        promise_reject(vm, promise, outcome);
    else
        TRY(promise_settle(vm, promise, outcome));
    return VALUE_UNDEFINED;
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
    return combination_settle(vm, combination, combination->combinator == COMBINE_ANY, result);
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
    return combination_settle(vm, combination, job->is_rejection, job->outcome);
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
        return combination_settler(vm, combination, is_rejection);
    NativeClosure *handler = native_closure_create(vm, element_function, 1);
    handler->function.variant = is_rejection;
    handler->captures[0] = value_from_cell(combination);
    handler->captures[1] = index;
    return value_from_cell(handler);
}

static bool combination_add(Vm *vm, Combination *combination, Value promise)
{
    Value index = VALUE_UNDEFINED;
    if (combination->outcomes) {
        index = value_from_int32((int32_t)combination->outcomes->elements.length);
        TRY(array_push(vm, combination->outcomes, VALUE_EMPTY));
        combination->remaining++;
    }
    Realm *realm = vm_realm(vm);
    bool is_direct = combination->is_plain && promise_is_known_to_be_plain(realm, promise);
    Value then = is_direct ? VALUE_EMPTY : TRY(value_get(vm, promise, KEY(then)));
    if (is_direct || (combination->is_plain && promise_then_is_untouched(vm, promise, then))) {
        Job *reaction
            = job_create_in(vm, realm, element_reaction, value_from_cell(combination), index, 0);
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
    bool is_built_in = combination->is_plain && value_is_native(resolve, promise_static_resolve)
        && value_as_function(resolve)->code->realm == vm_realm(vm);
    for (Value element; (element = TRY(iterator_step(vm, &record)));) {
        TRY(vm_poll(vm));
        Value promise = TRY_OR_CLOSE(&record,
            is_built_in ? promise_resolve(vm, constructor, element)
                        : CALL(resolve, constructor, element));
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
    TRY(promise_capability_create_private(vm, constructor, &combination->capability));
    combination->remaining = 1;
    combination->combinator = callee_variant(args);
    combination->is_plain = !combination->capability.resolve;
    if (combination->combinator != COMBINE_RACE)
        combination->outcomes = array_create(vm, EMPTY_LITERAL_CAPACITY);
    if (!combination_perform(vm, combination, constructor, argument(args, 0))) {
        Value reason = TRY(vm_catch(vm));
        TRY(combination_settle(vm, combination, true, reason));
    }
    return combination->capability.promise;
}
