// Lowers resolving a promise and adding handlers to one.
#include "jit/optimizing/builder/coroutines.h"
#include "jit/optimizing/builder/library.h"
#include "jit/optimizing/builder/objects.h"

#include "runtime/builtins/coroutines/kinds.h"

Structure *promise_structure(Builder *b)
{
    return realm_structure(
        b->vm, b->activation->code->realm, INTRINSIC_promise_prototype, &promise_class);
}

// Fulfilling a promise only queues jobs.
static Promise *fulfill_async_call(Vm *vm, const AsyncCall *call, Value value)
{
    promise_fulfill(vm, call->promise, value);
    return call->promise;
}

// Guards that the value is no thenable. Returns false, having done nothing, if it may well be one.
static bool expect_no_then(Builder *b, Node *value)
{
    if (!has_types(b, value, TYPE_OBJECT)) {
        guard_slowly(b, is_not_type(value, TYPE_OBJECT));
        return true;
    }
    // A promise is not wrapped again, even if it has lost its `then`.
    const Structure *known = structure_of(b, value);
    const Node *has_then = known && known->object_class != &promise_class
        ? has_by_structure(b, value, VALUE(KEY(then).bits))
        : NULL;
    return has_then && constant_as_value(has_then) == VALUE_FALSE;
}

// The promise is new, so it has no reactions.
static Node *fulfill_unseen(Builder *b, Node *promise, Node *value)
{
    store(b, promise, NULL, PROMISE_RESULT, value);
    initialize(b, promise, PROMISE_STATE, INT32(PROMISE_FULFILLED));
    return promise;
}

Node *try_promise_resolve(Builder *b, const Call *call, int32_t unused_variant)
{
    const Realm *realm = b->activation->code->realm;
    const Object *constructor = constant_object(b, call->this_value);
    if (!constructor || !is_promise_constructor(realm, value_from_cell(constructor))
        || !expect_no_then(b, call->arguments[0]))
        return NULL;
    return fulfill_unseen(b, allocate_instance(b, promise_structure(b)), call->arguments[0]);
}

static Node *try_add_handlers(Builder *b, const Call *call, Node *on_fulfilled, Node *on_rejected)
{
    Realm *realm = b->activation->code->realm;
    if (call->code->realm != realm || !b->step.may_deopt || b->step.deopts
        || !assume_untouched_promise_protocol(b))
        return NULL;
    Node *promise = as_cell(b, call->this_value, TYPE_CELL);
    guard(b, has_structure(promise, promise_structure(b)));
    guard(b, int32s_are(IF_NOT_EQUAL, load(b, promise, PROMISE_STATE), INT32(PROMISE_REJECTED)));
    Node *derived = HELPER(plain_promise_then, 0, FORM_TAGGED, TYPE_OF_CELL(CELL_OBJECT),
        b->vm_node, POINTER(realm), promise, on_fulfilled, on_rejected);
    note_effect(b);
    learn(b, derived, TYPE_OF_CELL(CELL_OBJECT), promise_structure(b), guard_here(b));
    assume_contents(b, derived, PROMISE_STATE, INT32(PROMISE_PENDING));
    return derived;
}

Node *try_promise_then(Builder *b, const Call *call, int32_t unused_variant)
{
    return try_add_handlers(b, call, call->arguments[0], argument_or_undefined(b, call, 1));
}

Node *try_promise_catch(Builder *b, const Call *call, int32_t unused_variant)
{
    return try_add_handlers(b, call, b->undefined, call->arguments[0]);
}

void lower_async_resolve(Builder *b, Instruction *pc)
{
    Node *coroutine = operand(b, pc->c), *value = operand(b, pc->c + 1);
    if (!expect_no_then(b, value))
        return call_slow_path(b);
    if (code_suspends(b->activation->code)) {
        set_register(b, pc->a,
            HELPER(fulfill_async_call, ONLY_REGION(PROMISE_STATE.region), FORM_TAGGED,
                TYPE_OF_CELL(CELL_OBJECT), b->vm_node, coroutine, value));
        return note_effect(b);
    }
    // Nothing can have seen the promise of a function that has no `await`.
    set_register(b, pc->a, fulfill_unseen(b, coroutine, value));
}
