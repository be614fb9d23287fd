// Promise.prototype.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/promise/capability.h"

enum { ON_FULFILLED, ON_REJECTED, DERIVED };

static bool is_species_getter(Value species)
{
    return species && value_has_type(species, CELL_ACCESSOR)
        && value_is_native(((Accessor *)value_as_cell(species))->getter, builtin_return_this);
}

// Whether SpeciesConstructor would give the realm's own Promise without running a script.
static bool has_plain_species(Vm *vm, Object *promise)
{
    if (promise_is_plain(vm, vm_realm(vm), value_from_cell(promise)))
        return true;
    Object *constructor = INTRINSIC(promise_constructor);
    if (object_peek(vm, promise, KEY(constructor)) != value_from_cell(constructor))
        return false;
    return is_species_getter(object_peek(vm, constructor, SYMBOL_KEY(species)));
}

static Value promise_species(Vm *vm, Object *promise)
{
    return has_plain_species(vm, promise)
        ? value_from_cell(INTRINSIC(promise_constructor))
        : species_constructor(vm, promise, INTRINSIC_promise_constructor);
}

static Value call_handler(Vm *vm, Job *job)
{
    Value handler = job->values[job->is_rejection ? ON_REJECTED : ON_FULFILLED];
    return value_is_callable(handler) ? CALL(handler, VALUE_UNDEFINED, job->outcome)
                                      : job_outcome(vm, job);
}

// ECMA-262 #sec-newpromisereactionjob, for a bare promise and for a capability.
static bool react_for_promise(Vm *vm, Job *job)
{
    return promise_settle(vm, value_as_cell(job->values[DERIVED]), call_handler(vm, job));
}

static bool react_for_capability(Vm *vm, Job *job)
{
    return promise_capability_settle(
        vm, value_as_cell(job->values[DERIVED]), call_handler(vm, job));
}

Value promise_then(Vm *vm, Promise *promise, Value on_fulfilled, Value on_rejected)
{
    Value constructor = TRY(promise_species(vm, &promise->object));
    PromiseCapability derived;
    TRY(promise_capability_create_private(vm, constructor, &derived));
    Job *reaction = job_create(vm, react_for_promise, on_fulfilled, on_rejected, derived.promise);
    if (derived.resolve) {
        PromiseCapability *kept = HEAP_NEW(PromiseCapability);
        *kept = derived;
        reaction->run = react_for_capability;
        reaction->values[DERIVED] = value_from_cell(kept);
    }
    promise_react(vm, promise, reaction);
    return derived.promise;
}

// ECMA-262 #sec-promise.prototype.then
Value promise_prototype_then(Vm *vm, const Arguments *args)
{
    Realm *realm = frame_code(args)->realm;
    if (promise_is_known_to_be_plain(realm, args->this_value))
        return value_from_cell(plain_promise_then(
            vm, realm, value_as_cell(args->this_value), argument(args, 0), argument(args, 1)));
    Promise *promise = TRY(this_of_class(vm, args, &promise_class));
    return promise_then(vm, promise, argument(args, 0), argument(args, 1));
}

static bool inherits_promise_protocol(Vm *vm, Realm *realm, ValidityCell *cell)
{
    Object *constructor = realm_intrinsic(vm, realm, INTRINSIC_promise_constructor);
    Object *promise = object_create(vm, realm_intrinsic(vm, realm, INTRINSIC_promise_prototype));
    Value then = object_peek_constant(vm, promise, KEY(then), cell);
    return value_is_native(then, promise_prototype_then)
        && value_as_function(then)->code->realm == realm
        && object_peek_constant(vm, promise, KEY(constructor), cell) == value_from_cell(constructor)
        && is_species_getter(
            object_peek_constant(vm, object_create(vm, constructor), SYMBOL_KEY(species), cell));
}

bool promise_protocol_is_untouched(Vm *vm, Realm *realm)
{
    ValidityCell *cell = &realm->promise_protocol;
    if (LIKELY(cell->state != VALIDITY_UNKNOWN))
        return cell->state == VALIDITY_HOLDS;
    validity_begin_check(cell);
    return validity_end_check(cell, inherits_promise_protocol(vm, realm, cell));
}

bool promise_then_is_untouched(Vm *vm, Value promise, Value then)
{
    return value_is_native(then, promise_prototype_then) && value_has_class(promise, &promise_class)
        && has_plain_species(vm, value_as_object(promise));
}

// ECMA-262 #sec-promise.prototype.catch
Value promise_prototype_catch(Vm *vm, const Arguments *args)
{
    Realm *realm = frame_code(args)->realm;
    if (promise_is_known_to_be_plain(realm, args->this_value))
        return value_from_cell(plain_promise_then(
            vm, realm, value_as_cell(args->this_value), VALUE_UNDEFINED, argument(args, 0)));
    return invoke(vm, args->this_value, KEY(then), VALUE_ARRAY(VALUE_UNDEFINED, argument(args, 0)));
}

// In these closures the variant says whether the outcome is a rejection.
static Value finally_closure_create(
    Vm *vm, NativeCall call, uint8_t length, bool is_rejection, Value first, Value second)
{
    NativeClosure *closure = native_closure_create(vm, call, length);
    closure->function.variant = is_rejection;
    closure->captures[0] = first;
    closure->captures[1] = second;
    return value_from_cell(closure);
}

static Value restore_outcome(Vm *vm, const Arguments *args)
{
    Value outcome = callee_captures(args)[0];
    return callee_variant(args) ? throw_value(vm, outcome) : outcome;
}

// Gives a promise of the outcome, which waits for what the callback has returned.
static Value restore_outcome_after(
    Vm *vm, Value constructor, Value result, bool is_rejection, Value outcome)
{
    Value promise = TRY(promise_resolve(vm, constructor, result));
    Value restore = finally_closure_create(vm, restore_outcome, 0, is_rejection, outcome, 0);
    return invoke(vm, promise, KEY(then), 1, &restore);
}

static Value run_finally(Vm *vm, const Arguments *args)
{
    Value on_finally = callee_captures(args)[0], constructor = callee_captures(args)[1];
    return restore_outcome_after(vm, constructor, TRY(CALL(on_finally, VALUE_UNDEFINED)),
        callee_variant(args), argument(args, 0));
}

// As a reaction that calls run_finally would. Where no script can tell, it makes no functions, and
// no promise of the callback's result: the same job is queued again to pass the outcome on.
static bool react_with_finally(Vm *vm, Job *job)
{
    Promise *derived = value_as_cell(job->values[DERIVED]);
    Value result = CALL(job->values[ON_FULFILLED], VALUE_UNDEFINED);
    if (!result)
        return promise_settle(vm, derived, VALUE_THROWN);
    if (value_is_object(result) || !promise_protocol_is_untouched(vm, job->realm)) {
        Value constructor = value_from_cell(INTRINSIC(promise_constructor));
        return promise_settle(vm, derived,
            restore_outcome_after(vm, constructor, result, job->is_rejection, job->outcome));
    }
    Value restored = value_from_cell(promise_create_in(vm, job->realm));
    job->run = react_for_promise;
    job->values[ON_FULFILLED] = job->values[ON_REJECTED] = VALUE_UNDEFINED;
    HEAP_SET(job->values[DERIVED], restored);
    job_enqueue(vm, job);
    return promise_settle(vm, derived, restored);
}

// ECMA-262 #sec-promise.prototype.finally
static Value promise_prototype_finally(Vm *vm, const Arguments *args)
{
    Realm *realm = frame_code(args)->realm;
    Value on_finally = argument(args, 0);
    if (promise_is_known_to_be_plain(realm, args->this_value) && value_is_callable(on_finally)) {
        Value derived = value_from_cell(promise_create_in(vm, realm));
        promise_react(vm, value_as_cell(args->this_value),
            job_create_in(vm, realm, react_with_finally, on_finally, VALUE_UNDEFINED, derived));
        return derived;
    }
    Object *promise = TRY(require_object(vm, args->this_value));
    Value constructor = TRY(promise_species(vm, promise));
    Value handlers[] = { on_finally, on_finally };
    if (value_is_callable(on_finally)) {
        handlers[0] = finally_closure_create(vm, run_finally, 1, false, on_finally, constructor);
        handlers[1] = finally_closure_create(vm, run_finally, 1, true, on_finally, constructor);
    }
    return invoke(vm, args->this_value, KEY(then), COUNT_OF(handlers), handlers);
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_CONSTRUCTOR(promise_constructor),
    BUILTIN_METHOD("then", 2, promise_prototype_then),
    BUILTIN_METHOD("catch", 1, promise_prototype_catch),
    BUILTIN_METHOD("finally", 1, promise_prototype_finally),
    BUILTIN_TAG("Promise"),
};
const BuiltinObject builtin_promise_prototype = { BUILTIN_PROPERTIES(prototype_rows) };
