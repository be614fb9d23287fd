// Turns a chain of tests into an instruction's jump, or into its boolean.
#include "jit/optimizing/builder/builder.h"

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

static void finish(Decision *decision, Node *value)
{
    Builder *b = decision->b;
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
