// Calls an instruction's slow path.
#include "jit/optimizing/builder/builder.h"

typedef struct Outline {
    Types result;
    bool runs_no_script;
} Outline;

// What is known of some slow paths beyond their meaning.
static const Outline outlines[OPCODE_COUNT] = {
    [OP_less] = { .result = TYPE_BOOLEAN },
    [OP_less_eq] = { .result = TYPE_BOOLEAN },
    [OP_greater] = { .result = TYPE_BOOLEAN },
    [OP_greater_eq] = { .result = TYPE_BOOLEAN },
    [OP_equal] = { .result = TYPE_BOOLEAN },
    [OP_in] = { .result = TYPE_BOOLEAN },
    [OP_instance_of] = { .result = TYPE_BOOLEAN },
    [OP_delete] = { .result = TYPE_BOOLEAN },
    [OP_to_string] = { .result = TYPE_STRING },
    [OP_to_number] = { .result = TYPE_NUMBER },
    [OP_to_this] = { .result = TYPE_OBJECT },
    [OP_new_scope] = { .result = TYPE_INTERNAL },
    [OP_clone_scope] = { .result = TYPE_INTERNAL },
    [OP_new_array] = { .result = TYPE_ARRAY },
    [OP_new_array_from] = { .result = TYPE_ARRAY },
    [OP_new_rest] = { .result = TYPE_ARRAY },
    [OP_new_regexp] = { .result = TYPE_OBJECT },
    [OP_concat] = { .result = TYPE_STRING },
    [OP_new_object] = { .result = TYPE_OBJECT, .runs_no_script = true },
    [OP_new_function] = { .result = TYPE_FUNCTION, .runs_no_script = true },
    [OP_to_boolean] = { .result = TYPE_BOOLEAN, .runs_no_script = true },
    [OP_test_type] = { .result = TYPE_BOOLEAN, .runs_no_script = true },
    [OP_jump_if_true] = { .runs_no_script = true },
    [OP_jump_if_type] = { .runs_no_script = true },
    [OP_strict_equal] = { .result = TYPE_BOOLEAN },
};

void store_kept_arguments(Builder *b)
{
    const Activation *activation = b->activation;
    int32_t count = (int32_t)activation->argument_count;
    for (int32_t index = 0;
         activation->arguments && activation->code->keeps_arguments && index < count; index++)
        store_slot(b, activation->base - count + index, activation->arguments[index]);
}

// A register that the slow path may leave alone must hold its old value.
static void store_operands(Builder *b, const Instruction *pc)
{
    const Activation *activation = b->activation;
    const RegisterSet *live = activation->liveness->live[code_offset_of(activation->code, pc)];
    RegisterRun runs[MAX_RUNS];
    FOR_EACH_IN_RUNS(index, runs, instruction_writes(pc, runs))
    {
        if (set_has(live, index))
            store_slot(b, activation->base + index, operand(b, index));
    }
    FOR_EACH_IN_RUNS(index, runs, instruction_reads(activation->code, pc, runs))
    store_slot(b, activation->base + index, operand(b, index));
    store_kept_arguments(b);
}

static void reload(Builder *b, RegisterRun run, Types types)
{
    for (int32_t index = run.first; index < run.first + run.count; index++)
        set_register(b, index, load_slot(b, b->activation->base + index, types));
}

static bool reads_callee(const Code *code, const Instruction *pc)
{
    RegisterRun runs[MAX_RUNS];
    FOR_EACH_IN_RUNS(index, runs, instruction_reads(code, pc, runs))
    {
        if (index == FRAME_CALLEE)
            return true;
    }
    return pc->opcode == OP_new_arguments || pc->opcode == OP_get_argument;
}

void punt(Builder *b)
{
    Instruction *pc = b->step.pc;
    const Activation *activation = b->activation;
    const Outline *outline = &outlines[pc->opcode];
    if (!b->block)
        return;
    store_operands(b, pc);
    bool has_true_callee = reads_callee(activation->code, pc);
    if (has_true_callee)
        store_slot(b, activation->base + FRAME_CALLEE, activation->callee);
    bool is_jump = instruction_is_jump(pc);
    Node *result = add_node(b,
        &(Node) { .kind = NODE_punt,
            .variant = has_true_callee,
            .form = is_jump ? FORM_INT32 : FORM_TAGGED,
            .types = is_jump ? TYPE_INT32 : TYPE_VALUE,
            .state = state_after(b, NULL) });
    write_regions(b, outline->runs_no_script ? 0 : ALL_REGIONS);
    note_effect(b);
    if (pc->opcode == OP_suspend) {
        leave_activation(b, result);
        return;
    }
    RegisterRun runs[MAX_RUNS];
    unsigned count = instruction_writes(pc, runs);
    for (unsigned index = 0; index + 1 < count; index++)
        reload(b, runs[index], TYPE_ANY);
    if (is_jump)
        branch_to(b, int32s_are(IF_NOT_EQUAL, result, INT32(0)), target_at(b, pc->a), NULL);
    if (count)
        reload(b, runs[count - 1], outline->result ? outline->result : TYPE_VALUE);
}
