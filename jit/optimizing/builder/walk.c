// Walks a function's bytecode, and keeps what its registers hold.
#include "jit/optimizing/builder/continuations.h"
#include "jit/optimizing/builder/library.h"

#include <string.h>

// For each word of the function, beyond a fixed allowance.
enum { BASE_INLINING_BUDGET = 1200, INLINING_BUDGET_PER_WORD = 1, REFUND_IN_QUARTERS = 3 };

typedef void (*Lowering)(Builder *b, Instruction *pc);

#define AS_ENTRY(name) [OP_##name] = lower_##name,
#define AS_SHARED_ENTRY(name, opcode) [OP_##opcode] = lower_##name,
static const Lowering lowerings[OPCODE_COUNT]
    = { FOR_EACH_LOWERING(AS_ENTRY, AS_SHARED_ENTRY) AS_ENTRY(new_regexp) };

Node *operand(Builder *b, int32_t index)
{
    const Activation *activation = b->activation;
    if (index < 0)
        return VALUE(activation->code->data[index]);
    if (index < FRAME_THIS)
        return index == FRAME_CALLEE ? activation->callee : activation->new_target;
    return b->registers[index] ? b->registers[index] : b->undefined;
}

void set_register(Builder *b, int32_t index, Node *value)
{
    if (!b->owns_registers) {
        size_t size = (size_t)b->activation->liveness->register_count * sizeof(Node *);
        b->registers = memcpy(graph_allocate(b->graph, size), b->registers, size);
        b->owns_registers = true;
    }
    b->registers[index] = value;
    // Going back there would keep the old value alive.
    if (b->checkpoint_registers && set_has(b->checkpoint_registers, index))
        b->checkpoint = NULL;
}

static Target *target_of(Builder *b, const Activation *activation, uint32_t offset)
{
    Target **target = &activation->targets[offset];
    if (!*target)
        *target = GRAPH_NEW(b->graph, Target);
    return *target;
}

Join *target_in(Builder *b, const Activation *activation, uint32_t from, uint32_t to)
{
    const LoopShape *loop = activation->loops.innermost[to];
    if (loop && loop->start == to)
        loop = loop->outer;
    return loop && from < loop->start ? NULL : &target_of(b, activation, to)->join;
}

Join *target_at(Builder *b, int32_t words)
{
    uint32_t from = b->step.site->offset;
    Join *target = target_in(b, b->activation, from, from + (uint32_t)words);
    if (!target)
        graph_fail(b->graph, "it jumps into a loop");
    return target;
}

static uint32_t next_random(Builder *b)
{
    b->random = b->random * 1664525 + 1013904223;
    return b->random >> 16;
}

// Deoptimizes at some instructions, every few times that one of them is reached.
static void force_deopt(Builder *b)
{
    if (b->step.pc->opcode == OP_enter || next_random(b) % 4)
        return;
    const Field counter = INT32_FIELD(Vm, forced_deopt_clock, REGION_OTHER);
    Node *time = load_pinned(b, b->vm_node, counter);
    time = integer(b, MASM_ADD, time, INT32(1));
    initialize(b, b->vm_node, counter, time);
    deopt_blamelessly_unless(b, time, (2 << next_random(b) % 6) - 1);
}

static void begin_step(Builder *b, Instruction *pc)
{
    const unsigned deopt_bits = PROFILE_DEOPTIMIZED | PROFILE_DEOPTIMIZED_BEFORE;
    const Code *code = b->activation->code;
    uint32_t offset = code_offset_of(code, pc);
    Site *site = GRAPH_NEW(b->graph, Site);
    *site = (Site) { b->activation->origin, offset, code->optimizations->deopt_counts[offset] };
    b->step = (Step) {
        .pc = pc, .site = site, .profile = pc->profile & ~deopt_bits, .deopts = site->deopts
    };
    b->step.may_deopt = b->step.deopts < MAX_DEOPTS && (pc->profile & deopt_bits) != deopt_bits;
    // Going back further could lead to a call of compiled code, which would not update the profile.
    if (b->step.deopts)
        b->checkpoint = NULL;
}

static void lower_slow_case(Builder *b)
{
    Join done = { 0 };
    jump_to(b, &done, NULL);
    bind_join(b, &b->step.slow, NULL);
    b->block->is_cold |= done.count;
    if (instruction_is_call(b->step.pc))
        call_slowly(b);
    else
        call_slow_path(b);
    if (b->step.slow_case_throws)
        end_block(b, &(Node) { .kind = NODE_unreachable });
    bind_join(b, &done, NULL);
}

static void lower_instruction(Builder *b, Instruction *pc)
{
    if (b->vm->options.force_deopts)
        force_deopt(b);
    Join done = { 0 };
    lower_proxy_case(b, &done);
    if (b->block && lowerings[pc->opcode])
        lowerings[pc->opcode](b, pc);
    else
        call_slow_path(b);
    bind_join(b, &done, NULL);
    if (b->step.slow.count)
        lower_slow_case(b);
}

// Code that starts inside a loop reaches its back edge before its head. The head then starts a
// second walk of the whole loop, so that no loop has two ways in. So does the back edge of an
// iteration that was peeled. Returns where to go on.
static uint32_t leave_loops(Builder *b, uint32_t offset, uint32_t next)
{
    const Activation *activation = b->activation;
    for (const LoopShape *shape = activation->loops.innermost[offset];
         shape && shape->last == offset; shape = shape->outer) {
        Target *head = activation->targets[shape->start];
        if (head && head->loop) {
            end_loop(b, head->loop, &head->join);
            head->loop = NULL;
        } else if (head && head->join.count) {
            jump_to(b, &target_of(b, activation, next)->join, NULL);
            return shape->start;
        }
    }
    return next;
}

void walk_bytecode(Builder *b, uint32_t offset)
{
    const Activation *activation = b->activation;
    while (offset < activation->code->tables->word_count) {
        Instruction *pc = instruction_at(activation->code->instructions, (int32_t)offset);
        Target *target = activation->targets[offset];
        graph_spend(b->graph, 1);
        begin_step(b, pc);
        if (target)
            bind_live(b, &target->join, activation->liveness->live[offset]);
        if (b->block && pc->opcode == OP_loop)
            enter_loop(b, target_of(b, activation, offset));
        const Block *block = b->block;
        Node *const *end = block ? block->end : NULL;
        if (block)
            (b->lower_instead ?: lower_instruction)(b, pc);
        // The budget is for machine code, so what is dead or has folded away is given back.
        if (activation->arguments && b->block == block && (!block || block->end == end))
            b->inlining_budget += opcode_formats[pc->opcode].length * REFUND_IN_QUARTERS / 4;
        offset = leave_loops(b, offset, offset + opcode_formats[pc->opcode].length);
    }
    end_block(b, &(Node) { .kind = NODE_unreachable });
}

// A function may be inlined many times, but is analysed once.
typedef struct AnalysedCode {
    struct AnalysedCode *next;
    Liveness liveness;
    LoopShapes loops;
} AnalysedCode;

static const AnalysedCode *analyse(Builder *b, const Code *code)
{
    Graph *graph = b->graph;
    for (const AnalysedCode *each = b->analysed; each; each = each->next) {
        if (each->liveness.code == code)
            return each;
    }
    AnalysedCode *analysed = GRAPH_NEW(graph, AnalysedCode);
    LivenessQuery query = { .code = code, .arena = &graph->arena, .work_left = &graph->work_left };
    if (!liveness_compute(&query, &analysed->liveness)) {
        graph_spend(graph, 0);
        graph_fail(graph, "memory ran out");
    }
    analysed->loops = loop_shapes_find(graph, code);
    analysed->next = b->analysed;
    return b->analysed = analysed;
}

static void ensure_profiles(Builder *b, Code *code)
{
    size_t size = code->tables->word_count;
    if (!code_profile_sites(b->vm, code))
        graph_fail(b->graph, "memory ran out");
    uint8_t **counts = &code->optimizations->deopt_counts;
    if (*counts)
        return;
    if (!HEAP_SET_IN(b->vm, *counts, heap_allocate_bytes_or_null(b->vm, size)))
        graph_fail(b->graph, "memory ran out");
    memset(*counts, 0, size);
}

// A sampler reads it for as long as the code lives.
static const Origin *origin_create(Builder *b, Code *code)
{
    Vm *vm = b->vm;
    const Activation *outer = b->activation;
    Origin *origin = vm->sampler ? HEAP_NEW(Origin) : GRAPH_NEW(b->graph, Origin);
    *origin = (Origin) { code, outer ? outer->origin : NULL,
        outer ? code_offset_of(outer->code, b->step.pc) : 0 };
    if (vm->sampler)
        graph_embed(b->graph, origin);
    return origin;
}

Activation *activation_create(Builder *b, Code *code, Value function)
{
    ensure_profiles(b, code);
    Activation *activation = GRAPH_NEW(b->graph, Activation);
    activation->outer = b->activation;
    activation->outer_pc = b->step.pc;
    activation->outer_registers = b->registers;
    activation->code = code;
    activation->origin = origin_create(b, code);
    activation->function = function;
    const AnalysedCode *analysed = analyse(b, code);
    activation->liveness = &analysed->liveness;
    activation->loops = analysed->loops;
    activation->targets = GRAPH_ARRAY(b->graph, Target *, code->tables->word_count + 1);
    activation->scratch = GRAPH_ARRAY(b->graph, RegisterSet, activation->liveness->set_words);
    b->activation = activation;
    b->checkpoint_registers = NULL;
    b->registers = GRAPH_ARRAY(b->graph, Node *, activation->liveness->register_count);
    b->owns_registers = true;
    return activation;
}

Node *home(Builder *b, int32_t slot, Types types)
{
    return node_create(
        b->graph, &(Node) { .kind = NODE_home, .form = FORM_TAGGED, .types = types, .bits = slot });
}

// An inlined function's own optimized code knows it. Otherwise NULL.
static const Scope *only_scope_of_callee(const Activation *activation)
{
    const Code *code = activation->code;
    const OptimizedCode *latest = code->optimizations->compilations;
    return latest && !code->has_many_closures && activation->callee->kind != NODE_allocate
        ? latest->only_scope
        : NULL;
}

Node *specialize_scope(Builder *b, Node *scope)
{
    bool is_inlined = b->activation->arguments;
    const Scope *only = is_inlined ? only_scope_of_callee(b->activation)
        : b->only_closure          ? b->only_closure->scope
                                   : NULL;
    bool is_second_guess = !is_inlined && b->script->code->has_many_closures;
    if (!only || b->step.deopts > is_second_guess || !b->step.may_deopt)
        return scope;
    if (!is_inlined)
        HEAP_SET_IN(b->vm, b->script->result->only_scope, only);
    Node *expected = POINTER(only);
    guard(b, is_same(scope, expected));
    return expected;
}

static void specialize_entry_registers(Builder *b, const Frame *frame)
{
    for (int32_t index = FRAME_FIRST_ARGUMENT; index < b->graph->own_slots; index++) {
        if (b->registers[index] && b->only_closure->scope
            && frame_registers(frame)[index] == (uintptr_t)b->only_closure->scope)
            set_register(b, index, specialize_scope(b, b->registers[index]));
    }
}

// The frame that asked for the code shows what a loop's variables are likely to hold.
static void load_entry_registers(Builder *b, const Frame *frame)
{
    const Liveness *liveness = b->activation->liveness;
    const Instruction *entry = b->script->entry;
    const RegisterSet *live = liveness->live[code_offset_of(liveness->code, entry)];
    for (int32_t index = FRAME_THIS; index < liveness->register_count; index++) {
        if (!set_has(live, index))
            continue;
        bool is_parameter = index < FRAME_FIRST_ARGUMENT + (int32_t)liveness->code->parameter_count;
        if (entry->opcode == OP_enter && !is_parameter)
            continue;
        Node *value = b->registers[index] = set_has(b->activation->loops.assigned, index)
            ? load_slot(b, index, TYPE_ANY)
            : home(b, index, TYPE_ANY);
        Value seen = frame && entry->opcode != OP_enter ? frame_registers(frame)[index] : 0;
        if (value_is_number(seen))
            value->entry_form = value_is_int32(seen) ? FORM_INT32 : FORM_DOUBLE;
    }
}

// A function that was hot with one closure often goes on with one other, as when a program sets
// itself up again. That is tried once.
static bool may_have_taken_over(const Code *code, const Frame *frame)
{
    const Scope *first = NULL, *own = value_as_function(frame->callee)->scope;
    for (const OptimizedCode *each = code->optimizations->compilations; each; each = each->older) {
        if (!each->only_scope || each->only_scope == own)
            continue;
        if (first && first != each->only_scope)
            return false;
        first = each->only_scope;
    }
    return first;
}

void script_graph_build(ScriptGraph *script, const Frame *frame)
{
    enum { MAX_OPTIMIZED_REGISTERS = 4000 };
    Graph *graph = &script->graph;
    if (script->code->register_count > MAX_OPTIMIZED_REGISTERS)
        graph_fail(graph, "it has too many variables");
    Builder builder = {
        .script = script,
        .graph = graph,
        .vm = script->vm,
        .versions = GRAPH_NEW(graph, Versions),
        .frame = node_create(graph, &(Node) { .kind = NODE_frame, .form = FORM_TAGGED }),
        .vm_node = node_create(graph, &(Node) { .kind = NODE_vm, .form = FORM_TAGGED }),
        .undefined = constant_value(graph, VALUE_UNDEFINED),
        .inlining_budget = BASE_INLINING_BUDGET
            + (int64_t)INLINING_BUDGET_PER_WORD * script->code->tables->word_count,
        .random = script->code->tables->word_count + script->vm->forced_deopt_clock,
    }, *b = &builder;
    Activation *root = activation_create(b, script->code, VALUE_EMPTY);
    root->callee = home(b, FRAME_CALLEE, TYPE_FUNCTION);
    root->new_target = home(b, FRAME_NEW_TARGET, TYPE_OBJECT | TYPE_UNDEFINED);
    root->frequency = 1
        / MAX(
            site_frequency(script->code, code_entry_point_profile(script->code, script->entry)), 1);
    graph->own_slots = graph->slot_count = root->liveness->register_count;
    if (frame && (!script->code->has_many_closures || may_have_taken_over(script->code, frame)))
        b->only_closure = value_as_function(frame->callee);
    begin_step(b, script->entry);
    script->entry_site = b->step.site;
    if (script->entry->opcode == OP_enter)
        script->parameters = parameters_of(script->code);
    plan_resumption(b);
    begin_first_block(b);
    load_entry_registers(b, frame);
    if (b->only_closure && script->entry->opcode != OP_enter)
        specialize_entry_registers(b, frame);
    walk_bytecode(b, code_offset_of(script->code, script->entry));
}
