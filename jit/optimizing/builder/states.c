// Records what the frames hold, for deoptimization.
#include "jit/optimizing/builder/builder.h"

Node *cheapest_form(const Builder *b, Node *value)
{
    return value->unboxed && dominates_here(b, value->unboxed->block) ? value->unboxed : value;
}

static void add_entry(Builder *b, State *state, int32_t index, Node *value)
{
    int32_t slot = b->activation->base + index;
    state->entries[state->count++]
        = (StateEntry) { .value = cheapest_form(b, value), .slot = slot };
}

// An inlined frame has nothing of its own until a deoptimization makes it.
static void add_inlined_header(Builder *b, State *state)
{
    const Activation *activation = b->activation;
    add_entry(b, state, FRAME_CALLEE, activation->callee);
    add_entry(b, state, FRAME_NEW_TARGET, activation->new_target);
    int32_t kept = activation->code->keeps_arguments ? (int32_t)activation->argument_count : 0;
    for (int32_t index = 0; index < kept; index++)
        add_entry(b, state, index - kept, activation->arguments[index]);
}

static State *capture(Builder *b, const RegisterSet *live, uint32_t extra_count)
{
    const Activation *activation = b->activation;
    const Liveness *liveness = activation->liveness;
    uint32_t count = extra_count, site = code_offset_of(activation->code, b->step.pc);
    for (uint32_t word = 0; word < liveness->set_words; word++)
        count += (uint32_t)__builtin_popcountll(live[word]);
    if (activation->arguments)
        count += 2 + (activation->code->keeps_arguments ? activation->argument_count : 0);

    State *state = graph_allocate(b->graph, sizeof(State) + count * sizeof(StateEntry));
    State *outer = state->outer = activation->caller;
    *(state->frame = GRAPH_NEW(b->graph, FrameState)) = (FrameState) {
        .caller = outer ? outer->frame : NULL,
        .code = activation->code,
        .function = activation->function,
        .base = activation->base,
        .argument_count = activation->argument_count,
        .site = site,
    };
    if (activation->arguments)
        add_inlined_header(b, state);
    for (uint32_t word = 0; word < liveness->set_words; word++) {
        for (RegisterSet rest = live[word]; rest; rest &= rest - 1) {
            int32_t index = (int32_t)word * 64 + __builtin_ctzll(rest);
            if (index >= FRAME_THIS)
                add_entry(b, state, index, operand(b, index));
        }
    }
    return state;
}

State *checkpoint(Builder *b)
{
    if (!b->checkpoint) {
        const Activation *activation = b->activation;
        uint32_t site = code_offset_of(activation->code, b->step.pc);
        b->checkpoint_registers = activation->liveness->live[site];
        b->checkpoint = capture(b, b->checkpoint_registers, 0);
    }
    return b->checkpoint;
}

// What the instruction writes is left out, unless a handler wants what was there before a call.
State *state_after(Builder *b, const StateEntry *extra)
{
    const Activation *activation = b->activation;
    const Instruction *pc = b->step.pc;
    const RegisterSet *handler = liveness_in_handler(activation->liveness, pc);
    RegisterRun runs[MAX_RUNS];
    liveness_after(activation->liveness, pc, activation->scratch);
    FOR_EACH_IN_RUNS(index, runs, instruction_writes(pc, runs))
    {
        if (!extra || !handler || !set_has(handler, index))
            set_remove(activation->scratch, index);
    }
    State *state = capture(b, activation->scratch, 1);
    if (extra && extra->value)
        add_entry(b, state, extra->slot, extra->value);
    return state;
}
