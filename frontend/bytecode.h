// The instruction set, declared once.
#pragma once

#include "support/text.h"

// A frame is an array of 64-bit registers that grows upward: this header, the parameters, then
// locals and temporaries. Only parameters start with a value; missing ones are undefined.
enum {
    FRAME_CALLER,
    FRAME_RETURN_ADDRESS,
    FRAME_COUNT_AND_SITE,
    FRAME_NEW_TARGET,
    FRAME_CALLEE,
    FRAME_THIS,
    FRAME_FIRST_ARGUMENT,
};

// Each operand is one 32-bit word.
typedef enum OperandKind {
    OPERAND_NONE,
    OPERAND_DST, // A register, written only after all sources are read and nothing can throw.
    OPERAND_SRC, // A register, or if negative the constant at index ~operand.
    OPERAND_REG, // A register, or the first of a run, that may be both read and written.
    OPERAND_CONST, // A constant, encoded as in SRC.
    OPERAND_INT,
    OPERAND_SITE, // An index into Bytecode.sites: a name and its own inline cache.
    OPERAND_JUMP, // In words, from the start of this instruction.
} OperandKind;

// clang-format off
#define FOR_EACH_OPCODE(X) \
    /* Control. Every function starts with enter; every backward jump lands on a loop. */ \
    X(enter,           NONE, NONE, NONE, NONE) /* check the stack, fill parameters, poll */ \
    X(loop,            NONE, NONE, NONE, NONE) /* poll and count */ \
    X(move,            DST,  SRC,  NONE, NONE) /* a = b */ \
    X(jump,            JUMP, NONE, NONE, NONE) \
    X(jump_if_true,    JUMP, SRC,  NONE, NONE) /* ToBoolean(b); NEGATED */ \
    X(jump_if_type,    JUMP, SRC,  INT,  NONE) /* b passes TypeTest c; NEGATED */ \
    X(jump_if_less,    JUMP, SRC,  SRC,  NONE) /* these six compare b with c; NEGATED */ \
    X(jump_if_less_eq, JUMP, SRC,  SRC,  NONE) \
    X(jump_if_greater, JUMP, SRC,  SRC,  NONE) \
    X(jump_if_greater_eq, JUMP, SRC, SRC, NONE) \
    X(jump_if_equal,   JUMP, SRC,  SRC,  NONE) \
    X(jump_if_strict_equal, JUMP, SRC, SRC, NONE) \
    X(switch,          SRC,  INT,  INT,  INT)  /* if a === b + i, i < c: forward by jump_tables[d + i] */ \
    X(return,          SRC,  NONE, NONE, NONE) \
    X(throw,           SRC,  NONE, NONE, NONE) \
    X(catch,           DST,  NONE, NONE, NONE) /* starts each handler: a = the exception */ \
    X(debugger,        NONE, NONE, NONE, NONE) \
    /* Operators: a = b op c, or a = op b. */ \
    X(add,             DST,  SRC,  SRC,  NONE) \
    X(sub,             DST,  SRC,  SRC,  NONE) \
    X(mul,             DST,  SRC,  SRC,  NONE) \
    X(div,             DST,  SRC,  SRC,  NONE) \
    X(mod,             DST,  SRC,  SRC,  NONE) \
    X(pow,             DST,  SRC,  SRC,  NONE) \
    X(bit_and,         DST,  SRC,  SRC,  NONE) \
    X(bit_or,          DST,  SRC,  SRC,  NONE) \
    X(bit_xor,         DST,  SRC,  SRC,  NONE) \
    X(shift_left,      DST,  SRC,  SRC,  NONE) \
    X(shift_right,     DST,  SRC,  SRC,  NONE) \
    X(shift_right_unsigned, DST, SRC, SRC, NONE) \
    X(less,            DST,  SRC,  SRC,  NONE) /* these six: NEGATED */ \
    X(less_eq,         DST,  SRC,  SRC,  NONE) \
    X(greater,         DST,  SRC,  SRC,  NONE) \
    X(greater_eq,      DST,  SRC,  SRC,  NONE) \
    X(equal,           DST,  SRC,  SRC,  NONE) \
    X(strict_equal,    DST,  SRC,  SRC,  NONE) \
    X(increment,       DST,  SRC,  NONE, NONE) /* ToNumeric(b) + 1 */ \
    X(decrement,       DST,  SRC,  NONE, NONE) \
    X(negate,          DST,  SRC,  NONE, NONE) \
    X(bit_not,         DST,  SRC,  NONE, NONE) \
    X(to_boolean,      DST,  SRC,  NONE, NONE) /* NEGATED gives !b */ \
    X(to_number,       DST,  SRC,  NONE, NONE) \
    X(to_numeric,      DST,  SRC,  NONE, NONE) \
    X(to_string,       DST,  SRC,  NONE, NONE) \
    X(to_key,          DST,  SRC,  SRC,  NONE) /* throw if base c is nullish; a = b as a side-effect-free key */ \
    X(typeof,          DST,  SRC,  NONE, NONE) \
    X(test_type,       DST,  SRC,  INT,  NONE) /* a = b passes TypeTest c; NEGATED */ \
    X(concat,          DST,  REG,  INT,  NONE) /* a = the c strings from b, joined */ \
    X(in,              DST,  SRC,  SRC,  SITE) /* a = c in b; the site has no name */ \
    X(instance_of,     DST,  SRC,  SRC,  SITE) /* the site has no name */ \
    /* Variables. A scope is a parent and slots, with no names. Empty marks the dead zone. */ \
    X(to_this,         NONE, NONE, NONE, NONE) /* coerce FRAME_THIS in place, for sloppy code */ \
    X(check_defined,   SRC,  CONST, NONE, NONE) /* throw if a is empty; b is its name, or "this" */ \
    X(get_scope,       DST,  NONE, NONE, NONE) /* a = the callee's scope */ \
    X(new_scope,       DST,  SRC,  INT,  INT)  /* parent b, c slots: d undefined, the rest empty */ \
    X(clone_scope,     DST,  SRC,  INT,  NONE) /* a = a copy of b, which has c slots */ \
    X(get_scoped,      DST,  SRC,  INT,  INT)  /* a = slot d of the scope c parents above b; SET_ONCE */ \
    X(put_scoped,      SRC,  SRC,  INT,  INT)  /* that slot = a */ \
    X(get_import,      DST,  SRC,  NONE, NONE) /* b was read from an import's slot: a = its value, or empty */ \
    X(get_global,      DST,  SITE, NONE, NONE) /* lexical, else property; QUIET for typeof */ \
    X(put_global,      SRC,  SITE, NONE, NONE) /* STRICT */ \
    /* Properties. A site's name is never an array index. */ \
    X(get_by_id,       DST,  SRC,  SITE, NONE) /* a = b.c */ \
    X(get_length,      DST,  SRC,  SITE, NONE) /* get_by_id where the name is "length" */ \
    X(put_by_id,       SRC,  SRC,  SITE, NONE) /* b.c = a; STRICT */ \
    X(define_by_id,    SRC,  SRC,  SITE, NONE) /* CreateDataPropertyOrThrow(b, c, a) */ \
    X(get_by_value,    DST,  SRC,  SRC,  SITE) /* a = b[c]; the site has no name */ \
    X(put_by_value,    SRC,  SRC,  SRC,  SITE) /* b[c] = a, likewise; STRICT */ \
    X(define_by_value, SRC,  SRC,  SRC,  NONE) /* CreateDataPropertyOrThrow(b, c, a) */ \
    X(delete,          DST,  SRC,  SRC,  NONE) /* a = delete b[c]; STRICT */ \
    /* c is a private name; the site has none. Methods live in scopes, behind a brand field. */ \
    X(get_private,     DST,  SRC,  SRC,  SITE) /* a = b.#c, throwing if absent */ \
    X(put_private,     SRC,  SRC,  SRC,  SITE) /* b.#c = a, throwing if absent */ \
    X(define_private,  SRC,  SRC,  SRC,  SITE) /* b.#c = a, throwing if present */ \
    X(get_prototype,   DST,  SRC,  NONE, NONE) /* of b, a home object or constructor, for super */ \
    X(get_super,       DST,  SRC,  SITE, SRC)  /* a = b.c with receiver d; throws if b is null */ \
    /* Allocation. */ \
    X(new_object,      DST,  REG,  SITE, INT)  /* see below */ \
    X(new_array,       DST,  REG,  INT,  NONE) /* the c values from b; empty is a hole */ \
    X(new_array_from,  DST,  CONST, NONE, NONE) /* the items of list b */ \
    X(array_append,    SRC,  SRC,  NONE, NONE) /* add b, or a hole, to literal a */ \
    X(array_spread,    SRC,  SRC,  NONE, NONE) /* add all of iterable b to literal a; ARGUMENTS */ \
    X(new_function,    DST,  SRC,  INT,  NONE) /* Bytecode.functions[c], closed over scope b */ \
    X(new_regexp,      DST,  CONST, CONST, SITE) /* pattern b, flags c; the site has no name */ \
    /* These need FunctionInfo.keeps_arguments. A lazy arguments register starts empty, and */ \
    /* gets an unmapped object when an instruction cannot do without one. */ \
    X(new_arguments,   DST,  SRC,  CONST, NONE) /* list c maps parameters to slots of scope b (-1: none); undefined c is unmapped */ \
    X(new_rest,        DST,  INT,  NONE, NONE) /* the arguments from index b on */ \
    X(get_argument,    DST,  REG,  SRC,  NONE) /* a = b[c], b lazy */ \
    X(count_arguments, DST,  REG,  NONE, NONE) /* a = b.length, b lazy */ \
    /* Calls; see below. */ \
    X(call,            DST,  SRC,  REG,  INT)  /* d arguments; NO_THIS, TAIL */ \
    X(call_spread,     DST,  SRC,  REG,  SRC)  /* arguments from array-like d, or if empty this frame's; NO_THIS, TAIL */ \
    X(construct,       DST,  SRC,  REG,  INT)  /* HAS_NEW_TARGET */ \
    X(construct_spread, DST, SRC,  REG,  SRC)  /* HAS_NEW_TARGET */ \
    X(call_runtime,    DST,  INT,  REG,  INT)  /* RuntimeCall b on the d values from c */ \
    /* Iteration; see below. */ \
    X(iterator_open,   REG,  SRC,  NONE, NONE) /* a, a + 1 = a record for iterable b */ \
    X(iterator_next,   JUMP, REG,  DST,  NONE) /* c = the next value of b, unread if QUIET; jump when done */ \
    X(iterator_close,  REG,  NONE, NONE, NONE) /* QUIET drops errors, as after a throw */ \
    X(for_in_open,     REG,  SRC,  NONE, NONE) /* a .. a + 2 = the keys of b, none if nullish */ \
    X(for_in_next,     JUMP, REG,  DST,  NONE) /* c = the next key of b; jump when done */ \
    /* Coroutines; see below. */ \
    X(new_coroutine,   DST,  NONE, NONE, NONE) /* for this function's kind */ \
    X(suspend,         REG,  SRC,  SRC,  INT)  /* coroutine b hands over c, for SuspendKind d */
// clang-format on

// new_object: the site's name is a list of distinct names, none an array index and at most
// MAX_LITERAL_KEYS, whose values are in the registers from b. In all, the literal has d properties.
//
// Calls: b is the callee and c the base of its frame, which overwrites every register from c up.
// The caller has put `this` at c + FRAME_THIS and the arguments after it. The instruction fills the
// rest of the header, so evaluating the callee into c + FRAME_CALLEE is free but not required.
// construct makes `this` for a base constructor and applies the "result if an object, else this"
// rule. A derived constructor finds `this` empty, and its own code must return an object or throw.
// A class constructor's own code throws when FRAME_NEW_TARGET is undefined. A TAIL call may act as
// an ordinary one, so `return a` follows it.
//
// Iteration: an iterator record is opaque. Once done, or once stepping it has thrown, it is
// finished: iterator_next jumps at once and iterator_close does nothing. Asynchronous iteration and
// yield* use real iterators from runtime calls instead.
//
// Coroutines: an async function makes its coroutine first, runs at once, and leaves by returning
// the result of the async_resolve or async_reject runtime call. A generator of either kind makes
// its coroutine after binding parameters, suspends with SUSPEND_START, and leaves by plain return
// or throw. On resumption register a holds a value and a + 1 a ResumeMode, on which the code
// branches; but for SUSPEND_START and SUSPEND_AWAIT the mode is always RESUME_NEXT, since a
// rejection is thrown from the suspend itself. Registers above a + 1 do not survive.

enum { MAX_LITERAL_KEYS = 64 };

#define AS_ENUM(name, ...) OP_##name,
typedef enum Opcode { FOR_EACH_OPCODE(AS_ENUM) OPCODE_COUNT } Opcode;
#undef AS_ENUM

// In words: OP_LENGTH_move and so on.
#define AS_LENGTH(name, a, b, c, d) \
    OP_LENGTH_##name = 1 + !!OPERAND_##a + !!OPERAND_##b + !!OPERAND_##c + !!OPERAND_##d,
enum { FOR_EACH_OPCODE(AS_LENGTH) };
#undef AS_LENGTH

// Each opcode's row names the flags that it heeds.
enum {
    FLAG_NEGATED = 1, // Use the opposite of the result.
    FLAG_STRICT = 2,
    FLAG_QUIET = 4,
    FLAG_NO_THIS = 8, // `this` is undefined, and the caller has not stored it.
    FLAG_TAIL = 16,
    FLAG_HAS_NEW_TARGET = 32, // The caller stored FRAME_NEW_TARGET; otherwise it is the callee.
    FLAG_SET_ONCE = 64, // Once the slot is neither empty nor undefined, it never changes.
    FLAG_ARGUMENTS = 128, // The array will be the arguments of a call.
};

// Only the operands that the opcode has are present.
typedef struct Instruction {
    uint8_t opcode;
    uint8_t flags;
    uint16_t profile; // Zero from the generator; the tiers record what they see here.
    int32_t a, b, c, d;
} Instruction;

typedef enum TypeTest {
    TEST_UNDEFINED,
    TEST_NULL,
    TEST_NULLISH, // As ?? and ?. ask.
    TEST_LOOSELY_NULL, // As == null asks.
    TEST_EMPTY,
    TEST_OBJECT, // Functions too, but not null.
    TEST_EVAL_FUNCTION, // The running realm's own eval.
    TEST_APPLY_FUNCTION, // Function.prototype.apply.
    TEST_TYPEOF_UNDEFINED,
    TEST_TYPEOF_OBJECT,
    TEST_TYPEOF_BOOLEAN,
    TEST_TYPEOF_NUMBER,
    TEST_TYPEOF_STRING,
    TEST_TYPEOF_SYMBOL,
    TEST_TYPEOF_BIGINT,
    TEST_TYPEOF_FUNCTION,
} TypeTest;

// Gives false unless `typeof` can give this name.
bool type_test_for_name(Text name, TypeTest *test);

typedef enum SuspendKind {
    SUSPEND_START,
    SUSPEND_YIELD, // In an async generator, the code itself awaits what it yields or returns.
    SUSPEND_YIELD_RESULT, // For a synchronous yield*: the value is already an iterator result.
    SUSPEND_AWAIT,
} SuspendKind;

typedef enum ResumeMode { RESUME_NEXT, RESUME_THROW, RESUME_RETURN } ResumeMode;

enum { MAX_OPERANDS = 4 };

typedef struct OpcodeFormat {
    char name[24];
    uint8_t length;
    uint8_t operands[MAX_OPERANDS];
} OpcodeFormat;

extern const OpcodeFormat opcode_formats[OPCODE_COUNT];

static ALWAYS_INLINE Instruction *instruction_at(const void *start, int32_t words)
{
    return (Instruction *)((const int32_t *)start + words);
}

static inline Instruction *instruction_after(const Instruction *pc)
{
    return instruction_at(pc, opcode_formats[pc->opcode].length);
}

static inline bool instruction_is_jump(const Instruction *pc)
{
    return opcode_formats[pc->opcode].operands[0] == OPERAND_JUMP;
}

// Or a construction.
static inline bool instruction_is_call(const Instruction *pc)
{
    return pc->opcode >= OP_call && pc->opcode <= OP_construct_spread;
}

static inline bool instruction_constructs(const Instruction *pc)
{
    return pc->opcode == OP_construct || pc->opcode == OP_construct_spread;
}

static inline bool instruction_spreads(const Instruction *pc)
{
    return pc->opcode == OP_call_spread || pc->opcode == OP_construct_spread;
}

static inline Opcode comparison_of_jump(Opcode jump)
{
    _Static_assert(OP_jump_if_strict_equal - OP_jump_if_less == OP_strict_equal - OP_less,
        "both lists have one order");
    return (Opcode)(jump - OP_jump_if_less + OP_less);
}

static inline int32_t instruction_operand(const Instruction *pc, unsigned index)
{
    return ((const int32_t *)pc)[1 + index];
}
