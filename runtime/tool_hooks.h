// The calls that go up from the core to the tools, through Vm.tools, which api/ installs.
//
// The caller first tests that the tool is on, so one that is off costs a load and a branch.
#pragma once

#include "runtime/execution/code.h"
#include "runtime/vm.h"

// How a traced call ended.
// clang-format off
#define FOR_EACH_CALL_END(X) \
    X(RETURN,     "return") \
    X(THROW,      "throw") /* A termination too. */ \
    X(TAIL_CALL,  "tail call") \
    X(SUSPEND,    "suspend") \
    X(UNFINISHED, "unfinished") /* Tracing stopped first, or its fiber was dropped. */
// clang-format on

#define AS_ENUM(name, text) CALL_END_##name,
typedef enum CallEnd { FOR_EACH_CALL_END(AS_ENUM) } CallEnd;
#undef AS_ENUM

struct ToolHooks {
    // While Vm.debugger is set. The first stands in for frame_find_handler. The second can throw.
    Instruction *(*debug_unwind)(Vm *vm, Frame *frame, Frame *boundary);
    bool (*debug_new_script)(Vm *vm, Script *script);
    void (*debug_drop)(Vm *vm, const CallChain *chain);

    // While Vm.call_tracer is set. See profiling/call_tracer.h.
    Value (*trace_native_call)(Vm *vm, Frame *frame);
    void (*trace_resume)(CallTracer *tracer, const Frame *frame);
    void (*trace_return_to)(CallTracer *tracer, const Frame *frame, CallEnd end);
    void (*trace_drop)(CallTracer *tracer, const CallChain *chain);

    // While Vm.sampler is set. The first is for INTERRUPT_SAMPLES.
    void (*drain_samples)(Vm *vm);
    void (*hold_samples)(Vm *vm, bool holds);

    // With Options.dump_bytecode, once the code has been linked from this bytecode.
    void (*log_bytecode)(Vm *vm, const Code *code, const Bytecode *bytecode);
};
