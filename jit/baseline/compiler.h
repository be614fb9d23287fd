// What the baseline JIT's emitters share.
//
// An emitter writes one instruction's fast path. Where that does not apply, the code either
// *deoptimizes*, leaving the instruction and what follows to the interpreter, or takes a *slow
// case*, which runs the instruction's slow path and rejoins. Only a check that deoptimizes teaches
// the compiler anything. Both must come before the instruction changes the frame or the heap.
//
// Fetch every operand, and take the result's register, before emitting any branch that is not one
// of those two: the cache must be the same on all paths through an instruction. One instruction
// may hold five allocatable values, which is all that 32-bit ARM has.
#pragma once

#include "jit/baseline/register_cache.h"
#include "jit/code_map.h"
#include "jit/verifier/probes.h"
#include "jit/write_barrier.h"
#include "runtime/execution/compiled_code.h"
#include "runtime/execution/site_profile.h"
#include "runtime/slow_paths/slow_paths.h"

typedef struct Block {
    JumpList incoming;
    Label label;
    Label back_edge_label; // The same, unless a vector loop lies between them.
    RegisterCache *registers; // What all jumps to it so far agree on.
    uint32_t word_offset;
    bool is_entry_point;
    bool is_resumption;
    bool is_emitted;
} Block;

// In rising order of what the compiler must assume.
typedef enum SlowKind {
    SLOW_NONE,
    SLOW_HARMLESS, // Runs no script, and changes no existing object's structure.
    SLOW_EXPECTED,
    SLOW_UNFORESEEN, // Counts toward compiling again.
} SlowKind;

// One instruction's code out of line.
typedef struct SlowCase {
    Instruction *pc;
    JumpList deopts;
    JumpList jumps;
    SlowKind kind;
    Label rejoin;
    bool has_rejoin;
    Mirrors mirrors; // To reload before rejoining.
} SlowCase;

// Where an entry point's countdown has run out.
typedef struct HotEntryPoint {
    const Instruction *pc;
    Jump jump;
    Label rejoin;
} HotEntryPoint;

typedef struct Baseline {
    MacroAssembler masm;
    Vm *vm;
    Code *code;
    CompiledCode *compiled;
    CodeMap map;
    Arena arena;
    Block **blocks; // By word offset.
    VECTOR(SlowCase) slow_cases;
    VECTOR(HotEntryPoint) hot_entry_points;
    JumpList deopt_calls, unforeseen_calls, probe_calls;
    Verifier *verifier; // NULL unless the code is to be verified.
    RegisterCache registers;
    bool is_reachable;
    bool profiles_sites; // For the optimizing tier.

    // When each allocatable register was last used, in instructions.
    uint32_t clock, value_times[ALLOCATABLE_VALUE_COUNT], float_times[ALLOCATABLE_FLOAT_COUNT];

    // About the instruction being compiled.
    Instruction *pc;
    unsigned profile; // Without the deoptimization bits.
    bool may_deopt; // Otherwise guards lead to the slow case. An emitter may clear it.
    SlowCase slow;
    JumpList taken; // To its target.
} Baseline;

#define EMITTER(name) \
    void baseline_emit_##name(Baseline *jit, MacroAssembler *masm, Instruction *pc)

// Each emitter, and the other opcodes that it serves. The rest are rare, and run their slow path.
// clang-format off
#define FOR_EACH_EMITTER(X, ALSO) \
    X(enter) X(loop) X(move) X(jump) X(switch) X(return) X(throw) X(debugger) X(suspend) \
    X(jump_if_true) ALSO(jump_if_true, to_boolean) X(jump_if_type) ALSO(jump_if_type, test_type) \
    X(less) ALSO(less, less_eq) ALSO(less, greater) ALSO(less, greater_eq) ALSO(less, equal) \
    ALSO(less, strict_equal) ALSO(less, jump_if_less) ALSO(less, jump_if_less_eq) \
    ALSO(less, jump_if_greater) ALSO(less, jump_if_greater_eq) ALSO(less, jump_if_equal) \
    ALSO(less, jump_if_strict_equal) X(instance_of) \
    X(add) ALSO(add, sub) ALSO(add, mul) ALSO(add, div) ALSO(add, increment) ALSO(add, decrement) \
    X(mod) X(pow) X(typeof) X(call_runtime) X(negate) X(to_number) ALSO(to_number, to_numeric) \
    X(to_string) ALSO(to_string, to_addend) X(to_key) \
    X(bit_and) ALSO(bit_and, bit_or) ALSO(bit_and, bit_xor) ALSO(bit_and, bit_not) \
    ALSO(bit_and, shift_left) ALSO(bit_and, shift_right) ALSO(bit_and, shift_right_unsigned) \
    X(to_this) X(check_defined) X(get_scope) X(get_scoped) X(put_scoped) X(get_global) X(put_global) \
    X(get_by_id) X(get_length) X(get_private) X(get_super) X(get_prototype) \
    X(put_by_id) ALSO(put_by_id, define_by_id) X(put_private) ALSO(put_private, define_private) \
    X(get_by_value) X(put_by_value) ALSO(put_by_value, define_by_value) \
    X(in) X(get_argument) X(count_arguments) \
    X(iterator_open) X(iterator_next) X(iterator_close) X(for_in_next) \
    X(jump_unless_closure) X(skip_await) X(skip_yield) \
    X(new_object) ALSO(new_object, new_scope) ALSO(new_object, clone_scope) \
    ALSO(new_object, new_array) ALSO(new_object, new_array_from) X(new_function) \
    X(call) X(construct) X(call_spread) X(construct_spread)
// clang-format on

#define AS_DECLARATION(name) EMITTER(name);
#define AS_NOTHING(name, opcode)
FOR_EACH_EMITTER(AS_DECLARATION, AS_NOTHING)
#undef AS_DECLARATION
#undef AS_NOTHING

#define FIELD(base, Type, member) address_at(base, offsetof(Type, member))
#define VM_FIELD(member) FIELD(REG_VM, Vm, member)
#define FRAME_FIELD(member) FIELD(REG_FRAME, Frame, member)
#define CONSTANT(value) immediate((int64_t)(value))

static inline Address frame_address(int32_t frame_register)
{
    return address_at(REG_FRAME, frame_register * (int32_t)sizeof(Value));
}

// compiler.c

static inline Immediate baseline_site(const Baseline *jit)
{
    return immediate(code_offset_of(jit->code, jit->pc));
}

// For a cell that the code embeds, which must live as long as it does.
Immediate baseline_embed(Baseline *jit, const void *cell);

// Sends jumps, which all see the cache as it is now, to the instruction this many words away.
void baseline_link(Baseline *jit, Jump jumps, int32_t words);

// slow_cases.c

// Takes the jump as a check that failed.
void baseline_guard(Baseline *jit, Jump jump);
void baseline_slow_case(Baseline *jit, SlowKind kind, Jump jump);
// Runs the slow path in line.
void baseline_call_slow_path(Baseline *jit, SlowKind kind);
void baseline_call_stub(Baseline *jit, SlowKind kind);
// Calls a C function that cannot throw or run a script.
void baseline_call_helper(
    Baseline *jit, const void *function, const MasmOperand *arguments, unsigned count);
#define CALL_HELPER(function, ...) \
    baseline_call_helper(jit, function, (MasmOperand[]) { __VA_ARGS__ }, \
        COUNT_OF(((MasmOperand[]) { __VA_ARGS__ })))
void baseline_close_slow_case(Baseline *jit);
void baseline_emit_slow_cases(Baseline *jit);

// operands.c. What they return is not to be changed, and may be the scratch register passed in.

Fact baseline_fact(const Baseline *jit, int32_t operand);
void baseline_learn(Baseline *jit, int32_t operand, Known known, const Structure *structure);

static inline Known baseline_known(const Baseline *jit, int32_t operand)
{
    return baseline_fact(jit, operand).known;
}

// Empty unless the operand is a constant.
static inline Value baseline_constant(const Baseline *jit, int32_t operand)
{
    return operand < 0 ? jit->code->data[operand] : VALUE_EMPTY;
}

ValueRegs baseline_value(Baseline *jit, int32_t operand, ValueRegs scratch);
// Registers, a constant or the frame; it leaves the cache alone, so it can go in a branch.
MasmOperand baseline_peek(Baseline *jit, int32_t operand, ValueRegs scratch);
// These guard that the operand has the type.
Reg baseline_int32(Baseline *jit, int32_t operand, ValueRegs scratch);
MasmOperand baseline_int32_or_immediate(Baseline *jit, int32_t operand, ValueRegs scratch);
Reg baseline_index(Baseline *jit, int32_t operand, ValueRegs scratch, bool may_be_double); // Clean.
FloatReg baseline_double(Baseline *jit, int32_t operand, FloatReg scratch); // May clobber T2.
Reg baseline_cell(Baseline *jit, int32_t operand, ValueRegs scratch);
Reg baseline_cell_of_type(
    Baseline *jit, int32_t operand, CellType type, ValueRegs scratch); // And T0.
// ToInt32 of a number, or of a boolean if the profile saw one.
Reg baseline_truncate(Baseline *jit, int32_t operand, ValueRegs scratch, bool may_be_other);
// For use inside a branch. Jumps if the value is not a number.
Jump baseline_unbox_number(MacroAssembler *masm, FloatReg to, ValueRegs from, Known known);
// Clobbers T0.
Jump baseline_branch_on_cell_type(
    MacroAssembler *masm, Condition condition, Reg cell, CellType type);

ValueRegs baseline_new_value(Baseline *jit);
FloatReg baseline_new_float(Baseline *jit);
// These take a register from the two above, and write the instruction's destination.
void baseline_set(Baseline *jit, int32_t destination, ValueRegs value, Known known);
void baseline_set_int32(Baseline *jit, int32_t destination, ValueRegs clean_payload);
void baseline_set_double(Baseline *jit, int32_t destination, FloatReg number);
void baseline_copy(Baseline *jit, int32_t destination, int32_t operand);
// Whether storing it in the heap needs a write barrier.
bool baseline_needs_barrier(const Baseline *jit, int32_t operand);
// Every store of a value into an existing block. Any other store there follows verifier_emit_store.
// The write barrier is left to the caller.
void baseline_store_in_heap(Baseline *jit, MasmOperand address, MasmOperand value);

// Others

// arithmetic.c
// If the profile shows nothing that the emitter handles, calls the slow path and returns false.
bool baseline_accept_profile(Baseline *jit, unsigned handled);
// Writes the destination with a C function of one or two doubles; a whole result becomes an int32.
void baseline_call_math(
    Baseline *jit, const void *function, const int32_t *operands, unsigned count);
// Writes the destination, with a guard that it fits an int32 unless `may_be_large`.
void baseline_set_uint32(Baseline *jit, ValueRegs clean_payload, bool may_be_large);
// calls.c
// Guards that it is, and profiles it as the callee if the instruction is a call. Clobbers T2.
ValueRegs baseline_callable(Baseline *jit, int32_t operand);
// Takes a call instruction's result from VALUE_RESULT.
void baseline_finish_call(Baseline *jit);
// The frame at `base` has its `this` and arguments. The callee is not in T0.
void baseline_call(Baseline *jit, int32_t base, uint32_t count, ValueRegs callee);
// The whole of a call instruction, by way of its slow path.
void baseline_call_slowly(Baseline *jit, SlowKind kind);
// properties.c: for a computed key that has always been the same name. Returns false otherwise.
bool baseline_try_constant_key(Baseline *jit);
// known_builtins.c: returns false, having emitted nothing, if the call must be an ordinary one.
bool baseline_try_known_builtin(Baseline *jit);
// elements.c. These take a clean index, and clobber T0.
Jump baseline_branch_unless_plain_array(MacroAssembler *masm, Reg cell);
Jump baseline_branch_if_ancestors_have_elements(MacroAssembler *masm);
MasmOperand baseline_dense_element(
    MacroAssembler *masm, Reg array, Reg index, JumpList *out_of_range);
// With its write barrier. `value` is where the operand is.
void baseline_store_element(Baseline *jit, MasmOperand element, int32_t operand, MasmOperand value);
void baseline_load_character(Baseline *jit, Reg to, Reg string, Reg index);
void baseline_box_character(Baseline *jit, ValueRegs to, Reg character);
// profiling.c: these emit nothing unless the optimizing tier is on. They clobber T0 and T2.
void baseline_count_entry_point(Baseline *jit, const Instruction *pc);
void baseline_emit_hot_entry_points(Baseline *jit);
void baseline_profile_call(Baseline *jit, Reg callee);
// tracing.c: these emit nothing unless calls are being traced.
void baseline_trace_call(Baseline *jit);
void baseline_trace_return(Baseline *jit);
// Takes the callee's Code, of which only the entry may be read afterwards.
void baseline_trace_native_callee(Baseline *jit, Reg code);
// vector_loops.c: runs the loop's vector form, if it has one. The jumps go to its body.
Jump baseline_enter_vector_loop(Baseline *jit);
