// The ways into and out of compiled code.
//
// JavaScript frames are not on the C stack, so compiled code runs with a constant stack pointer,
// which points at the JitFrame that ctiTrampoline made.
#pragma once

#include "runtime/execution/compiled_code.h"
#include "runtime/vm.h"
#include "thunks/offsets.h"

typedef struct JitFrame {
    char outgoing_arguments[SKIPJACK_STACK_ARGUMENT_BYTES];
    const void *thunk_return; // Where the running stub returns. It changes this to throw or leave.
    Frame *register_file; // The frames above this one belong to this entry.
    Frame *call_frame;
    Value *exception;
    CallTracer **profiler; // Through the VM, since tracing may start or stop during this entry.
    Vm *vm;
} JitFrame;

// Calls the code. On return the VM's top_frame and resume_pc say what is left to do; top_frame is
// `register_file` once the entry's first frame has returned or thrown.
Value ctiTrampoline(const void *code, Frame *register_file, Frame *call_frame, Value *exception,
    CallTracer **profiler, Vm *vm);

// Places in assembly, never called from C.
void ctiVMThrowTrampoline(void);
void ctiOpThrowNotCaught(void);
void ctiReturnToInterpreter(void); // The return address of the trampoline's call.
void ctiExitToInterpreter(void);
void ctiEnterInterpreter(void);
void ctiResume(void);
void ctiCallNative(void);

// What ctiCallNative calls in the function's place while an interrupt is pending.
Value cti_poll_and_call_native(Vm *vm, Frame *frame);

// Compiled code passes a stub's arguments after the first, which the wrapper adds.
#define AS_WRAPPER(name) void ctiStub_##name(void);
FOR_EACH_STUB(AS_WRAPPER)
#undef AS_WRAPPER

// `site` is the word offset of the running instruction.
Value cti_slow_path(JitFrame *stack, uint32_t site);
Value cti_unforeseen_slow_path(JitFrame *stack, uint32_t site, CompiledCode *compiled);
// Deoptimizes: the interpreter takes over, and runs the instruction from its start.
Value cti_exit(JitFrame *stack, uint32_t site, CompiledCode *compiled);
String *cti_concat(JitFrame *stack, uint32_t site, String *left, String *right);
// For an entry point whose countdown has run out. It may go on in optimized code.
void cti_hot(JitFrame *stack, uint32_t site);
// Only in code that was compiled while calls were traced.
void cti_trace_call(JitFrame *stack);
void cti_trace_return(JitFrame *stack);

// For ctiVMThrowTrampoline: returns the address to go on at, in the frame that it leaves in the
// slot. With no exception pending, that is the interpreter, at Vm.top_frame and Vm.resume_pc.
const void *cti_vm_throw(JitFrame *stack);

// For a stub whose slow path has given its result, in a frame that the interpreter is to take over.
COLD void stub_go_on_in_interpreter(JitFrame *stack, Value result);

// Baseline frames are the interpreter's already, so only the ways back into their code change.
void baseline_frames_interpret(Vm *vm);

// Points the VM's tiers at the trampolines, or past them if a debugger is attached.
void thunks_install(Vm *vm);
