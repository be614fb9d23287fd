// The iterator protocol, for the bytecode and for built-ins alike.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/function.h"

// Two registers. An array whose iteration is untouched needs no iterator object: `iterator` is the
// array and `next` is an int32 index. In a finished record both are undefined.
typedef struct IteratorRecord {
    Value iterator;
    Value next; // Otherwise never an int32.
} IteratorRecord;

#define FINISHED_ITERATOR ((IteratorRecord) { VALUE_UNDEFINED, VALUE_UNDEFINED })

static inline bool iterator_is_finished(const IteratorRecord *record)
{
    return record->iterator == VALUE_UNDEFINED;
}

// ECMA-262 #sec-getiterator and its relatives. The last two always return real iterators.
bool iterator_open(Vm *vm, IteratorRecord *record, Value iterable);
bool iterator_open_with_method(Vm *vm, IteratorRecord *record, Value iterable, Value method);
bool iterator_open_direct(Vm *vm, IteratorRecord *record, Object *iterator);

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
// Likewise, for an array that will be a call's arguments.
bool array_append_arguments(Vm *vm, Array *array, Value iterable);

Value iterator_result_create(Vm *vm, Value value, bool is_done);

// Built-in iterators offer their steps without result objects. iterator_step uses one when `next`
// is a native function whose variant names it; the step checks its own receiver, and returns empty
// when done.
#define FOR_EACH_ITERATOR_STEP(X) X(array) X(string) X(map) X(set) X(generator)

#define AS_STEP(name) ITERATOR_STEP_##name,
typedef enum IteratorStep { FOR_EACH_ITERATOR_STEP(AS_STEP) } IteratorStep;
#undef AS_STEP

// The `next` of array, string, map and set iterators, with an IteratorStep as its variant.
Value builtin_iterator_next(Vm *vm, const Arguments *args);

typedef enum IterationKind { ITERATE_KEYS, ITERATE_VALUES, ITERATE_ENTRIES } IterationKind;

typedef struct ArrayIterator {
    Object object;
    Object *source; // NULL once done.
    uint64_t index;
    IterationKind kind;
} ArrayIterator;
