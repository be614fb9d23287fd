// Shuffles the arguments of a C call into their registers on 64-bit CPUs.
#include "assembler/target.h"

#if SKIPJACK_JIT_IS_64_BIT

#include "assembler/back_end_64.h"

static bool is_read_by_any(Reg reg, const MasmOperand *sources, unsigned set)
{
    for (; set; set &= set - 1) {
        if (masm_operand_uses(sources[__builtin_ctz(set)], reg))
            return true;
    }
    return false;
}

void masm_set_arguments(MacroAssembler *masm, const MasmOperand *arguments, unsigned count)
{
    static const Reg registers[MASM_MAX_ARGUMENTS] = { REG_ARGUMENT0, REG_ARGUMENT1, REG_ARGUMENT2,
        REG_ARGUMENT3, REG_ARGUMENT4, REG_ARGUMENT5 };
    ASSERT(count <= MASM_MAX_ARGUMENTS);
    MasmOperand sources[MASM_MAX_ARGUMENTS];
    for (unsigned i = 0; i < count; i++) {
        ASSERT(arguments[i].index == REG_NONE);
        sources[i] = arguments[i];
    }
    for (unsigned pending = (1u << count) - 1; pending;) {
        unsigned before = pending;
        for (unsigned i = 0; i < count; i++) {
            unsigned others = pending & ~(1u << i);
            if (others != pending && !is_read_by_any(registers[i], sources, others)) {
                masm_move(masm, registers[i], sources[i]);
                pending = others;
            }
        }
        if (pending == before) {
            // Only cycles remain. Setting one source aside lets the whole of its cycle go.
            MasmOperand *source = &sources[__builtin_ctz(pending)];
            masm_move(masm, REG_SCRATCH, *source);
            *source = SCRATCH;
        }
    }
}

#endif
