// Iterator helpers: lazy iterators that draw on others.
#pragma once

#include "runtime/builtins/builtin.h"
#include "runtime/operations/iteration.h"

typedef struct Helper Helper;

// Returns the next value, or empty when done. After that, or a throw, all open sources are closed.
typedef Value (*HelperStep)(Vm *vm, Helper *helper);

typedef HEAP_VECTOR(IteratorRecord) SourceList;

struct Helper {
    Object object;
    HelperStep step;
    SourceList sources; // Closed last to first.
    uint8_t state;
    Value (*step_source)(Vm *vm, Value iterator); // If the first source offers a step.

    // The rest belong to the step.
    uint8_t mode;
    uint64_t counter, limit;
    Value callback;
    Array *values;
    PropertyKey *keys;
};

Helper *helper_create(Vm *vm, HelperStep step);

bool helper_add_source(Vm *vm, Helper *helper, IteratorRecord source);
// ECMA-262 #sec-iteratorcloseall
bool helper_close_sources(Vm *vm, Helper *helper);

// ECMA-262 #sec-getiteratorflattenable, for a value that must be an object.
bool iterator_open_flattenable(Vm *vm, IteratorRecord *record, Value value);

// A method of Iterator.prototype checks its arguments before it reads `next`, and closes the
// iterator if they are bad. This is the record to close.
IteratorRecord iterator_from_this(Vm *vm, const Arguments *args);
// All of that, for a method whose first argument is a callback.
bool iterator_open_for_callback(Vm *vm, IteratorRecord *record, const Arguments *args);

// A count that is infinite. No iterator lives to reach it.
#define UNLIMITED_COUNT UINT64_MAX
// Throws a RangeError unless the number is infinite or truncates to a safe, non-negative integer.
uint64_t iterator_count_from_number(Vm *vm, double number);

// adapters.c
Value iterator_prototype_map(Vm *vm, const Arguments *args);
Value iterator_prototype_filter(Vm *vm, const Arguments *args);
Value iterator_prototype_flat_map(Vm *vm, const Arguments *args);
Value iterator_prototype_take(Vm *vm, const Arguments *args);
Value iterator_prototype_drop(Vm *vm, const Arguments *args);
Value iterator_prototype_chunks(Vm *vm, const Arguments *args);
Value iterator_prototype_windows(Vm *vm, const Arguments *args);

// zip.c
Value iterator_zip(Vm *vm, const Arguments *args);
Value iterator_zip_keyed(Vm *vm, const Arguments *args);

// The position of a string option among `count` choices; undefined picks the first.
int iterator_option_choose(Vm *vm, Value option, const char *const *choices, int count);
