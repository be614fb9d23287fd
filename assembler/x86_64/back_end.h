// What the files of the x86-64 macro-assembler share.
#pragma once

#include "assembler/back_end_64.h"
#include "assembler/x86_64/encoder.h"

enum {
    X86_FEATURES_KNOWN = 1 << 0,
    X86_HAS_SSE4_1 = 1 << 1,
    X86_HAS_AVX = 1 << 2,
    X86_HAS_BMI2 = 1 << 3,
    X86_HAS_LZCNT = 1 << 4,
    X86_HAS_AVX2 = 1 << 5,
    X86_HAS_AVX512 = 1 << 6, // F, BW, DQ and VL.
};

uint32_t x86_cpu_features(CodeAllocator *allocator);

enum {
    FIXUP_JUMP = FIRST_BACK_END_FIXUP, // The detail is an X86Condition.
    FIXUP_CALL,
    FIXUP_LABEL_ADDRESS, // The detail is the destination register.
};

X86Condition x86_condition_for(Condition condition);
Jump x86_jump_if(MacroAssembler *masm, X86Condition condition);
// Gives 1 or 0 in the whole register.
void x86_materialize(MacroAssembler *masm, X86Condition condition, Reg to);
