// Threads a jump past the branches that test what it has just put in a phi, as a call does after a
// polymorphic lookup of its method.
#include "jit/backend/emitter/emitter.h"

enum { MAX_SKIPPED_BLOCKS = 12 };

static bool is_in_register(const Block *join, const Node *phi)
{
    FOR_EACH_REGISTER(index, GENERAL_REGISTERS)
    {
        if (join->registers->values[index] == phi)
            return true;
    }
    return false;
}

// The answer is unknown too if asking would move a value, for then the registers would not be the
// same on both ways to what follows.
static Answer answer_after(const Block *from, const Node *branch)
{
    const Block *join = from->successors[0];
    const Node *phi = branch->inputs[0];
    Node *right = branch->input_count > 1 ? branch->inputs[1] : NULL;
    if (phi->kind != NODE_phi || phi->block != join || (right && !node_is_constant(right))
        || (phi->form != FORM_TAGGED && branch->variant != PREDICATE_INT32)
        || !is_in_register(join, phi))
        return ANSWER_UNKNOWN;
    Node question = *branch;
    question.inputs = (Node *[]) { phi->inputs[from->position_in_successor], right };
    return predicate_answer(&question);
}

// Returns NULL if the block has work to do.
static Block *block_after(const Block *from, const Block *block)
{
    if (block->first || block->is_emitted)
        return NULL;
    if (block->terminator->kind == NODE_jump)
        return block->successors[0]->predecessor_count == 1 ? block->successors[0] : NULL;
    Answer answer = block->terminator->kind == NODE_branch ? answer_after(from, block->terminator)
                                                           : ANSWER_UNKNOWN;
    return answer == ANSWER_UNKNOWN ? NULL : block->successors[answer == ANSWER_NO];
}

Block *thread_jump(Emitter *e, const Block *from)
{
    Block *join = from->successors[0], *block = join;
    if (!join->phis || block_is_header(join))
        return join;
    for (int count = 0; count < MAX_SKIPPED_BLOCKS; count++) {
        Block *next = block_after(from, block);
        if (!next || next->phis || next->is_emitted || block_is_header(next)
            || next->is_cold != from->is_cold)
            break;
        block = next;
    }
    if (!block->registers)
        block->registers = join->registers;
    return block;
}
