// Chooses callees to inline, and builds their code in place of the call.
#include "jit/optimizing/builder/builder.h"

#include "runtime/realm.h"

// Sizes are in words of bytecode.
enum {
    TINY_SIZE = 30, // No larger than a call.
    SMALL_SIZE = 100,
    LARGEST_SIZE = 500,
    DEPTH_FOR_SMALL_CALLEES = 3, // What the larger ones leave of the greatest depth.
    OVERDRAFT = 1500, // Of the budget.
    MAX_TAIL_FAILURES = 3, // An inlined tail call has no slow path for a tail call of its own.
    MAX_INLINED_ARGUMENTS = 16,
    MAX_OUTER_LOOPS = 2, // Calls of one built-in script around another call of it.
};

// An accessor has no count, but runs about as often as the loop around it.
static double uncounted_frequency(const Builder *b)
{
    const Activation *activation = b->activation;
    const Code *code = activation->code;
    const LoopShape *loop = activation->loops.innermost[code_offset_of(code, b->step.pc)];
    if (!loop || !code->compilations)
        return 0.5;
    const Instruction *header = instruction_at(code->instructions, (int32_t)loop->start);
    return 0.5 * site_frequency(code, code_entry_point_profile(code, header));
}

static bool resumes_generator(const Instruction *pc)
{
    return pc->opcode == OP_iterator_next
        || (pc->opcode == OP_call_runtime && pc->b == RUNTIME_resume_generator);
}

static double call_frequency(const Builder *b)
{
    const Activation *activation = b->activation;
    const Code *code = activation->code;
    if (b->vm->options.force_eager_compilation || resumes_generator(b->step.pc))
        return 1;
    if (code->is_hidden)
        return activation->frequency;
    // Only baseline code counts.
    bool is_counted = instruction_is_call(b->step.pc) && code->compilations;
    return activation->frequency
        * (is_counted ? site_frequency(code, code_site_profile(code, b->step.pc))
                      : uncounted_frequency(b));
}

// Whether the function's own frame has been given up, or would be.
static bool is_without_own_frame(const Builder *b, const Call *call)
{
    const FrameState *outermost = b->activation->caller ? b->activation->caller->frame : NULL;
    while (outermost && outermost->caller)
        outermost = outermost->caller;
    return outermost ? outermost->base : call->is_tail || b->activation->base;
}

// One that takes the place of the function's own frame must be able to give it up too.
static bool has_suitable_instructions(const Code *code, bool replaces_frame)
{
    FOR_EACH_INSTRUCTION(pc, code)
    {
        if (pc->opcode == OP_debugger
            || (pc->opcode == OP_call_runtime && pc->b == RUNTIME_direct_eval)
            || (replaces_frame && pc->opcode == OP_call_spread && (pc->flags & FLAG_TAIL)))
            return false;
    }
    return true;
}

static int32_t frame_base(Builder *b, const Call *call)
{
    return callee_slot(b, call->base)
        + (call->code->keeps_arguments ? FRAME_FIRST_ARGUMENT + (int32_t)call->count : 0);
}

static bool passes_closure(const Call *call)
{
    for (uint32_t index = 0; index < call->count; index++) {
        if (call->arguments[index]->types == TYPE_FUNCTION)
            return true;
    }
    return false;
}

// A call of a generator function runs only as far as its first `suspend`.
static uint32_t size_to_inline(const Builder *b, const Code *code)
{
    if (code->info->is_generator && !resumes_generator(b->step.pc)
        && code->tables->word_count <= LARGEST_SIZE) {
        FOR_EACH_INSTRUCTION(pc, code)
        {
            if (pc->opcode == OP_suspend)
                return code_offset_of(code, pc);
        }
    }
    return code->tables->word_count;
}

static bool is_worthwhile(const Builder *b, const Call *call)
{
    uint32_t size = size_to_inline(b, call->code);
    double frequency = call_frequency(b);
    if (b->block->is_cold)
        return false;
    if (size <= TINY_SIZE)
        return frequency > 0.01 && b->inlining_budget > -2 * OVERDRAFT;
    if (size > SMALL_SIZE && b->activation->depth >= MAX_INLINING_DEPTH - DEPTH_FOR_SMALL_CALLEES)
        return false;
    // Small callees gain most, so a large one that comes first must not starve them. And one that
    // is cut off from its own small callees would run slower than if it were called.
    int64_t overdraft = size > SMALL_SIZE ? 0 : b->activation->depth ? 2 * OVERDRAFT : OVERDRAFT;
    if (size > b->inlining_budget + overdraft)
        return false;
    bool is_favoured = passes_closure(call) || call->callee->kind == NODE_allocate;
    return size <= SMALL_SIZE || (is_favoured && size <= LARGEST_SIZE)
        ? frequency > 0.1
        : size <= LARGEST_SIZE && frequency > 0.4;
}

bool should_inline(Builder *b, const Call *call)
{
    const Activation *activation = b->activation;
    const Code *code = call->code;
    bool replaces_frame = call->is_tail && !activation->caller;
    if (!b->block || !code->instructions || code->realm != activation->code->realm
        || activation->depth >= MAX_INLINING_DEPTH || call->count > MAX_INLINED_ARGUMENTS
        || code->is_never_inlined || (code->tables->handler_count && is_without_own_frame(b, call))
        || (replaces_frame
            && (b->script->code->keeps_arguments
                || b->script->code->optimizations->failures > MAX_TAIL_FAILURES))
        || frame_base(b, call) + (int32_t)code->register_count
            > b->graph->own_slots + MAX_INLINED_SLOTS)
        return false;
    if (code->info->is_generator ? code->keeps_arguments : code_suspends(code))
        return false;
    unsigned recursions = 0;
    for (const Activation *each = activation; each; each = each->outer)
        recursions += each->code == code;
    // A `map` inside another's callback is a nested loop, and no recursion.
    bool is_nested_loop = code->script->kind == SOURCE_BUILTIN && passes_closure(call);
    if (recursions > (is_nested_loop ? MAX_OUTER_LOOPS : size_to_inline(b, code) <= SMALL_SIZE))
        return false;
    return is_worthwhile(b, call) && has_suitable_instructions(code, replaces_frame);
}

void begin_callee(Builder *b, const Call *call, State *caller, Join *returns)
{
    const Activation *outer = b->activation;
    Code *code = call->code;
    int32_t base = frame_base(b, call);
    double frequency = call_frequency(b);
    // A stack trace needs only the code, so the true callee need not exist.
    Value function = node_is_constant(call->callee)
        ? constant_as_value(call->callee)
        : value_from_cell(closure_create(b->vm, code, NULL));
    graph_embed(b->graph, value_as_cell(function));

    Activation *activation = activation_create(b, code, function);
    activation->callee = call->callee;
    activation->new_target = call->new_target;
    activation->arguments = GRAPH_ARRAY(b->graph, Node *, call->count + 1);
    for (uint32_t index = 0; index < call->count; index++)
        activation->arguments[index] = call->arguments[index];
    activation->argument_count = call->count;
    activation->base = base;
    activation->caller = caller;
    activation->returns = returns;
    activation->frequency = frequency;
    activation->depth = outer->depth + 1;

    b->registers[FRAME_THIS] = call->this_value;
    for (uint32_t index = 0; index < MIN(code->parameter_count, call->count); index++)
        b->registers[FRAME_FIRST_ARGUMENT + index] = call->arguments[index];
    b->graph->slot_count = MAX(b->graph->slot_count, base + (int32_t)code->register_count);
    b->inlining_budget -= code->tables->word_count;
}

Node *inline_call(Builder *b, const Call *call)
{
    Activation *outer = b->activation;
    Step step = b->step;
    Node **registers = b->registers;
    Join returns = { 0 };
    if (call->is_tail) {
        begin_callee(b, call, outer->caller, outer->returns);
    } else {
        bool constructs = call->new_target != b->undefined;
        StateEntry this_value
            = { .value = constructs ? call->this_value : NULL, .slot = call->base + FRAME_THIS };
        begin_callee(b, call, state_after(b, &this_value), &returns);
    }
    walk_bytecode(b, 0);
    b->activation = outer;
    b->step = step;
    b->checkpoint_registers = NULL;
    note_effect(b);
    if (call->gives_result && returns.count > 1)
        thread_jumps(b, &returns, registers);
    return bind_returns(b, &returns, registers);
}
