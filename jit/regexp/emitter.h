// What the parts of the regular expression JIT share.
//
// The code mirrors the matcher, but a backtrack frame holds the address at which to resume.
#pragma once

#include "assembler/macro_assembler.h"
#include "runtime/regexp/filter.h"
#include "runtime/regexp/machine_code.h"
#include "support/arena.h"

#define REG_CHARACTERS REG_VM
#define REG_TOP REG_FRAME // Just past the newest backtrack frame.
#define REG_POSITION REG_T2
#define REG_UNIT REG_T0
#define REG_SPARE REG_T1

enum { MAX_REGISTERS = 512, MAX_LOOK_DEPTH = 32 };

// Each lives in a machine register.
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
    uintptr_t variables[VARIABLE_COUNT]; // During a call to C.
    RegExpMachineFrame *barriers[MAX_LOOK_DEPTH];
    uint32_t registers[MAX_REGISTERS];
} RegExpLocals;

#define LOCAL(field) address_at(REG_STACK, (int32_t)offsetof(RegExpLocals, field))
#define LOCAL_REGISTER(index) LOCAL(registers[index])
#define CALL_FIELD(base, field) address_at(base, offsetof(RegExpMachineCall, field))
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

#define FAIL_IF(jump) jump_list_add(jit->fail, jump)

_Static_assert((int)VARIABLE_COUNT <= ALLOCATABLE_VALUE_COUNT, "each variable needs a register");

static inline Reg variable(RegExpVariable name)
{
    return allocatable_value_regs(name).payload;
}

static inline const RegExpSet *set_at(const RegExpEmitter *jit, uint32_t offset)
{
    return (const RegExpSet *)(jit->data + offset);
}

static inline RegExpSite *site_of(RegExpEmitter *jit, const uint32_t *pc)
{
    return &jit->sites[pc - jit->program->code];
}

static inline void emit_poll(RegExpEmitter *jit)
{
    masm_load_pointer(&jit->masm, REG_SPARE, LOCAL(poll_word));
    jump_list_add(&jit->needs_matcher,
        masm_branch32(&jit->masm, IF_NOT_EQUAL, address_at(REG_SPARE, 0), immediate(0)));
}

static inline uint32_t largest_character(const RegExpEmitter *jit)
{
    return jit->has_pairs ? 0x10FFFF : jit->is_wide ? 0xFFFF : 0xFF;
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

// Sets the variable to the position `count` units on, or to the end if that is nearer.
static inline void emit_limit(RegExpEmitter *jit, RegExpVariable name, uint32_t count)
{
    MacroAssembler *masm = &jit->masm;
    masm_add32(masm, variable(name), REG_POSITION, immediate(count));
    Jump fits = masm_branch32(masm, IF_BELOW_OR_EQUAL, variable(name), variable(VARIABLE_LENGTH));
    masm_move32(masm, variable(name), variable(VARIABLE_LENGTH));
    masm_link_here(masm, fits);
}

// regexp_jit.c

// Keeps the variables. The function returns the new position.
void emit_call_for_position(
    RegExpEmitter *jit, const void *function, const MasmOperand arguments[4]);

// characters.c. Tests look at REG_UNIT, which they keep, and jump if the answer is `when`.

MUST_USE Jump emit_set_test(RegExpEmitter *jit, const RegExpSet *set, bool when);
MUST_USE Jump emit_guard_test(RegExpEmitter *jit, const uint32_t *guard, bool when);
// For a next character that is past Latin-1, whose first unit has passed the guard.
MUST_USE Jump emit_branch_if_low_byte_fails(RegExpEmitter *jit, const RegExpGuard *guard);
MUST_USE Jump emit_word_test(RegExpEmitter *jit, bool folds_case, bool when);
MUST_USE Jump emit_line_terminator_test(RegExpEmitter *jit, bool when);
bool set_test_is_slow(const RegExpEmitter *jit, const RegExpSet *set);
void emit_set_routines(RegExpEmitter *jit);

// pairs.c. Without `has_pairs`, a character is one unit.

// How a set treats surrogates, alone or in pairs. Only for SOME must its characters be decoded.
typedef enum { SURROGATES_NONE, SURROGATES_SOME, SURROGATES_ALL } SurrogateShare;
SurrogateShare set_share_of_surrogates(const RegExpEmitter *jit, const RegExpSet *set);

static inline bool set_may_take_pair(const RegExpEmitter *jit, const RegExpSet *set)
{
    return set_share_of_surrogates(jit, set) != SURROGATES_NONE;
}

MUST_USE Jump emit_branch_unless_within_pair(RegExpEmitter *jit);
// Given the next unit in REG_UNIT, replaces it with the last unit of the next character.
void emit_load_last_unit(RegExpEmitter *jit);
// Each moves over one character, which must be there, and leaves it in REG_UNIT.
void emit_read_character(RegExpEmitter *jit);
void emit_read_character_backward(RegExpEmitter *jit);
// Moves back over the character in REG_UNIT.
void emit_unread_character(RegExpEmitter *jit);
// Moves back over one character, which must be there.
void emit_retreat(RegExpEmitter *jit);

// runs.c

// Advances to the first character that is not in the set, or to the end.
void emit_consume_run(RegExpEmitter *jit, const RegExpSet *set);
void emit_run(RegExpEmitter *jit, const uint32_t *pc);

// lookahead.c

// What a match must begin with, unless it is at index 0 and the search is by guard.
void lookahead_compute(const RegExpEmitter *jit, TextProfile *profile);
// Allows in those places every unit that is in the set, or with `when` false, that is not.
void profile_allow_set(const RegExpEmitter *jit, TextProfile *profile, const RegExpSet *set,
    bool when, uint32_t places);

// search.c

// Advances to the first position that passes, or to the end. It jumps instead if little input is
// left. Emits nothing, and returns false, if no filter would pay.
bool try_emit_filter(RegExpEmitter *jit, const TextProfile *profile, Jump *if_short);
// Finds a place to start, and returns the label from which to search again.
Label emit_search(RegExpEmitter *jit);
void emit_next_attempt(RegExpEmitter *jit, Label search);

// instructions.c

void emit_push_choice(RegExpEmitter *jit, const uint32_t *pc);
void emit_instructions(RegExpEmitter *jit);
// Emits the code behind `backtrack` and behind the address in each frame.
void emit_backtracking(RegExpEmitter *jit);
