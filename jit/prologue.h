// The start of a compiled function, which is the same in every tier.
#pragma once

#include "assembler/macro_assembler.h"
#include "runtime/execution/code.h"

// Jumps if the registers have not been reserved, or if the VM asks to be polled. Clobbers T0.
MUST_USE Jump prologue_check_stack(MacroAssembler *masm, int32_t register_count, bool will_move);

typedef struct Parameters {
    uint32_t count;
    bool keeps_arguments;
} Parameters;

static inline Parameters parameters_of(const Code *code)
{
    return (Parameters) { code->parameter_count, code->keeps_arguments };
}

// Fills those that are missing, and moves a frame that keeps its arguments. Clobbers T0 to T2.
void prologue_place_parameters(MacroAssembler *masm, Parameters parameters);

// Its parts, for a tier that fills them out of line. The second takes it that some are missing.
MUST_USE Jump prologue_compare_count(MacroAssembler *masm, Condition condition, uint32_t count);
void prologue_fill_parameters(MacroAssembler *masm, uint32_t count);
