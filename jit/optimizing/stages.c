// Runs the optimizer's stages in order.
#include "jit/optimizing/stages.h"

enum { MAX_OPTIMIZED_REGISTERS = 4000 };

// Each round can remove what only the last round's allocations held.
enum { ALLOCATION_ROUNDS = 3 };

static void end_stage(Graph *graph, const char *stage)
{
    const char *fault = HAS_ASSERTIONS ? graph_find_fault(graph) : NULL;
    if (graph->vm && (graph->vm->options.dump_graph || fault))
        graph_dump(graph, stage);
    if (graph->vm && fault)
        code_log(graph->vm, graph->code, "the graph is not valid: %s\n", fault);
    ASSERT(!fault);
}

static void build(Graph *graph, const Frame *frame)
{
    if (graph->code->register_count > MAX_OPTIMIZED_REGISTERS)
        graph_fail(graph, "it has too many variables");
    graph_build(graph, frame);
    graph_find_order(graph);
    end_stage(graph, "building");
}

static void finish(Graph *graph)
{
    graph_simplify(graph);
    end_stage(graph, "simplifying");
    for (unsigned round = 0; round < ALLOCATION_ROUNDS && graph->allocation_count; round++) {
        graph_remove_dead_nodes(graph, true);
        if (graph_merge_allocations(graph)) {
            graph_simplify(graph);
            end_stage(graph, "merging allocations");
        }
        if (!graph_remove_allocations(graph))
            break;
        graph_simplify(graph);
        end_stage(graph, "removing allocations");
    }
    graph_unbox_phis(graph);
    end_stage(graph, "unboxing");
    graph_hoist_invariants(graph);
    end_stage(graph, "hoisting");
    graph_remove_dead_nodes(graph, false);
    graph_remove_dead_stores(graph);
    end_stage(graph, "removing dead nodes");
    graph_convert_branches(graph);
    end_stage(graph, "converting branches");
    if (graph_analyze_ranges(graph))
        graph_remove_dead_nodes(graph, false);
    end_stage(graph, "analyzing ranges");
    graph_remove_barriers(graph);
    end_stage(graph, "removing barriers");
    graph_emit(graph);
}

bool stages_build(Graph *graph, const Frame *frame)
{
    if (setjmp(graph->failure))
        return false;
    build(graph, frame);
    return true;
}

bool stages_finish(Graph *graph)
{
    if (setjmp(graph->failure))
        return false;
    finish(graph);
    return true;
}
