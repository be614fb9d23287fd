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

// Each operand is one 32-bit word. A row gives how many registers it reads from there on, and then
// the offset and the length of the run that it writes. BY_INSTRUCTION is as the comment says.
enum { BY_INSTRUCTION = -1 };

// clang-format off
#define FOR_EACH_OPERAND_KIND(X) \
    X(NONE,   0, 0, 0) \
    X(DST,    0, 0, 1) /* written only after all sources are read and nothing can throw */ \
    X(SRC,    1, 0, 0) /* a register, or if negative the constant at index ~operand */ \
    X(CONST,  0, 0, 0) /* a constant, encoded as in SRC */ \
    X(INT,    0, 0, 0) \
    X(SITE,   0, 0, 0) /* an index into Bytecode.sites: a name and its own inline cache */ \
    X(JUMP,   0, 0, 0) /* in words, from the start of this instruction; always the first operand */ \
    X(DST_2,  0, 0, 2) /* these two may be written part by part */ \
    X(DST_3,  0, 0, 3) \
    X(LAZY,   1, 0, 1) /* a lazy arguments object */ \
    X(RECORD, 2, 0, 2) /* an iterator record */ \
    X(KEYS,   3, 2, 1) /* an object, its keys, and the position among them */ \
    X(LIST,   BY_INSTRUCTION, 0, 0) /* as many as the next operand says */ \
    X(FIELDS, BY_INSTRUCTION, 0, 0) /* one for each name of the next operand's site */ \
    X(FRAME,  BY_INSTRUCTION, 0, 0) /* a callee's frame; see "Calls" below */
// clang-format on

#define AS_ENUM(name, ...) OPERAND_##name,
typedef enum OperandKind { FOR_EACH_OPERAND_KIND(AS_ENUM) } OperandKind;
#undef AS_ENUM

// What an instruction's result is sure to be.
typedef enum ResultType {
    RESULT_NONE,
    RESULT_ANY,
    RESULT_BOOLEAN,
    RESULT_NUMBER,
    RESULT_STRING,
    RESULT_OBJECT,
    RESULT_ARRAY,
    RESULT_FUNCTION,
    RESULT_SCOPE,
} ResultType;

// An opcode's traits. With none, it may throw, run scripts, and change anything on the heap.
enum {
    NO_THROW = 1 << 0, // So it needs no source position.
    NO_SCRIPT = 1 << 1, // It changes nothing that is already on the heap.
    ALLOCATES = 1 << 2, // Its result is new each time.
    READS_CALLEE = 1 << 3, // FRAME_CALLEE.
    UPDATES_THIS = 1 << 4, // It reads and writes FRAME_THIS.
    IS_ENTRY = 1 << 5, // The interpreter can hand the frame to compiled code here.
    ENDS_BLOCK = 1 << 6, // It never goes on to the next instruction.
    CALLS = 1 << 7,
    CONSTRUCTS = 1 << 8,
    SPREADS = 1 << 9,
    IS_BINARY = 1 << 10, // An arithmetic or bitwise operator, on b and c.
    IS_BITWISE = 1 << 11,
    SHIFTS = 1 << 12,
    COMPARES = 1 << 13, // b with c.
    EQUATES = 1 << 14,
};

// A row gives the name, operands a to d, the result type, the implementation and the traits.
// Nothing depends on the order of the rows. The implementation is one of:
//   FAST        a handler in interpreter/, and code in each compiler
//   SLOW(name)  slow_path_name in runtime/slow_paths/, which every tier calls
//   BOTH(name)  a handler, with that slow path for the rest
// clang-format off
#define FOR_EACH_OPCODE(X) \
    /* Control. Every function starts with enter; every backward jump lands on a loop. */ \
    X(enter,                NONE,   NONE,   NONE,  NONE, NONE,     BOTH(enter),           IS_ENTRY) /* check the stack, fill parameters, poll */ \
    X(loop,                 NONE,   NONE,   NONE,  NONE, NONE,     BOTH(loop),            IS_ENTRY) /* poll and count */ \
    X(move,                 DST,    SRC,    NONE,  NONE, ANY,      FAST,                  NO_SCRIPT | NO_THROW) /* a = b */ \
    X(jump,                 JUMP,   NONE,   NONE,  NONE, NONE,     FAST,                  ENDS_BLOCK | NO_SCRIPT | NO_THROW) \
    X(jump_if_true,         JUMP,   SRC,    NONE,  NONE, NONE,     BOTH(jump_if_true),    NO_SCRIPT | NO_THROW) /* ToBoolean(b); NEGATED */ \
    X(jump_if_type,         JUMP,   SRC,    INT,   NONE, NONE,     BOTH(jump_if_type),    NO_SCRIPT | NO_THROW) /* b passes TypeTest c; NEGATED */ \
    X(jump_if_less,         JUMP,   SRC,    SRC,   NONE, NONE,     BOTH(jump_if_less),    COMPARES) /* these six compare b with c; NEGATED */ \
    X(jump_if_less_eq,      JUMP,   SRC,    SRC,   NONE, NONE,     BOTH(jump_if_less),    COMPARES) \
    X(jump_if_greater,      JUMP,   SRC,    SRC,   NONE, NONE,     BOTH(jump_if_less),    COMPARES) \
    X(jump_if_greater_eq,   JUMP,   SRC,    SRC,   NONE, NONE,     BOTH(jump_if_less),    COMPARES) \
    X(jump_if_equal,        JUMP,   SRC,    SRC,   NONE, NONE,     BOTH(jump_if_less),    COMPARES | EQUATES) \
    X(jump_if_strict_equal, JUMP,   SRC,    SRC,   NONE, NONE,     BOTH(jump_if_less),    COMPARES | EQUATES | NO_THROW) \
    X(switch,               SRC,    INT,    INT,   INT,  NONE,     BOTH(switch),          0) /* if a === b + i, i < c: forward by jump_tables[d + i] */ \
    X(return,               SRC,    NONE,   NONE,  NONE, NONE,     FAST,                  ENDS_BLOCK | NO_SCRIPT | NO_THROW) \
    X(throw,                SRC,    NONE,   NONE,  NONE, NONE,     SLOW(throw),           ENDS_BLOCK) \
    X(catch,                DST,    NONE,   NONE,  NONE, ANY,      SLOW(catch),           IS_ENTRY) /* starts each handler: a = the exception */ \
    X(debugger,             NONE,   NONE,   NONE,  NONE, NONE,     FAST,                  0) \
    /* Operators: a = b op c, or a = op b. */ \
    X(add,                  DST,    SRC,    SRC,   NONE, ANY,      BOTH(add),             IS_BINARY) \
    X(sub,                  DST,    SRC,    SRC,   NONE, ANY,      BOTH(add),             IS_BINARY) \
    X(mul,                  DST,    SRC,    SRC,   NONE, ANY,      BOTH(add),             IS_BINARY) \
    X(div,                  DST,    SRC,    SRC,   NONE, ANY,      BOTH(add),             IS_BINARY) \
    X(mod,                  DST,    SRC,    SRC,   NONE, ANY,      BOTH(add),             IS_BINARY) \
    X(pow,                  DST,    SRC,    SRC,   NONE, ANY,      SLOW(add),             IS_BINARY) \
    X(bit_and,              DST,    SRC,    SRC,   NONE, ANY,      BOTH(add),             IS_BINARY | IS_BITWISE) \
    X(bit_or,               DST,    SRC,    SRC,   NONE, ANY,      BOTH(add),             IS_BINARY | IS_BITWISE) \
    X(bit_xor,              DST,    SRC,    SRC,   NONE, ANY,      BOTH(add),             IS_BINARY | IS_BITWISE) \
    X(shift_left,           DST,    SRC,    SRC,   NONE, ANY,      BOTH(add),             IS_BINARY | IS_BITWISE | SHIFTS) \
    X(shift_right,          DST,    SRC,    SRC,   NONE, ANY,      BOTH(add),             IS_BINARY | IS_BITWISE | SHIFTS) \
    X(shift_right_unsigned, DST,    SRC,    SRC,   NONE, ANY,      BOTH(add),             IS_BINARY | IS_BITWISE | SHIFTS) \
    X(less,                 DST,    SRC,    SRC,   NONE, BOOLEAN,  BOTH(less),            COMPARES) /* these six: NEGATED */ \
    X(less_eq,              DST,    SRC,    SRC,   NONE, BOOLEAN,  BOTH(less),            COMPARES) \
    X(greater,              DST,    SRC,    SRC,   NONE, BOOLEAN,  BOTH(less),            COMPARES) \
    X(greater_eq,           DST,    SRC,    SRC,   NONE, BOOLEAN,  BOTH(less),            COMPARES) \
    X(equal,                DST,    SRC,    SRC,   NONE, BOOLEAN,  BOTH(less),            COMPARES | EQUATES) \
    X(strict_equal,         DST,    SRC,    SRC,   NONE, BOOLEAN,  BOTH(less),            COMPARES | EQUATES) \
    X(increment,            DST,    SRC,    NONE,  NONE, ANY,      BOTH(negate),          0) /* ToNumeric(b) + 1 */ \
    X(decrement,            DST,    SRC,    NONE,  NONE, ANY,      BOTH(negate),          0) \
    X(negate,               DST,    SRC,    NONE,  NONE, ANY,      BOTH(negate),          0) \
    X(bit_not,              DST,    SRC,    NONE,  NONE, ANY,      BOTH(negate),          0) \
    X(to_boolean,           DST,    SRC,    NONE,  NONE, BOOLEAN,  SLOW(to_boolean),      NO_SCRIPT) /* NEGATED gives !b */ \
    X(to_number,            DST,    SRC,    NONE,  NONE, NUMBER,   BOTH(to_number),       0) \
    X(to_numeric,           DST,    SRC,    NONE,  NONE, ANY,      BOTH(to_numeric),      0) \
    X(to_string,            DST,    SRC,    NONE,  NONE, STRING,   SLOW(to_string),       0) \
    X(to_addend,            DST,    SRC,    NONE,  NONE, STRING,   SLOW(to_string),       0) /* a = "" + b */ \
    X(to_key,               DST,    SRC,    SRC,   NONE, ANY,      BOTH(to_key),          0) /* throw if base c is nullish; a = b as a side-effect-free key */ \
    X(typeof,               DST,    SRC,    NONE,  NONE, STRING,   SLOW(typeof),          0) \
    X(test_type,            DST,    SRC,    INT,   NONE, BOOLEAN,  SLOW(test_type),       NO_SCRIPT) /* a = b passes TypeTest c; NEGATED */ \
    X(concat,               DST,    LIST,   INT,   NONE, STRING,   SLOW(concat),          0) /* a = the c strings from b, joined */ \
    X(in,                   DST,    SRC,    SRC,   SITE, BOOLEAN,  SLOW(in),              0) /* a = c in b; the site has no name */ \
    X(instance_of,          DST,    SRC,    SRC,   SITE, BOOLEAN,  SLOW(instance_of),     0) /* the site has no name */ \
    /* Variables. A scope is a parent and slots, with no names. Empty marks the dead zone. */ \
    X(to_this,              NONE,   NONE,   NONE,  NONE, OBJECT,   BOTH(to_this),         UPDATES_THIS) /* coerce FRAME_THIS in place, for sloppy code */ \
    X(check_defined,        SRC,    CONST,  NONE,  NONE, NONE,     BOTH(check_defined),   0) /* throw if a is empty; b is its name, or "this" */ \
    X(get_scope,            DST,    NONE,   NONE,  NONE, SCOPE,    FAST,                  READS_CALLEE | NO_SCRIPT | NO_THROW) /* a = the callee's scope */ \
    X(new_scope,            DST,    SRC,    INT,   INT,  SCOPE,    SLOW(new_scope),       ALLOCATES) /* parent b, c slots: d undefined, the rest empty */ \
    X(clone_scope,          DST,    SRC,    INT,   NONE, SCOPE,    SLOW(clone_scope),     ALLOCATES) /* a = a copy of b, which has c slots */ \
    X(get_scoped,           DST,    SRC,    INT,   INT,  ANY,      FAST,                  NO_SCRIPT | NO_THROW) /* a = slot d of the scope c parents above b; SET_ONCE */ \
    X(put_scoped,           SRC,    SRC,    INT,   INT,  NONE,     FAST,                  NO_THROW) /* that slot = a */ \
    X(get_import,           DST,    SRC,    NONE,  NONE, ANY,      SLOW(get_import),      0) /* b was read from an import's slot: a = its value, or empty */ \
    X(get_global,           DST,    SITE,   NONE,  NONE, ANY,      BOTH(get_global),      0) /* lexical, else property; QUIET for typeof */ \
    X(put_global,           SRC,    SITE,   NONE,  NONE, NONE,     BOTH(put_global),      0) /* STRICT */ \
    /* Properties. A site's name is never an array index. */ \
    X(get_by_id,            DST,    SRC,    SITE,  NONE, ANY,      BOTH(get_by_id),       0) /* a = b.c */ \
    X(get_length,           DST,    SRC,    SITE,  NONE, ANY,      BOTH(get_length),      0) /* get_by_id where the name is "length" */ \
    X(put_by_id,            SRC,    SRC,    SITE,  NONE, NONE,     BOTH(put_by_id),       0) /* b.c = a; STRICT */ \
    X(define_by_id,         SRC,    SRC,    SITE,  NONE, NONE,     BOTH(define_by_id),    0) /* CreateDataPropertyOrThrow(b, c, a) */ \
    X(get_by_value,         DST,    SRC,    SRC,   SITE, ANY,      BOTH(get_by_value),    0) /* a = b[c]; the site has no name */ \
    X(put_by_value,         SRC,    SRC,    SRC,   SITE, NONE,     BOTH(put_by_value),    0) /* b[c] = a, likewise; STRICT */ \
    X(define_by_value,      SRC,    SRC,    SRC,   NONE, NONE,     SLOW(define_by_value), 0) /* CreateDataPropertyOrThrow(b, c, a) */ \
    X(delete,               DST,    SRC,    SRC,   SITE, BOOLEAN,  SLOW(delete),          0) /* a = delete b[c]; the site has no name; STRICT */ \
    /* c is a private name; the site has none. Methods live in scopes, behind a brand field. */ \
    X(get_private,          DST,    SRC,    SRC,   SITE, ANY,      BOTH(get_private),     0) /* a = b.#c, throwing if absent */ \
    X(put_private,          SRC,    SRC,    SRC,   SITE, NONE,     BOTH(put_private),     0) /* b.#c = a, throwing if absent */ \
    X(define_private,       SRC,    SRC,    SRC,   SITE, NONE,     BOTH(define_private),  0) /* b.#c = a, throwing if present */ \
    X(get_prototype,        DST,    SRC,    NONE,  NONE, ANY,      SLOW(get_prototype),   0) /* of b, a home object or constructor, for super */ \
    X(get_super,            DST,    SRC,    SITE,  SRC,  ANY,      SLOW(get_super),       0) /* a = b.c with receiver d; throws if b is null */ \
    /* Allocation. */ \
    X(new_object,           DST,    FIELDS, SITE,  INT,  OBJECT,   SLOW(new_object),      ALLOCATES | NO_SCRIPT) /* see below */ \
    X(new_array,            DST,    LIST,   INT,   NONE, ARRAY,    SLOW(new_array),       ALLOCATES) /* the c values from b; empty is a hole */ \
    X(new_array_from,       DST,    CONST,  NONE,  NONE, ARRAY,    SLOW(new_array_from),  ALLOCATES) /* the items of list b */ \
    X(array_append,         SRC,    SRC,    NONE,  NONE, NONE,     SLOW(array_append),    0) /* add b, or a hole, to literal a */ \
    X(array_spread,         SRC,    SRC,    NONE,  NONE, NONE,     SLOW(array_spread),    0) /* add all of iterable b to literal a; ARGUMENTS */ \
    X(spread_list,          DST,    SRC,    NONE,  NONE, ARRAY,    SLOW(spread_list),     0) /* a = all of iterable b, for the next call; it may be b itself */ \
    X(new_function,         DST,    SRC,    INT,   NONE, FUNCTION, SLOW(new_function),    ALLOCATES | NO_SCRIPT) /* Bytecode.functions[c], closed over scope b */ \
    X(new_regexp,           DST,    CONST,  CONST, SITE, OBJECT,   SLOW(new_regexp),      ALLOCATES) /* pattern b, flags c; the site has no name */ \
    /* These need FunctionInfo.keeps_arguments. A lazy arguments register starts empty, and */ \
    /* gets an unmapped object when an instruction cannot do without one. */ \
    X(new_arguments,        DST,    SRC,    CONST, NONE, OBJECT,   SLOW(new_arguments),   ALLOCATES | READS_CALLEE) /* list c maps parameters to slots of scope b (-1: none); undefined c is unmapped */ \
    X(new_rest,             DST,    INT,    NONE,  NONE, ARRAY,    SLOW(new_rest),        ALLOCATES) /* the arguments from index b on */ \
    X(get_argument,         DST,    LAZY,   SRC,   NONE, ANY,      SLOW(get_argument),    READS_CALLEE) /* a = b[c], b lazy */ \
    X(count_arguments,      DST,    SRC,    NONE,  NONE, ANY,      SLOW(count_arguments), 0) /* a = b.length, b lazy */ \
    /* Calls; see below. */ \
    X(call,                 DST,    SRC,    FRAME, INT,  ANY,      BOTH(call),            CALLS) /* d arguments; NO_THIS, TAIL */ \
    X(call_spread,          DST,    SRC,    FRAME, SRC,  ANY,      BOTH(call),            CALLS | SPREADS) /* arguments from array-like d, or if empty this frame's; NO_THIS, TAIL */ \
    X(construct,            DST,    SRC,    FRAME, INT,  ANY,      BOTH(call),            CALLS | CONSTRUCTS) /* HAS_NEW_TARGET */ \
    X(construct_spread,     DST,    SRC,    FRAME, SRC,  ANY,      BOTH(call),            CALLS | CONSTRUCTS | SPREADS) /* HAS_NEW_TARGET */ \
    X(call_runtime,         DST,    INT,    LIST,  INT,  ANY,      SLOW(call_runtime),    0) /* RuntimeCall b on the d values from c */ \
    /* Iteration; see below. */ \
    X(iterator_open,        DST_2,  SRC,    NONE,  NONE, NONE,     SLOW(iterator_open),   0) /* a, a + 1 = a record for iterable b */ \
    X(jump_unless_closure,  JUMP,   SRC,    NONE,  NONE, NONE,     BOTH(jump_unless_closure), NO_SCRIPT | NO_THROW) /* b is a record's second register; a tier may jump regardless */ \
    X(iterator_next,        JUMP,   RECORD, DST,   SITE, ANY,      BOTH(iterator_next),   0) /* c = the next value of b, unread if QUIET; jump when done; the site has no name */ \
    X(iterator_close,       RECORD, NONE,   NONE,  NONE, NONE,     SLOW(iterator_close),  0) /* QUIET drops errors, as after a throw */ \
    X(for_in_open,          DST_3,  SRC,    NONE,  NONE, NONE,     SLOW(for_in_open),     0) /* a .. a + 2 = the keys of b, none if nullish */ \
    X(for_in_next,          JUMP,   KEYS,   DST,   NONE, ANY,      SLOW(for_in_next),     0) /* c = the next key of b; jump when done */ \
    /* Coroutines; see below. */ \
    X(new_coroutine,        DST,    INT,    SITE,  NONE, ANY,      SLOW(new_coroutine),   ALLOCATES | READS_CALLEE) /* for this function's kind; b registers outlive a suspend, or none suspends; the site has no name */ \
    X(skip_await,           JUMP,   SRC,    DST,   SRC,  ANY,      SLOW(skip_await),      NO_SCRIPT | NO_THROW) /* c = what coroutine d would get by awaiting b; or jump, which is always right */ \
    X(skip_yield,           JUMP,   SRC,    DST,   SRC,  ANY,      BOTH(skip_yield),      NO_THROW) /* add b to the sink of generator d, and c = undefined; or jump, likewise */ \
    X(suspend,              DST_2,  SRC,    SRC,   INT,  NONE,     BOTH(suspend),         0) /* coroutine b hands over c, for SuspendKind d */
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
// finished: iterator_next jumps at once and iterator_close does nothing. Where `next` is a script's
// function, the record is the iterator and that method, and a for-of loop calls it like any other.
// Asynchronous iteration and yield* use real iterators from runtime calls instead.
//
// Coroutines: an async function makes its coroutine first, runs at once, and leaves by returning
// the result of the async_resolve or async_reject runtime call. A generator of either kind makes
// its coroutine after binding parameters, suspends with SUSPEND_START, and leaves by plain return
// or throw. On resumption register a holds a value and a + 1 a ResumeMode, on which the code
// branches; but for SUSPEND_START and SUSPEND_AWAIT the mode is always RESUME_NEXT, since a
// rejection is thrown from the suspend itself, as it is for SUSPEND_AWAIT_AND_YIELD. Registers
// above a + 1 do not survive.

enum { MAX_LITERAL_KEYS = 64 };

#define AS_ENUM(name, ...) OP_##name,
typedef enum Opcode { FOR_EACH_OPCODE(AS_ENUM) OPCODE_COUNT } Opcode;
#undef AS_ENUM

// In words: OP_LENGTH_move and so on.
#define AS_LENGTH(name, a, b, c, d, ...) \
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

// Returns false unless `typeof` can give this name.
bool type_test_for_name(Text name, TypeTest *test);

typedef enum SuspendKind {
    SUSPEND_START,
    SUSPEND_YIELD, // In an async generator, it awaits nothing.
    SUSPEND_YIELD_RESULT, // For a synchronous yield*: the value is already an iterator result.
    SUSPEND_AWAIT_AND_YIELD, // An async generator yields the outcome, without running in between.
    SUSPEND_AWAIT,
} SuspendKind;

typedef enum ResumeMode { RESUME_NEXT, RESUME_THROW, RESUME_RETURN } ResumeMode;

enum { MAX_OPERANDS = 4 };

typedef struct OpcodeFormat {
    char name[22];
    uint8_t length;
    uint8_t operands[MAX_OPERANDS];
    uint8_t result; // A ResultType.
    uint16_t traits;
} OpcodeFormat;

extern const OpcodeFormat opcode_formats[OPCODE_COUNT];

static inline bool opcode_has(Opcode opcode, unsigned any_of_traits)
{
    return opcode_formats[opcode].traits & any_of_traits;
}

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
    return opcode_has(pc->opcode, CALLS);
}

static inline bool instruction_constructs(const Instruction *pc)
{
    return opcode_has(pc->opcode, CONSTRUCTS);
}

static inline bool instruction_spreads(const Instruction *pc)
{
    return opcode_has(pc->opcode, SPREADS);
}

// The comparison that a jump makes. Any other opcode stands for itself.
static inline Opcode comparison_of(Opcode opcode)
{
#define JUMP_CASE(name) \
    case OP_jump_if_##name: \
        return OP_##name
    switch (opcode) {
        JUMP_CASE(less);
        JUMP_CASE(less_eq);
        JUMP_CASE(greater);
        JUMP_CASE(greater_eq);
        JUMP_CASE(equal);
        JUMP_CASE(strict_equal);
    default:
        return opcode;
    }
#undef JUMP_CASE
}

static inline int32_t instruction_operand(const Instruction *pc, unsigned index)
{
    return ((const int32_t *)pc)[1 + index];
}
