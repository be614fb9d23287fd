// Finds the live registers by sweeping backward over the bytecode until nothing changes.
#include "runtime/execution/liveness.h"

#include <string.h>

const RegisterSet *liveness_in_handler(const Liveness *liveness, const Instruction *pc)
{
    const Handler *handler = code_find_handler(liveness->code, code_offset_of(liveness->code, pc));
    return handler ? liveness->live[handler->target] : NULL;
}

static void add_other_paths(const Liveness *liveness, const Instruction *pc, RegisterSet *result)
{
    RegisterSet *const *from_here = liveness->live + code_offset_of(liveness->code, pc);
    for (int32_t index = 0; index < instruction_target_count(pc); index++)
        set_merge(
            result, from_here[instruction_target(liveness->code, pc, index)], liveness->set_words);
    const RegisterSet *in_handler = liveness_in_handler(liveness, pc);
    if (in_handler)
        set_merge(result, in_handler, liveness->set_words);
}

void liveness_after(const Liveness *liveness, const Instruction *pc, RegisterSet *result)
{
    const RegisterSet *next = liveness->live[code_offset_of(liveness->code, instruction_after(pc))];
    for (uint32_t word = 0; word < liveness->set_words; word++)
        result[word] = opcode_has(pc->opcode, ENDS_BLOCK) ? 0 : next[word];
    add_other_paths(liveness, pc, result);
}

// Turns what is live before the next instruction into what is live before this one.
static void step_back(const Liveness *liveness, const Instruction *pc, RegisterSet *live)
{
    RegisterRun runs[MAX_RUNS];
    if (opcode_has(pc->opcode, ENDS_BLOCK))
        memset(live, 0, liveness->set_words * sizeof(RegisterSet));
    FOR_EACH_IN_RUNS(index, runs, instruction_writes(pc, runs))
    set_remove(live, index);
    add_other_paths(liveness, pc, live);
    FOR_EACH_IN_RUNS(index, runs, instruction_reads(liveness->code, pc, runs))
    set_add(live, index);
}

typedef struct Analysis {
    const LivenessQuery *query;
    Liveness *liveness;
    uint32_t *offsets; // Of the instructions, in order.
    uint32_t count;
    bool goes_back; // Some jump or handler leads backward, so one sweep is not enough.
} Analysis;

static bool spend(const Analysis *analysis, uint64_t work)
{
    return (*analysis->query->work_left -= (int64_t)work) >= 0;
}

static void *allocate_zeroed(const Analysis *analysis, size_t count, size_t item_size)
{
    void *block
        = spend(analysis, count) ? arena_allocate(analysis->query->arena, count * item_size) : NULL;
    return block ? memset(block, 0, count * item_size) : NULL;
}

static bool keep_set_at(const Analysis *analysis, uint32_t offset)
{
    RegisterSet **set = &analysis->liveness->live[offset];
    if (!*set)
        *set = allocate_zeroed(analysis, analysis->liveness->set_words, sizeof(RegisterSet));
    return *set;
}

static bool choose_sets(Analysis *analysis)
{
    const LivenessQuery *query = analysis->query;
    const Code *code = query->code;
    bool has_room = true;
    FOR_EACH_INSTRUCTION(pc, code)
    {
        uint32_t offset = analysis->offsets[analysis->count++] = code_offset_of(code, pc);
        if (!query->wants || query->wants(query->context, pc))
            has_room &= keep_set_at(analysis, offset)
                && keep_set_at(analysis, code_offset_of(code, instruction_after(pc)));
        for (int32_t index = 0; index < instruction_target_count(pc); index++)
            has_room
                &= keep_set_at(analysis, offset + (uint32_t)instruction_target(code, pc, index));
        analysis->goes_back |= pc->opcode == OP_loop;
    }
    for (uint32_t index = 0; index < code->tables->handler_count; index++) {
        const Handler *handler = &code->tables->handlers[index];
        has_room &= keep_set_at(analysis, handler->target);
        analysis->goes_back |= handler->target < handler->end;
    }
    return has_room;
}

// Returns whether any set grew.
static bool sweep(const Analysis *analysis, RegisterSet *live)
{
    const Liveness *liveness = analysis->liveness;
    size_t size = liveness->set_words * sizeof(RegisterSet);
    bool has_grown = false;
    memset(live, 0, size);
    for (uint32_t index = analysis->count; index--;) {
        uint32_t offset = analysis->offsets[index];
        step_back(liveness, instruction_at(liveness->code->instructions, (int32_t)offset), live);
        RegisterSet *kept = liveness->live[offset];
        for (uint32_t word = 0; kept && word < liveness->set_words; word++) {
            has_grown |= kept[word] != live[word];
            kept[word] = live[word];
        }
    }
    return has_grown;
}

bool liveness_compute(const LivenessQuery *query, Liveness *liveness)
{
    const Code *code = query->code;
    uint32_t word_count = code->tables->word_count;
    Analysis analysis = { .query = query, .liveness = liveness };
    *liveness = (Liveness) { .code = code,
        .register_count = (int32_t)code->register_count - ACCESSOR_FRAME_SIZE,
        .set_words = register_set_words(code),
        .live = allocate_zeroed(&analysis, word_count + 1, sizeof(RegisterSet *)) };
    analysis.offsets = allocate_zeroed(&analysis, word_count, sizeof(uint32_t));
    RegisterSet *scratch = allocate_zeroed(&analysis, liveness->set_words, sizeof(RegisterSet));
    if (!liveness->live || !analysis.offsets || !scratch || !choose_sets(&analysis))
        return false;
    do {
        if (!spend(&analysis, (uint64_t)analysis.count * liveness->set_words))
            return false;
    } while (sweep(&analysis, scratch) && analysis.goes_back);
    return true;
}
