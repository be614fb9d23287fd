// The iterator protocol, for the bytecode and for built-ins alike.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/function.h"
#include "runtime/objects/typed_array.h"
#include "runtime/realm.h"

// Two registers. An array, a typed array or a flat string whose iteration is untouched needs no
// iterator object: in an *indexed* record `iterator` is that value and `next` is an int32 index.
// In a finished record both are undefined.
typedef struct IteratorRecord {
    Value iterator;
    Value next; // Otherwise never an int32.
} IteratorRecord;

#define FINISHED_ITERATOR ((IteratorRecord) { VALUE_UNDEFINED, VALUE_UNDEFINED })

static inline bool iterator_is_finished(const IteratorRecord *record)
{
    return record->iterator == VALUE_UNDEFINED;
}

static inline bool iterator_is_of_array(const IteratorRecord *record)
{
    return value_is_int32(record->next) && cell_type(value_as_cell(record->iterator)) == CELL_ARRAY;
}

// ECMA-262 #sec-getiterator and its relatives. The last two always return real iterators.
bool iterator_open(Vm *vm, IteratorRecord *record, Value iterable);
bool iterator_open_with_method(Vm *vm, IteratorRecord *record, Value iterable, Value method);
bool iterator_open_direct(Vm *vm, IteratorRecord *record, Object *iterator);

// For compiled code. Neither runs a script or throws, and where one might, it does nothing and
// returns false. The first is for a Map, a Set, or an object that is its own iterator, which is
// what the second tells, given the symbol that names the method.
bool probe_iterator_open(Vm *vm, const Realm *realm, IteratorRecord *record, Object *iterable);
bool probe_is_own_iterator(const Vm *vm, const Object *iterable, Value symbol);

// The iterator object alone; its `next` is not read.
Value get_iterator_from_method(Vm *vm, Value iterable, Value method);

// ECMA-262 #sec-iteratorstepvalue. Returns empty when done; that, or a throw, finishes the record.
Value iterator_step(Vm *vm, IteratorRecord *record);
// ECMA-262 #sec-iteratorstep: likewise, but returns only whether there was a value.
bool iterator_skip(Vm *vm, IteratorRecord *record);

// ECMA-262 #sec-iteratorclose. Does nothing to a finished record. An exception that is already
// pending stays so, whatever `return` does. Returns false if one is pending afterwards.
bool iterator_close(Vm *vm, IteratorRecord *record);

// IfAbruptCloseIterator
#define TRY_OR_CLOSE(record, expression) \
    __extension__({ \
        __auto_type stepped_ = (expression); \
        if (vm_has_exception(vm)) { \
            iterator_close(vm, record); \
            return 0; \
        } \
        stepped_; \
    })

// Whether arrays, and the iterators that they share with typed arrays, iterate as they did at
// first. Any change to that fires a watchpoint.
bool array_iteration_is_untouched(Vm *vm, Realm *realm);

// Whether iterating this value just reads a plain array from start to end.
bool iterates_as_plain_array(Vm *vm, Value value);

// For what is about to gather an iterator's values, and has `count` already. If they are known to
// be too many for the limit, it throws before any is taken, and closes the iterator.
bool iterator_check_count(Vm *vm, IteratorRecord *record, uint32_t count, SizeLimit limit);

// Appends all that the iterable gives to a dense array that no script has seen.
bool array_append_iterable(Vm *vm, Array *array, Value iterable);
// Likewise, for what is left of a record.
bool array_append_steps(Vm *vm, Array *array, IteratorRecord *record);
// Likewise, for an array that will be a call's arguments.
bool array_append_arguments(Vm *vm, Array *array, Value iterable);

// Both properties are in inline slots.
typedef struct IteratorResult {
    Object object;
    Value value, done;
} IteratorResult;

// None of these fails.
Structure *iterator_result_structure(Vm *vm, Realm *realm);
Value iterator_result_create(Vm *vm, Value value, bool is_done);

static ALWAYS_INLINE Value iterator_result_create_in(
    Vm *vm, Realm *realm, Value value, bool is_done)
{
    Structure *structure = realm->iterator_result_structure ?: iterator_result_structure(vm, realm);
    IteratorResult *result = HEAP_NEW(IteratorResult);
    result->object.structure = structure;
    result->value = value;
    result->done = value_from_boolean(is_done);
    return value_from_cell(result);
}

// Built-in iterators offer their steps without result objects. iterator_step uses one when `next`
// is a native function whose variant names it; the step checks its own receiver, and returns empty
// when done.
#define FOR_EACH_ITERATOR_STEP(X) X(array) X(string) X(map) X(set) X(match) X(generator) X(helper)

#define AS_STEP(name) ITERATOR_STEP_##name,
typedef enum IteratorStep { FOR_EACH_ITERATOR_STEP(AS_STEP) } IteratorStep;
#undef AS_STEP

// The `next` of array, string, map, set and match iterators, with an IteratorStep as its variant.
Value builtin_iterator_next(Vm *vm, const Arguments *args);

typedef enum IterationKind { ITERATE_KEYS, ITERATE_VALUES, ITERATE_ENTRIES } IterationKind;

// How the iterators of arrays, maps and sets start.
typedef struct SourceIterator {
    Object object;
    Object *source; // NULL once done.
    IterationKind kind;
} SourceIterator;

typedef struct ArrayIterator {
    SourceIterator base;
    uint64_t index;
} ArrayIterator;

// Whether a built-in iterator's `next` is the realm's own, and it has no `return`. It watches both.
bool iterator_prototype_is_untouched(
    Vm *vm, Object *prototype, IteratorStep step, ValidityCell *cell);

// The step that `next` offers, if it is a built-in method of the running realm.
bool iterator_find_step(Vm *vm, Value next, IteratorStep *step);
bool iterator_find_step_in(const Realm *realm, Value next, IteratorStep *step);
Value step_builtin_iterator(Vm *vm, IteratorStep step, Value iterator);

// Whether iteration goes on to this index. Throws if the array is detached or out of bounds.
bool typed_array_has_step(Vm *vm, TypedArray *array, uint64_t index);
