// Turns a chain of tests into an instruction's jump, or into its boolean.
#include "jit/optimizing/builder/builder.h"

#include "runtime/operations/conversions.h"

#include <string.h>

static bool heed_negation(const Decision *decision, bool truth)
{
    return truth != (decision->b->step.pc->flags & FLAG_NEGATED);
}

static Join *join_for(Decision *decision, bool truth)
{
    const Instruction *pc = decision->b->step.pc;
    return instruction_is_jump(pc) && heed_negation(decision, truth) ? target_at(decision->b, pc->a)
                                                                     : &decision->done;
}

static Node *value_for(const Decision *decision, bool truth)
{
    Builder *b = decision->b;
    return instruction_is_jump(b->step.pc)
        ? NULL
        : VALUE(value_from_boolean(heed_negation(decision, truth)));
}

void decide(Decision *decision, bool truth, Predicate predicate)
{
    branch_to(decision->b, predicate, join_for(decision, truth), value_for(decision, truth));
}

void decide_always(Decision *decision, bool truth)
{
    jump_to(decision->b, join_for(decision, truth), value_for(decision, truth));
}

// What a conditional jump on the register does if that holds the constant.
static Answer answer_of_jump(Builder *b, const Instruction *jump, int32_t tested, Node *constant)
{
    if (!node_is_constant(constant) || jump->b != tested)
        return ANSWER_UNKNOWN;
    Value value = constant_as_value(constant);
    bool is_negated = jump->flags & FLAG_NEGATED;
    if (jump->opcode == OP_jump_if_true)
        return to_boolean(value) != is_negated;
    Value other = jump->opcode == OP_jump_if_strict_equal && jump->c < 0
        ? b->activation->code->data[jump->c]
        : VALUE_EMPTY;
    return other == VALUE_TRUE || other == VALUE_FALSE ? (value == other) != is_negated
                                                       : ANSWER_UNKNOWN;
}

void thread_jumps(Builder *b, Join *results, Node **registers_or_null)
{
    const Instruction *pc = b->step.pc, *next = instruction_after(pc);
    if (!instruction_is_jump(next) || next->opcode == OP_jump)
        return;
    size_t size = (size_t)b->activation->liveness->register_count * sizeof(Node *);
    for (Edge **link = &results->edges, *edge; (edge = *link);) {
        Answer jumps = answer_of_jump(b, next, pc->a, edge->value);
        if (jumps == ANSWER_UNKNOWN) {
            link = &edge->next;
            continue;
        }
        *link = edge->next;
        results->count--;
        edge->registers
            = memcpy(graph_allocate(b->graph, size), registers_or_null ?: edge->registers, size);
        edge->registers[pc->a] = edge->value;
        Join *target = target_at(b,
            opcode_formats[pc->opcode].length
                + (jumps ? next->a : opcode_formats[next->opcode].length));
        edge->next = target->edges;
        target->edges = edge;
        target->count++;
    }
}

static void finish(Decision *decision, Node *value)
{
    Builder *b = decision->b;
    if (!instruction_is_jump(b->step.pc))
        thread_jumps(b, &decision->done, NULL);
    value = bind_join(b, &decision->done, value);
    if (!instruction_is_jump(b->step.pc))
        set_register(b, b->step.pc->a, value);
}

void conclude(Decision *decision, Predicate predicate)
{
    Builder *b = decision->b;
    if (!heed_negation(decision, true))
        predicate = negated(predicate);
    if (!instruction_is_jump(b->step.pc)) {
        finish(decision, test(b, predicate));
        return;
    }
    branch_to(b, predicate, target_at(b, b->step.pc->a), NULL);
    finish(decision, NULL);
}

void conclude_always(Decision *decision, bool truth)
{
    if (join_for(decision, truth) != &decision->done)
        decide_always(decision, truth);
    finish(decision, value_for(decision, truth));
}
