// Runs one generated operation on random registers, and compares the whole machine with a model.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "tests/unit/assembler/trial.h"

#include <math.h>
#include <string.h>

enum {
    RUNS = 24,
    REG_COUNT = 3 + ALLOCATABLE_VALUE_COUNT,
    FLOAT_COUNT = 2 + ALLOCATABLE_FLOAT_COUNT
};

#define FIELD(field) address_at(REG_VM, (int32_t)offsetof(Machine, field))

static Reg reg_at(unsigned i)
{
    const Reg temporaries[] = { REG_T0, REG_T1, REG_T2 };
    return i < 3 ? temporaries[i] : allocatable_value_regs(i - 3).payload;
}

static FloatReg float_at(unsigned i)
{
    return i >= 2 ? allocatable_float_reg(i - 2) : i ? FLOAT_T1 : FLOAT_T0;
}

uint64_t bits_of(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof(bits));
    return bits;
}

double double_of(uint64_t bits)
{
    double number;
    memcpy(&number, &bits, sizeof(number));
    return number;
}

unsigned trial_choose(Trial *trial, unsigned limit)
{
    return random_below(&trial->seed, limit);
}

// Both favour the temporaries, so that operands often share a register.
Reg trial_reg(Trial *trial)
{
    return reg_at(trial_choose(trial, trial_choose(trial, 2) ? 3 : REG_COUNT));
}

FloatReg trial_float_reg(Trial *trial)
{
    return float_at(trial_choose(trial, trial_choose(trial, 2) ? 2 : FLOAT_COUNT));
}

MasmOperand trial_memory(Trial *trial)
{
    if (trial->pointer.kind == MASM_MEMORY)
        return MASM_OPERAND(FIELD(cells[0]));
    Reg base = trial_reg(trial);
    Reg index = trial_reg(trial);
    int32_t offset = (int32_t)random_edge(&trial->seed);
    if (base == index || trial_choose(trial, 2))
        return trial->pointer = MASM_OPERAND(address_at(base, offset));
    return trial->pointer
        = MASM_OPERAND(address_indexed(base, index, trial_choose(trial, 4), offset));
}

MasmOperand trial_place(Trial *trial)
{
    return trial_choose(trial, 3) ? MASM_OPERAND(trial_reg(trial)) : trial_memory(trial);
}

MasmOperand trial_operand(Trial *trial)
{
    return trial_choose(trial, 3) ? trial_place(trial)
                                  : MASM_OPERAND(immediate(random_edge(&trial->seed)));
}

static uint64_t *machine_location(Machine *machine, MasmOperand place)
{
    return place.kind == MASM_REGISTER ? &machine->regs[place.base]
                                       : &machine->cells[place.base != REG_VM];
}

uint64_t *trial_location(Trial *trial, MasmOperand place)
{
    return machine_location(&trial->expected, place);
}

uint64_t trial_read(Trial *trial, MasmOperand operand)
{
    return operand.kind == MASM_IMMEDIATE ? (uint64_t)operand.bits
                                          : *trial_location(trial, operand);
}

void trial_expect_value(Trial *trial, ValueRegs value, uint64_t bits)
{
    trial->expected.regs[value.payload] = trial->whole_values[value.payload] = bits;
}

bool trial_set(Trial *trial, MasmOperand place, uint64_t bits)
{
    if (place.kind == MASM_IMMEDIATE
        || (place.kind == MASM_REGISTER && masm_operand_uses(trial->pointer, place.base)))
        return false;
    *machine_location(&trial->actual, place) = *trial_location(trial, place) = bits;
    if (place.kind == MASM_REGISTER)
        trial->whole_values[place.base] = bits;
    return true;
}

bool trial_begin(Trial *trial, unsigned count)
{
    if (trial->number++ == count) {
        code_allocator_release(&trial->allocator);
        return false;
    }
    MacroAssembler *masm = &trial->masm;
    masm_init(masm, &trial->allocator);
    if (trial->number % 2)
        masm->cpu_features = 0;
    trial->pointer = MASM_OPERAND(REG_NONE);
    trial->runs = 0;
    masm_enter_from_c(masm, 0);
    masm_move(masm, REG_VM, REG_ARGUMENT0);
    for (unsigned i = 0; i < REG_COUNT; i++)
        masm_load_value(masm, (ValueRegs) { reg_at(i) }, FIELD(regs[reg_at(i)]));
    for (unsigned i = 0; i < FLOAT_COUNT; i++)
        masm_load_double(masm, float_at(i), FIELD(floats[float_at(i)]));
    return true;
}

void trial_link(Trial *trial, Jump jump)
{
    MacroAssembler *masm = &trial->masm;
    Jump fell_through = masm_jump(masm);
    masm_link_here(masm, jump);
    masm_store32(masm, FIELD(jumped), immediate(1));
    masm_link_here(masm, fell_through);
    for (unsigned i = 0; i < REG_COUNT; i++)
        masm_store_value(masm, FIELD(regs[reg_at(i)]), (ValueRegs) { reg_at(i) });
    for (unsigned i = 0; i < FLOAT_COUNT; i++)
        masm_store_double(masm, FIELD(floats[float_at(i)]), float_at(i));
    masm_return_to_c(masm, 0);
    CHECK(masm_finish(masm, &trial->code));
    masm_release(masm);
}

static double random_double(Trial *trial)
{
    static const double edges[] = { 0, 0, 0.5, 1, 1.5, 0x1p31 - 1, 0x1p31 - 0.5, 0x1p31, 0x1p31 + 1,
        0x1p32, 0x1p32 + 5, 0x1p52 - 0.5, 0x1p53 - 1, 0x1p53, 0x1p63 - 1024, 0x1p63, 1e300, 5e-324,
        INFINITY, NAN };
    double edge = edges[trial_choose(trial, COUNT_OF(edges))];
    if (!trial_choose(trial, 4))
        return (double)random_edge(&trial->seed) / 4;
    if (!trial_choose(trial, 4))
        return ldexp((double)(int64_t)random_bits(&trial->seed), -(int)trial_choose(trial, 66));
    return trial_choose(trial, 2) ? edge : -edge;
}

bool trial_prepare(Trial *trial)
{
    if (trial->runs++ == RUNS || !trial->code.start) {
        code_allocator_free(&trial->allocator, &trial->code);
        return false;
    }
    Machine *machine = &trial->actual;
    for (unsigned i = 0; i < REG_COUNT; i++)
        machine->regs[reg_at(i)] = random_edge(&trial->seed);
    for (unsigned i = 0; i < FLOAT_COUNT; i++)
        machine->floats[float_at(i)] = random_double(trial);
    for (unsigned i = 0; i < COUNT_OF(machine->cells); i++)
        machine->cells[i] = random_edge(&trial->seed);
    machine->jumped = false;
    MasmOperand pointer = trial->pointer;
    if (pointer.kind == MASM_MEMORY) {
        uint64_t scaled
            = pointer.index == REG_NONE ? 0 : machine->regs[pointer.index] << pointer.scale;
        machine->regs[pointer.base] = (uintptr_t)&machine->cells[1] - pointer.bits - scaled;
    }
    trial->expected = *machine;
    memcpy(trial->whole_values, machine->regs, sizeof(machine->regs));
    trial->undefined = trial->undefined_if_jumped = REG_NONE;
    return true;
}

void trial_run(Trial *trial, const char *file, int line)
{
    Machine *actual = &trial->actual;
    Machine *expected = &trial->expected;
    ((void (*)(Machine *))machine_code_entry(trial->code))(actual);
    if (trial->undefined_if_jumped != REG_NONE && actual->jumped) {
        trial->undefined = trial->undefined_if_jumped;
        expected->jumped = true;
    }
    if (trial->undefined != REG_NONE)
        expected->regs[trial->undefined] = actual->regs[trial->undefined];
    // Writing a word leaves the rest of a pair alone.
    for (unsigned i = 0; i < COUNT_OF(expected->regs); i++)
        expected->regs[i] ^= (expected->regs[i] ^ trial->whole_values[i]) & ~(uint64_t)UINTPTR_MAX;
    // Which NaN an operation gives is the CPU's choice.
    for (unsigned i = 0; i < COUNT_OF(actual->floats); i++) {
        if (isnan(actual->floats[i]) && isnan(expected->floats[i]))
            expected->floats[i] = actual->floats[i];
    }
    if (memcmp(actual, expected, offsetof(Machine, jumped)) || actual->jumped != expected->jumped) {
        test_fail(
            file, line, "trial %u differs from the model in run %u", trial->number, trial->runs);
        trial->runs = RUNS;
    }
}

#endif
