// The array that `split` fills, up to its limit.
#pragma once

#include "runtime/builtins/builtin.h"

typedef struct Pieces {
    Array *array;
    uint32_t limit;
} Pieces;

static inline bool pieces_start(Vm *vm, Pieces *pieces, Value limit)
{
    pieces->limit = limit == VALUE_UNDEFINED ? UINT32_MAX : TRY(to_uint32(vm, limit));
    pieces->array = array_create(vm, 8);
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
