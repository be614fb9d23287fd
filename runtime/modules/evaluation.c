// Runs a graph of linked modules in order, with cycles and top-level await.
#include "runtime/modules/module.h"

#include <stdlib.h>

// A search for strongly connected components, which finish together.
typedef struct Evaluation {
    Module *stack;
    uint64_t start; // On Modules.clock. Modules that were visited earlier belong to another.
} Evaluation;

static bool module_awaits(const Module *module)
{
    return module->code && module->code->info->is_async;
}

static void module_finish(Vm *vm, Module *module, Value error_or_empty)
{
    module->status = MODULE_EVALUATED;
    module->async_order = 0;
    HEAP_SET(module->error, error_or_empty);
    if (module->completion && module->error)
        promise_reject(vm, module->completion, module->error);
    else if (module->completion)
        promise_fulfill(vm, module->completion, VALUE_UNDEFINED);
}

// ECMA-262 #sec-async-module-execution-rejected, for the pending exception
static bool fail_with_ancestors(Vm *vm, Module *origin)
{
    Value error = TRY(vm_catch(vm));
    ModuleList pending = { 0 };
    TRY(heap_vector_push(vm, &pending, origin));
    while (pending.count) {
        Module *module = pending.items[--pending.count];
        if (module->status == MODULE_EVALUATED)
            continue;
        module_finish(vm, module, error);
        for (uint32_t index = module->async_parents.count; index--;)
            TRY(heap_vector_push(vm, &pending, module->async_parents.items[index]));
    }
    return true;
}

static bool release_parents(Vm *vm, const Module *module, ModuleList *ready)
{
    for (uint32_t index = 0; index < module->async_parents.count; index++) {
        Module *parent = module->async_parents.items[index];
        if (!parent->error && !parent->cycle_root->error && !--parent->pending_dependency_count)
            TRY(heap_vector_push(vm, ready, parent));
    }
    return true;
}

static int compare_async_order(const void *left, const void *right)
{
    uint64_t first = (*(Module *const *)left)->async_order,
             second = (*(Module *const *)right)->async_order;
    return (first > second) - (first < second);
}

// ECMA-262 #sec-gather-available-ancestors, sorted
static bool gather_ready_ancestors(Vm *vm, const Module *module, ModuleList *ready)
{
    TRY(release_parents(vm, module, ready));
    for (uint32_t index = 0; index < ready->count; index++) {
        if (!module_awaits(ready->items[index]))
            TRY(release_parents(vm, ready->items[index], ready));
    }
    if (ready->count)
        qsort(ready->items, ready->count, sizeof(Module *), compare_async_order);
    heap_write_barrier_range(vm, ready->items, ready->count * sizeof(Module *));
    return true;
}

static bool module_execute(Vm *vm, Module *module);

// ECMA-262 #sec-async-module-execution-fulfilled
static bool finish_async_module(Vm *vm, Job *job)
{
    Module *module = value_as_cell(job->values[0]);
    if (module->status == MODULE_EVALUATED)
        return true;
    if (!job_outcome(vm, job))
        return fail_with_ancestors(vm, module);
    module_finish(vm, module, VALUE_EMPTY);
    ModuleList ready = { 0 };
    TRY(gather_ready_ancestors(vm, module, &ready));
    for (uint32_t index = 0; index < ready.count; index++) {
        Module *ancestor = ready.items[index];
        if (ancestor->status == MODULE_EVALUATED)
            continue;
        if (!module_execute(vm, ancestor))
            TRY(fail_with_ancestors(vm, ancestor));
        else if (!module_awaits(ancestor))
            module_finish(vm, ancestor, VALUE_EMPTY);
    }
    return true;
}

static bool module_execute(Vm *vm, Module *module)
{
    if (!module->code)
        return true;
    Value result = TRY(
        CALL(value_from_cell(closure_create(vm, module->code, module->scope)), VALUE_UNDEFINED));
    if (module_awaits(module)) {
        Job *reaction = job_create(vm, finish_async_module, value_from_cell(module), 0, 0);
        promise_react(vm, value_as_cell(result), reaction);
    }
    return true;
}

static bool note_dependency(
    Vm *vm, const Evaluation *evaluation, Module *module, Module *dependency)
{
    // A script that drains the jobs can start one evaluation inside another, and cannot wait for
    // it.
    if (dependency->status == MODULE_EVALUATING && dependency->ancestor_index < evaluation->start)
        return true;
    if (dependency->status == MODULE_EVALUATING)
        module->ancestor_index = MIN(module->ancestor_index, dependency->ancestor_index);
    else if ((dependency = dependency->cycle_root)->error)
        return throw_value(vm, dependency->error);
    if (dependency->async_order) {
        TRY(heap_vector_push(vm, &dependency->async_parents, module));
        module->pending_dependency_count++;
    }
    return true;
}

static void pop_component(Vm *vm, Evaluation *evaluation, Module *root)
{
    for (Module *member = NULL; member != root;) {
        member = evaluation->stack;
        evaluation->stack = member->below;
        member->status = member->async_order ? MODULE_EVALUATING_ASYNC : MODULE_EVALUATED;
        HEAP_SET(member->cycle_root, root);
    }
}

// ECMA-262 #sec-innermoduleevaluation
static bool evaluate_inner(Vm *vm, Evaluation *evaluation, Module *module)
{
    if (module->status != MODULE_LINKED)
        return !module->error || throw_value(vm, module->error);
    TRY(vm_check_stack(vm));
    uint64_t visit_index = module->ancestor_index = modules_advance_clock(vm);
    module->status = MODULE_EVALUATING;
    HEAP_SET(module->cycle_root, module);
    HEAP_SET(module->below, evaluation->stack);
    evaluation->stack = module;

    for (uint32_t index = 0; index < module->info->request_count; index++) {
        TRY(evaluate_inner(vm, evaluation, module->requested[index]));
        TRY(note_dependency(vm, evaluation, module, module->requested[index]));
    }
    if (module->pending_dependency_count || module_awaits(module))
        module->async_order = modules_advance_clock(vm);
    if (!module->pending_dependency_count)
        TRY(module_execute(vm, module));
    if (module->ancestor_index == visit_index)
        pop_component(vm, evaluation, module);
    return true;
}

Promise *module_evaluate(Vm *vm, Module *module)
{
    if (module->status != MODULE_LINKED)
        module = module->cycle_root;
    if (module->completion)
        return module->completion;
    Evaluation evaluation = { .start = modules_advance_clock(vm) };
    Promise *completion = promise_create(vm);
    completion->is_handled = true;
    if (!evaluate_inner(vm, &evaluation, module)) {
        // Modules that a termination cut short must not run again either.
        Value error = vm_catch(vm);
        if (!error)
            error = value_from_cell(error_create(
                vm, ERROR_PLAIN, string_from_ascii(vm, "The module's evaluation was terminated")));
        for (Module *member = evaluation.stack; member; member = member->below)
            module_finish(vm, member, error);
        promise_reject(vm, completion, TRY(error));
    } else if (module->status != MODULE_EVALUATING_ASYNC)
        promise_fulfill(vm, completion, VALUE_UNDEFINED);
    else
        HEAP_SET(module->completion, completion);
    return completion;
}
