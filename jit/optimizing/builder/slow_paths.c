// Calls an instruction's slow path.
#include "jit/optimizing/builder/builder.h"

static const Types result_types[] = {
    [RESULT_NONE] = TYPE_VALUE,
    [RESULT_ANY] = TYPE_VALUE,
    [RESULT_BOOLEAN] = TYPE_BOOLEAN,
    [RESULT_NUMBER] = TYPE_NUMBER,
    [RESULT_STRING] = TYPE_STRING,
    [RESULT_OBJECT] = TYPE_OBJECT,
    [RESULT_ARRAY] = TYPE_ARRAY,
    [RESULT_FUNCTION] = TYPE_FUNCTION,
    [RESULT_SCOPE] = TYPE_INTERNAL,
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
    return false;
}

void call_slow_path(Builder *b)
{
    Instruction *pc = b->step.pc;
    const Activation *activation = b->activation;
    if (!b->block)
        return;
    store_operands(b, pc);
    bool is_jump = instruction_is_jump(pc);
    Node *result = add_throwing_node(b,
        &(Node) { .kind = NODE_slow_path,
            .variant = reads_callee(activation->code, pc),
            .condition
            = pc->opcode == OP_suspend || pc->opcode == OP_throw ? SLOW_PATH_LEAVES_FRAME : 0,
            .form = is_jump ? FORM_INT32 : FORM_TAGGED,
            .types = is_jump ? TYPE_INT32 : TYPE_VALUE,
            .state = state_after(b, NULL) },
        opcode_has(pc->opcode, NO_SCRIPT) ? 0 : ALL_REGIONS);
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
        reload(b, runs[count - 1], result_types[opcode_formats[pc->opcode].result]);
}
