// Checks baseline code against the interpreter, as it runs.
//
// A *segment* is a run of instructions that ends before any call, stub, allocation or loop head.
// Compiled code runs it first, leaving a trail of its steps and a log of its stores. Those are
// undone, the interpreter replays the segment, and each step is compared. If all agree, compiled
// code gets its own results back, since it may have stored a number in the other form. If not, the
// interpreter's stand, and it keeps the frame.
#pragma once

#include "jit/baseline/compiler.h"
#include "jit/verifier/counts.h"

enum { MAX_STEPS = 64, MAX_STORES_PER_STEP = 2 };

typedef struct Step {
    Value result; // What the instruction left in operand a, if that is its destination.
    uint32_t site;
} Step;

typedef struct Store {
    void *address;
    Value before, after; // In the first `size` bytes.
    uint32_t site;
    uint8_t kind, size;
    bool is_floating;
} Store;

// What generated code writes. It holds stale pointers, so the collector does not scan it.
typedef struct Probe {
    Step *next_step; // With no segment open, this is past the end, so that a step starts one.
    const void *return_address;
    Value temporaries[2], values[ALLOCATABLE_VALUE_COUNT];
    double float_temporaries[2], floats[ALLOCATABLE_FLOAT_COUNT];
    Step steps[MAX_STEPS + 1]; // The last takes the results of instructions outside a segment.
} Probe;

typedef enum ProbeKind {
    PROBE_BEGIN, // Ends any segment before the instruction, and begins one with it.
    PROBE_SKIP, // Ends any segment before an instruction that is never replayed.
    PROBE_END, // Ends any segment, less the instruction, which has not had its effect.
    PROBE_STORE, // Plus a StoreKind.
} ProbeKind;

enum { PROBE_KIND_BITS = 3 };

struct Verifier {
    VerifierCounts counts;
    Probe *probe;
    Frame *frame; // NULL unless a segment is open.
    ValueList registers; // The frame as it began, and then as compiled code left it.
    Store stores[MAX_STEPS * MAX_STORES_PER_STEP];
    uint32_t store_count;
    bool is_unrepeatable; // It has written memory that other threads can see.
    struct Replay *replay; // While the interpreter runs it.
};

// Leaves out the room for calling accessors.
static inline uint32_t verified_register_count(const Frame *frame)
{
    return frame_code(frame)->register_count - ACCESSOR_FRAME_SIZE;
}

static inline Instruction *instruction_of_site(const Frame *frame, uint32_t site)
{
    return instruction_at(frame_code(frame)->instructions, (int32_t)site);
}

// A whole number has two forms, and NaN has many.
static inline bool values_agree(Value left, Value right)
{
    return left == right
        || (value_is_number(left) && value_is_number(right)
            && value_from_number(value_as_number(left))
                == value_from_number(value_as_number(right)));
}

// segment.c

// What the probe routine calls. `request` is a site above a ProbeKind. `detail` is a store's
// address, or the RegisterCache at a skip. Returns NULL to go on, or else where to leave for.
const void *verifier_handle_probe(Vm *vm, Frame *frame, uint32_t request, void *detail);

// replay.c

typedef enum Verdict { VERDICT_AGREED, VERDICT_UNREPEATABLE, VERDICT_DIFFERED } Verdict;

// Runs the steps again, from the undone state. If they differ, that is reported, and Vm.resume_pc
// is where the interpreter has got to. An exception is pending only if the VM is being stopped.
Verdict verifier_replay(Vm *vm, uint32_t step_count, uint32_t end_site);

// stores.c

// Describes a store that the instruction is about to make, with `before` and `after` as they are.
Store store_describe(const Frame *frame, const Instruction *pc, void *address, StoreKind kind);
Value store_read(const Store *store);
void store_write(Vm *vm, const Store *store, Value contents);
// What those bytes mean. An integer element is read as unsigned.
Value store_value_of(const Store *store, Value contents);
bool instruction_touches_shared_memory(const Frame *frame, const Instruction *pc);

// Where an instruction's meaning lets it write, found without asking compiled code.
typedef struct Footprint {
    Store places[MAX_STORES_PER_STEP];
    uint32_t count;
    Object *growing; // Its new property has no place until the instruction has run.
    PropertyKey key;
} Footprint;

void footprint_begin(Footprint *footprint, const Frame *frame, const Instruction *pc);
void footprint_end(Footprint *footprint, const Frame *frame, const Instruction *pc);

// assumptions.c

// Whether the frame is as the register cache says. If not, that is reported.
bool verifier_check_assumptions(Vm *vm, const Frame *frame, uint32_t site, const RegisterCache *);

// report.c

typedef struct ValueText {
    char text[48];
} ValueText;

// It follows no pointer, since wrong code may have made one up.
ValueText verifier_describe_value(Value value);
COLD void verifier_report(Vm *vm, const Frame *frame, uint32_t site, const char *format, ...)
    PRINTF_LIKE(4, 5);
