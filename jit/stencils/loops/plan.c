// Makes the plan for a loop, and keeps it as long as the loop's code.
#include "jit/stencils/loops/plan.h"

#include "support/os/memory.h"

static void free_plan(Vm *vm, void *resource)
{
    LoopPlan *plan = resource;
    for (Variant *variant = plan->variants, *next; variant; variant = next) {
        next = variant->next;
        variant_free(vm, variant);
    }
    free(plan->visit);
    free(plan->graph);
    free(plan);
}

static size_t plan_size(void *resource)
{
    LoopPlan *plan = resource;
    size_t size
        = memory_block_size(plan) + memory_block_size(plan->graph) + memory_block_size(plan->visit);
    for (Variant *variant = plan->variants; variant; variant = variant->next)
        size += variant_size(variant);
    return size;
}

static const WeakMethods plan_methods = { .finalize = free_plan, .size = plan_size };

static Obstacle analyse(
    Vm *vm, Code *code, const Instruction *loop, CallExpander *expander, Graph **result)
{
    const Instruction *back_edge;
    CHECK(loop_screen(code, loop, &back_edge));
    Graph *graph = calloc(1, sizeof(Graph) + MAX_NODES * sizeof(Node));
    if (!graph)
        return OBSTACLE_MEMORY;
    graph->code = code;
    graph->loop = loop;
    graph->back_edge = back_edge;
    Obstacle obstacle = graph_from_bytecode(graph, expander);
    if (obstacle || (obstacle = graph_assign_roles(vm, graph))) {
        free(graph);
        return obstacle;
    }
    *result = realloc(graph, sizeof(Graph) + graph->node_count * sizeof(Node)) ?: graph;
    return OBSTACLE_NONE;
}

static uint32_t list_registers(LoopPlan *plan, uint32_t count, bool wants_written)
{
    const Graph *graph = plan->graph;
    for (unsigned index = 0; index < graph->variable_count; index++) {
        const Variable *variable = &graph->variables[index];
        bool is_written = variable->role >= ROLE_COUNTER;
        if (variable->place != IN_REGISTER)
            plan->loop.writes_variables |= is_written;
        else if (is_written == wants_written && node_has(graph, variable->input, NODE_IS_USED))
            plan->registers[count++] = variable->index;
    }
    return count;
}

// How far the counter behind one side of a test moves in an iteration, if that is a constant.
static int32_t constant_step(const Graph *graph, NodeId side)
{
    for (unsigned index = 0; index < graph->variable_count; index++) {
        const Variable *variable = &graph->variables[index];
        const Update *update = &graph->updates[variable->first_update];
        if (variable->role != ROLE_COUNTER || variable->output != side
            || variable->update_count != 1)
            continue;
        Value term = graph->nodes[update->term].constant;
        if (value_is_int32(term) && value_as_int32(term) > 0 && value_as_int32(term) <= UINT16_MAX)
            return value_as_int32(term);
    }
    return 1;
}

static void find_short_cut(LoopPlan *plan)
{
    const Graph *graph = plan->graph;
    const Instruction *test = graph->back_edge;
    if (!opcode_has(test->opcode, COMPARES) || opcode_has(test->opcode, EQUATES)
        || (test->flags & FLAG_NEGATED))
        return;
    const Node *condition = &graph->nodes[graph->exits[graph->exit_count - 1].condition];
    int32_t step = constant_step(
        graph, node_has(graph, condition->left, NODE_VARIES) ? condition->left : condition->right);
    bool rises = test->opcode == OP_jump_if_less || test->opcode == OP_jump_if_less_eq;
    plan->loop.from = rises ? test->b : test->c;
    plan->loop.to = rises ? test->c : test->b;
    plan->loop.min_distance = MIN_WORTHWHILE_ITERATIONS * step;
}

static void adopt_graph(Vm *vm, LoopPlan *plan, Graph *graph)
{
    plan->graph = graph;
    uint32_t written = list_registers(plan, 0, true);
    plan->loop.writes = (RegisterList) { plan->registers, written };
    plan->loop.reads = (RegisterList) { plan->registers, list_registers(plan, written, false) };
    plan->family = stencil_family_choose(vm);
    if (!vm->options.force_eager_compilation && !vm->options.report_vectorization)
        find_short_cut(plan);
    heap_report_external(vm, plan_size(plan));
}

static LoopPlan *create_plan(Vm *vm, Code *code, const Instruction *loop)
{
    LoopPlan *plan = calloc(1, sizeof(LoopPlan) + MAX_VARIABLES * sizeof(int32_t));
    if (!plan || !heap_try_add_weak_holder(vm, code, &plan_methods, plan)) {
        free(plan);
        return NULL;
    }
    plan->code = code;
    plan->instruction = loop;
    plan->next = code->loop_plans;
    return code->loop_plans = plan;
}

// A loop has a plan for each set of helpers that it has been compiled with.
static LoopPlan *find_plan(const Code *code, const Instruction *loop, uintptr_t helpers)
{
    LoopPlan *plan = code->loop_plans;
    while (
        plan && (plan->instruction != loop || (plan->graph ? plan->graph->helpers : 0) != helpers))
        plan = plan->next;
    return plan;
}

// A refusal is not kept, since it may rest on profiles that have more to learn.
VectorLoop *vector_loop_find(Vm *vm, Code *code, const Instruction *loop, CallExpander *expander)
{
    if (!vm->options.use_stencils)
        return NULL;
    LoopPlan *plan = find_plan(code, loop, 0);
    Graph *graph = NULL;
    bool is_settled = plan && plan->graph && !(expander && plan->graph->has_calls);
    Obstacle obstacle = is_settled ? OBSTACLE_NONE : analyse(vm, code, loop, expander, &graph);
    plan = graph ? find_plan(code, loop, graph->helpers) : plan;
    if (!plan && (graph || vm->options.report_vectorization))
        plan = create_plan(vm, code, loop);
    if (plan && graph && !plan->graph)
        adopt_graph(vm, plan, graph);
    else
        free(graph);
    if (plan && plan->graph) {
        plan->loop.saw_only_int32 = plan->graph->back_edge->profile == PROFILE_INT32;
        obstacle = plan->graph->has_calls && vm->call_tracer ? OBSTACLE_TRACED : OBSTACLE_NONE;
    }
    if (plan && obstacle)
        plan_report(vm, plan, obstacle);
    return plan && !obstacle ? &plan->loop : NULL;
}
