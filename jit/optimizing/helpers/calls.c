// Finds the helper that a call in a vector loop reaches, and puts its result in the loop's graph.
//
// The callee is only guessed here. Each entry into the loop checks its code, and reads what it has
// captured like any other invariant, so the plan needs no watchpoint and suits every closure.
#include "jit/optimizing/helpers/helpers.h"

#if SKIPJACK_HAS_STENCILS && SKIPJACK_HAS_JIT

#include "jit/stencils/loops/paths.h"
#include "runtime/builtin_hooks.h"
#include "runtime/execution/profile.h"
#include "runtime/execution/site_profile.h"
#include "runtime/objects/function.h"
#include "runtime/realm.h"

// The depth and the count also end a recursion. A function keeps its helpers' code alive.
enum { MAX_HELPER_DEPTH = 6, MAX_CALLS_PER_LOOP = 64, MAX_HELPERS_PER_FUNCTION = 64 };

struct Expansion {
    CallExpander expander;
    Vm *vm;
    const LoopEntry *entry;
    Paths *paths;
    unsigned depth, call_count;
};

static Value peek_property(const Object *object, PropertyKey key)
{
    const Property *property
        = object_intercepts(object, key) ? NULL : structure_find(object->structure, key);
    return property && !(property->attributes & PROPERTY_ACCESSOR)
            && !(property->slot_state & SLOT_UNMADE)
        ? *property_location(object, property)
        : VALUE_EMPTY;
}

// What the node would be if the loop started now, or empty if that is not known.
static Value guess_value(const Expansion *expansion, NodeId id)
{
    const Graph *graph = expansion->paths->graph;
    const Node *node = &graph->nodes[id];
    if (node->op != NODE_INPUT && node->op != NODE_CALLEE && node->op != OP_get_import)
        return VALUE_EMPTY;
    Value base = node->left ? guess_value(expansion, node->left) : VALUE_EMPTY;
    if (node->left && !base)
        return VALUE_EMPTY;
    if (node->op == OP_get_import)
        return module_binding_read(base);
    if (node->op == NODE_CALLEE) {
        const Function *function = value_is_callable(base) ? value_as_function(base) : NULL;
        return function && value_from_cell(function->code) == node->constant && function->scope
            ? value_from_cell(function->scope)
            : VALUE_EMPTY;
    }
    const Variable *variable = input_variable(graph, id);
    const Realm *realm = graph->code->realm;
    switch (variable->place) {
    case IN_REGISTER:
        return loop_entry_constant(expansion->entry, variable->index);
    case IN_SCOPE:
        return scope_above(value_as_cell(base), variable->depth)->slots[variable->index];
    case IN_GLOBAL:
        return peek_property(realm->lexicals, variable->key)
            ?: peek_property(realm->global, variable->key);
    case IN_PROPERTY:
        return value_is_object(base) ? peek_property(value_as_object(base), variable->key)
                                     : VALUE_EMPTY;
    default:
        return VALUE_EMPTY;
    }
}

// A call that has never run has no profile, but its callee is often in sight.
static Code *guess_callee(const Expansion *expansion, const Instruction *pc, NodeId callee)
{
    const Code *caller = expansion->paths->code;
    Value function = guess_value(expansion, callee);
    if (function && value_is_callable(function))
        return value_as_function(function)->code;
    return caller->optimizations ? (Code *)code_site_profile(caller, pc)->target : NULL;
}

static bool keep_alive(Vm *vm, const Code *owner, const Code *helper)
{
    __auto_type helpers = &owner->optimizations->helpers;
    for (uint32_t index = 0; index < helpers->count; index++) {
        if (helpers->items[index] == helper)
            return true;
    }
    return helpers->count < MAX_HELPERS_PER_FUNCTION && heap_vector_push(vm, helpers, helper);
}

// For a helper that has never been called. The optimizer is still at work afterwards.
static bool compile_bytecode(Vm *vm, Code *code)
{
    bool is_compiled = code_compile(vm, code);
    vm->is_compiling = true;
    return is_compiled;
}

static Obstacle prepare_helper(Expansion *expansion, Code *code)
{
    Vm *vm = expansion->vm;
    const Code *owner = expansion->paths->graph->code;
    if (code->realm != owner->realm || code->is_never_inlined)
        return OBSTACLE_CALL;
    if (!code->instructions && !compile_bytecode(vm, code))
        return OBSTACLE_MEMORY;
    if (expansion->depth == MAX_HELPER_DEPTH || ++expansion->call_count > MAX_CALLS_PER_LOOP
        || code->tables->word_count > MAX_HELPER_WORDS
        || code->register_count > MAX_HELPER_REGISTERS || stack_is_exhausted(vm->stack_limit)
        || !keep_alive(vm, owner, code))
        return OBSTACLE_TOO_LARGE;
    return OBSTACLE_NONE;
}

static NodeId read_operand(Paths *paths, int32_t operand)
{
    return paths_evaluate(paths, &(Instruction) { OP_move, .b = operand });
}

static HelperInput describe_input(const Graph *graph, NodeId id)
{
    const Node *node = &graph->nodes[id];
    return (HelperInput) { id, node->op == NODE_CONSTANT ? node->constant : VALUE_EMPTY,
        node->op == NODE_MATH || (node->op < OPCODE_COUNT && opcode_gives_numeric(node->op)) };
}

static NodeId expand_call(CallExpander *expander, Paths *paths, const Instruction *pc)
{
    Expansion *expansion = CONTAINER_OF(expander, Expansion, expander);
    Graph *graph = paths->graph;
    expansion->paths = paths;
    NodeId callee = read_operand(paths, pc->b);
    Code *code = graph->obstacle || (pc->profile & CALL_BUILTIN_MASK)
        ? NULL
        : guess_callee(expansion, pc, callee);
    if (!code || !code->info)
        return NO_NODE;
    graph_refuse(graph, prepare_helper(expansion, code));
    if (graph->obstacle)
        return NO_NODE;
    graph->has_calls = true;
    graph->helpers = (graph->helpers * 31 + (uintptr_t)code) | 1;

    HelperCall call = { expansion, expansion->entry, code,
        .scope = graph_add(
            graph, (Node) { NODE_CALLEE, .left = callee, .constant = value_from_cell(code) }) };
    call.inputs[FRAME_CALLEE].value = callee;
    for (int32_t index = FRAME_THIS; index < FRAME_FIRST_ARGUMENT + (int32_t)code->parameter_count;
         index++) {
        bool is_passed = index == FRAME_THIS ? !(pc->flags & FLAG_NO_THIS)
                                             : index < FRAME_FIRST_ARGUMENT + pc->d;
        call.inputs[index] = is_passed ? describe_input(graph, read_operand(paths, pc->c + index))
                                       : (HelperInput) { .constant = VALUE_UNDEFINED };
    }
    expansion->depth++;
    NodeId result = helper_translate(expansion->vm, &call);
    expansion->depth--;
    if (!result)
        graph_refuse(graph, OBSTACLE_HELPER);
    return result;
}

VectorLoop *vector_loop_find_with_helpers(
    Vm *vm, Code *code, const Instruction *loop, const LoopEntry *entry)
{
    Expansion expansion = { { expand_call }, .vm = vm, .entry = entry };
    VectorLoop *found = vector_loop_find(vm, code, loop, &expansion.expander);
    // Running out of memory here is not the script's concern.
    vm_catch(vm);
    return found;
}

bool helper_may_contain(Opcode opcode)
{
    OperandKind first = opcode_formats[opcode].operands[0];
    return loop_may_contain(opcode) && (first != OPERAND_SRC || opcode == OP_check_defined);
}

LoopValue expansion_constant(Expansion *expansion, Value value)
{
    return graph_add(expansion->paths->graph, (Node) { NODE_CONSTANT, .constant = value });
}

LoopValue expansion_select(
    Expansion *expansion, LoopValue condition, LoopValue if_true, LoopValue if_false)
{
    return graph_select(expansion->paths->graph, condition, if_true, if_false);
}

// Only a guess, since the graph's roles come later.
static bool seems_invariant(const Expansion *expansion, NodeId id)
{
    const Graph *graph = expansion->paths->graph;
    if (graph->nodes[id].op != NODE_INPUT)
        return graph->nodes[id].op == OP_get_import;
    const Variable *variable = input_variable(graph, id);
    return variable->place != IN_REGISTER || !set_has(expansion->entry->assigned, variable->index);
}

// The lanes cannot test a type. But `x < x` is false for every number, and the loop does not run
// unless it can compute that: an element that is out of bounds, say, would stop it.
static NodeId test_absence_in_lanes(Graph *graph, const Instruction *pc, NodeId value)
{
    NodeId is_absent = graph_add(graph, (Node) { OP_less, .left = value, .right = value });
    return pc->flags & FLAG_NEGATED ? graph_not(graph, is_absent) : is_absent;
}

LoopValue expansion_evaluate(
    const HelperCall *call, const Instruction *pc, const LoopValue *registers)
{
    Paths *paths = call->expansion->paths;
    if (instruction_tests_absence(pc) && !seems_invariant(call->expansion, registers[pc->b]))
        return test_absence_in_lanes(paths->graph, pc, registers[pc->b]);
    const Code *outer_code = paths->code;
    const NodeId *outer_registers = paths->registers;
    paths->code = call->code;
    paths->registers = registers;
    NodeId result = paths_evaluate(paths, pc);
    paths->code = outer_code;
    paths->registers = outer_registers;
    return paths->graph->obstacle ? NO_NODE : result;
}

#endif
