// Runs one generated operation on random registers, and compares the whole machine with a model.
#pragma once

#include "assembler/macro_assembler.h"
#include "tests/unit/assembler/random.h"
#include "tests/unit/test.h"

typedef struct Machine {
    uint64_t regs[32]; // As values: on a 32-bit CPU, the high half is in the register's partner.
    double floats[32];
    uint64_t cells[2]; // What memory operands name.
    uint32_t jumped;
} Machine;

typedef struct Trial {
    uint64_t seed;
    unsigned number;
    CodeAllocator allocator;
    MacroAssembler masm;
    MachineCode code;
    MasmOperand pointer; // The operand that names cells[1] through random registers, if any.
    unsigned runs;
    Machine actual;
    Machine expected; // Starts each run equal to `actual`; the test makes the operation's changes.
    uint64_t whole_values[32]; // What each of `regs` was last given as a value, not as a word.
    Reg undefined; // A register that this run may leave in any state.
    Reg undefined_if_jumped; // When set, the operation may instead give up and jump.
} Trial;

// A test emits one operation in FOR_EACH_TRIAL, then models it in FOR_EACH_RUN. Every other trial
// does without the CPU's optional instructions.
#define FOR_EACH_TRIAL(trial, count) \
    for (Trial trial##_state = { .seed = __LINE__ }, *trial = &trial##_state; \
         trial_begin(trial, count);)
#define FOR_EACH_RUN(trial, jump) \
    for (trial_link(trial, jump); trial_prepare(trial); trial_run(trial, __FILE__, __LINE__))
#define NO_JUMP ((Jump) { 0 })

bool trial_begin(Trial *trial, unsigned count);
void trial_link(Trial *trial, Jump jump);
bool trial_prepare(Trial *trial);
void trial_run(Trial *trial, const char *file, int line);

unsigned trial_choose(Trial *trial, unsigned limit);
Reg trial_reg(Trial *trial);
FloatReg trial_float_reg(Trial *trial);
MasmOperand trial_memory(Trial *trial);
MasmOperand trial_place(Trial *trial);
MasmOperand trial_operand(Trial *trial);

// All act on the expected machine.
uint64_t *trial_location(Trial *trial, MasmOperand place);
uint64_t trial_read(Trial *trial, MasmOperand operand);
void trial_expect_value(Trial *trial, ValueRegs value, uint64_t bits);

// Sets an input on both machines. Returns false if the register is needed for an address.
bool trial_set(Trial *trial, MasmOperand place, uint64_t bits);

// What a register holds after an operation of this width gave these bits.
static inline uint64_t clean(uint64_t bits, Width width)
{
    if (width == WIDTH_32 && SKIPJACK_TARGET_RISCV64)
        return low_bits_signed(bits, 4);
    return low_bits(bits, 1u << width);
}

uint64_t bits_of(double number);
double double_of(uint64_t bits);
