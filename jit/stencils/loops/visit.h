// One entry into a loop: what its variables hold, how many iterations can run, and what they touch.
#pragma once

#include "jit/stencils/loops/graph.h"
#include "runtime/objects/typed_array.h"

// A vector loop polls for interrupts this often. It is a multiple of every lane count.
enum { MAX_ITERATIONS_BETWEEN_POLLS = 1 << 15 };

// An integer that is `start + step * iteration`.
typedef struct Linear {
    int32_t start, step;
} Linear;

// What a loop's machine code relies on of one access. It has no padding, so it compares as bytes.
//
// A *record* is a pixel or a frame: a few bytes, right after those of the iteration before, that
// are loaded and stored whole on behalf of all the accesses that lie in them.
typedef struct AccessShape {
    uint8_t type; // An ElementType.
    int8_t direction; // 1 or -1 where elements or records are adjacent, and otherwise 0.
    uint8_t record_size; // In bytes. Zero if it is in no record.
    uint8_t leader; // The access that starts the record.
    uint8_t offset; // In bytes from there.
    uint8_t wide_stride; // 12 or 16 bytes, for a load that may read all of each stride. Or zero.
    bool is_out_of_bounds; // A load, which the variant must not need: it is in an arm not taken.
} AccessShape;

typedef struct Span {
    uintptr_t start, end;
} Span;

typedef struct Access {
    const TypedArray *array; // This is stale in the next visit, which compares the two below.
    const void *data;
    uint32_t length;
    char *first; // The element of the first iteration, or of a lookup the table's start.
    intptr_t stride; // In bytes.
    Span span; // All that it may touch, with room for a record.
} Access;

// The collector does not scan it: the variables keep all this alive, and no script runs meanwhile.
typedef struct Visit {
    Vm *vm;
    const Graph *graph;
    int lane_count;
    int32_t iterations, least_iterations;
    // Unless the iterations are a multiple of the lane count, the last vector repeats some. This
    // says that it would then read what they have stored.
    bool works_in_place;
    // What follows from the guides and the arrays is still as the last visit checked it.
    bool is_laid_out;
    Value values[MAX_NODES]; // Of constants, invariants and inputs.
    Linear linears[MAX_NODES];
    Value *locations[MAX_VARIABLES]; // Of those that are written, or could be.
    Access accesses[MAX_ACCESSES];
    AccessShape shapes[MAX_ACCESSES];
    unsigned fixed_element_count;
    Span fixed_elements[MAX_ACCESSES]; // Those that invariants were read from.
} Visit;

static inline double visit_number(const Visit *visit, NodeId id)
{
    Value value = visit->values[id];
    return value_is_number(value) ? value_as_number(value) : value == VALUE_TRUE;
}

static inline bool other_threads_see(const TypedArray *array)
{
    return array->buffer && array->buffer->shared
        && __atomic_load_n(&array->buffer->shared->is_exported, __ATOMIC_SEQ_CST);
}

// Each of these fills in more of the visit, in this order, and changes nothing else.
Obstacle visit_evaluate_invariants(Visit *visit, Value *registers); // invariants.c
Obstacle visit_count_iterations(Visit *visit); // strides.c
Obstacle visit_locate_accesses(Visit *visit); // accesses.c
Obstacle visit_check_counters(const Visit *visit); // strides.c
Obstacle visit_check_overlaps(Visit *visit); // overlaps.c
Obstacle visit_check_fixed_elements(const Visit *visit); // overlaps.c

// accesses.c: whether the elements are where the last visit located them.
bool visit_has_same_arrays(const Visit *visit);

// Returns false unless the value is a number that an int32 holds exactly.
static inline bool value_to_exact_int32(Value value, int32_t *integer)
{
    if (value_is_double(value))
        value = value_from_number(value_as_double(value));
    *integer = value_as_int32(value);
    return value_is_int32(value);
}
