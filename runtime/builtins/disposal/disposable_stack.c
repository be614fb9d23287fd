// DisposableStack and AsyncDisposableStack. A function's variant says which it belongs to.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/disposal/dispose_method.h"
#include "runtime/builtins/promise/promise.h"

typedef struct Resource {
    struct Resource *earlier;
    Value method, receiver;
    Value argument; // May be empty.
} Resource;

typedef struct DisposableStack {
    Object object;
    Resource *latest;
    bool is_disposed;
    bool needs_await; // It was given null or undefined, and disposal has not awaited since.
    Value error; // While it is being disposed of: all that has been thrown, or empty.
} DisposableStack;

enum { SYNC, ASYNC };

static const ObjectClass stack_classes[] = {
    [SYNC] = { .name = "DisposableStack", .size = sizeof(DisposableStack) },
    [ASYNC] = { .name = "AsyncDisposableStack", .size = sizeof(DisposableStack) },
};

static DisposableStack *stack_create(Vm *vm, int kind, Value new_target)
{
    Intrinsic prototype = kind == ASYNC ? INTRINSIC_async_disposable_stack_prototype
                                        : INTRINSIC_disposable_stack_prototype;
    return object_allocate(
        vm, TRY(structure_from_constructor(vm, new_target, prototype, &stack_classes[kind])));
}

static Value stack_constructor(Vm *vm, const Arguments *args)
{
    TRY(require_new(vm, args));
    return value_from_cell(stack_create(vm, callee_variant(args), args->new_target));
}

static DisposableStack *this_stack(Vm *vm, const Arguments *args)
{
    return this_of_class(vm, args, &stack_classes[callee_variant(args)]);
}

static DisposableStack *this_open_stack(Vm *vm, const Arguments *args)
{
    DisposableStack *stack = TRY(this_stack(vm, args));
    if (stack->is_disposed)
        THROW(REFERENCE, "The %s is already disposed", stack_classes[callee_variant(args)].name);
    return stack;
}

static void stack_push(Vm *vm, DisposableStack *stack, Value method, Value receiver, Value argument)
{
    Resource *resource = HEAP_NEW(Resource);
    *resource = (Resource) { stack->latest, method, receiver, argument };
    HEAP_SET(stack->latest, resource);
}

static Value stack_use(Vm *vm, const Arguments *args)
{
    DisposableStack *stack = TRY(this_open_stack(vm, args));
    Value value = argument(args, 0);
    if (value_is_nullish(value))
        stack->needs_await = true;
    else
        stack_push(vm, stack, TRY(get_dispose_method(vm, value, callee_variant(args) == ASYNC)),
            value, VALUE_EMPTY);
    return value;
}

static Value stack_adopt(Vm *vm, const Arguments *args)
{
    DisposableStack *stack = TRY(this_open_stack(vm, args));
    TRY(require_callable(vm, argument(args, 1)));
    stack_push(vm, stack, argument(args, 1), VALUE_UNDEFINED, argument(args, 0));
    return argument(args, 0);
}

static Value stack_defer(Vm *vm, const Arguments *args)
{
    DisposableStack *stack = TRY(this_open_stack(vm, args));
    TRY(require_callable(vm, argument(args, 0)));
    stack_push(vm, stack, argument(args, 0), VALUE_UNDEFINED, VALUE_EMPTY);
    return VALUE_UNDEFINED;
}

static Value stack_move(Vm *vm, const Arguments *args)
{
    DisposableStack *stack = TRY(this_open_stack(vm, args));
    DisposableStack *moved = TRY(stack_create(vm, callee_variant(args), VALUE_UNDEFINED));
    moved->latest = stack->latest;
    moved->needs_await = stack->needs_await;
    stack->latest = NULL;
    stack->is_disposed = true;
    return value_from_cell(moved);
}

static Value stack_disposed(Vm *vm, const Arguments *args)
{
    return value_from_boolean(TRY(this_stack(vm, args))->is_disposed);
}

static Value stack_dispose_latest(Vm *vm, DisposableStack *stack)
{
    const Resource *resource = stack->latest;
    HEAP_SET(stack->latest, resource->earlier);
    return call_function(
        vm, resource->method, resource->receiver, !!resource->argument, &resource->argument);
}

// Takes the pending exception. Returns false on termination.
static bool stack_catch(Vm *vm, DisposableStack *stack)
{
    Value error = TRY(vm_catch(vm));
    HEAP_SET(stack->error,
        stack->error ? value_from_cell(suppressed_error_create(vm, error, stack->error)) : error);
    return true;
}

static Value stack_completion(Vm *vm, DisposableStack *stack)
{
    Value error = stack->error;
    stack->error = VALUE_EMPTY;
    return error ? throw_value(vm, error) : VALUE_UNDEFINED;
}

// ECMA-262 #sec-disposeresources
static Value stack_dispose(Vm *vm, const Arguments *args)
{
    DisposableStack *stack = TRY(this_stack(vm, args));
    if (stack->is_disposed)
        return VALUE_UNDEFINED;
    stack->is_disposed = true;
    while (stack->latest) {
        if (!stack_dispose_latest(vm, stack))
            TRY(stack_catch(vm, stack));
    }
    return stack_completion(vm, stack);
}

static bool on_disposed(Vm *vm, Job *job);

// The same steps, as far as the next await.
static bool stack_continue_disposal(Vm *vm, DisposableStack *stack, Promise *promise)
{
    Job *reaction
        = job_create(vm, on_disposed, value_from_cell(stack), value_from_cell(promise), 0);
    while (stack->latest) {
        Value result = stack_dispose_latest(vm, stack);
        if (result) {
            stack->needs_await = false;
            if (promise_await(vm, result, reaction))
                return true;
        }
        TRY(stack_catch(vm, stack));
    }
    if (!stack->needs_await)
        return promise_settle(vm, promise, stack_completion(vm, stack));
    stack->needs_await = false;
    return promise_await(vm, VALUE_UNDEFINED, reaction);
}

static bool on_disposed(Vm *vm, Job *job)
{
    DisposableStack *stack = value_as_cell(job->values[0]);
    if (!job_outcome(vm, job))
        TRY(stack_catch(vm, stack));
    return stack_continue_disposal(vm, stack, value_as_cell(job->values[1]));
}

static Value stack_dispose_async(Vm *vm, const Arguments *args)
{
    Promise *promise = promise_create(vm);
    DisposableStack *stack = this_stack(vm, args);
    if (!stack || stack->is_disposed) {
        TRY(promise_settle(vm, promise, VALUE_UNDEFINED));
    } else {
        stack->is_disposed = true;
        TRY(stack_continue_disposal(vm, stack, promise));
    }
    return value_from_cell(promise);
}

// clang-format off
#define SHARED_ROWS(kind) \
    BUILTIN_METHOD("adopt", 2, stack_adopt, .variant = (kind)), \
    BUILTIN_METHOD("defer", 1, stack_defer, .variant = (kind)), \
    BUILTIN_GETTER("disposed", stack_disposed, .variant = (kind)), \
    BUILTIN_METHOD("move", 0, stack_move, .variant = (kind)), \
    BUILTIN_METHOD("use", 1, stack_use, .variant = (kind))
// clang-format on

static const BuiltinProperty sync_rows[] = {
    BUILTIN_CONSTRUCTOR(disposable_stack_constructor),
    SHARED_ROWS(SYNC),
    BUILTIN_METHOD("dispose", 0, stack_dispose, .variant = SYNC),
    BUILTIN_ALIAS("@dispose", disposable_stack_prototype, "dispose"),
    BUILTIN_TAG("DisposableStack"),
};
const BuiltinObject builtin_disposable_stack_prototype = { BUILTIN_PROPERTIES(sync_rows) };

static const BuiltinProperty sync_constructor_rows[]
    = { BUILTIN_PROTOTYPE(disposable_stack_prototype) };
const BuiltinObject builtin_disposable_stack_constructor = {
    BUILTIN_PROPERTIES(sync_constructor_rows),
    .name = "DisposableStack",
    .call = stack_constructor,
    .variant = SYNC,
    .is_constructor = true,
};

static const BuiltinProperty async_rows[] = {
    BUILTIN_CONSTRUCTOR(async_disposable_stack_constructor),
    SHARED_ROWS(ASYNC),
    BUILTIN_METHOD("disposeAsync", 0, stack_dispose_async, .variant = ASYNC),
    BUILTIN_ALIAS("@asyncDispose", async_disposable_stack_prototype, "disposeAsync"),
    BUILTIN_TAG("AsyncDisposableStack"),
};
const BuiltinObject builtin_async_disposable_stack_prototype = { BUILTIN_PROPERTIES(async_rows) };

static const BuiltinProperty async_constructor_rows[]
    = { BUILTIN_PROTOTYPE(async_disposable_stack_prototype) };
const BuiltinObject builtin_async_disposable_stack_constructor = {
    BUILTIN_PROPERTIES(async_constructor_rows),
    .name = "AsyncDisposableStack",
    .call = stack_constructor,
    .variant = ASYNC,
    .is_constructor = true,
};
