// What the parts of the regular expression JIT share.
//
// The code mirrors the matcher, but a backtrack frame holds the address at which to resume. In
// Unicode mode it hands over to the matcher on meeting a surrogate, so a character is one unit.
#pragma once

#include "assembler/macro_assembler.h"
#include "runtime/regexp/machine_code.h"
#include "support/arena.h"

#define REG_CHARACTERS REG_VM
#define REG_TOP REG_FRAME // Just past the newest backtrack frame.
#define REG_POSITION REG_T2
#define REG_UNIT REG_T0
#define REG_SPARE REG_T1

enum { MAX_REGISTERS = 128, MAX_LOOK_DEPTH = 8 };

// Each lives in a machine register if the CPU has one left, and otherwise among the locals.
typedef enum {
    VARIABLE_LENGTH,
    VARIABLE_START,
    VARIABLE_STACK_END,
    VARIABLE_EXTENT, // How far the run in hand may shrink or grow.
    VARIABLE_LIMIT,
    VARIABLE_COUNT,
} RegExpVariable;

typedef struct RegExpLocals {
    RegExpMachineCall *call;
    const volatile uint32_t *poll_word;
    uintptr_t variables[VARIABLE_COUNT];
    RegExpMachineFrame *barriers[MAX_LOOK_DEPTH];
    uint32_t registers[MAX_REGISTERS];
} RegExpLocals;

#define LOCAL(field) address_at(REG_STACK, (int32_t)offsetof(RegExpLocals, field))
#define LOCAL_REGISTER(index) LOCAL(registers[index])
#define FRAME_FIELD(field) address_at(REG_TOP, offsetof(RegExpMachineFrame, field))

// What belongs to the instruction at one offset.
typedef struct RegExpSite {
    Label label;
    JumpList incoming;
    bool is_target;
    JumpList resumes; // Loads of the address that pops its frame and goes to `retry`.
    Label retry;
} RegExpSite;

// Eight sets of Latin-1 characters share a table, one bit each.
typedef struct RegExpTableColumn {
    const uint32_t *bits;
    uint8_t *table;
} RegExpTableColumn;

// A set with many ranges is searched by a subroutine.
typedef struct RegExpSetRoutine {
    const RegExpSet *set;
    JumpList calls;
} RegExpSetRoutine;

typedef struct RegExpEmitter {
    MacroAssembler masm;
    const RegExpProgram *program;
    const uint32_t *data;
    bool is_wide;
    bool has_pairs;
    Arena tables;
    VECTOR(RegExpTableColumn) columns;
    VECTOR(RegExpSetRoutine) routines;
    RegExpSite *sites;
    uint32_t look_depth;

    JumpList *fail; // `next_attempt` while the stack is sure to be empty, and then `backtrack`.
    JumpList next_attempt, backtrack, no_match, stack_full, needs_matcher;
    JumpList undo[MAX_REGISTERS];
} RegExpEmitter;

static inline MasmOperand variable(RegExpVariable name)
{
    return (unsigned)name < ALLOCATABLE_VALUE_COUNT
        ? masm_register_operand(allocatable_value_regs(name).payload)
        : masm_address_operand(LOCAL(variables[name]));
}

static inline void emit_assign(RegExpEmitter *jit, RegExpVariable name, Width width, Reg from)
{
    MasmOperand place = variable(name);
    if (place.kind == MASM_REGISTER)
        masm_load(&jit->masm, width, place.base, MASM_OPERAND(from));
    else
        masm_store(&jit->masm, width, place, MASM_OPERAND(from));
}

static inline void emit_poll(RegExpEmitter *jit)
{
    masm_load_pointer(&jit->masm, REG_SPARE, LOCAL(poll_word));
    jump_list_add(&jit->needs_matcher,
        masm_branch32(&jit->masm, IF_NOT_EQUAL, address_at(REG_SPARE, 0), immediate(0)));
}

static inline Width unit_width(const RegExpEmitter *jit)
{
    return jit->is_wide ? WIDTH_16 : WIDTH_8;
}

static inline MasmOperand unit_address(const RegExpEmitter *jit, Reg index, int32_t offset)
{
    return masm_base_index_operand(address_indexed(
        REG_CHARACTERS, index, jit->is_wide ? TIMES_2 : TIMES_1, offset * (1 + jit->is_wide)));
}

static inline void emit_load_unit(RegExpEmitter *jit, int32_t offset)
{
    masm_load(&jit->masm, unit_width(jit), REG_UNIT, unit_address(jit, REG_POSITION, offset));
}

static inline void emit_advance(RegExpEmitter *jit, int32_t count)
{
    if (count)
        masm_add32(&jit->masm, REG_POSITION, REG_POSITION, immediate(count));
}

static inline MUST_USE Jump emit_branch_on_position(
    RegExpEmitter *jit, Condition condition, RegExpVariable other)
{
    return masm_branch32(&jit->masm, condition, REG_POSITION, variable(other));
}

// characters.c. Tests look at REG_UNIT, which they keep, and jump if the answer is `when`.

MUST_USE Jump emit_set_test(RegExpEmitter *jit, const RegExpSet *set, bool when);
MUST_USE Jump emit_guard_test(RegExpEmitter *jit, const uint32_t *guard, bool when);
MUST_USE Jump emit_word_test(RegExpEmitter *jit, bool when);
MUST_USE Jump emit_line_terminator_test(RegExpEmitter *jit, bool when);
void emit_leave_if_surrogate(RegExpEmitter *jit);
// Advances while the position is below the variable and its character is in the set.
void emit_consume_run(RegExpEmitter *jit, const RegExpSet *set, RegExpVariable limit);
void emit_set_routines(RegExpEmitter *jit);

// instructions.c

void emit_instructions(RegExpEmitter *jit);
// Emits the code behind `backtrack` and behind the address in each frame.
void emit_backtracking(RegExpEmitter *jit);
