// Inlines a generator into the loop, or the call of `next`, that resumes it.
//
// An inlined generator keeps its state where it always does. Each step loads the registers that are
// live after a suspend, runs on to the next one, and stores those that have changed.
#include "jit/optimizing/builder/continuations.h"
#include "jit/optimizing/builder/coroutines.h"

#include "runtime/builtins/iterator/array_iterator.h"
#include "runtime/caches/site_notes.h"
#include "runtime/execution/iteration_profile.h"

// Each is a copy of all the code that can follow it.
enum { MAX_INLINED_RESUMPTIONS = 8 };

typedef struct GeneratorRun {
    Node *generator, *sent;
    Join yields, returns;
} GeneratorRun;

// Returns how many places it can be resumed at, or zero if it cannot be inlined.
static uint32_t find_suspensions(const Code *code, const Instruction **found)
{
    uint32_t count = 0;
    FOR_EACH_INSTRUCTION(pc, code)
    {
        if (pc->opcode != OP_suspend)
            continue;
        if (pc->d == SUSPEND_YIELD_RESULT || count == MAX_INLINED_RESUMPTIONS)
            return 0;
        found[count++] = pc;
    }
    return code->keeps_arguments ? 0 : count;
}

static void load_saved_registers(
    Builder *b, const Instruction *suspend, Node *generator, Node *sent)
{
    const Activation *activation = b->activation;
    Resumption *resumption = activation->resumption;
    const RegisterSet *live
        = activation->liveness->live[code_offset_of(activation->code, instruction_after(suspend))];
    resumption->registers = GRAPH_ARRAY(b->graph, Node *, activation->liveness->register_count);
    for (int32_t index = FRAME_THIS; index < suspend->a; index++) {
        if (set_has(live, index))
            b->registers[index] = resumption->registers[index] = index == suspend->b
                ? generator
                : load_pinned(b, resumption->saved, saved_register(index));
    }
    b->registers[suspend->a] = sent;
    b->registers[suspend->a + 1] = INT32(RESUME_NEXT);
}

// After a deoptimization, inlined_generator_end_step or the `next` continuation ends the step.
static void inline_resumption(
    Builder *b, const Call *call, const Instruction *suspend, GeneratorRun *run)
{
    Activation *outer = b->activation;
    Step step = b->step;
    Node *generator = run->generator;
    Resumption resumption
        = { .saved = load_pinned(b, generator, SAVED_FIELD), .yields = &run->yields };
    initialize(b, generator, STATE_FIELD, INT32(COROUTINE_RUNNING));
    note_effect(b);
    begin_callee(b, call, checkpoint(b), &run->returns);
    note_effect(b);
    b->activation->resumption = &resumption;
    b->activation->frequency = 1
        / MAX(site_frequency(
                  call->code, code_entry_point_profile(call->code, instruction_after(suspend))),
            1);
    load_saved_registers(b, suspend, generator, run->sent);
    walk_bytecode(b, code_offset_of(call->code, instruction_after(suspend)));
    b->activation = outer;
    b->step = step;
    b->checkpoint_registers = NULL;
    note_effect(b);
}

static bool can_be_inlined(const Code *code)
{
    const Instruction *suspensions[MAX_INLINED_RESUMPTIONS];
    return find_suspensions(code, suspensions);
}

static Node *load_generator_code(Builder *b, Node *generator)
{
    return load(b, load(b, generator, FUNCTION_FIELD), FUNCTION_CODE_FIELD);
}

static void guard_generator_code(Builder *b, Node *generator, Code *code)
{
    Node *function = load(b, generator, FUNCTION_FIELD);
    guard(b, is_same(load_generator_code(b, generator), POINTER(code)));
    learn_here(b, function);
    assume_contents(b, function, FUNCTION_CODE_FIELD, POINTER(code));
}

static void guard_suspended(Builder *b, Node *generator)
{
    guard(b,
        int32s_are(
            IF_BELOW_OR_EQUAL, load_pinned(b, generator, STATE_FIELD), INT32(SUSPEND_YIELD)));
}

static Call resuming_call(Builder *b, Code *code, Node *generator)
{
    return (Call) { .callee = load(b, generator, FUNCTION_FIELD),
        .this_value = b->undefined,
        .new_target = b->undefined,
        .base = b->activation->liveness->register_count,
        .code = code };
}

static void finish_generator(Builder *b, Node *generator)
{
    initialize(b, generator, STATE_FIELD, INT32(COROUTINE_FINISHED));
    initialize(b, generator, SAVED_FIELD, NULL_POINTER);
}

// For a suspended generator with this code. It leaves the builder where the generator has returned
// and is finished, and gives the result.
static Node *run_generator(Builder *b, Code *code, GeneratorRun *run)
{
    const Instruction *suspensions[MAX_INLINED_RESUMPTIONS];
    uint32_t count = find_suspensions(code, suspensions);
    const Call call = resuming_call(b, code, run->generator);
    Node *site = load_pinned(b, run->generator, SITE_FIELD), **registers = b->registers;

    // The start comes last, since it runs only once.
    while (count && should_inline(b, &call)) {
        const Instruction *suspend = suspensions[--count];
        Join other = { 0 };
        if (count)
            branch_to(b,
                int32s_are(IF_NOT_EQUAL, site, INT32((int32_t)code_offset_of(code, suspend))),
                &other, NULL);
        inline_resumption(b, &call, suspend, run);
        bind_join(b, &other, NULL);
    }
    jump_to(b, &b->step.slow, NULL);

    Node *result = bind_returns(b, &run->returns, registers);
    finish_generator(b, run->generator);
    return result;
}

static void step_delegating_generator(Builder *b, Instruction *pc)
{
    Node *item = HELPER(
        probe_delegated_element, ALL_REGIONS, FORM_TAGGED, TYPE_ANY, as_seen_iterator(b, pc));
    guard_slowly(b, is_not_type(item, TYPE_EMPTY));
    note_effect(b);
    set_register(b, pc->c, item);
}

static bool delegates_or_keeps_arguments(const Code *code)
{
    FOR_EACH_INSTRUCTION(pc, code)
    {
        if (pc->opcode == OP_suspend && pc->d == SUSPEND_YIELD_RESULT)
            return true;
    }
    return code->keeps_arguments;
}

// As coroutine_call_resumption does. An exception deoptimizes, so that the unwinder ends the step.
static void call_generator(Builder *b, const Code *code, Node *generator)
{
    Node *resumption = load_pinned(b, generator, RESUMPTION_FIELD);
    guard_slowly(b, negated(is_same(resumption, NULL_POINTER)));
    Node *entry = load_pinned(b, resumption, POINTER_FIELD(SiteProfile, optimized, REGION_OTHER));
    guard_slowly(b, negated(is_same(entry, NULL_POINTER)));
    if (!b->block)
        return;
    int32_t slot = callee_slot(b, b->activation->liveness->register_count);
    // The callee restores its registers before it checks the stack.
    b->graph->slot_count = MAX(b->graph->slot_count, slot + (int32_t)code->register_count);
    store_slot(b, slot + FRAME_NEW_TARGET, b->undefined);
    store_slot(b, slot + FRAME_CALLEE, load(b, generator, FUNCTION_FIELD));
    store_slot(b, slot + FRAME_THIS, generator);
    store_slot(b, slot + FRAME_FIRST_ARGUMENT, b->undefined);
    note_effect(b);
    Node *item = add_node(b,
        &(Node) { .kind = NODE_call,
            .form = FORM_TAGGED,
            .types = TYPE_VALUE,
            .bits = slot,
            .state = checkpoint(b),
            INPUTS(entry, INT32(0)) });
    write_regions(b, ALL_REGIONS);
    note_effect(b);

    Join has_yielded = { 0 };
    Node *state = load_pinned(b, generator, STATE_FIELD);
    branch_to(b, int32s_are(IF_NOT_EQUAL, state, INT32(COROUTINE_RUNNING)), &has_yielded, NULL);
    finish_generator(b, generator);
    finish_iteration(b);
    bind_join(b, &has_yielded, NULL);
    set_register(b, b->step.pc->c, item);
}

void step_generator(Builder *b, Instruction *pc)
{
    Code *code = (*site_seen_iterator(code_cache(b->activation->code, pc->d)))->code;
    if (delegates_or_keeps_arguments(code))
        return step_delegating_generator(b, pc);
    GeneratorRun run = { .generator = as_seen_iterator(b, pc), .sent = b->undefined };
    guard_generator_code(b, run.generator, code);
    guard_suspended(b, run.generator);
    const Call call = resuming_call(b, code, run.generator);
    if (!can_be_inlined(code) || !should_inline(b, &call))
        return call_generator(b, code, run.generator);
    Node **registers = b->registers;
    run_generator(b, code, &run);
    finish_iteration(b);
    Node *item = bind_returns(b, &run.yields, registers);
    set_register(b, pc->c, item);
}

// Each closure of a generator function has a prototype of its own, so there may be several entries.
static bool has_seen_only_generators(const PropertyCache *cache)
{
    for (const CacheCase *each = &cache->first; each; each = each->next) {
        if (each->entry.structure && each->entry.structure->object_class != &generator_class)
            return false;
    }
    return cache->first.entry.structure && !cache->is_megamorphic;
}

void expect_noted_generator(Builder *b, const PropertyCache *cache, Node *base)
{
    const SiteNotes *notes = site_notes(cache);
    if (!notes || !notes->generator_code || !has_seen_only_generators(cache) || b->step.deopts
        || !b->step.may_deopt || !can_be_inlined(notes->generator_code))
        return;
    guard_class(b, base, &generator_class);
    guard_generator_code(b, base, notes->generator_code);
}

Node *try_generator_next(Builder *b, const Call *call, int32_t unused_variant)
{
    Node *generator = call->this_value;
    if (!call->gives_result || !b->step.may_deopt
        || call->code->realm != b->activation->code->realm)
        return NULL;
    guard_class(b, generator, &generator_class);
    const Node *code = load_generator_code(b, generator);
    if (!b->block || !node_is_constant(code) || !can_be_inlined((const Code *)code->bits))
        return NULL;
    guard_suspended(b, generator);
    return CALL_CONTINUATION(
        CONTINUATION_GENERATOR_NEXT, generator, call->count ? call->arguments[0] : b->undefined);
}

// The code is a constant only where try_generator_next has made its guards.
void lower_resume_generator(Builder *b, Instruction *pc)
{
    GeneratorRun run = { .generator = operand(b, pc->c), .sent = operand(b, pc->c + 1) };
    const Node *code = b->activation->arguments ? load_generator_code(b, run.generator) : NULL;
    if (!code || !node_is_constant(code))
        return call_slow_path(b);
    Node **registers = b->registers;
    Node *result = run_generator(b, (Code *)code->bits, &run);
    jump_to(b, &run.yields, result);
    result = bind_returns(b, &run.yields, registers);
    set_register(b, pc->a, result);
}

// Compiled code has finished a generator that returned, whichever way it resumed it.
void lower_end_generator_step(Builder *b, const Instruction *pc)
{
    Node *state = load_pinned(b, operand(b, pc->c), STATE_FIELD);
    set_register(b, pc->a, test(b, int32s_are(IF_EQUAL, state, INT32(COROUTINE_FINISHED))));
}
