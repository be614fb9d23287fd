// Turns a loop's graph into a program, node by node in the order of its bytecode.
#include "jit/stencils/loops/program.h"

static OperationId scalar(Program *program, NodeId id, ScalarForm form)
{
    return program_add(program,
        (Operation) { FROM_SCALAR, .kind = form < SCALAR_MASK ? form : LANES_WORD, .form = form,
            .detail = id });
}

static Forms lower_scalar(Program *program, NodeId id, Range range)
{
    return (Forms) { range, .word = scalar(program, id, SCALAR_WORD),
        .single = scalar(program, id, SCALAR_FLOAT), .real = scalar(program, id, SCALAR_DOUBLE),
        .mask = scalar(program, id, SCALAR_MASK) };
}

static Forms lower_counter(Program *program, NodeId id, Range range)
{
    OperationId iteration = program_step(program, STEP_iteration_numbers, LANES_WORD, 0, 0);
    OperationId gain = program_step(
        program, STEP_multiply_word, LANES_WORD, iteration, scalar(program, id, SCALAR_STEP));
    Forms forms = { range,
        .word = program_step(
            program, STEP_add_word, LANES_WORD, gain, scalar(program, id, SCALAR_WORD)) };
    program_complete(program, &forms);
    return forms;
}

static Forms lower_varying(Program *program, NodeId id)
{
    const Node *node = &program->graph->nodes[id];
    if (node->op == NODE_INPUT)
        return lower_counter(program, id, program->forms[id].range);
    return node->op == OP_get_by_value ? program_lower_load(program, node)
                                       : program_lower_operation(program, node);
}

void program_lower(Program *program)
{
    const Graph *graph = program->graph;
    program_add(program, (Operation) { 0 });
    for (unsigned index = 0; index < graph->lane_inputs.count; index++)
        program->forms[graph->lane_inputs.items[index]].range = program->variant->ranges[index];
    for (NodeId id = NODE_TRUE; id < graph->node_count && !program->obstacle; id++) {
        const Node *node = &graph->nodes[id];
        Forms *forms = &program->forms[id];
        if (!(node->flags & NODE_IS_IN_LANES))
            continue;
        if (node->op == OP_put_by_value)
            program_lower_store(program, node);
        else if (node->op == NODE_CONSTANT)
            *forms = lower_scalar(program, id, range_of_constant(visit_number(program->visit, id)));
        else if (node->flags & NODE_VARIES)
            *forms = lower_varying(program, id);
        else
            *forms = lower_scalar(program, id, forms->range);
    }
    if (!program->obstacle)
        program_store_records(program);
    for (unsigned index = 0; index < graph->variable_count && !program->obstacle; index++) {
        if (graph->variables[index].role == ROLE_REDUCTION)
            program_lower_reduction(program, &graph->variables[index]);
    }
}
