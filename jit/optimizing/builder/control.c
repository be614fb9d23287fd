// Lowers jumps, switches and the ways out of a function.
#include "jit/optimizing/builder/builder.h"

// The emitter writes the prologue, and inline_call fills an inlined frame.
LOWER(enter)
{
}

LOWER(move)
{
    set_register(b, pc->a, operand(b, pc->b));
}

LOWER(jump)
{
    jump_to(b, target_at(b, pc->a), NULL);
}

static Node *case_number(Builder *b, Node *value, Join *no_case)
{
    if (value->form == FORM_INT32)
        return value;
    if (value->form == FORM_TAGGED && b->step.may_deopt && !b->step.deopts)
        return as_int32(b, value);
    branch_to(b, is_not_type(value, TYPE_NUMBER), no_case, NULL);
    Node *number = as_double(b, value), *whole = as_truncated(b, number, true);
    branch_to(b, negated(doubles_are(IF_DOUBLE_EQUAL, as_double(b, whole), number)), no_case, NULL);
    return whole;
}

LOWER(switch)
{
    Join *no_case = target_at(b, OP_LENGTH_switch);
    Node *index = integer(b, MASM_SUB, case_number(b, operand(b, pc->a), no_case), INT32(pc->b));
    branch_to(b, int32s_are(IF_ABOVE_OR_EQUAL, index, INT32(pc->c)), no_case, NULL);
    Join **joins = GRAPH_ARRAY(b->graph, Join *, (uint32_t)pc->c);
    for (int32_t position = 0; position < pc->c; position++)
        joins[position] = target_at(b, b->activation->code->tables->jump_tables[pc->d + position]);
    switch_to(b, index, joins, (uint32_t)pc->c);
}

void leave_activation(Builder *b, Node *result)
{
    if (b->activation->returns)
        jump_to(b, b->activation->returns, result);
    else
        end_block(b, &(Node) { .kind = NODE_return, INPUTS(result) });
}

LOWER(return )
{
    leave_activation(b, operand(b, pc->a));
}

LOWER(throw)
{
    call_slow_path(b);
    end_block(b, &(Node) { .kind = NODE_unreachable });
}
