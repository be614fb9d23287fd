// A loop's machine code for particular kinds of array and number, and the state that it works on.
#pragma once

#include "jit/stencils/loops/ranges.h"
#include "jit/stencils/loops/visit.h"
#include "jit/stencils/stencil.h"

enum { MAX_REDUCTIONS = 8 };

typedef enum ScalarForm {
    SCALAR_WORD = LANES_WORD,
    SCALAR_FLOAT = LANES_FLOAT,
    SCALAR_DOUBLE = LANES_DOUBLE,
    SCALAR_MASK,
    SCALAR_SHIFT_COUNT,
    SCALAR_STEP, // Of a counter.
} ScalarForm;

// A place in the state that each visit fills in.
typedef struct ScalarSlot {
    NodeId node;
    uint16_t offset;
    uint8_t form;
} ScalarSlot;

typedef struct Reduction {
    uint8_t variable, kind;
    // Terms go into the total one by one. Otherwise each lane has an accumulator, of that kind.
    bool is_in_order;
    uint16_t offset;
} Reduction;

typedef struct Variant {
    struct Variant *next;
    Obstacle obstacle; // If it has no code.
    Chain chain;
    char *state;
    AccessShape shapes[MAX_ACCESSES];
    uint16_t streams[MAX_ACCESSES]; // Offsets in the state, or zero.
    uint32_t least_lengths[MAX_ACCESSES]; // Of the tables of lookups.
    Reduction reductions[MAX_REDUCTIONS];
    unsigned reduction_count, slot_count;
    ScalarSlot *slots;
    Range ranges[]; // What it assumes of each of Graph.lane_inputs.
} Variant;

// variants.c: the first in the list that suits the visit, compiled and added if need be.
Obstacle variant_find(const Visit *visit, const StencilSet *set, Variant **list, Variant **found);
// Does nothing unless that has been deferred. The visit may be over.
void variant_compile(Variant *variant, const Visit *visit, const StencilSet *set);
size_t variant_size(Variant *variant); // With its state and its code.
void variant_free(Vm *vm, Variant *variant);

// execution.c: runs the visit's iterations, or fewer if interrupted, and updates the variables.
Obstacle variant_run(const Variant *variant, const Visit *visit);
void scalar_store(char *place, ScalarForm form, double number);

// The value that a reduction's lanes start from, and that stands in for a term which is left out.
double fold_identity(Fold fold, LaneKind kind);

// Integers up to this can be added to a sum of no greater size in any order.
#define MAX_EXACT_SUM 0x1p52
