// Lowers making, suspending and awaiting in a coroutine.
#include "jit/optimizing/builder/coroutines.h"

#include "jit/optimizing/builder/objects.h"
#include "jit/optimizing/builder/words.h"
#include "runtime/builtin_hooks.h"
#include "runtime/builtins/coroutines/kinds.h"
#include "runtime/operations/iteration.h"

bool code_suspends(const Code *code)
{
    if (!code->info->is_async)
        return code->info->is_generator;
    FOR_EACH_INSTRUCTION(pc, code)
    {
        if (pc->opcode == OP_new_coroutine)
            return pc->b;
    }
    return true;
}

void plan_resumption(Builder *b)
{
    ScriptGraph *script = b->script;
    const Code *code = script->code;
    const Liveness *liveness = b->activation->liveness;
    FOR_EACH_INSTRUCTION(pc, code)
    {
        if (pc->opcode == OP_suspend && instruction_after(pc) == script->entry)
            script->receiving_register = pc->a;
    }
    if (!script->receiving_register || code->keeps_arguments)
        return;
    RegisterSet *restored = GRAPH_ARRAY(b->graph, RegisterSet, liveness->set_words);
    memcpy(restored, liveness->live[code_offset_of(code, script->entry)],
        liveness->set_words * sizeof(RegisterSet));
    // Stack traces and deoptimizations take these to be in the frame, live or not.
    for (uint32_t index = FRAME_THIS; index < FRAME_FIRST_ARGUMENT + code->parameter_count; index++)
        set_add(restored, (int32_t)index);
    script->restored_registers = restored;
}

// As coroutine_save does. A register that is not live is empty there already, or holds a number.
static void save_frame(Builder *b, const Instruction *pc)
{
    const Activation *activation = b->activation;
    const Resumption *resumption = activation->resumption;
    Node *coroutine = operand(b, pc->b);
    Node *saved = resumption ? resumption->saved : load_pinned(b, coroutine, SAVED_FIELD);
    liveness_after(activation->liveness, pc, activation->scratch);
    for (int32_t index = FRAME_THIS; index < pc->a; index++) {
        const Node *earlier = resumption ? resumption->registers[index] : NULL;
        if (!set_has(activation->scratch, index)) {
            if (earlier && index != FRAME_THIS)
                initialize(b, saved, saved_register(index), VALUE(VALUE_EMPTY));
        } else if (operand(b, index) != earlier) {
            initialize(b, saved, saved_register(index), cheapest_form(b, operand(b, index)));
        }
    }
    initialize(b, coroutine, SITE_FIELD, INT32((int32_t)code_offset_of(activation->code, pc)));
    initialize(b, coroutine, RESUMPTION_FIELD,
        word_constant(b, (uintptr_t)code_resumption_after(activation->code, pc)));
    initialize(b, coroutine, STATE_FIELD, INT32(pc->d));
    note_effect(b);
}

// The slow path copies the frame, so all that is live must be in it.
static void suspend_slowly(Builder *b, const Instruction *pc)
{
    const Liveness *liveness = b->activation->liveness;
    const RegisterSet *live = liveness->live[code_offset_of(liveness->code, pc)];
    for (int32_t index = FRAME_THIS; index < liveness->register_count; index++) {
        if (set_has(live, index))
            store_slot(b, index, operand(b, index));
    }
    call_slow_path(b);
}

LOWER(suspend)
{
    Node *coroutine = operand(b, pc->b);
    Node *result = pc->d == SUSPEND_START ? coroutine : operand(b, pc->c);
    Join unusual = { 0 };
    if (pc->d == SUSPEND_AWAIT || pc->d == SUSPEND_AWAIT_AND_YIELD) {
        result
            = HELPER(coroutine_try_await, 0, FORM_TAGGED, TYPE_ANY, b->vm_node, coroutine, result);
        branch_to(b, is_type(result, TYPE_EMPTY), &unusual, NULL);
    }
    save_frame(b, pc);
    if (b->activation->resumption)
        jump_to(b, b->activation->resumption->yields, result);
    else
        leave_activation(b, result);
    bind_cold(b, &unusual);
    if (b->block)
        suspend_slowly(b, pc);
}

static Node *allocate_block(Builder *b, size_t size, Types types)
{
    b->graph->allocation_count++;
    return add_node(b,
        &(Node) { .kind = NODE_allocate,
            .form = FORM_TAGGED,
            .types = types,
            .bits = (int64_t)round_up(size, HEAP_GRANULE) });
}

static Node *allocate_async_call(Builder *b)
{
    Node *promise = allocate_instance(b, promise_structure(b));
    Node *call = allocate_block(b, sizeof(AsyncCall), TYPE_INTERNAL);
    initialize(b, call, POINTER_FIELD(Cell, structure, REGION_OTHER),
        constant_word(b->graph, (uintptr_t)PRIMITIVE_STRUCTURE(CELL_INTERNAL), TYPE_INTERNAL));
    initialize(b, call, POINTER_FIELD(AsyncCall, promise, REGION_CONSTANT), promise);
    return call;
}

// These two do as generator_allocate does, with the structure that the site has.
static Node *allocate_waiting_generator(Builder *b, const Structure *structure)
{
    const Field overflow_field = POINTER_FIELD(Object, overflow, REGION_OVERFLOW);
    Node *function = b->activation->callee;
    guard_slowly(b, has_flag(function, STRUCTURE_LAZY_FUNCTION));
    guard_slowly(b, is_same(load(b, function, overflow_field), NULL_POINTER));
    Node *generator = allocate_instance(b, structure);
    Node *overflow = allocate_block(
        b, sizeof(Overflow) + overflow_capacity_for(0) * sizeof(Value), TYPE_INTERNAL);
    initialize(b, overflow,
        value_field(
            offsetof(Overflow, slots[FUNCTION_WAITING_GENERATOR_SLOT]), REGION_OTHER, TYPE_OBJECT),
        generator);
    store(b, function, NULL, overflow_field, overflow);
    return generator;
}

static Node *allocate_generator(Builder *b, const Structure *structure)
{
    Node *function = b->activation->callee;
    Object *constant = constant_object(b, function);
    if (constant
        && constant_lookup(b, constant, KEY(prototype)) == value_from_cell(structure->prototype))
        return allocate_instance(b, structure);
    Node *overflow = load(b, function, POINTER_FIELD(Object, overflow, REGION_OVERFLOW));
    guard_slowly(b, negated(has_flag(function, STRUCTURE_LAZY_FUNCTION)));
    Node *prototype = load_pinned(b, overflow,
        value_field(offsetof(Overflow, slots[FUNCTION_PROTOTYPE_SLOT]), REGION_OTHER, TYPE_VALUE));
    guard_slowly(b, is_same(prototype, VALUE(value_from_cell(structure->prototype))));
    return allocate_instance(b, structure);
}

// As coroutine_create and coroutine_start do.
LOWER(new_coroutine)
{
    const Code *code = b->activation->code;
    if (!pc->b)
        return set_register(b, pc->a, allocate_instance(b, promise_structure(b)));
    // The slow path looks for `this` in the frame too.
    int32_t this_slot = b->activation->base + FRAME_THIS;
    if (b->activation->arguments)
        store_slot(b, this_slot, operand(b, FRAME_THIS));
    const PropertyCache *site = code_cache(code, pc->c);
    const Structure *structure = site->first.entry.next_structure;
    size_t size = (size_t)(pc->b - FRAME_THIS) * sizeof(Value);
    if (code->keeps_arguments || size > HEAP_MAX_SMALL_SIZE
        || code->info->kind == FUNCTION_TOP_LEVEL || (code->info->is_generator && !structure))
        return call_slow_path(b);
    Node *coroutine = !code->info->is_generator ? allocate_async_call(b)
        : site->is_megamorphic                  ? allocate_waiting_generator(b, structure)
                                                : allocate_generator(b, structure);
    Node *saved = allocate_block(b, size, TYPE_INTERNAL);
    initialize(b, saved, saved_register(FRAME_THIS), load_slot(b, this_slot, TYPE_ANY));
    initialize(b, coroutine, SAVED_FIELD, saved);
    initialize(b, coroutine, FUNCTION_FIELD, b->activation->callee);
    initialize(b, coroutine, INT32_FIELD(Coroutine, register_count, REGION_CONSTANT),
        INT32(pc->b - FRAME_THIS));
    initialize(b, coroutine, STATE_FIELD, INT32(COROUTINE_RUNNING));
    set_register(b, pc->a, coroutine);
}

// As coroutine_skip_await does. The tools that it yields to have discarded this code.
LOWER(skip_await)
{
    Join *must_wait = target_at(b, pc->a), done = { 0 };
    if (!b->step.profile || !assume_untouched_promise_protocol(b))
        return jump_to(b, must_wait, NULL);
    if (b->step.profile & PROFILE_SKIPPED_JOB) {
        Node *outcome = HELPER(coroutine_skip_await, ONLY_REGION(PROMISE_STATE.region), FORM_TAGGED,
            TYPE_ANY, b->vm_node, operand(b, pc->d), operand(b, pc->b));
        note_effect(b);
        branch_to(b, is_type(outcome, TYPE_EMPTY), must_wait, NULL);
        return set_register(b, pc->c, outcome);
    }
    Node *job = load_pinned(b, b->vm_node, POINTER_FIELD(Vm, first_job, REGION_OTHER));
    branch_to(b, negated(is_same(job, NULL_POINTER)), must_wait, NULL);
    Node *weak_refs = load_pinned(b, b->vm_node, POINTER_FIELD(Vm, weak_refs, REGION_OTHER));
    branch_to(b, negated(is_same(weak_refs, NULL_POINTER)), must_wait, NULL);
    Node *runs_as_job
        = load_pinned(b, operand(b, pc->d), BYTE_FIELD(Coroutine, runs_as_job, REGION_OTHER));
    branch_to(b, int32s_are(IF_EQUAL, runs_as_job, INT32(0)), must_wait, NULL);

    Node *value = operand(b, pc->b);
    branch_to(b, is_not_type(value, TYPE_OBJECT), &done, value);
    branch_to(b, negated(has_structure(value, promise_structure(b))), must_wait, NULL);
    Node *state = load(b, value, PROMISE_STATE);
    branch_to(b, int32s_are(IF_NOT_EQUAL, state, INT32(PROMISE_FULFILLED)), must_wait, NULL);
    set_register(b, pc->c, bind_join(b, &done, load(b, value, PROMISE_RESULT)));
}

void lower_begin_delegation(Builder *b, Instruction *pc)
{
    Node *iterator = operand(b, pc->c + 1);
    const Structure *known = structure_of(b, iterator);
    const Object *next = constant_object(b, operand(b, pc->c + 2));
    IteratorStep step;
    // As generator_begin_delegation does. The tools that it yields to have discarded this code.
    if (known && known->object_class == &generator_class && next
        && iterator_find_step_in(b->activation->code->realm, value_from_cell(next), &step)
        && step == ITERATOR_STEP_generator) {
        Node *generator = operand(b, pc->c);
        initialize(
            b, generator, BYTE_FIELD(Generator, delegate_step, REGION_CONSTANT), INT32(step));
        initialize(b, generator, POINTER_FIELD(Generator, delegate, REGION_CONSTANT), iterator);
        note_effect(b);
        return set_register(b, pc->a, VALUE(VALUE_TRUE));
    }
    set_register(b, pc->a,
        HELPER(generator_begin_delegation, 0, FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node,
            operand(b, pc->c), operand(b, pc->c + 1), operand(b, pc->c + 2)));
    note_effect(b);
}

// As its slow path does. A generator that is inlined is not being drained.
LOWER(skip_yield)
{
    Join *must_suspend = target_at(b, pc->a);
    if (b->activation->resumption)
        return jump_to(b, must_suspend, NULL);
    Node *sink = load_pinned(b, operand(b, pc->d),
        value_field(offsetof(Generator, sink), REGION_OTHER, TYPE_ARRAY | TYPE_EMPTY));
    if (!b->step.profile) {
        guard(b, is_type(sink, TYPE_EMPTY));
        return jump_to(b, must_suspend, NULL);
    }
    branch_to(b, is_type(sink, TYPE_EMPTY), must_suspend, NULL);
    Node *length = array_length(b, sink);
    Join has_room = { 0 };
    branch_to(b, int32s_are(IF_BELOW, length, load(b, sink, ARRAY_CAPACITY)), &has_room, NULL);
    make_cold(b);
    Node *has_grown
        = HELPER(sink_make_room, ONLY_REGION(REGION_ARRAY_STORAGE) | ONLY_REGION(REGION_OVERFLOW),
            FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node, sink);
    branch_to(b, int32s_are(IF_EQUAL, has_grown, INT32(0)), must_suspend, NULL);
    bind_join(b, &has_room, NULL);
    store_element(b, sink, length, operand(b, pc->b));
    store(b, sink, NULL, ARRAY_LENGTH, integer(b, MASM_ADD, length, INT32(1)));
    set_register(b, pc->c, b->undefined);
}
