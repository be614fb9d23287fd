// What each instruction means in full. The tiers add only fast paths, and call these for the rest.
#pragma once

#include "runtime/caches/cache.h"
#include "runtime/errors.h"
#include "runtime/execution/profile.h"
#include "runtime/limits/bulk.h"

// The frame is the top one, and its site is `pc`. A slow path reads its operands, writes its
// result, fills caches and updates the profile. For a conditional jump it returns whether to jump;
// for `suspend`, what the frame returns; for a call, the callee's frame, ready to enter.
typedef Value (*SlowPath)(Vm *vm, Frame *frame, Instruction *pc);

#define SLOW_PATH(name) Value slow_path_##name(Vm *vm, Frame *frame, Instruction *pc)

// The opcode table names each one. Several opcodes may share it.
#define DECLARE_FAST
#define DECLARE_SLOW(name) SLOW_PATH(name);
#define DECLARE_BOTH(name) SLOW_PATH(name);
#define AS_DECLARATION(name, a, b, c, d, result, implementation, traits) DECLARE_##implementation
FOR_EACH_OPCODE(AS_DECLARATION) // NOLINT(readability-redundant-declaration)
#undef AS_DECLARATION

// NULL for an opcode that has no slow case.
extern const SlowPath slow_paths[OPCODE_COUNT];

// One may be a pass over a huge value, and code with no loop may hold any number of them.
static ALWAYS_INLINE Value slow_path_run(Vm *vm, Frame *frame, Instruction *pc)
{
    return bulk_poll(vm) ? slow_paths[pc->opcode](vm, frame, pc) : VALUE_THROWN;
}

static ALWAYS_INLINE Value frame_operand(const Frame *frame, int32_t operand)
{
    return (operand >= 0 ? frame_registers(frame) : frame_code(frame)->data)[operand];
}

// For use inside slow paths.
#define OPERAND(field) frame_operand(frame, pc->field)
#define REGISTERS(field) (frame_registers(frame) + pc->field)
#define SITE(field) code_cache(frame_code(frame), pc->field)

static ALWAYS_INLINE Value frame_set_result(Frame *frame, const Instruction *pc, Value result)
{
    return frame_registers(frame)[pc->a] = result;
}

// Writes the destination and returns, unless the expression throws.
#define RESULT(expression) return frame_set_result(frame, pc, TRY(expression))

// For a jump that writes operand c unless it is taken, which it is if the value is empty.
static inline Value step_or_jump(Frame *frame, const Instruction *pc, Value value)
{
    if (value)
        *REGISTERS(c) = value;
    return !value;
}

bool value_passes_test(Vm *vm, Value value, TypeTest test);

// These say which property of which expression was wanted.
COLD Value throw_nullish_base(Vm *vm, const char *verb, Value base, Value key);

// An assignment to a property, which throws a refusal only in strict code.
bool value_put(Vm *vm, Value base, PropertyKey key, Value value, bool is_strict);

// A site with no name of its own caches the first key that it meets, until it meets another.
bool site_accepts_key(Vm *vm, PropertyCache *cache, Value key);
// The entry for this receiver, made if need be; or NULL. Can throw.
const CacheEntry *site_find_get(Vm *vm, PropertyCache *cache, Cell *receiver);
Value site_get(Vm *vm, PropertyCache *cache, Cell *cell, Value receiver);
// Returns false, having stored nothing, if no entry covers the assignment.
bool site_put(Vm *vm, PropertyCache *cache, Object *object, Value value);

// The slow path of a call whose callee's frame may be elsewhere than the instruction says.
Frame *call_prepare(Vm *vm, Frame *frame, Instruction *pc, Frame *callee, bool is_tail);

// Notes a native callee in a call's profile.
void call_profile_native(Vm *vm, Instruction *pc, const Frame *callee);

// Moves a frame that keeps its arguments above them; for `enter`.
Frame *frame_move_above_arguments(Frame *frame, uint32_t parameter_count);
