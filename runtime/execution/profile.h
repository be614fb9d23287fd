// What the tiers record in Instruction.profile. What was seen is never forgotten; zero means "never
// ran".
#pragma once

#include "frontend/bytecode.h"
#include "runtime/execution/known_builtins.h"
#include "runtime/value.h"

// Code.countdown starts here. A call counts for more than an iteration, since it runs more code.
enum { HOT_THRESHOLD = 600, CALL_WEIGHT = 10 };

// A large script has many functions that run too seldom to repay compiling, so each waits longer.
enum { LARGE_SCRIPT_LENGTH = 1 << 16, LARGE_SCRIPT_HOT_THRESHOLD = 4 * HOT_THRESHOLD };

// For `this`, iteration and runtime calls: it has met something that has no fast path.
enum { PROFILE_UNUSUAL = 1 };

// For skip_await: it has not always jumped. For skip_yield: it has met a sink.
enum { PROFILE_SKIPPED_AWAIT = 1, PROFILE_MET_SINK = 1 };

// For `catch`: it has run.
enum { PROFILE_CAUGHT = 1 };

// For any instruction. Once two compilations have deoptimized there, the next stops speculating.
enum {
    PROFILE_DEOPTIMIZED = 1 << 14,
    PROFILE_DEOPTIMIZED_BEFORE = 1 << 15,
};

// Operators, comparisons and tests of truth.
enum {
    PROFILE_INT32 = 1, // All operands, and an arithmetic result too.
    PROFILE_DOUBLE = 2, // Numbers otherwise.
    PROFILE_STRING = 4, // All operands.
    PROFILE_OTHER = 8,
    PROFILE_BOOLEAN = 16, // All operands are booleans or int32s, and not all are int32s.
};

// get_by_value, put_by_value, define_by_value, get_length and get_by_id.
enum {
    ELEMENT_ARRAY = 1,
    ELEMENT_ARGUMENTS = 2,
    ELEMENT_STRING = 4,
    ELEMENT_MISSING = 8, // A hole, or an index past the end.
    ELEMENT_NAMED = 16, // The key was not an index.
    ELEMENT_OTHER = 32,
    ELEMENT_DOUBLE_INDEX = 64,
    ELEMENT_DOUBLE_VALUE = 128, // Read from or written to an integer array.
    ELEMENT_TYPE_SHIFT = 8, // From here up: the typed array's CellType, if only one was seen.
    ELEMENT_MIXED_TYPES = 0x1F,
    ELEMENT_PAST_END = 1 << 13, // A store has made an array longer, or its storage.
};

static inline CellType profile_typed_array_type(unsigned profile)
{
    return profile >> ELEMENT_TYPE_SHIFT & ELEMENT_MIXED_TYPES;
}

// The one type of base that a site has seen, if compiled code can handle it in line. Otherwise
// CELL_OBJECT.
static inline CellType profile_only_base_type(unsigned profile)
{
    unsigned kinds = profile
        & (ELEMENT_ARRAY | ELEMENT_ARGUMENTS | ELEMENT_STRING | ELEMENT_NAMED | ELEMENT_OTHER);
    CellType typed_array = profile_typed_array_type(profile);
    if (typed_array)
        return !kinds && typed_array <= CELL_float64_array ? typed_array : CELL_OBJECT;
    if (kinds == ELEMENT_ARRAY)
        return CELL_ARRAY;
    return kinds == ELEMENT_ARGUMENTS ? CELL_ARGUMENTS
        : kinds == ELEMENT_STRING     ? CELL_STRING
                                      : CELL_OBJECT;
}

// Calls.
enum {
    CALL_BUILTIN_MASK = 0xFF, // The first KnownBuiltin that the call reached.
    CALL_SAW_DOUBLE = 0x100, // As an argument of that built-in.
    CALL_SAW_OTHER = 0x200, // A callee or arguments that its compiled path does not cover.
    // The first argument of that built-in. A spread call keeps its count in these bits instead.
    CALL_FIRST_INT32 = 0x400,
    CALL_FIRST_STRING = 0x800,
    CALL_FIRST_OBJECT = 0x1000,
};
_Static_assert(KNOWN_BUILTIN_COUNT - 1 <= CALL_BUILTIN_MASK, "a profile can name any of them");

// The known built-in that a call has reached, if it has reached nothing else.
static inline KnownBuiltin profile_only_builtin(unsigned profile)
{
    return profile & CALL_SAW_OTHER ? NO_KNOWN_BUILTIN : profile & CALL_BUILTIN_MASK;
}

// Spread calls and new_rest: one more than the number of arguments, if that is small and steady.
enum { COUNT_SHIFT = 10, COUNT_VARIES = 0xF };

static inline void profile_note_count(Instruction *pc, uint32_t count)
{
    unsigned seen = pc->profile >> COUNT_SHIFT & COUNT_VARIES, now = MIN(count + 1, COUNT_VARIES);
    pc->profile |= (seen && seen != now ? COUNT_VARIES : now) << COUNT_SHIFT;
}

// Returns -1 if there is none.
static inline int32_t profile_only_count(unsigned profile)
{
    int32_t seen = (int32_t)(profile >> COUNT_SHIFT & COUNT_VARIES);
    return seen == COUNT_VARIES ? -1 : seen - 1;
}
