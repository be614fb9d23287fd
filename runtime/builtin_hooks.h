// The functions that the core calls and the built-ins define.
//
// Apart from these, the core reaches the built-ins only through tables that the linker fills: the
// intrinsics in intrinsics.h, and the runtime calls in execution/runtime_calls.h.
#pragma once

#include "runtime/operations/iteration.h"
#include "runtime/realm.h"

// For new_regexp. `cache` is the literal's own, and starts NULL.
Value regexp_create_from_literal(Vm *vm, String *pattern, String *flags, void **cache);

// For get_import: a binding's current value, or empty in its dead zone.
Value module_binding_read(Value binding);

// The new_coroutine instruction. Can throw.
Value coroutine_create(Vm *vm, Frame *frame, const Instruction *pc);

// The skip_await instruction. Returns empty if the coroutine has to suspend.
Value coroutine_skip_await(Vm *vm, Value coroutine, Value value);

// The suspend instruction, with its operands b and c. Returns what the frame returns to whoever
// started or resumed it; if it throws, the frame goes on and sees the exception.
Value coroutine_suspend(Vm *vm, Frame *frame, Instruction *pc, Value coroutine, Value value);

// Call between jobs. Lets go of the targets that WeakRefs have kept for the job that ended, and
// queues a cleanup job for each FinalizationRegistry that has lost a target. Never fails.
void weak_refs_end_job(Vm *vm);

// See FOR_EACH_ITERATOR_STEP.
#define AS_STEP(name) Value name##_iterator_step(Vm *vm, Value iterator);
FOR_EACH_ITERATOR_STEP(AS_STEP)
#undef AS_STEP
// As a generator's step, but other values may first be appended to the array
// without suspending. No script has seen the array.
Value generator_drain_step(Vm *vm, Value iterator, Array *sink);

Value array_iterator_create(Vm *vm, Object *array_or_typed_array, IterationKind kind);
Value string_iterator_create(Vm *vm, String *flat_string, uint32_t index);

// Whether iterating would use only the realm's own built-in functions. They run no script.
bool string_iteration_is_untouched(Vm *vm, Realm *realm);
bool typed_array_iterates_plainly(Vm *vm, TypedArray *array);

// These return false, having done nothing, unless it is a Map, a Set or one of their iterators, and
// the short cut cannot be observed. The first is for iterator_open. The second, which can throw,
// drains the record into an array that may become `longest` elements long.
bool collection_open_plainly(Vm *vm, IteratorRecord *record, Object *iterable);
bool collection_append_plainly(
    Vm *vm, Array *array, const IteratorRecord *record, uint32_t longest);
// As the first, if that has already found the realm's iteration untouched. It never throws.
bool collection_open_if_known_plain(
    Vm *vm, const Realm *realm, IteratorRecord *record, Object *iterable);

// Whether these built-in iterators are sure to give more than `count` values. They run no script.
bool array_iterator_has_more_than(Value iterator, uint32_t count);
bool string_iterator_has_more_than(Value iterator, uint32_t count);

// Runs a job that is a promise.
bool derived_promise_run_step(Vm *vm, Job *job);

// Native functions that fast paths recognise.
Value builtin_return_this(Vm *vm, const Arguments *args);
Value iterator_helper_next(Vm *vm, const Arguments *args);
Value generator_prototype_next(Vm *vm, const Arguments *args);
Value typed_array_prototype_length(Vm *vm, const Arguments *args);
Value object_prototype_to_string(Vm *vm, const Arguments *args);
Value function_prototype_apply(Vm *vm, const Arguments *args);
Value function_prototype_has_instance(Vm *vm, const Arguments *args);

// Empty unless the value is a bound function.
Value bound_function_target(Value value);

// ECMA-262 #sec-getfunctionrealm and #sec-isarray. Both throw for a revoked proxy.
Realm *get_function_realm(Vm *vm, Value callable);
bool is_array(Vm *vm, Value value);
