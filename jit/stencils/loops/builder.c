// Builds a loop's graph by running one iteration of its bytecode on symbols.
#include "jit/stencils/loops/paths.h"

#include "runtime/slow_paths/slow_paths.h"

static NodeId constant(Graph *graph, Value value)
{
    return graph_add(graph, (Node) { NODE_CONSTANT, .constant = value });
}

static NodeId operation(Graph *graph, unsigned op, NodeId left, NodeId right)
{
    return graph_add(graph, (Node) { (uint8_t)op, .left = left, .right = right });
}

static unsigned find_variable(Graph *graph, Variable wanted)
{
    for (unsigned index = 0; index < graph->variable_count; index++) {
        const Variable *each = &graph->variables[index];
        if (each->place == wanted.place && each->base == wanted.base && each->name == wanted.name
            && each->index == wanted.index && each->depth == wanted.depth
            && key_equals(each->key, wanted.key))
            return index;
    }
    if (graph->variable_count == MAX_VARIABLES) {
        graph_refuse(graph, OBSTACLE_TOO_LARGE);
        return 0;
    }
    unsigned index = graph->variable_count++;
    wanted.input = graph_add(graph,
        (Node) { NODE_INPUT, .detail = (uint8_t)index, .left = wanted.base, .right = wanted.name });
    graph->variables[index] = wanted;
    return index;
}

static void assign(Paths *paths, unsigned variable, NodeId value)
{
    paths->graph->variables[variable].is_written = true;
    paths->current.values[variable] = value;
}

static unsigned register_variable(Graph *graph, int32_t index)
{
    return find_variable(graph, (Variable) { IN_REGISTER, .index = index });
}

static NodeId source(Paths *paths, int32_t operand)
{
    Graph *graph = paths->graph;
    return operand < 0     ? constant(graph, paths->code->data[operand])
        : paths->registers ? paths->registers[operand]
                           : path_value(graph, &paths->current, register_variable(graph, operand));
}

static unsigned named_variable(Graph *graph, NodeId base, PropertyCache *cache, bool writes)
{
    Place place = base ? IN_PROPERTY : IN_GLOBAL;
    unsigned index = find_variable(graph, (Variable) { place, .base = base, .key = cache->key });
    Variable *variable = &graph->variables[index];
    PropertyCache **known = writes ? &variable->writes : &variable->reads;
    *known = *known ?: cache;
    return index;
}

// The variable that one of the instructions for scopes, globals and properties names.
static unsigned heap_variable(Paths *paths, const Instruction *pc, bool writes)
{
    Graph *graph = paths->graph;
    if (pc->opcode == OP_get_global || pc->opcode == OP_put_global)
        return named_variable(graph, NO_NODE, code_cache(paths->code, pc->b), writes);
    NodeId base = source(paths, pc->b);
    if (pc->opcode == OP_get_scoped || pc->opcode == OP_put_scoped)
        return find_variable(
            graph, (Variable) { IN_SCOPE, .base = base, .index = pc->d, .depth = pc->c });
    if (pc->opcode == OP_get_private || pc->opcode == OP_put_private)
        return find_variable(
            graph, (Variable) { IN_PRIVATE, .base = base, .name = source(paths, pc->c) });
    return named_variable(graph, base, code_cache(paths->code, pc->c), writes);
}

// Of the comparisons by order, the graph has only OP_less and OP_less_eq.
static NodeId test(Paths *paths, const Instruction *pc)
{
    Graph *graph = paths->graph;
    Opcode opcode = comparison_of(pc->opcode);
    NodeId left = source(paths, pc->b), result;
    if (opcode == OP_to_boolean || opcode == OP_jump_if_true)
        result = node_has(graph, left, NODE_IS_BOOLEAN)
            ? left
            : operation(graph, OP_to_boolean, left, NO_NODE);
    else if (opcode == OP_test_type || opcode == OP_jump_if_type)
        result = graph_add(graph, (Node) { OP_test_type, .detail = (uint8_t)pc->c, .left = left });
    else if (opcode == OP_greater || opcode == OP_greater_eq)
        result = operation(
            graph, opcode == OP_greater ? OP_less : OP_less_eq, source(paths, pc->c), left);
    else
        result = operation(graph, opcode, left, source(paths, pc->c));
    return pc->flags & FLAG_NEGATED ? graph_not(graph, result) : result;
}

// The known built-ins that have a vector form.
// clang-format off
#define FOR_EACH_VECTOR_MATH(X) \
    X(abs) X(ceil) X(floor) X(fround) X(imul) X(max) X(min) X(pow) X(round) X(sqrt) X(trunc)
// clang-format on

#define AS_ROW(name) { #name, BUILTIN_math_##name },
static const struct {
    char name[7];
    uint8_t which;
} math_functions[] = { FOR_EACH_VECTOR_MATH(AS_ROW) };

// What the call has reached or, if it has yet to run, what the callee's name suggests. Either way
// it is checked on entry to the loop.
static bool seems_to_call(const Graph *graph, const Instruction *pc, NodeId callee, unsigned row)
{
    if (pc->profile & CALL_BUILTIN_MASK)
        return (pc->profile & CALL_BUILTIN_MASK) == math_functions[row].which;
    if (graph->nodes[callee].op != NODE_INPUT)
        return false;
    const Variable *variable = input_variable(graph, callee);
    const char *name = math_functions[row].name;
    return variable->reads
        && text_equals(
            string_text(key_as_atom(variable->key)), text_from_latin1(name, strlen(name)));
}

static NodeId call(Paths *paths, const Instruction *pc)
{
    Graph *graph = paths->graph;
    NodeId callee = source(paths, pc->b);
    NodeId result = paths->expander ? paths->expander->expand(paths->expander, paths, pc) : NO_NODE;
    if (result)
        return result;
    for (unsigned row = 0; row < COUNT_OF(math_functions); row++) {
        uint8_t which = math_functions[row].which;
        bool is_extreme = which == BUILTIN_math_min || which == BUILTIN_math_max;
        if (!seems_to_call(graph, pc, callee, row)
            || (is_extreme ? pc->d < 2 : !known_builtin_takes(which, (uint32_t)pc->d)))
            continue;
        graph->has_calls = true;
        graph_add(graph, (Node) { NODE_CALLEE, .detail = which, .left = callee });
        int32_t first = pc->c + FRAME_FIRST_ARGUMENT;
        Node node = { NODE_MATH, .detail = which, .left = source(paths, first) };
        if (pc->d == 1)
            return graph_add(graph, node);
        for (int32_t index = 1; index < pc->d; index++) {
            node.right = source(paths, first + index);
            node.left = which == BUILTIN_math_pow ? operation(graph, OP_pow, node.left, node.right)
                                                  : graph_add(graph, node);
        }
        return node.left;
    }
    graph_refuse(graph,
        paths->expander || (pc->profile & CALL_BUILTIN_MASK) ? OBSTACLE_CALL
                                                             : OBSTACLE_UNOPTIMIZED);
    return NO_NODE;
}

NodeId paths_evaluate(Paths *paths, const Instruction *pc)
{
    Graph *graph = paths->graph;
    if (opcode_has(pc->opcode, COMPARES))
        return test(paths, pc);
    if (opcode_has(pc->opcode, IS_BINARY) || pc->opcode == OP_get_by_value)
        return operation(graph, pc->opcode, source(paths, pc->b), source(paths, pc->c));
    switch (pc->opcode) {
    case OP_move:
    case OP_to_key: // The key is checked where it is used.
        return source(paths, pc->b);
    case OP_to_boolean:
    case OP_test_type:
    case OP_jump_if_true:
    case OP_jump_if_type:
        return test(paths, pc);
    case OP_check_defined: {
        // Every variable in the heap is read on entry, which refuses one in its dead zone.
        NodeId value = source(paths, pc->a);
        bool is_in_heap = graph->nodes[value].op == NODE_INPUT
            && input_variable(graph, value)->place != IN_REGISTER;
        return is_in_heap ? value : operation(graph, OP_check_defined, value, NO_NODE);
    }
    case OP_increment:
    case OP_decrement:
        return operation(graph, pc->opcode == OP_increment ? OP_add : OP_sub, source(paths, pc->b),
            constant(graph, value_from_int32(1)));
    case OP_bit_not:
        return operation(
            graph, OP_bit_xor, source(paths, pc->b), constant(graph, value_from_int32(-1)));
    case OP_to_number:
    case OP_to_numeric:
        return operation(graph, OP_to_number, source(paths, pc->b), NO_NODE);
    case OP_negate:
    case OP_get_import:
        return operation(graph, pc->opcode, source(paths, pc->b), NO_NODE);
    case OP_call:
        return call(paths, pc);
    default:
        return path_value(graph, &paths->current, heap_variable(paths, pc, false));
    }
}

static void follow_jump(Paths *paths, const Instruction *pc)
{
    Graph *graph = paths->graph;
    NodeId taken = pc->opcode == OP_jump ? NODE_TRUE : test(paths, pc);
    const Instruction *target = instruction_at(pc, pc->a);
    bool is_back_edge = pc == graph->back_edge;
    if (target > pc && target <= graph->back_edge)
        paths_branch(paths, pc, taken);
    else if (paths->current.condition != NODE_TRUE || graph->exit_count == MAX_EXITS)
        graph_refuse(graph, OBSTACLE_EXIT);
    else if (!is_back_edge || taken != NODE_TRUE)
        graph->exits[graph->exit_count++]
            = (Exit) { is_back_edge ? taken : graph_not(graph, taken), is_back_edge };
}

static void follow(Paths *paths, const Instruction *pc)
{
    Graph *graph = paths->graph;
    if (instruction_is_jump(pc)) {
        follow_jump(paths, pc);
    } else if (opcode_formats[pc->opcode].operands[0] == OPERAND_DST) {
        NodeId value = paths_evaluate(paths, pc);
        assign(paths, register_variable(graph, pc->a), value);
    } else if (pc->opcode == OP_check_defined) {
        paths_evaluate(paths, pc);
    } else if (pc->opcode == OP_put_by_value) {
        graph_add(graph,
            (Node) { OP_put_by_value, .left = source(paths, pc->b), .right = source(paths, pc->c),
                .condition = paths->current.condition, .stored = source(paths, pc->a) });
    } else {
        NodeId value = source(paths, pc->a);
        assign(paths, heap_variable(paths, pc, true), value);
    }
}

Obstacle graph_from_bytecode(Graph *graph, CallExpander *expander)
{
    Paths *paths = calloc(1, sizeof(Paths));
    if (!paths)
        return OBSTACLE_MEMORY;
    graph->node_count = NODE_TRUE;
    paths->graph = graph;
    paths->expander = expander;
    paths->code = graph->code;
    paths->current.condition = constant(graph, VALUE_TRUE);
    for (const Instruction *pc = instruction_after(graph->loop);
         pc <= graph->back_edge && !graph->obstacle; pc = instruction_after(pc)) {
        paths_join(paths, pc);
        if (paths->current.condition)
            follow(paths, pc);
    }
    if (paths->current.condition != NODE_TRUE || !graph->exit_count)
        graph_refuse(graph, OBSTACLE_EXIT);
    for (unsigned index = 0; index < graph->variable_count; index++)
        graph->variables[index].output = path_value(graph, &paths->current, index);
    free(paths);
    return graph->obstacle;
}
