// Says whether a register still matters once a loop has ended.
#include "jit/stencils/loops/graph.h"

#include "support/vector.h"

// How many registers an OPERAND_REG stands for, at most.
static int32_t run_length(const Instruction *pc)
{
    enum { LONGEST_RECORD = 3 };
    switch (pc->opcode) {
    case OP_call:
    case OP_construct:
        return FRAME_FIRST_ARGUMENT + pc->d;
    case OP_call_spread:
    case OP_construct_spread:
        return FRAME_FIRST_ARGUMENT;
    case OP_call_runtime:
    case OP_new_object:
        return pc->d;
    case OP_concat:
    case OP_new_array:
        return pc->c;
    default:
        return LONGEST_RECORD;
    }
}

static bool reads(const Instruction *pc, int32_t wanted)
{
    // A call fills in most of its callee's header itself.
    int32_t skipped = pc->opcode < OP_call || pc->opcode > OP_construct_spread ? 0
        : pc->flags & FLAG_HAS_NEW_TARGET                                      ? FRAME_NEW_TARGET
        : pc->opcode >= OP_construct || (pc->flags & FLAG_NO_THIS) ? FRAME_FIRST_ARGUMENT
                                                                   : FRAME_THIS;
    for (unsigned index = 0; index < MAX_OPERANDS; index++) {
        OperandKind kind = opcode_formats[pc->opcode].operands[index];
        int32_t first = kind ? instruction_operand(pc, index) : 0;
        if (kind == OPERAND_SRC ? wanted == first
                                : kind == OPERAND_REG && wanted >= first + skipped
                    && wanted < first + run_length(pc))
            return true;
    }
    return false;
}

typedef struct Search {
    VECTOR(uint32_t) pending;
    bool *is_seen;
    bool gave_up;
} Search;

static void visit(Search *search, uint32_t offset)
{
    if (!search->is_seen[offset])
        search->gave_up |= !vector_push(&search->pending, offset);
    search->is_seen[offset] = true;
}

static void visit_successors(Search *search, const Code *code, uint32_t offset, int32_t wanted)
{
    const CodeTables *tables = code->tables;
    const Instruction *pc = instruction_at(code->instructions, (int32_t)offset);
    OperandKind first = opcode_formats[pc->opcode].operands[0];
    for (uint32_t index = 0; index < tables->handler_count; index++) {
        if (offset >= tables->handlers[index].start && offset < tables->handlers[index].end)
            visit(search, tables->handlers[index].target);
    }
    if (first == OPERAND_JUMP)
        visit(search, offset + (uint32_t)pc->a);
    for (int32_t index = 0; pc->opcode == OP_switch && index < pc->c; index++)
        visit(search, offset + (uint32_t)tables->jump_tables[pc->d + index]);
    uint32_t next = offset + opcode_formats[pc->opcode].length;
    if (pc->opcode != OP_jump && pc->opcode != OP_return && pc->opcode != OP_throw
        && !(first == OPERAND_DST && pc->a == wanted) && next < tables->word_count)
        visit(search, next);
}

// The search starts at the loop's head, and so follows every way out of it.
bool register_outlives_loop(const Graph *graph, int32_t frame_register)
{
    enum { MAX_VISITS = 20000 };
    const Code *code = graph->code;
    Search search = { .is_seen = calloc(code->tables->word_count, sizeof(bool)) };
    if (!search.is_seen)
        return true;
    visit(&search, code_offset_of(code, graph->loop));
    bool is_read = false;
    for (uint32_t visits = 0; search.pending.count && !is_read && !search.gave_up; visits++) {
        uint32_t offset = search.pending.items[--search.pending.count];
        const Instruction *pc = instruction_at(code->instructions, (int32_t)offset);
        is_read = reads(pc, frame_register);
        visit_successors(&search, code, offset, frame_register);
        search.gave_up |= visits == MAX_VISITS;
    }
    free(search.is_seen);
    vector_release(&search.pending);
    return is_read || search.gave_up;
}
