// The new_coroutine, skip_await and suspend instructions.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/coroutines/kinds.h"
#include "runtime/builtins/promise/promise.h"
#include "runtime/caches/cache.h"
#include "runtime/modules/module.h"

static Value async_call_create(Vm *vm, Frame *frame, const Instruction *pc)
{
    Promise *promise = promise_create_in(vm, frame_code(frame)->realm);
    if (!pc->b)
        return value_from_cell(promise);
    AsyncCall *call = HEAP_NEW(AsyncCall);
    call->coroutine.object.structure = PRIMITIVE_STRUCTURE(CELL_INTERNAL);
    call->promise = promise;
    TRY(coroutine_start(vm, &call->coroutine, frame, pc));
    const Code *code = frame_code(frame);
    if (UNLIKELY(code->info->kind == FUNCTION_TOP_LEVEL) && code->script->module)
        HEAP_SET(code->script->module->body, &call->coroutine);
    return value_from_cell(call);
}

static Structure *generator_structure(Vm *vm, const Code *code, Value function_or_undefined)
{
    bool is_async = code->info->is_async;
    return structure_from_constructor(vm, function_or_undefined,
        is_async ? INTRINSIC_async_generator_prototype : INTRINSIC_generator_prototype,
        is_async ? &async_generator_class : &generator_class);
}

// The site keeps the latest structure. Once it has met many fresh closures it becomes megamorphic,
// and keeps the one for generators that wait for their prototypes.
static Coroutine *generator_allocate(Vm *vm, const Frame *frame, PropertyCache *site)
{
    enum { MAX_FRESH_CLOSURES = 8 };
    const Code *code = frame_code(frame);
    Structure **kept = &site->first.entry.next_structure;
    Object *function = value_as_object(frame->callee);
    bool is_fresh = function->structure->flags & STRUCTURE_LAZY_FUNCTION;
    if (is_fresh && !site->is_megamorphic && ++site->failures > MAX_FRESH_CLOSURES) {
        HEAP_SET(*kept, TRY(generator_structure(vm, code, VALUE_UNDEFINED)));
        site->is_megamorphic = true;
    }
    if (is_fresh && site->is_megamorphic && !function->overflow) {
        Coroutine *generator = object_allocate(vm, *kept);
        HEAP_SET(object_ensure_overflow(vm, function)->slots[FUNCTION_WAITING_GENERATOR_SLOT],
            value_from_cell(generator));
        return generator;
    }
    if (*kept && !is_fresh
        && function->overflow->slots[FUNCTION_PROTOTYPE_SLOT]
            == value_from_cell((*kept)->prototype))
        return object_allocate(vm, *kept);
    Structure *structure = TRY(generator_structure(vm, code, frame->callee));
    if (!site->is_megamorphic)
        HEAP_SET(*kept, structure);
    return object_allocate(vm, structure);
}

Value coroutine_create(Vm *vm, Frame *frame, const Instruction *pc)
{
    const Code *code = frame_code(frame);
    if (!code->info->is_generator)
        return async_call_create(vm, frame, pc);
    Coroutine *generator = TRY(generator_allocate(vm, frame, code_cache(code, pc->c)));
    TRY(coroutine_start(vm, generator, frame, pc));
    return value_from_cell(generator);
}

// The job that would resume the coroutine would be the very next to run, so it may as well go on.
// WeakRefs, the debugger and the call tracer can each see where one job ends.
Value coroutine_skip_await(Vm *vm, Value coroutine, Value value)
{
    const Coroutine *running = value_as_cell(coroutine);
    if (!running->runs_as_job || vm->weak_refs || vm->debugger || vm->call_tracer)
        return VALUE_EMPTY;
    Realm *realm = running->function->code->realm;
    if (vm->first_job)
        return async_generator_answer_now(vm, realm, value);
    if (value_is_known_to_lack_then(vm, value))
        return value;
    const Promise *promise = value_as_cell(value);
    return promise_is_plain(vm, realm, value) && promise->state == PROMISE_FULFILLED
        ? promise->result
        : VALUE_EMPTY;
}

static ALWAYS_INLINE Job *continuation_of(Vm *vm, Coroutine *coroutine)
{
    AsyncCall *call = (AsyncCall *)coroutine;
    if (!call->continuation)
        HEAP_SET(call->continuation,
            job_create_in(vm, coroutine->function->code->realm,
                cell_type(call) == CELL_INTERNAL ? async_call_continue : async_generator_continue,
                value_from_cell(call), 0, 0));
    return call->continuation;
}

static Value result_of_awaiting(const Coroutine *coroutine)
{
    return cell_type(coroutine) == CELL_INTERNAL
        ? value_from_cell(((const AsyncCall *)coroutine)->promise)
        : VALUE_UNDEFINED;
}

Value coroutine_try_await(Vm *vm, Coroutine *coroutine, Value value)
{
    Job *continuation = continuation_of(vm, coroutine);
    Value result = result_of_awaiting(coroutine);
    Promise *promise = value_as_cell(value);
    // Reacting to a rejected promise may call the host.
    if (promise_is_known_to_be_plain(continuation->realm, value)
        && promise->state != PROMISE_REJECTED)
        promise_react_unless_rejected(vm, promise, continuation);
    else if (value_is_known_to_lack_then(vm, value))
        reaction_trigger(vm, continuation, false, value);
    else
        return VALUE_EMPTY;
    return result;
}

Value coroutine_suspend(Vm *vm, Frame *frame, Instruction *pc, Value coroutine_value, Value value)
{
    Coroutine *coroutine = value_as_cell(coroutine_value);
    SuspendKind kind = pc->d;
    Value result = kind == SUSPEND_START ? coroutine_value : value;
    // First, since a collection in a thenable's code may empty an optimized frame.
    coroutine_save(vm, coroutine, frame, pc);
    if (kind == SUSPEND_AWAIT || kind == SUSPEND_AWAIT_AND_YIELD) {
        TRY(promise_await(vm, value, continuation_of(vm, coroutine)));
        result = result_of_awaiting(coroutine);
    }
    coroutine->state = kind;
    return result;
}
