// Generator objects.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/coroutines/kinds.h"
#include "runtime/operations/iteration.h"

const ObjectClass generator_class = { .name = "Generator", .size = sizeof(Coroutine) };

// ECMA-262 #sec-generatorresume and #sec-generatorresumeabrupt. The state says what the result is.
static Value generator_resume(Vm *vm, Coroutine *generator, ResumeMode mode, Value value)
{
    if (generator->state == COROUTINE_RUNNING)
        THROW(TYPE, "Generator is already running");
    if (generator->state == SUSPEND_START && mode != RESUME_NEXT)
        coroutine_finish(generator);
    if (generator->state != COROUTINE_FINISHED)
        return coroutine_resume(vm, generator, mode, value);
    if (mode == RESUME_THROW)
        return throw_value(vm, value);
    return mode == RESUME_RETURN ? value : VALUE_UNDEFINED;
}

static Value generator_method(Vm *vm, const Arguments *args, ResumeMode mode)
{
    Coroutine *generator = TRY(this_of_class(vm, args, &generator_class));
    Value result = TRY(generator_resume(vm, generator, mode, argument(args, 0)));
    if (generator->state == SUSPEND_YIELD_RESULT)
        return result;
    return iterator_result_create(vm, result, generator->state == COROUTINE_FINISHED);
}

Value generator_prototype_next(Vm *vm, const Arguments *args)
{
    return generator_method(vm, args, RESUME_NEXT);
}

static Value generator_prototype_interrupt(Vm *vm, const Arguments *args)
{
    return generator_method(vm, args, callee_variant(args));
}

Value generator_iterator_step(Vm *vm, Value iterator)
{
    if (!value_has_class(iterator, &generator_class))
        THROW(TYPE, "next was called on %V, which is not a Generator", iterator);
    Coroutine *generator = value_as_cell(iterator);
    Value result = TRY(generator_resume(vm, generator, RESUME_NEXT, VALUE_UNDEFINED));
    if (generator->state != SUSPEND_YIELD_RESULT)
        return generator->state == COROUTINE_FINISHED ? VALUE_EMPTY : result;
    if (to_boolean(TRY(value_get(vm, result, KEY(done)))))
        return VALUE_EMPTY;
    return value_get(vm, result, KEY(value));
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
