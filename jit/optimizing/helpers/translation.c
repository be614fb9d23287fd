// Has the builder make a helper's graph without speculating, and turns its branches into
// selections.
//
// That graph is never emitted. Each operation in it is a `slow_path` node, whose inputs are the
// registers that its instruction reads, and each input of the helper is a `home` node.
#include "jit/optimizing/builder/builder.h"
#include "jit/optimizing/helpers/helpers.h"

#if SKIPJACK_HAS_STENCILS && SKIPJACK_HAS_JIT

enum { HELPER_WORK = 1 << 18, TYPE_NUMERIC = TYPE_NUMBER | TYPE_BOOLEAN };

typedef struct Translation {
    Builder builder;
    const HelperCall *call;
} Translation;

static _Noreturn void refuse(Graph *graph)
{
    graph_fail(graph, "it is not a helper");
}

static Node *add_operation(Builder *b, const Instruction *pc)
{
    Node *inputs[MAX_HELPER_REGISTERS];
    Node pattern = { .kind = NODE_slow_path, .inputs = inputs, .site = b->step.site };
    pattern.form = instruction_is_jump(pc) ? FORM_BOOLEAN : FORM_TAGGED;
    pattern.types = instruction_is_jump(pc) ? TYPE_BOOLEAN
        : opcode_gives_numeric(pc->opcode)  ? TYPE_NUMERIC
                                            : TYPE_ANY;
    RegisterRun runs[MAX_RUNS];
    FOR_EACH_IN_RUNS(index, runs, instruction_reads(b->activation->code, pc, runs))
    {
        if (pattern.input_count == MAX_HELPER_REGISTERS)
            refuse(b->graph);
        inputs[pattern.input_count++] = operand(b, index);
    }
    Node *node = node_create(b->graph, &pattern);
    block_append(b->block, node);
    return node;
}

// The usual lowering of such a test folds it, whatever the profile says.
static bool try_to_fold_test(Builder *b, Instruction *pc)
{
    bool tests_truth = pc->opcode == OP_jump_if_true;
    if (!tests_truth && !instruction_tests_absence(pc))
        return false;
    Node *value = operand(b, pc->b);
    if (!node_is_constant(value) && (tests_truth || (value->types & ~TYPE_NUMERIC)))
        return false;
    (tests_truth ? lower_jump_if_true : lower_jump_if_type)(b, pc);
    return true;
}

static void lower_without_speculating(Builder *b, Instruction *pc)
{
    switch (pc->opcode) {
    case OP_enter:
        return;
    case OP_move:
        return lower_move(b, pc);
    case OP_jump:
        return lower_jump(b, pc);
    case OP_return:
        return lower_return(b, pc);
    case OP_get_scope:
        return set_register(
            b, pc->a, home(b, CONTAINER_OF(b, Translation, builder)->call->scope, TYPE_INTERNAL));
    default:
        break;
    }
    if (!helper_may_contain(pc->opcode))
        refuse(b->graph);
    if (try_to_fold_test(b, pc))
        return;
    Node *result = add_operation(b, pc);
    if (instruction_is_jump(pc))
        branch_to(b, int32s_are(IF_NOT_EQUAL, result, INT32(0)), target_at(b, pc->a), NULL);
    else if (pc->opcode != OP_check_defined)
        set_register(b, pc->a, result);
}

// Returns the result.
static Node *build(Builder *b, const HelperCall *call)
{
    Join returns = { 0 };
    Activation *activation = activation_create(b, call->code, VALUE_EMPTY);
    activation->callee = home(b, call->inputs[FRAME_CALLEE].value, TYPE_FUNCTION);
    activation->new_target = b->undefined;
    activation->returns = &returns;
    for (uint32_t index = FRAME_THIS; index < FRAME_FIRST_ARGUMENT + call->code->parameter_count;
         index++) {
        const HelperInput *input = &call->inputs[index];
        b->registers[index] = input->constant
            ? VALUE(input->constant)
            : home(b, input->value, input->is_numeric ? TYPE_NUMERIC : TYPE_VALUE);
    }
    begin_first_block(b);
    walk_bytecode(b, 0);
    return bind_returns(b, &returns, NULL);
}

// A node that has been translated has its value in the loop as its mark.
static LoopValue value_of(Translation *t, const Node *node)
{
    LoopValue value = node_is_constant(node)
        ? expansion_constant(t->call->expansion, constant_as_value(node))
        : (LoopValue)(node->kind == NODE_home ? node->bits : node->mark);
    if (!value)
        refuse(t->builder.graph);
    return value;
}

static LoopValue translate_operation(Translation *t, const Node *node)
{
    const Instruction *pc = site_instruction(node->site);
    LoopValue registers[MAX_HELPER_REGISTERS] = { 0 };
    Node *const *input = node->inputs;
    RegisterRun runs[MAX_RUNS];
    FOR_EACH_IN_RUNS(index, runs, instruction_reads(t->call->code, pc, runs))
    {
        registers[index] = value_of(t, *input++);
    }
    return expansion_evaluate(t->call, pc, registers);
}

// What the phi is on the paths through this block, or zero if none of those reaches it. `known`
// has one more than that for each block that has been asked.
static LoopValue select_input(Translation *t, const Node *phi, const Block *block, uint32_t *known)
{
    if (block->number > phi->block->number)
        return 0;
    if (known[block->number])
        return (LoopValue)(known[block->number] - 1);
    const Node *end = block->terminator;
    LoopValue value;
    if (end->kind == NODE_jump) {
        value = block->successors[0] == phi->block
            ? value_of(t, phi->inputs[block->position_in_successor])
            : select_input(t, phi, block->successors[0], known);
    } else if (end->kind == NODE_branch && end->variant == PREDICATE_INT32
        && end->condition == IF_NOT_EQUAL) {
        LoopValue if_true = select_input(t, phi, block->successors[0], known);
        LoopValue if_false = select_input(t, phi, block->successors[1], known);
        value = if_true && if_false
            ? expansion_select(t->call->expansion, value_of(t, end->inputs[0]), if_true, if_false)
            : if_true | if_false;
    } else {
        refuse(t->builder.graph);
    }
    known[block->number] = value + 1u;
    return value;
}

static LoopValue translate(Graph *graph, const HelperCall *call)
{
    Translation translation = { .call = call,
        .builder = { .script = script_of(graph),
            .graph = graph,
            .vm = script_of(graph)->vm,
            .versions = GRAPH_NEW(graph, Versions),
            .undefined = constant_value(graph, VALUE_UNDEFINED),
            .lower_instead = lower_without_speculating } },
                *t = &translation;
    const Node *result = build(&t->builder, call);
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(phi, block->phis)
        {
            phi->mark = select_input(
                t, phi, block->dominator, GRAPH_ARRAY(graph, uint32_t, block->number));
        }
        FOR_EACH_IN(node, block->first)
        {
            if (node->kind != NODE_slow_path || !(node->mark = translate_operation(t, node)))
                refuse(graph);
        }
    }
    return value_of(t, result);
}

static LoopValue try_to_translate(Graph *graph, const HelperCall *call)
{
    if (setjmp(graph->failure))
        return 0;
    return translate(graph, call);
}

LoopValue helper_translate(Vm *vm, const HelperCall *call)
{
    FOR_EACH_INSTRUCTION(pc, call->code)
    {
        if (pc->opcode == OP_loop)
            return 0;
    }
    ScriptGraph script = { .graph = { .language = &script_language,
                               .arena = { .supervisor = &vm->supervisor },
                               .work_left = HELPER_WORK },
        .vm = vm,
        .code = call->code,
        .result = call->entry->result };
    LoopValue result = try_to_translate(&script.graph, call);
    arena_release(&script.graph.arena);
    return result;
}

Value loop_entry_constant(const LoopEntry *entry, int32_t index)
{
    const Node *node = ((Node *const *)entry->registers)[index];
    return node && node_is_constant(node) ? constant_as_value(node) : VALUE_EMPTY;
}

#endif
