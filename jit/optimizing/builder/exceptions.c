// Leads exceptions to their handlers, in the function that throws or in one that it is inlined in.
//
// The unwinder lets such a call return, with the exception still in the VM.
#include "jit/optimizing/builder/builder.h"

#include <string.h>

typedef struct Catcher {
    const Activation *activation;
    Node **registers;
    const Instruction *catch;
    Join *after_catch; // NULL if there is no handler that the code can reach.
} Catcher;

static Catcher find_catcher(Builder *b)
{
    Catcher catcher = { .activation = b->activation, .registers = b->registers };
    for (const Instruction *pc = b->step.pc;;) {
        const Activation *activation = catcher.activation;
        const Code *code = activation->code;
        uint32_t offset = code_offset_of(code, pc);
        const Handler *handler = code_find_handler(code, offset);
        if (handler && handler->target > offset) {
            catcher.catch = instruction_at(code->instructions, (int32_t)handler->target);
            catcher.after_catch
                = target_in(b, activation, offset, handler->target + OP_LENGTH_catch);
        }
        // An exception that leaves a generator has to finish it, which the unwinder does.
        if (handler || !activation->outer || activation->resumption)
            return catcher;
        pc = activation->outer_pc;
        catcher = (Catcher) { .activation = activation->outer,
            .registers = activation->outer_registers };
    }
}

// A slow path may have written some before it threw, as when it finishes an iterator's record.
static void reload_written(Builder *b, const Catcher *catcher, Node **registers)
{
    const Instruction *pc = b->step.pc;
    const RegisterSet *live = liveness_in_handler(catcher->activation->liveness, pc);
    RegisterRun runs[MAX_RUNS];
    FOR_EACH_IN_RUNS(index, runs, instruction_writes(pc, runs))
    {
        if (set_has(live, index))
            registers[index] = load_slot(b, catcher->activation->base + index, TYPE_ANY);
    }
}

// It does the work of `catch` at once, since nothing may deoptimize while an exception is pending.
static void branch_to_handler(Builder *b, const Catcher *catcher, bool is_slow_path)
{
    const Field field = value_field(offsetof(Vm, exception), REGION_OTHER, TYPE_ANY);
    Node *exception = load_pinned(b, b->vm_node, field);
    Join none = { 0 };
    if (b->step.pc->opcode != OP_throw) {
        branch_to(b, is_type(exception, TYPE_EMPTY), &none, NULL);
        make_cold(b);
    }
    initialize(b, b->vm_node, field, VALUE(VALUE_EMPTY));
    size_t size = (size_t)catcher->activation->liveness->register_count * sizeof(Node *);
    Node **registers = memcpy(graph_allocate(b->graph, size), catcher->registers, size);
    if (is_slow_path && catcher->activation == b->activation)
        reload_written(b, catcher, registers);
    registers[catcher->catch->a] = exception;
    Node **own = b->registers;
    b->registers = registers;
    jump_to(b, catcher->after_catch, NULL);
    b->registers = own;
    bind_join(b, &none, NULL);
}

Node *add_throwing_node(Builder *b, const Node *pattern, Regions writes)
{
    Opcode opcode = b->step.pc->opcode;
    bool is_slow_path = pattern->kind == NODE_slow_path;
    bool may_throw = b->block && opcode != OP_suspend && !opcode_has(opcode, NO_THROW);
    Catcher catcher = may_throw ? find_catcher(b) : (Catcher) { 0 };
    Node node = *pattern;
    if (catcher.after_catch)
        node.catching = catcher.catch->profile & PROFILE_CAUGHT ? CATCHES : CATCHES_ONCE_RECOMPILED;
    Node *result = add_node(b, &node);
    write_regions(b, writes);
    note_effect(b);
    if (node.catching == CATCHES)
        branch_to_handler(b, &catcher, is_slow_path);
    return result;
}
