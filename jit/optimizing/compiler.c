// Runs the optimizer's stages in order.
#include "jit/optimizing/compiler.h"

#include "jit/optimizing/graph.h"
#include "jit/optimizing/running/routines.h"
#include "runtime/execution/compiled_code.h"

// The work allowed grows with the function, and so does the time.
enum { BASE_WORK = 1 << 21, WORK_PER_WORD = 600, MAX_OPTIMIZED_REGISTERS = 4000 };

// Each round can remove what only the last round's allocations held.
enum { ALLOCATION_ROUNDS = 3 };

static void end_stage(Graph *graph, const char *stage)
{
    const char *fault = HAS_ASSERTIONS ? graph_find_fault(graph) : NULL;
    if (graph->vm->options.dump_graph || fault)
        graph_dump(graph, stage);
    if (fault)
        code_log(graph->vm, graph->code, "the graph is not valid: %s\n", fault);
    ASSERT(!fault);
}

static void run_stages(Graph *graph, const Frame *frame)
{
    if (graph->code->register_count > MAX_OPTIMIZED_REGISTERS)
        graph_fail(graph, "it has too many variables");
    graph_build(graph, frame);
    graph_find_order(graph);
    end_stage(graph, "building");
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

// Apart from its caller, whose variables longjmp would otherwise leave indeterminate.
static NEVER_INLINE bool try_stages(Graph *graph, const Frame *frame)
{
    if (setjmp(graph->failure))
        return false;
    run_stages(graph, frame);
    return true;
}

void optimizer_compile(Vm *vm, Code *code, Instruction *entry_point, const Frame *frame)
{
    if (vm->is_compiling || stack_is_exhausted(vm->stack_limit) || !routines_make(vm))
        return;
    Graph graph = {
        .vm = vm,
        .code = code,
        .entry = entry_point,
        .result = HEAP_NEW(OptimizedCode),
        .arena = { .supervisor = &vm->supervisor },
        .work_left = BASE_WORK + (int64_t)WORK_PER_WORD * code->tables->word_count,
    };
    graph.result->code = code;
    graph.result->watcher.kind = WATCHER_CODE;
    graph.result->entry_point = entry_point;
    masm_init(&graph.masm, &vm->code_allocator);
    code_map_begin(&graph.map, vm, &graph.masm);
    bool is_made = try_stages(&graph, frame);
    // Running out of memory here is not the script's concern.
    vm_catch(vm);
    if (is_made) {
        optimized_code_install(vm, graph.result);
    } else if (!vm->is_terminating) {
        code->optimizations->is_refused = true;
        code_announce_change(
            vm, code, TIER_OPTIMIZED, TIER_CHANGE_REFUSED, graph.failure_reason, NULL);
    }
    code_map_end(&graph.map);
    masm_release(&graph.masm);
    arena_release(&graph.arena);
}
