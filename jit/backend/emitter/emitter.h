// What the parts of the emitter share, with each other and with a front end's emitters.
//
// Use: emitter_plan, the front end's prologue, emit_blocks, emit_out_of_line_paths.
//
// It goes through the blocks once, the hot ones first, and allocates registers as it goes. A live
// value is in a register, in its spill slot, or in both. The first jump to a join chooses what the
// registers hold there, and later jumps conform.
//
// Each node has an even *position*. It reads its inputs there and its state just after, so its
// result can take an input's register unless a deoptimization would need that input.
//
// Taking a register may spill another value, so a node takes all its registers before it branches.
// REG_T0, FLOAT_T0 and FLOAT_T1 never hold a value from one node to the next.
#pragma once

#include "jit/backend/language.h"
#include "jit/backend/locations.h"

typedef uint32_t RegisterMask;
_Static_assert(REGISTER_COUNT < 32, "a mask is one word");

#define ONLY_REGISTER(index) ((RegisterMask)1 << (index))
enum {
    NO_REGISTER = REGISTER_COUNT,
    GENERAL_REGISTERS = (1 << GENERAL_COUNT) - 1,
    ALL_REGISTERS = (1 << REGISTER_COUNT) - 1,
};

#define FOR_EACH_REGISTER(index, mask) \
    for (RegisterMask rest_ = (mask), index; rest_ && (index = __builtin_ctz(rest_), 1); \
         rest_ &= rest_ - 1)

typedef struct Registers {
    Node *values[REGISTER_COUNT]; // Some may have died.
    RegisterMask dirty; // Those whose spill slots are yet to be written.
} Registers;

// A position, in a hot block, at which a value is best found in a register.
typedef struct Use {
    struct Use *next;
    uint32_t position;
    bool needs_register; // Otherwise its slot will do nearly as well.
} Use;

typedef struct Move {
    Location to, from;
    Form to_form;
    const Node *value;
} Move;

// A rare path inside one node, which is emitted after all the blocks.
typedef struct OutOfLinePath OutOfLinePath;
typedef void (*PathEmitter)(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path);

struct OutOfLinePath {
    PathEmitter emit;
    const Node *node;
    JumpList jumps;
    Label rejoin;
    uint32_t exit;
    Reg reg;
    FloatReg number;
    bool is_exit;
    bool undoes; // The node's addition or subtraction, of `operand` in `reg`.
    bool needs_negative; // It leaves only if `reg` or `operand` is.
    MasmOperand operand;
};

// A call or a poll: a place where the frame may wait while the collector runs.
typedef struct Safepoint {
    const Node *node;
    uint64_t *live; // A bit for each of Emitter.survivors.
} Safepoint;

static inline bool node_is_safepoint(const Node *node)
{
    return (node->flags & NODE_CALLS) || node->kind == NODE_poll;
}

struct Emitter {
    Graph *graph;
    MacroAssembler *masm;
    int32_t spill_count, slot_count; // The last slot is for breaking cycles of moves.

    Block *block;
    Node *node;
    Registers registers;
    RegisterMask pinned; // By the current node.
    // A load that the next node makes as one of its operands, and the registers of its address.
    const Node *fused_load;
    MasmOperand fused_address;
    RegisterMask fused_registers;
    RegisterMask preserved; // By C functions.
    uint32_t placement; // It changes whenever a value moves.
    uint32_t shared_exit; // The latest out-of-line path that only exits, counted from one.

    GRAPH_VECTOR(Move) moves;
    uint32_t *readers; // By location: how many moves are yet to read it.
    GRAPH_VECTOR(OutOfLinePath) out_of_line_paths;

    GRAPH_VECTOR(const Node *) calls; // Those of every kind in hot blocks, in order.
    GRAPH_VECTOR(Safepoint) safepoints; // In order.
    GRAPH_VECTOR(Node *) survivors; // The values whose intervals hold a safepoint.
};

#define EMIT(name) void emit_##name##_node(Emitter *e, MacroAssembler *masm, Node *node)

// The front end emits the other kinds, which depend on its heap, its frames or its routines.
// clang-format off
#define FOR_EACH_NODE_EMITTER(X) \
    X(load) X(store) X(interior) X(element) X(low_word) X(extend) \
    X(integer) X(exact) X(shift) X(remainder) X(select) X(real) X(real_unary) X(widen) X(narrow) \
    X(to_int32) X(to_double) X(test) X(check) X(math) X(query) X(helper) \
    X(deopt) X(jump) X(branch) X(switch) X(unreachable)
// clang-format on

#define AS_EMITTER_DECLARATION(name) EMIT(name);
#define AS_EMITTER_ENTRY(name) [NODE_##name] = emit_##name##_node,
FOR_EACH_NODE_EMITTER(AS_EMITTER_DECLARATION)

#define AT(base, Type, member) address_at(base, offsetof(Type, member))

// Where a slot is in the frame, now that the spill area has its size.
static inline int32_t slot_place(const Emitter *e, int32_t slot)
{
    return slot < e->graph->own_slots ? slot : slot + e->spill_count;
}

static inline Address place_address(int32_t place)
{
    return address_at(REG_FRAME, place * (int32_t)sizeof(Value));
}

static inline RegisterMask registers_for(Form form)
{
    return form_is_real(form) ? ALL_REGISTERS & ~GENERAL_REGISTERS : GENERAL_REGISTERS;
}

// Of a form that is kept in general registers.
static inline Width form_width(Form form)
{
    return form_is_word(form) ? WIDTH_64 : WIDTH_32;
}

static inline bool conversion_may_meet(const Node *conversion, Types types)
{
    return conversion->operand_types & conversion->inputs[0]->types & TYPE_VALUE & types;
}

// Such a constant needs no register to be the base of an address.
static inline bool is_near_vm(const Emitter *e, const Node *base)
{
    return node_is_constant(base) && base->form == FORM_TAGGED
        && masm_is_near_vm(e->masm, base->bits);
}

// layout.c

// Finds the values' intervals, and with them the frame's size.
void emitter_plan(Emitter *e, Graph *graph);
void emit_blocks(Emitter *e);

// intervals.c

// Assigns each node its position, its end, its uses and its spill slot.
void find_intervals(Emitter *e);
// The position of the first from here on, or UINT32_MAX. The position never falls in hot code.
uint32_t next_use(Node *value, uint32_t position);
// Whether the first hot call in this range is of a C function, which preserves some registers.
bool meets_c_call(const Emitter *e, uint32_t after, uint32_t before);

// safepoints.c

// Finds which values are live at each safepoint. It follows find_intervals.
void find_live_values(Emitter *e);
// Visits each register and slot that holds a value which outlives the current node, a safepoint.
void visit_live_locations(Emitter *e, void (*visit)(Emitter *e, Location location));

// registers.c

static inline unsigned register_of(const Registers *registers, const Node *value)
{
    return registers->values[value->hint] == value ? value->hint : NO_REGISTER;
}

static inline Location slot_location(const Node *value)
{
    return REGISTER_COUNT + (Location)value->spill_slot;
}

Location home_location(const Emitter *e, const Node *value);
// A constant that is in no register has a location that means nothing.
Location location_of(const Emitter *e, const Node *value);
void registers_adopt(Emitter *e, const Registers *registers);

// These keep their registers until the node ends.
Reg use_general(Emitter *e, Node *value);
FloatReg use_float(Emitter *e, Node *value);
// A register, a slot or an integer constant, whichever costs least. A float is in a register.
MasmOperand use_any(Emitter *e, Node *value);
Reg use_temporary(Emitter *e);

// For the current node's result. The first two may give an input's register.
Reg define_general(Emitter *e);
FloatReg define_float(Emitter *e);
Reg define_apart(Emitter *e);
// The input must be in a register, and have no later use.
void define_in_place_of(Emitter *e, const Node *input);

// Around a call: writes the slots of what outlives the node, and then forgets those registers.
void spill_registers(Emitter *e, RegisterMask mask);
void forget_registers(Emitter *e, RegisterMask mask);

// moves.c

// Changes the form on the way. Clobbers REG_T0 and FLOAT_T0.
void make_move(Emitter *e, Move move);
// Adds to the list of moves, unless it would do nothing.
void plan_move(Emitter *e, Location to, Form form, const Node *value);
// Makes all the planned moves as if at once.
void emit_planned_moves(Emitter *e);

// The value, boxed if need be in `scratch`.
MasmOperand use_boxed(Emitter *e, Node *value, Reg scratch);
// Likewise, in a register other than REG_T0.
Reg use_tagged(Emitter *e, Node *value);

// joins.c

// Plans the moves that a jump needs, having chosen the target's registers if it is the first.
void plan_jump(Emitter *e, const Block *from);

// threading.c

// Where to go once a jump's moves are made: its target, or past branches there that it decides.
Block *thread_jump(Emitter *e, const Block *from);

// numbers.c

// Gives any NaN the usual bits, in place.
void canonicalize_nan(Emitter *e, FloatReg number, Form form);

// predicates.c

// A test, a check or a branch, with its inputs at hand.
typedef struct Question {
    const Node *node;
    uint8_t condition;
    MasmOperand left, right;
} Question;

Question prepare_question(Emitter *e, Node *node);
// Clobbers REG_T0.
Jump branch_on_answer(Emitter *e, Question question, bool answer);

// c_calls.c

RegisterMask registers_preserved_by_c(void);
// Takes the current node's result from REG_RESULT, if anything needs it.
void define_result(Emitter *e);

// out_of_line.c

// The path is valid until the next one is made. It comes back to here.
OutOfLinePath *add_out_of_line(Emitter *e, PathEmitter emit, Jump jump);
// Leaves by the current node's state. If it has none, the jump is known never to be taken.
void deopt_by(Emitter *e, Jump jump);
void deopt_and_undo(Emitter *e, Jump jump, Reg reg, MasmOperand operand);
// Otherwise it comes back to just after the jump.
void deopt_if_either_is_negative(Emitter *e, Jump jump, Reg reg, MasmOperand operand);
void emit_out_of_line_paths(Emitter *e);
