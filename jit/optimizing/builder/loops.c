// Lowers the head of a loop, and the way into its vector form.
#include "jit/optimizing/builder/builder.h"

#include "jit/optimizing/helpers/helpers.h"

// The test may read a register that is not set yet, which can only mislead this heuristic.
static Node *bound_or_branch(Builder *b, int32_t index, Join *unknown)
{
    Node *bound = operand(b, index);
    if (bound->form != FORM_DOUBLE)
        branch_to(b, is_not_type(bound, TYPE_NUMBER), unknown, NULL);
    return b->block ? as_truncated(b, bound, true) : INT32(0);
}

static void branch_if_short(Builder *b, const VectorLoop *loop, Join *to_body)
{
    Join unknown = { 0 };
    Node *to = bound_or_branch(b, loop->to, &unknown);
    Node *distance = integer(b, MASM_SUB, to, bound_or_branch(b, loop->from, &unknown));
    branch_to(b, int32s_are(IF_BELOW, distance, INT32(loop->min_distance)), to_body, NULL);
    bind_join(b, &unknown, NULL);
    if (to_body->count)
        make_cold(b);
}

static VectorLoop *find_vector_loop(Builder *b)
{
    const Activation *activation = b->activation;
    uint32_t offset = code_offset_of(activation->code, b->step.pc);
    LoopEntry entry = { .result = b->script->result,
        .registers = b->registers,
        .assigned = activation->loops.innermost[offset]->assigned };
    return vector_loop_find_with_helpers(b->vm, activation->code, b->step.pc, &entry);
}

static void run_vector_iterations(Builder *b, VectorLoop *loop)
{
    int32_t base = b->activation->base;
    Join to_body = { 0 };
    if (loop->min_distance)
        branch_if_short(b, loop, &to_body);
    for (uint32_t index = 0; index < loop->reads.count; index++)
        store_slot(b, base + loop->reads.items[index], operand(b, loop->reads.items[index]));
    HELPER(vector_loop_run,
        loop->writes_variables ? ALL_REGIONS : ONLY_REGION(REGION_TYPED_ELEMENTS), FORM_NONE, 0,
        b->vm_node, slot_address(b, base), constant_word(b->graph, (uintptr_t)loop, TYPE_INTERNAL));
    for (uint32_t index = 0; index < loop->writes.count; index++) {
        int32_t written = loop->writes.items[index];
        set_register(b, written, load_slot(b, base + written, TYPE_ANY));
    }
    bind_join(b, &to_body, NULL);
}

// Only a guess: the bound's register may be set again in each iteration.
static int64_t known_iterations_left(Builder *b, const LoopShape *shape)
{
    const Instruction *test
        = instruction_at(b->activation->code->instructions, (int32_t)shape->last);
    if (test->opcode != OP_jump_if_less || (test->flags & FLAG_NEGATED))
        return 0;
    const Node *counter = operand(b, test->b), *bound = operand(b, test->c);
    bool are_known = node_is_constant(counter) && counter->form == FORM_INT32
        && node_is_constant(bound) && bound->form == FORM_INT32;
    return are_known ? bound->bits - counter->bits : 0;
}

// A short loop is unrolled whole, so that its counter is a constant in each iteration.
static bool try_to_unroll(Builder *b, Target *target, const LoopShape *shape)
{
    enum { MAX_ITERATIONS = 4, MAX_UNROLLED_WORDS = 300 };
    int64_t left = known_iterations_left(b, shape), size = shape->last - shape->start;
    if (left <= 0 || target->peeled_count + left > MAX_ITERATIONS
        || left * size > MIN(MAX_UNROLLED_WORDS, b->inlining_budget))
        return false;
    target->peeled_count++;
    b->inlining_budget -= size;
    return true;
}

// Such a variable, as in `let least;`, would stay boxed for the sake of the first iteration.
static bool starts_with_unset_variable(Builder *b, const LoopShape *shape)
{
    const Liveness *liveness = b->activation->liveness;
    for (int32_t index = FRAME_FIRST_ARGUMENT; index < liveness->register_count; index++) {
        if (set_has(shape->assigned, index) && set_has(liveness->live[shape->start], index)
            && operand(b, index)->types == TYPE_UNDEFINED)
            return true;
    }
    return false;
}

static bool is_innermost(const Code *code, const LoopShape *shape)
{
    const Instruction *pc
        = instruction_after(instruction_at(code->instructions, (int32_t)shape->start));
    while (code_offset_of(code, pc) < shape->last && pc->opcode != OP_loop)
        pc = instruction_after(pc);
    return pc->opcode != OP_loop;
}

// Hoisting does most of what peeling would, with no copy. But it cannot change a variable's type,
// and it gives up on checks once they have failed at the entry.
static bool try_to_peel_first(Builder *b, Target *target, const LoopShape *shape)
{
    enum { MAX_PEELED_WORDS = 150 };
    int64_t size = shape->last - shape->start;
    if (target->peeled_count || b->block->is_cold
        || size > MIN(MAX_PEELED_WORDS, b->inlining_budget)
        || !(b->step.deopts >= MAX_DEOPTS || starts_with_unset_variable(b, shape))
        || !is_innermost(b->activation->code, shape))
        return false;
    target->peeled_count++;
    b->inlining_budget -= size;
    return true;
}

void enter_loop(Builder *b, Target *target)
{
    const Activation *activation = b->activation;
    uint32_t offset = code_offset_of(activation->code, b->step.pc);
    if (try_to_unroll(b, target, activation->loops.innermost[offset]))
        return;
    VectorLoop *vector = find_vector_loop(b);
    if (!vector && try_to_peel_first(b, target, activation->loops.innermost[offset]))
        return;
    if (vector)
        run_vector_iterations(b, vector);
    target->loop = begin_loop(
        b, activation->liveness->live[offset], activation->loops.innermost[offset]->assigned);
    target->loop->deopts = b->step.deopts;
    target->loop->has_vector_form = vector;
}

// An interrupt cuts a vector loop short, and only coming in again takes it up.
LOWER(loop)
{
    if (b->activation->targets[code_offset_of(b->activation->code, pc)]->loop)
        add_node_with_deopt(b, &(Node) { .kind = NODE_poll, .variant = b->loop->has_vector_form });
}
