// Stencils as the build leaves them, and the chains that are made by copying and patching them.
#pragma once

#include "assembler/code_allocator.h"
#include "runtime/kernels/steps.h"
#include "runtime/value.h"

// What a relocation refers to.
typedef enum Hole {
    HOLE_NEXT = 1, // The following stencil.
    HOLE_LOOP = 2, // The first stencil of an iteration.
    HOLE_OPERAND = 4, // Not an address, but an offset into the chain's state.
    HOLE_DATA = 8, // The set's constants.
    HOLE_SELF = 16,
} Hole;

typedef struct Patch {
    uint16_t offset;
    uint16_t type; // As in <elf.h>.
    uint8_t hole;
    int16_t addend;
} Patch;

typedef struct Stencil {
    uint16_t start, size;
    uint16_t first_patch;
    uint8_t patch_count;
    uint8_t alignment;
} Stencil;

typedef struct StencilSet {
    const char *code, *data;
    uint16_t data_size;
    uint8_t address_tag;
    const Patch *patches;
    Stencil stencils[STEP_COUNT];
} StencilSet;

// The stencils for one instruction set.
typedef struct StencilFamily {
    const char *name;
    int lane_count;
    const StencilSet *set;
} StencilFamily;

// The widest that the CPU has and the options allow.
const StencilFamily *stencil_family_choose(Vm *vm);

// RISC-V's hole for an operand holds the least.
#define MAX_STATE_SIZE(lane_count) ((lane_count) > 1 ? 16384u : 2048u)

enum { STATE_ALIGNMENT = 64 };

typedef struct Link {
    uint16_t step;
    uint16_t operand;
} Link;

typedef struct Chain {
    MachineCode code;
    // The last three are only room for the accumulator, where arguments go on the stack.
    void (*entry)(void *state, intptr_t index, int32_t, double, float);
} Chain;

// STEP_repeat goes back to `loop_start`, and the last link is STEP_finish. The name is for the
// tools. Returns false without executable memory.
MUST_USE bool chain_compile(Vm *vm, Chain *chain, const char *name, const StencilSet *set,
    const Link *links, uint32_t count, uint32_t loop_start);

// Runs an iteration at `index`, and at every further multiple of the lane count below `end`. The
// state starts with room for `end`.
static ALWAYS_INLINE void chain_run(const Chain *chain, void *state, intptr_t index, intptr_t end)
{
    *(intptr_t *)state = end;
    chain->entry(state, index, 0, 0, 0);
}
