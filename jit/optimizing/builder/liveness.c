// Finds a function's loops and live registers.
#include "jit/optimizing/builder/liveness.h"

static void set_merge(const Liveness *liveness, RegisterSet *set, const RegisterSet *other)
{
    for (uint32_t word = 0; word < liveness->set_words; word++)
        set[word] |= other[word];
}

static bool falls_through(const Instruction *pc)
{
    return pc->opcode != OP_jump && pc->opcode != OP_return && pc->opcode != OP_throw;
}

static void find_live_on_fall_through(
    const Liveness *liveness, const Position *position, const Instruction *pc, RegisterSet *result)
{
    const RegisterSet *next = position[opcode_formats[pc->opcode].length].live;
    for (uint32_t word = 0; word < liveness->set_words; word++)
        result[word] = next && falls_through(pc) ? next[word] : 0;
}

static void add_live_on_other_paths(
    const Liveness *liveness, const Position *position, const Instruction *pc, RegisterSet *result)
{
    if (instruction_is_jump(pc))
        set_merge(liveness, result, position[pc->a].live);
    for (int32_t index = 0; pc->opcode == OP_switch && index < pc->c; index++)
        set_merge(
            liveness, result, position[liveness->code->tables->jump_tables[pc->d + index]].live);
    if (position->live_in_handler)
        set_merge(liveness, result, position->live_in_handler);
}

void liveness_after(const Liveness *liveness, const Instruction *pc, RegisterSet *result)
{
    const Position *position = &liveness->positions[code_offset_of(liveness->code, pc)];
    find_live_on_fall_through(liveness, position, pc, result);
    add_live_on_other_paths(liveness, position, pc, result);
}

// Gives whether the instruction's set grew.
static bool update_live(const Liveness *liveness, uint32_t offset, RegisterSet *live)
{
    const Position *position = &liveness->positions[offset];
    const Instruction *pc = instruction_at(liveness->code->instructions, (int32_t)offset);
    RegisterRun runs[MAX_RUNS];
    find_live_on_fall_through(liveness, position, pc, live);
    FOR_EACH_IN_RUNS(index, runs, instruction_writes(pc, runs))
    set_remove(live, index);
    add_live_on_other_paths(liveness, position, pc, live);
    FOR_EACH_IN_RUNS(index, runs, instruction_reads(liveness->code, pc, runs))
    set_add(live, index);
    bool has_grown = false;
    for (uint32_t word = 0; word < liveness->set_words; word++) {
        has_grown |= position->live[word] != live[word];
        position->live[word] = live[word];
    }
    return has_grown;
}

static void find_live(Graph *graph, const Liveness *liveness, bool has_loops)
{
    uint32_t word_count = liveness->code->tables->word_count;
    RegisterSet *scratch = GRAPH_ARRAY(graph, RegisterSet, liveness->set_words);
    for (bool has_grown = true; has_grown; has_grown &= has_loops) {
        graph_spend(graph, (size_t)word_count * liveness->set_words / 2);
        has_grown = false;
        for (uint32_t offset = word_count; offset--;) {
            if (liveness->positions[offset].live)
                has_grown |= update_live(liveness, offset, scratch);
        }
    }
}

// The first handler that covers an instruction is its own. Gives whether any lies behind its range.
static bool find_handlers(Graph *graph, const Liveness *liveness)
{
    const CodeTables *tables = liveness->code->tables;
    bool goes_back = false;
    for (uint32_t index = tables->handler_count; index--;) {
        const Handler *handler = &tables->handlers[index];
        graph_spend(graph, handler->end - handler->start);
        goes_back |= handler->target < handler->end;
        for (uint32_t offset = handler->start; offset < handler->end; offset++)
            liveness->positions[offset].live_in_handler = liveness->positions[handler->target].live;
    }
    return goes_back;
}

#define FOR_EACH_INSTRUCTION(pc, offset, code) \
    for (const Instruction *pc = (code)->instructions; \
         (offset = code_offset_of(code, pc)) < (code)->tables->word_count; \
         pc = instruction_after(pc))

// Gives whether there are any.
static bool find_loop_ends(Graph *graph, Liveness *liveness)
{
    bool has_loops = false;
    uint32_t offset;
    FOR_EACH_INSTRUCTION(pc, offset, liveness->code)
    {
        Position *position = &liveness->positions[offset];
        position->live = GRAPH_ARRAY(graph, RegisterSet, liveness->set_words);
        if (pc->opcode == OP_loop) {
            position->loop = GRAPH_NEW(graph, LoopShape);
            *position->loop = (LoopShape) { .start = offset,
                .last = offset,
                .assigned = GRAPH_ARRAY(graph, RegisterSet, liveness->set_words) };
            has_loops = true;
        } else if (instruction_is_jump(pc) && pc->a < 0) {
            position[pc->a].loop->last = offset;
        }
    }
    return has_loops;
}

static void nest_loops(Liveness *liveness)
{
    LoopShape *loop = NULL;
    uint32_t offset;
    FOR_EACH_INSTRUCTION(pc, offset, liveness->code)
    {
        Position *position = &liveness->positions[offset];
        if (position->loop) {
            position->loop->outer = loop;
            loop = position->loop;
        }
        position->loop = loop;
        RegisterRun runs[MAX_RUNS];
        FOR_EACH_IN_RUNS(index, runs, pc->opcode == OP_to_this ? 0 : instruction_writes(pc, runs))
        set_add(loop ? loop->assigned : liveness->assigned, index);
        for (; loop && loop->last == offset; loop = loop->outer) {
            set_merge(
                liveness, loop->outer ? loop->outer->assigned : liveness->assigned, loop->assigned);
            if (loop->outer)
                loop->outer->last = MAX(loop->outer->last, offset);
        }
    }
}

Liveness *liveness_compute(Graph *graph, const Code *code)
{
    Liveness *liveness = GRAPH_NEW(graph, Liveness);
    liveness->code = code;
    liveness->register_count = (int32_t)code->register_count - ACCESSOR_FRAME_SIZE;
    liveness->set_words = code->register_count / 64 + 1;
    liveness->positions = GRAPH_ARRAY(graph, Position, code->tables->word_count + 1);
    liveness->assigned = GRAPH_ARRAY(graph, RegisterSet, liveness->set_words);
    bool has_loops = find_loop_ends(graph, liveness);
    nest_loops(liveness);
    has_loops |= find_handlers(graph, liveness);
    find_live(graph, liveness, has_loops);
    return liveness;
}
