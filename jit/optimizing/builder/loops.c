// Lowers the head of a loop.
#include "jit/optimizing/builder/builder.h"

void enter_loop(Builder *b, Target *target)
{
    const Activation *activation = b->activation;
    const Position *position
        = &activation->liveness->positions[code_offset_of(activation->code, b->step.pc)];
    target->loop = begin_loop(b, position->live, position->loop->assigned);
    target->loop->exits = b->step.exits;
}

LOWER(loop)
{
    add_exiting_node(b, &(Node) { .kind = NODE_poll });
}
