// A source and its flags with all that is compiled from them, shared by every RegExp that has both.
#pragma once

#include "runtime/builtins/builtin.h"
#include "runtime/caches/compile_cache.h"
#include "runtime/regexp/machine_code.h"

typedef struct Pattern {
    CachedItem cached;
    String *source; // Not a rope.
    RegExpProgram *program; // NULL until the first match is prepared.
    PropertyKey *names; // For each of the program's names.
    Structure *groups_structure; // Of its `groups` objects, once made, if no name repeats.
    RegExpMachineCode *machine_code[2]; // For narrow and for wide input.
    uint32_t heat[2];
    RegExpFlags flags;
} Pattern;

struct Patterns {
    CachedItem *retained; // For the compile cache.
    WeakList with_machine_code;
};

// Throws a SyntaxError for a bad source, unless the caller says that it has been checked.
Pattern *pattern_get(Vm *vm, String *source, RegExpFlags flags, bool is_checked);

// Hot patterns are then compiled, and announced, again. The old code lives as long as its pattern.
void patterns_discard_machine_code(Vm *vm);

// The `groups` object of a pattern that has a groups_structure, given a value for each group.
Value pattern_name_groups(Vm *vm, const Pattern *pattern, const Value *values);

// One pattern applied to one input, any number of times. It must not be moved.
typedef struct Match {
    Pattern *pattern;
    String *input; // Not a rope.
    uint32_t *registers;
    uint32_t inline_registers[32];
} Match;

bool match_prepare_slowly(Vm *vm, Match *match);

static ALWAYS_INLINE bool match_prepare(Vm *vm, Match *match, Pattern *pattern, String *flat_input)
{
    match->pattern = pattern;
    match->input = flat_input;
    match->registers = match->inline_registers;
    return LIKELY(pattern->program
               && pattern->program->register_count <= COUNT_OF(match->inline_registers))
        || match_prepare_slowly(vm, match);
}

// Looks from `start`, which is within the input. Returns false if there is no match, or on a throw.
bool match_find(Vm *vm, Match *match, uint32_t start);

// Two parts of it.
bool match_find_without_code(Vm *vm, Match *match, uint32_t start);
COLD bool throw_match_failure(Vm *vm, RegExpResult result);

static ALWAYS_INLINE bool match_find_inline(Vm *vm, Match *match, uint32_t start)
{
    const Pattern *pattern = match->pattern;
    Text input = string_text(match->input);
    const RegExpMachineCode *code = pattern->machine_code[input.is_wide];
    if (UNLIKELY(!code))
        return match_find_without_code(vm, match, start);
    RegExpResult result = regexp_match_with_code(
        code, pattern->program, input, start, match->registers, &vm->supervisor);
    return LIKELY(result <= REGEXP_MATCHED) ? result : throw_match_failure(vm, result);
}

// The rest describe what match_find last found.

static inline uint32_t match_start(const Match *match)
{
    return match->registers[0];
}

static inline uint32_t match_end(const Match *match)
{
    return match->registers[1];
}

static inline uint32_t match_group_count(const Match *match)
{
    return match->pattern->program->group_count;
}

static inline bool match_has_group(const Match *match, uint32_t group)
{
    return match->registers[2 * group + 1] != REGEXP_NONE;
}

// A string, or undefined.
static inline Value match_group(Vm *vm, const Match *match, uint32_t group)
{
    if (!match_has_group(match, group))
        return VALUE_UNDEFINED;
    const uint32_t *span = match->registers + 2 * group;
    return value_from_cell(string_slice(vm, match->input, span[0], span[1]));
}

// Stores every group, the whole match first.
bool match_read_groups(Vm *vm, const Match *match, Value *values);

// The `groups` object, given a value for each group; undefined if the pattern has no names.
Value match_name_groups(Vm *vm, const Match *match, const Value *values);
