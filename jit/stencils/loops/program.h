// One iteration of a loop as a list of steps on lanes, for particular kinds of array and number.
//
// Each value is made in every form that a later step might want, and scheduling keeps the steps
// that turn out to matter.
#pragma once

#include "jit/stencils/loops/variant.h"
#include "support/vector.h"

// An index into Program.operations, whose first is unused.
typedef uint16_t OperationId;

typedef enum Source {
    FROM_STEP,
    FROM_COPY, // Of `a`.
    FROM_CONSTANT,
    FROM_SCALAR, // The node `detail`, in the form `form`.
    FROM_ACCUMULATOR, // Of the reduction `detail`, as the iteration starts.
} Source;

// What the step's operand in memory is.
typedef enum Target {
    TARGET_NONE,
    TARGET_OPERATION, // `c`: a scalar, or a mask.
    TARGET_STREAM, // Of the access `detail`.
    TARGET_REDUCTION, // The running total of the reduction `detail`.
    TARGET_ACCUMULATOR, // It has no step, and `a` becomes that reduction's accumulator.
    TARGET_CALL, // Of the Opcode `detail`.
} Target;

typedef struct Operation {
    uint8_t source, target, kind, form;
    bool has_effect, is_backward;
    uint16_t step, detail;
    OperationId a, b, c;
    double constant;
} Operation;

// A node's range, and what gives it in each form. Only a boolean has a mask.
typedef struct Forms {
    Range range;
    OperationId word, single, real, mask; // ToInt32, fround, the number itself, and its truth.
    bool single_rounds_alike; // To an integer, in any direction, although it may not be exact.
} Forms;

enum { MAX_RECORD_SIZE = 8 };

typedef struct Record {
    OperationId words[MAX_RECORD_SIZE / sizeof(int32_t)]; // As loaded.
    OperationId stored[MAX_RECORD_SIZE]; // By offset: the bits that the iteration has put there.
} Record;

typedef struct Program {
    const Graph *graph;
    const Visit *visit;
    Variant *variant;
    Obstacle obstacle;
    VECTOR(Operation) operations;
    Forms forms[MAX_NODES];
    Record records[MAX_ACCESSES]; // By leader.
} Program;

static inline void program_refuse(Program *program, Obstacle obstacle)
{
    program->obstacle = program->obstacle ? program->obstacle : obstacle;
}

static inline OperationId form_of_kind(const Forms *forms, LaneKind kind)
{
    return kind == LANES_WORD ? forms->word : kind == LANES_FLOAT ? forms->single : forms->real;
}

// program.c. `kind` is that of the result. Without memory these note an obstacle, and return zero.
OperationId program_add(Program *program, Operation operation);
OperationId program_step(Program *program, Step step, LaneKind kind, OperationId a, OperationId b);
OperationId program_constant(Program *program, LaneKind kind, double number);
OperationId program_with_constant(Program *program, Step step, OperationId word, int32_t constant);
OperationId program_shift(Program *program, Step by_scalar, OperationId word, OperationId count);
OperationId program_select(
    Program *program, LaneKind kind, OperationId mask, OperationId a, OperationId b);
// Adds the missing forms. It needs `real`, unless the range shows that another form is exact.
void program_complete(Program *program, Forms *forms);

// lowering.c: fills a zeroed program that has its graph, visit and variant.
void program_lower(Program *program);
// arithmetic.c: for a node that is neither an input nor an access, and whose operands are lowered.
Forms program_lower_operation(Program *program, const Node *node);
// memory.c
Forms program_lower_load(Program *program, const Node *node);
void program_lower_store(Program *program, const Node *node);
void program_store_records(Program *program);
// folds.c
void program_lower_reduction(Program *program, const Variable *variable);
// scheduling.c: gives the variant its state and its machine code.
Obstacle program_compile(const Program *program, const StencilSet *set);
