// The methods of Array and Array.prototype that other files name.
#pragma once

#include "runtime/objects/function.h"

#define ARRAY_METHOD(name) Value array_prototype_##name(Vm *vm, const Arguments *args)

// constructor.c
Value array_is_array(Vm *vm, const Arguments *args);

// mutation.c
ARRAY_METHOD(push);
ARRAY_METHOD(pop);
ARRAY_METHOD(shift);
ARRAY_METHOD(unshift);
ARRAY_METHOD(splice);
ARRAY_METHOD(reverse);
ARRAY_METHOD(fill);
ARRAY_METHOD(copy_within);

// copying.c
ARRAY_METHOD(slice);
ARRAY_METHOD(concat);
ARRAY_METHOD(flat);
ARRAY_METHOD(to_reversed);
ARRAY_METHOD(to_spliced);
ARRAY_METHOD(with);

// search.c
ARRAY_METHOD(at);
ARRAY_METHOD(includes);
ARRAY_METHOD(index_of);
ARRAY_METHOD(last_index_of);

// join.c
ARRAY_METHOD(join);
ARRAY_METHOD(to_locale_string);

// sort.c
ARRAY_METHOD(sort);
ARRAY_METHOD(to_sorted);

#undef ARRAY_METHOD

// What runtime_array_from_iterable leaves for array_from.js to do.
typedef enum FromTask {
    FROM_MAP_PLAIN_ARRAY,
    FROM_MAP_ITERABLE, // Reading its iterator method again runs nothing.
    // For an array-like object.
    FROM_COPY_TO_OTHER_CLASS,
    FROM_COPY_TO_ARRAY,
} FromTask;
