// The offsets that assembly uses. stubs.c ties each to its C struct.
#pragma once

#include "assembler/target.h"

#if SKIPJACK_JIT_IS_64_BIT

// From the stack pointer of compiled code. Above them are the saved registers.
#define JIT_FRAME_THUNK_RETURN 0
#define JIT_FRAME_REGISTER_FILE 8
#define JIT_FRAME_CALL_FRAME 16
#define JIT_FRAME_EXCEPTION 24
#define JIT_FRAME_PROFILER 32
#define JIT_FRAME_VM 40
#if SKIPJACK_TARGET_X86_64
#define JIT_FRAME_SIZE 56 // Makes up for the return address, which a call pushes.
#else
#define JIT_FRAME_SIZE 48
#endif

#define VM_REGISTER_LIMIT 0
#define VM_TOP_FRAME 8
#define VM_EXCEPTION 16
#define VM_RESUME_PC 24
#define VM_RESUME_ADDRESS 32
#define VM_RESUME_VALUE 40

#define FUNCTION_CODE 16
#define NATIVE_FUNCTION_CALL 24

#elif SKIPJACK_TARGET_ARM32

// From the stack pointer of compiled code. Below them is room for the arguments of calls to C.
#define JIT_FRAME_THUNK_RETURN 32
#define JIT_FRAME_REGISTER_FILE 36
#define JIT_FRAME_CALL_FRAME 40
#define JIT_FRAME_EXCEPTION 44
#define JIT_FRAME_PROFILER 48
#define JIT_FRAME_VM 52
#define JIT_FRAME_SIZE 56 // d8 to d15 are saved here.
#define JIT_FRAME_SAVED_R4 124 // Then r5 to r11.
#define JIT_FRAME_SAVED_LR 156
#define JIT_FRAME_CALLER_ARGUMENTS 160

#define VM_REGISTER_LIMIT 0
#define VM_TOP_FRAME 4
#define VM_EXCEPTION 8
#define VM_RESUME_PC 16
#define VM_RESUME_ADDRESS 20
#define VM_RESUME_VALUE 24

#define FUNCTION_CODE 8
#define NATIVE_FUNCTION_CALL 12

#endif

#define CALL_FRAME_CALLER 0
#define CALL_FRAME_RETURN_ADDRESS 8
#define CALL_FRAME_CALLEE 32
#define CODE_ENTRY 0
#define RESUME_WITH_CALL_BITS 1
#define VALUE_FORWARDED_BITS 4

// Each has a C function cti_NAME, and a wrapper ctiStub_NAME that compiled code calls.
#define FOR_EACH_STUB(X) \
    X(slow_path) X(unforeseen_slow_path) X(exit) X(concat) X(hot) X(trace_call) X(trace_return)
