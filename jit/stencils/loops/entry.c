// The way into a vector loop: every check, and then the iterations.
#include "jit/stencils/loops/plan.h"

#include "runtime/limits/deferral.h"

// A loop that keeps failing its checks is tried less and less often.
enum { TOLERATED_FAILURES = 4, MAX_SKIPPED_VISITS = 64 };
// Coming in again means leaving optimized code, which a short loop with helpers does not repay.
enum { MIN_ITERATIONS_TO_RETRY = 512 };

static Visit *create_visit(Vm *vm, const LoopPlan *plan)
{
    Visit *visit = calloc(1, sizeof(Visit));
    if (!visit)
        return NULL;
    heap_report_external(vm, sizeof(Visit));
    visit->vm = vm;
    visit->graph = plan->graph;
    visit->lane_count = plan->family->lane_count;
    visit->least_iterations
        = vm->options.force_eager_compilation ? visit->lane_count : MIN_WORTHWHILE_ITERATIONS - 1;
    for (NodeId id = NODE_TRUE; id < plan->graph->node_count; id++)
        visit->values[id] = plan->graph->nodes[id].constant;
    return visit;
}

// Audio code comes back to the same few blocks, so this is done only when something has changed.
static Obstacle lay_out(Visit *visit)
{
    if (visit->is_laid_out && visit_has_same_arrays(visit))
        return OBSTACLE_NONE;
    visit->is_laid_out = false;
    CHECK(visit_count_iterations(visit));
    if (visit->iterations < visit->least_iterations)
        return OBSTACLE_SHORT;
    CHECK(visit_locate_accesses(visit));
    CHECK(visit_check_counters(visit));
    CHECK(visit_check_overlaps(visit));
    visit->is_laid_out = true;
    return OBSTACLE_NONE;
}

static Obstacle try_visit(Vm *vm, Value *registers, LoopPlan *plan)
{
    Visit *visit = plan->visit ? plan->visit : (plan->visit = create_visit(vm, plan));
    if (!visit)
        return OBSTACLE_MEMORY;
    CHECK(visit_evaluate_invariants(visit, registers));
    CHECK(lay_out(visit));
    CHECK(visit_check_fixed_elements(visit));
    Variant *variant;
    CHECK(variant_find(visit, plan->family->set, &plan->variants, &variant));
    return variant_run(variant, visit);
}

static void compile_deferred(Vm *vm, void *cell)
{
    for (LoopPlan *plan = ((Code *)cell)->loop_plans; plan; plan = plan->next) {
        for (Variant *variant = plan->variants; variant; variant = variant->next)
            variant_compile(variant, plan->visit, plan->family->set);
    }
}

void vector_loop_run(Vm *vm, Value *registers, VectorLoop *loop)
{
    LoopPlan *plan = (LoopPlan *)loop;
    if (plan->visits_to_skip) {
        plan->visits_to_skip--;
        return;
    }
    vm->is_in_helper = true;
    Obstacle obstacle = try_visit(vm, registers, plan);
    vm->is_in_helper = false;
    if (obstacle == OBSTACLE_EARLY
        && (!plan->graph->helpers || plan->visit->iterations >= MIN_ITERATIONS_TO_RETRY)) {
        // An interrupt that asks for nothing brings the loop back here after one iteration.
        vm_request_interrupt(vm, 0);
        return;
    }
    if (obstacle == OBSTACLE_DEFERRED)
        deferral_add_compilation(vm, compile_deferred, plan->graph->code);
    plan->runs += !obstacle;
    plan->failures = obstacle ? MIN(plan->failures + 1, MAX_SKIPPED_VISITS) : 0;
    if (plan->failures > TOLERATED_FAILURES && !vm->options.force_eager_compilation)
        plan->visits_to_skip = plan->failures;
    if (UNLIKELY(vm->options.report_vectorization))
        plan_report(vm, plan, obstacle);
}

uint32_t vector_loop_count_runs(const Code *code)
{
    uint32_t runs = 0;
    for (const LoopPlan *plan = code->loop_plans; plan; plan = plan->next)
        runs += plan->runs;
    return runs;
}
