// A compiled regular expression: one flat block that holds no pointers.
#pragma once

#include "frontend/regexp/flags.h"

// An instruction is an opcode word and then its operands. A `target` is an offset into the code;
// a `set`, `guard`, `table` or `units` is an offset into the data. Offsets count words.
#define FOR_EACH_REGEXP_OPCODE(X) \
    X(fail, 0) \
    X(match, 0) \
    X(unit, 1) /* code unit */ \
    X(literal, 2) /* units, length */ \
    X(set, 1) /* set: consume one of its characters */ \
    X(set_backward, 1) /* set */ \
    X(greedy, 4) /* set, guard, min, max: a run that gives characters back as needed */ \
    X(possessive, 4) /* set, guard, min, max: a run for which giving back cannot help */ \
    X(lazy, 3) /* set, guard, max: a run that takes characters as needed */ \
    X(jump, 1) /* target */ \
    X(branch, 4) /* target, guard, target, guard: try the first, then the second */ \
    X(dispatch, 2) /* table, is backward: consume a character and go to its target, or fail */ \
    X(save, 1) /* register = position, for good */ \
    X(save_undoably, 1) /* register = position, until backtracking */ \
    X(clear, 2) /* first register, count: unset the groups of the last iteration */ \
    X(count_start, 1) /* register = 0 */ \
    X(count_up, 1) /* register += 1 */ \
    X(count_test, 5) /* register, min, max, target below min, target at max */ \
    X(check_progress, 3) /* position register, count register, min: fail an empty iteration */ \
    X(look, 1) /* target on failure: enter a lookaround */ \
    X(look_accept, 0) /* keep the lookaround's groups, drop its choices, rewind */ \
    X(look_reject, 0) /* undo the lookaround and fail */ \
    X(backreference, 3) /* first register, ignores case, is backward */ \
    X(input_start, 0) \
    X(input_end, 0) \
    X(line_start, 0) \
    X(line_end, 0) \
    X(word_boundary, 2) /* is negated, folds case */

#define AS_REGEXP_OPCODE(name, operands) REGEXP_OP_##name,
typedef enum { FOR_EACH_REGEXP_OPCODE(AS_REGEXP_OPCODE) } RegExpOpcode;

#define AS_REGEXP_LENGTH(name, operands) REGEXP_LENGTH_##name = 1 + operands,
enum { FOR_EACH_REGEXP_OPCODE(AS_REGEXP_LENGTH) };

#define AS_REGEXP_LENGTH_VALUE(name, operands) REGEXP_LENGTH_##name,
static inline uint32_t regexp_instruction_length(const uint32_t *pc)
{
    static const uint8_t lengths[] = { FOR_EACH_REGEXP_OPCODE(AS_REGEXP_LENGTH_VALUE) };
    return lengths[pc[0]];
}

// Every program opens with a `fail`, so that there is always one to jump to.
enum { REGEXP_FAIL_TARGET = 0, REGEXP_ENTRY_TARGET = REGEXP_LENGTH_fail };

// An unset register or an absent offset.
#define REGEXP_NONE UINT32_MAX

enum { REGEXP_LATIN1_WORDS = 256 / 32 };

// Values of `latin1_gap` beside the characters themselves.
enum { REGEXP_NO_GAP = 256, REGEXP_MANY_GAPS };

typedef struct RegExpSet {
    uint32_t latin1[REGEXP_LATIN1_WORDS];
    uint32_t latin1_gap; // The only Latin-1 character missing: a run then ends where memchr says.
    uint32_t bound_count;
    uint32_t bounds[]; // Past Latin-1, ascending: where a range starts, where it ends, and so on.
} RegExpSet;

// What may come next if the code at some target is to match. It errs only toward accepting.
typedef struct RegExpGuard {
    uint32_t bits[REGEXP_LATIN1_WORDS + 1];
    uint32_t wide_low_bytes[REGEXP_LATIN1_WORDS]; // Of the characters past Latin-1.
} RegExpGuard;

// The bits of a guard that follow those of Latin-1.
enum { REGEXP_NEXT_IS_WIDE = 256, REGEXP_NEXT_IS_END };

typedef struct RegExpCase {
    uint32_t character;
    uint32_t target;
} RegExpCase;

typedef struct RegExpCaseTable {
    RegExpGuard guard; // Accepts the characters of the cases.
    uint32_t count;
    RegExpCase cases[]; // Ascending.
} RegExpCaseTable;

// How to find the places at which a match may start.
typedef enum {
    REGEXP_SEARCH_STICKY, // The given index alone.
    REGEXP_SEARCH_ANCHORED, // Index 0 alone.
    REGEXP_SEARCH_PREFIX, // Where `prefix` occurs.
    REGEXP_SEARCH_GUARD, // Index 0, and where `start_guard` accepts.
} RegExpSearch;

typedef struct RegExpNameEntry {
    uint32_t group;
    uint32_t units;
    uint32_t length;
} RegExpNameEntry;

typedef struct RegExpProgram {
    uint32_t size; // Of the whole block, in bytes.
    uint32_t code_length;
    uint32_t group_count; // Includes group 0. Group n has the registers 2n and 2n + 1.
    uint32_t register_count;
    uint32_t min_length;
    uint32_t names, name_count;
    uint32_t prefix, prefix_length;
    uint32_t leading_run; // A set: when an attempt fails, so would all in the same run of it.
    RegExpGuard start_guard;
    RegExpGuard opening_guard; // What may be at the given index. Anything, if the program scans.
    uint8_t search;
    bool is_literal; // The prefix is the whole pattern.
    RegExpFlags flags;
    uint32_t code[]; // The data follows the code.
} RegExpProgram;

static ALWAYS_INLINE bool regexp_bit_test(const uint32_t *bits, uint32_t index)
{
    return (bits[index / 32] >> (index % 32)) & 1;
}

static inline void regexp_bit_set(uint32_t *bits, uint32_t index)
{
    bits[index / 32] |= 1u << (index % 32);
}

static inline void regexp_guard_add_character(RegExpGuard *guard, uint32_t character)
{
    regexp_bit_set(guard->bits, MIN(character, REGEXP_NEXT_IS_WIDE));
    if (character > 0xFF)
        regexp_bit_set(guard->wide_low_bytes, character & 0xFF);
}

static ALWAYS_INLINE const uint32_t *regexp_program_data(const RegExpProgram *program)
{
    return program->code + program->code_length;
}

// Whether it tries more than one start.
static inline bool regexp_program_scans(const RegExpProgram *program)
{
    return program->search == REGEXP_SEARCH_PREFIX || program->search == REGEXP_SEARCH_GUARD;
}

// Whether a search from this index, which is within the input, is sure to fail.
static ALWAYS_INLINE bool regexp_program_rules_out(
    const RegExpProgram *program, Text input, uint32_t start)
{
    return !regexp_bit_test(program->opening_guard.bits,
        start < input.length ? MIN(text_at(input, start), REGEXP_NEXT_IS_WIDE)
                             : REGEXP_NEXT_IS_END);
}

// Names come in the order of their groups; groups in different alternatives may share one.
static inline Text regexp_program_name(
    const RegExpProgram *program, uint32_t index, uint32_t *group)
{
    const uint32_t *data = regexp_program_data(program);
    const RegExpNameEntry *entry = (const RegExpNameEntry *)(data + program->names) + index;
    *group = entry->group;
    return text_from_utf16((const uint16_t *)(data + entry->units), entry->length);
}
