// Finds a function's loops, and how they nest.
#include "jit/optimizing/builder/loop_shapes.h"

static void find_loop_ends(Graph *graph, const Code *code, LoopShape **loops)
{
    FOR_EACH_INSTRUCTION(pc, code)
    {
        uint32_t offset = code_offset_of(code, pc);
        if (pc->opcode == OP_loop)
            *(loops[offset] = GRAPH_NEW(graph, LoopShape)) = (LoopShape) { .start = offset,
                .last = offset,
                .assigned = GRAPH_ARRAY(graph, RegisterSet, register_set_words(code)) };
        else if (instruction_is_jump(pc) && pc->a < 0)
            loops[offset + (uint32_t)pc->a]->last = offset;
    }
}

static void nest_loops(const Code *code, const LoopShapes *shapes)
{
    LoopShape *loop = NULL;
    FOR_EACH_INSTRUCTION(pc, code)
    {
        uint32_t offset = code_offset_of(code, pc);
        if (shapes->innermost[offset]) {
            shapes->innermost[offset]->outer = loop;
            loop = shapes->innermost[offset];
        }
        shapes->innermost[offset] = loop;
        RegisterRun runs[MAX_RUNS];
        FOR_EACH_IN_RUNS(index, runs, pc->opcode == OP_to_this ? 0 : instruction_writes(pc, runs))
        set_add(loop ? loop->assigned : shapes->assigned, index);
        for (; loop && loop->last == offset; loop = loop->outer) {
            set_merge(loop->outer ? loop->outer->assigned : shapes->assigned, loop->assigned,
                register_set_words(code));
            if (loop->outer)
                loop->outer->last = MAX(loop->outer->last, offset);
        }
    }
}

LoopShapes loop_shapes_find(Graph *graph, const Code *code)
{
    LoopShapes shapes = { GRAPH_ARRAY(graph, LoopShape *, code->tables->word_count + 1),
        GRAPH_ARRAY(graph, RegisterSet, register_set_words(code)) };
    find_loop_ends(graph, code, shapes.innermost);
    nest_loops(code, &shapes);
    return shapes;
}
