// The array that `split` fills, up to its limit.
#pragma once

#include "runtime/builtins/builtin.h"

typedef struct Pieces {
    Array *array;
    uint32_t limit;
} Pieces;

static inline uint32_t pieces_limit(Vm *vm, Value given)
{
    return given == VALUE_UNDEFINED ? UINT32_MAX : to_uint32(vm, given);
}

static inline Pieces pieces_create(Vm *vm, uint32_t limit)
{
    return (Pieces) { array_create(vm, 8), limit };
}

static inline bool pieces_start(Vm *vm, Pieces *pieces, Value limit)
{
    *pieces = pieces_create(vm, TRY(pieces_limit(vm, limit)));
    return true;
}

static inline bool pieces_are_full(const Pieces *pieces)
{
    return pieces->array->elements.length == pieces->limit;
}

// Both do nothing once it is full. The piece may be VALUE_THROWN.
static inline bool pieces_add(Vm *vm, Pieces *pieces, Value piece)
{
    return piece && (pieces_are_full(pieces) || array_push(vm, pieces->array, piece))
        && vm_poll(vm);
}

static inline bool pieces_add_slice(
    Vm *vm, Pieces *pieces, String *input, uint32_t start, uint32_t end)
{
    return pieces_add(vm, pieces, value_from_cell(string_slice(vm, input, start, end)));
}

// Both strings are flat.
Array *string_split_at_text(Vm *vm, String *input, String *separator, uint32_t limit);

// Stops counting at `most`. It lets a result that is too large be refused before it is made.
COLD uint32_t count_occurrences(Vm *vm, Text text, Text pattern, uint32_t most);
