// Generator objects.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/coroutines/kinds.h"
#include "runtime/execution/runtime_calls.h"
#include "runtime/operations/iteration.h"

// Delegates use no stack, so endless recursion needs a limit of its own.
enum { MAX_DELEGATION_DEPTH = 1 << 16 };

// What a generator has handed over. With an exception pending it means nothing.
typedef struct Yielded {
    Value value;
    uint8_t state; // SUSPEND_YIELD, SUSPEND_YIELD_RESULT or COROUTINE_FINISHED.
} Yielded;

bool generator_begin_delegation(Vm *vm, Generator *generator, Value iterator, Value next)
{
    IteratorStep step;
    // The debugger and the call tracer want a frame for each generator.
    if (!iterator_find_step_in(generator->coroutine.function->code->realm, next, &step)
        || vm->debugger || vm->call_tracer
        || (step == ITERATOR_STEP_generator) != value_has_class(iterator, &generator_class))
        return false;
    generator->delegate_step = (uint8_t)step;
    HEAP_SET(generator->delegate, value_as_cell(iterator));
    return true;
}

Value runtime_begin_delegation(Vm *vm, const Value *values, uint32_t count)
{
    return value_from_boolean(
        generator_begin_delegation(vm, value_as_cell(values[0]), values[1], values[2]));
}

// Whether resuming it to throw or return would run none of its code. A `finally`, and an iterator
// that is to be closed, each have a handler.
static bool ends_at_once(const Vm *vm, const Coroutine *coroutine, ResumeMode mode)
{
    if (coroutine->state == SUSPEND_START)
        return true;
    return coroutine->state == SUSPEND_YIELD && mode == RESUME_RETURN && !vm->debugger
        && !vm->call_tracer && !code_find_handler(coroutine->function->code, coroutine->site);
}

// ECMA-262 #sec-generatorresume and #sec-generatorresumeabrupt, without regard to any delegate.
static ALWAYS_INLINE Yielded resume_itself(
    Vm *vm, Coroutine *coroutine, ResumeMode mode, Value value)
{
    if (mode != RESUME_NEXT && ends_at_once(vm, coroutine, mode))
        coroutine_finish(coroutine);
    if (LIKELY(coroutine->state < COROUTINE_RUNNING))
        value = coroutine_resume(vm, coroutine, mode, value);
    else if (coroutine->state == COROUTINE_RUNNING)
        value = throw_error(vm, ERROR_TYPE, "Generator is already running");
    else if (mode != RESUME_RETURN)
        value = mode == RESUME_THROW ? throw_value(vm, value) : VALUE_UNDEFINED;
    return (Yielded) { value, coroutine->state };
}

static bool is_delegating(const Generator *generator)
{
    return generator->delegate && generator->coroutine.state == SUSPEND_YIELD_RESULT;
}

// NULL if the delegate is some other iterator.
static Generator *delegate_generator(const Generator *generator)
{
    return generator->delegate_step == ITERATOR_STEP_generator ? generator->delegate : NULL;
}

static Yielded step_delegate(Vm *vm, const Generator *generator)
{
    Value value
        = step_builtin_iterator(vm, generator->delegate_step, value_from_cell(generator->delegate));
    return value ? (Yielded) { value, SUSPEND_YIELD }
                 : (Yielded) { VALUE_UNDEFINED, COROUTINE_FINISHED };
}

// Marks each generator as running on the way in, and returns the last of them that has a delegate.
static Generator *enter_delegators(Vm *vm, Generator *generator, uint32_t *depth)
{
    for (;; generator = generator->delegate) {
        generator->coroutine.state = COROUTINE_RUNNING;
        ++*depth;
        Generator *delegate = delegate_generator(generator);
        if (!delegate || !is_delegating(delegate))
            return generator;
        if (delegate->delegator != generator)
            HEAP_SET(delegate->delegator, generator);
    }
}

// As yield* does with what its iterator has given. Returns whether the iterator has ended.
static bool has_ended(Vm *vm, Yielded *yielded)
{
    if (vm_has_exception(vm) || yielded->state != SUSPEND_YIELD_RESULT)
        return vm_has_exception(vm) || yielded->state == COROUTINE_FINISHED;
    Value done = value_get(vm, yielded->value, KEY(done));
    if (!done || !to_boolean(done))
        return !done;
    yielded->value = value_get(vm, yielded->value, KEY(value));
    return true;
}

// Passes a delegate's outcome up from `outer`, and resumes each generator whose delegate has ended.
// Returns one that has thereby begun a new yield*, or NULL if the outcome is now the root's.
static Generator *pass_outward(
    Vm *vm, Frame *marker, Generator *outer, Yielded *yielded, uint32_t *depth)
{
    for (; outer; --*depth) {
        if (yielded->state == SUSPEND_YIELD && !vm_has_exception(vm)) {
            for (; outer; outer = outer->delegator)
                outer->coroutine.state = SUSPEND_YIELD_RESULT;
            break;
        }
        Generator *generator = outer;
        marker->this_value = value_from_cell(generator);
        bool must_resume = has_ended(vm, yielded);
        outer = generator->delegator;
        generator->coroutine.state = SUSPEND_YIELD_RESULT;
        if (!must_resume)
            continue;
        marker->this_value = outer ? value_from_cell(outer) : VALUE_UNDEFINED;
        generator->delegate = NULL;
        *yielded = resume_itself(vm, &generator->coroutine, RESUME_NEXT, yielded->value);
        if (is_delegating(generator)) {
            --*depth;
            HEAP_SET(generator->delegator, outer);
            return generator;
        }
        // With no stack to resume it on, it would take the next value sent for its delegate's
        // result.
        if (vm_has_exception(vm))
            coroutine_finish(&generator->coroutine);
    }
    return NULL;
}

static NEVER_INLINE Yielded resume_delegates(Vm *vm, Generator *root, Value sent)
{
    Yielded yielded = { 0 };
    VmEntry entry;
    if (!vm_enter(vm, vm_realm(vm), &entry))
        return yielded;
    Frame *marker = vm->top_frame;
    uint32_t depth = 0;
    root->delegator = NULL;
    for (Generator *generator = root; generator; sent = VALUE_UNDEFINED) {
        Generator *outer = enter_delegators(vm, generator, &depth);
        generator = delegate_generator(outer);
        marker->this_value = value_from_cell(outer);
        if (depth > MAX_DELEGATION_DEPTH)
            throw_stack_overflow(vm);
        else if (generator)
            yielded = resume_itself(vm, &generator->coroutine, RESUME_NEXT, sent);
        else
            yielded = step_delegate(vm, outer);
        if (generator && !vm_has_exception(vm) && is_delegating(generator))
            HEAP_SET(generator->delegator, outer);
        else
            generator = pass_outward(vm, marker, outer, &yielded, &depth);
    }
    vm_leave(vm, &entry);
    return yielded;
}

static ALWAYS_INLINE Yielded generator_resume(
    Vm *vm, Generator *generator, ResumeMode mode, Value value)
{
    if (UNLIKELY(is_delegating(generator))) {
        if (mode == RESUME_NEXT)
            return resume_delegates(vm, generator, value);
        generator->delegate = NULL;
    }
    Yielded yielded = resume_itself(vm, &generator->coroutine, mode, value);
    return UNLIKELY(is_delegating(generator)) && !vm_has_exception(vm)
        ? resume_delegates(vm, generator, VALUE_UNDEFINED)
        : yielded;
}

static ALWAYS_INLINE Value generator_method(Vm *vm, const Arguments *args, ResumeMode mode)
{
    if (UNLIKELY(!value_has_class(args->this_value, &generator_class)))
        return value_from_cell(this_of_class(vm, args, &generator_class));
    Yielded yielded
        = TRY(generator_resume(vm, value_as_cell(args->this_value), mode, argument(args, 0)));
    if (yielded.state == SUSPEND_YIELD_RESULT)
        return yielded.value;
    return iterator_result_create(vm, yielded.value, yielded.state == COROUTINE_FINISHED);
}

Value generator_prototype_next(Vm *vm, const Arguments *args)
{
    return generator_method(vm, args, RESUME_NEXT);
}

static Value generator_prototype_interrupt(Vm *vm, const Arguments *args)
{
    return generator_method(vm, args, callee_variant(args));
}

// Returns empty if the generator is done.
static ALWAYS_INLINE Value yielded_value(Vm *vm, Yielded yielded)
{
    if (yielded.state != SUSPEND_YIELD_RESULT)
        return yielded.state == COROUTINE_FINISHED ? VALUE_EMPTY : yielded.value;
    if (to_boolean(TRY(value_get(vm, yielded.value, KEY(done)))))
        return VALUE_EMPTY;
    return value_get(vm, yielded.value, KEY(value));
}

Value generator_iterator_step(Vm *vm, Value iterator)
{
    if (!value_has_class(iterator, &generator_class))
        THROW(TYPE, "next was called on %V, which is not a Generator", iterator);
    return yielded_value(
        vm, TRY(generator_resume(vm, value_as_cell(iterator), RESUME_NEXT, VALUE_UNDEFINED)));
}

Value generator_drain_step(Vm *vm, Value iterator, Array *sink)
{
    Generator *generator = value_as_cell(iterator);
    // One that is running may have a sink already. Tools want to see each step.
    if (!value_has_class(iterator, &generator_class)
        || generator->coroutine.state >= COROUTINE_RUNNING || vm->debugger || vm->call_tracer)
        return generator_iterator_step(vm, iterator);
    HEAP_SET(generator->sink, sink);
    Yielded yielded = generator_resume(vm, generator, RESUME_NEXT, VALUE_UNDEFINED);
    generator->sink = NULL;
    return vm_has_exception(vm) ? VALUE_THROWN : yielded_value(vm, yielded);
}

Value runtime_resume_generator(Vm *vm, const Value *values, uint32_t count)
{
    return resume_itself(vm, value_as_cell(values[0]), RESUME_NEXT, values[1]).value;
}

Value runtime_end_generator_step(Vm *vm, const Value *values, uint32_t count)
{
    Coroutine *coroutine = value_as_cell(values[0]);
    if (coroutine->state == COROUTINE_RUNNING)
        coroutine_finish(coroutine);
    return value_from_boolean(coroutine->state == COROUTINE_FINISHED);
}

static const BuiltinProperty prototype_rows[] = {
    BUILTIN_INTRINSIC("constructor", generator_function_prototype, CONFIGURABLE),
    BUILTIN_METHOD("next", 1, generator_prototype_next, .variant = ITERATOR_STEP_generator),
    BUILTIN_METHOD("return", 1, generator_prototype_interrupt, .variant = RESUME_RETURN),
    BUILTIN_METHOD("throw", 1, generator_prototype_interrupt, .variant = RESUME_THROW),
    BUILTIN_TAG("Generator"),
};
const BuiltinObject builtin_generator_prototype
    = { BUILTIN_PROPERTIES(prototype_rows), .inherits = INTRINSIC_iterator_prototype };
