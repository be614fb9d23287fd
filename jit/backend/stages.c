// Runs the passes in order.
#include "jit/backend/language.h"

// Each round can remove what only the last round's allocations held.
enum { ALLOCATION_ROUNDS = 3 };

void graph_optimize(Graph *graph)
{
    void (*const end_stage)(Graph *, const char *) = graph->language->end_stage;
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
    graph_remove_implied_checks(graph);
    end_stage(graph, "removing dead nodes");
    graph_convert_branches(graph);
    end_stage(graph, "converting branches");
    if (graph_analyze_ranges(graph))
        graph_remove_dead_nodes(graph, false);
    end_stage(graph, "analyzing ranges");
    graph_remove_barriers(graph);
    end_stage(graph, "removing barriers");
}
