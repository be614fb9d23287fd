// What each instruction means in full. The tiers add only fast paths, and call these for the rest.
#pragma once

#include "runtime/caches/cache.h"
#include "runtime/errors.h"
#include "runtime/execution/profile.h"
#include "runtime/limits/bulk.h"

// The frame is the top one, and its site is `pc`. A slow path reads its operands, writes its
// result, fills caches and updates the profile. For a conditional jump it gives whether to jump;
// for `suspend`, what the frame returns; for a call, the callee's frame, ready to enter.
typedef Value (*SlowPath)(Vm *vm, Frame *frame, Instruction *pc);

// Each function, and the opcodes that it serves. The other opcodes have no slow case.
// clang-format off
#define FOR_EACH_SLOW_PATH(X, ALSO) \
    X(enter) X(loop) X(throw) X(catch) X(suspend) X(new_coroutine) X(call_runtime) \
    X(call) ALSO(call, call_spread) ALSO(call, construct) ALSO(call, construct_spread) \
    X(add) ALSO(add, sub) ALSO(add, mul) ALSO(add, div) ALSO(add, mod) ALSO(add, pow) \
    ALSO(add, bit_and) ALSO(add, bit_or) ALSO(add, bit_xor) ALSO(add, shift_left) \
    ALSO(add, shift_right) ALSO(add, shift_right_unsigned) \
    X(negate) ALSO(negate, increment) ALSO(negate, decrement) ALSO(negate, bit_not) \
    X(less) ALSO(less, less_eq) ALSO(less, greater) ALSO(less, greater_eq) ALSO(less, equal) \
    ALSO(less, strict_equal) \
    X(jump_if_less) ALSO(jump_if_less, jump_if_less_eq) ALSO(jump_if_less, jump_if_greater) \
    ALSO(jump_if_less, jump_if_greater_eq) ALSO(jump_if_less, jump_if_equal) \
    ALSO(jump_if_less, jump_if_strict_equal) \
    X(jump_if_true) X(to_boolean) X(jump_if_type) X(test_type) X(switch) \
    X(to_number) X(to_numeric) X(to_string) X(to_key) X(typeof) X(concat) X(in) X(instance_of) \
    X(to_this) X(check_defined) X(new_scope) X(clone_scope) X(get_import) X(get_global) X(put_global) \
    X(get_by_id) X(get_length) X(put_by_id) X(define_by_id) X(get_super) X(get_prototype) X(delete) \
    X(get_private) X(put_private) X(define_private) \
    X(get_by_value) X(put_by_value) X(define_by_value) X(get_argument) X(count_arguments) \
    X(new_object) X(new_array) X(new_array_from) X(array_append) X(array_spread) X(new_function) \
    X(new_regexp) X(new_arguments) X(new_rest) \
    X(iterator_open) X(iterator_next) X(iterator_close) X(for_in_open) X(for_in_next)
// clang-format on

#define SLOW_PATH(name) Value slow_path_##name(Vm *vm, Frame *frame, Instruction *pc)

#define AS_DECLARATION(name) SLOW_PATH(name);
#define AS_NOTHING(name, opcode)
FOR_EACH_SLOW_PATH(AS_DECLARATION, AS_NOTHING)
#undef AS_DECLARATION
#undef AS_NOTHING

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

static ALWAYS_INLINE PropertyCache *code_cache(const Code *code, int32_t site)
{
    return (PropertyCache *)code->data + site;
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

bool value_passes_test(Vm *vm, Value value, TypeTest test);

// These say which property of which expression was wanted.
COLD Value throw_nullish_base(Vm *vm, const char *verb, Value base, Value key);

// An assignment to a property, which throws a refusal only in strict code.
bool value_put(Vm *vm, Value base, PropertyKey key, Value value, bool is_strict);

// A site with no name of its own caches the first key that it meets, until it meets another.
bool site_accepts_key(PropertyCache *cache, Value key);
// The entry for this receiver, made if need be; or NULL. Can throw.
const CacheEntry *site_find_get(Vm *vm, PropertyCache *cache, Cell *receiver);
Value site_get(Vm *vm, PropertyCache *cache, Cell *cell, Value receiver);
// Gives false, having stored nothing, if no entry covers the assignment.
bool site_put(Vm *vm, PropertyCache *cache, Object *object, Value value);

// The slow path of a call whose callee's frame may be elsewhere than the instruction says.
Frame *call_prepare(Vm *vm, Frame *frame, Instruction *pc, Frame *callee, bool is_tail);

// Notes a native callee in a call's profile.
void call_profile_native(Instruction *pc, const Frame *callee);

// Moves a frame that keeps its arguments above them; for `enter`.
Frame *frame_move_above_arguments(Frame *frame, uint32_t parameter_count);
