// How any tier tells the tools what it has compiled, given up or thrown away.
//
// The listing, the perf map, the tier log and the sampler all hear it from here. A tier that uses
// the macro-assembler fills in its announcement through jit/code_map.h.
#pragma once

#include "runtime/execution/tier.h"
#include "runtime/profiling/label.h"
#include "runtime/vm.h"

enum { MAX_INLINING_DEPTH = 10 };

// A function in a compilation, and the inlined calls that lead to it.
typedef struct Origin {
    Code *code;
    const struct Origin *caller; // NULL for the function that is being compiled.
    uint32_t call_site;
} Origin;

// Machine code from `offset` up to the next span.
typedef struct CodeSpan {
    uint32_t offset;
    uint32_t site; // The word offset of the instruction that it serves.
    const Code *code; // Whose instruction: maybe an inlined function's. NULL for none.
    const Origin *origin; // Of that function; NULL in a tier that does not inline.
    const char *note; // Static, such as "slow case"; or NULL.
} CodeSpan;

// A call or jump to a stub or a helper.
typedef struct CodeCall {
    uint32_t end; // The offset just after it.
    const char *name;
} CodeCall;

// Nothing that it points to is kept, except codes and origins, which must outlive the machine code.
typedef struct CodeAnnouncement {
    Tier tier;
    // The function, whose frame is in REG_FRAME while the code runs. NULL for code that is called
    // as a C function is, and has only a name.
    const Code *code;
    Text name;
    MachineCode machine;
    const char *reason; // In ASCII. NULL means that the function got hot, at Vm.hot_instruction.
    double milliseconds; // That compiling took, or zero.
    const CodeSpan *spans; // In order. These two lists may be empty.
    const CodeCall *calls;
    uint32_t span_count, call_count;
} CodeAnnouncement;

// Whether anyone is listening. Otherwise a tier may skip the work of announcing.
static inline bool tools_want_announcements(const Vm *vm)
{
    const Options *options = &vm->options;
    return options->log_tiers || options->dump_disassembly || options->perf_map || vm->sampler;
}

// Call it before the code first runs. It may collect, but never throws.
COLD void code_announce(Vm *vm, const CodeAnnouncement *announcement);
// Likewise, for a regular expression with this source.
COLD void code_announce_pattern(Vm *vm, Text source, MachineCode machine, bool is_wide);

// clang-format off
#define FOR_EACH_TIER_CHANGE(X) \
    X(COMPILED,  "compiled") \
    X(DISCARDED, "discarded") \
    X(REFUSED,   "refused") /* The tier will not, or cannot, compile the function. */
// clang-format on

#define AS_ENUM(name, text) TIER_CHANGE_##name,
typedef enum TierChange { FOR_EACH_TIER_CHANGE(AS_ENUM) } TierChange;
#undef AS_ENUM

// For the changes that make no code. The reason is in ASCII. If `pc` is not NULL, it is one of the
// function's instructions, and "at add, line 3" follows the reason.
COLD void code_announce_change(Vm *vm, const Code *code, Tier tier, TierChange change,
    const char *reason, const Instruction *pc);

// What the tier log and a profile keep of either kind of announcement.
typedef struct TierEvent {
    double time; // In milliseconds since the VM was made.
    double milliseconds;
    uint32_t size;
    uint8_t tier, change;
    char reason[106];
} TierEvent;

const char *tier_change_name(TierChange change);
