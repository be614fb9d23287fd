// The trampolines and stub wrappers for x86-64, under the System V calling convention.
#include "assembler/value_encoding.h"
#include "thunks/offsets.h"

#if SKIPJACK_TARGET_X86_64

// As in assembler/x86_64/registers.h.
#define VM %rbx
#define FRAME %rbp

.macro PLACE name
    .globl \name
    .hidden \name
    .type \name, @function
\name:
.endm

.macro ALIGNED_PLACE name
    .p2align 4
    PLACE \name
.endm

.macro SAVE register
    push \register
    .cfi_adjust_cfa_offset 8
    .cfi_rel_offset \register, 0
.endm

    .text

// (code, registerFile, callFrame, exception, profiler, vm)
ALIGNED_PLACE ctiTrampoline
    .cfi_startproc
    SAVE %rbp
    SAVE %rbx
    SAVE %r12
    SAVE %r13
    SAVE %r14
    SAVE %r15
    sub $JIT_FRAME_SIZE, %rsp
    .cfi_adjust_cfa_offset JIT_FRAME_SIZE
    movq $0, JIT_FRAME_SIZE - 8(%rsp) // Padding, where a stale pointer would keep its object alive.
    mov %rsi, JIT_FRAME_REGISTER_FILE(%rsp)
    mov %rdx, JIT_FRAME_CALL_FRAME(%rsp)
    mov %rcx, JIT_FRAME_EXCEPTION(%rsp)
    mov %r8, JIT_FRAME_PROFILER(%rsp)
    mov %r9, JIT_FRAME_VM(%rsp)
    mov %rdx, FRAME
    mov %r9, VM
    movabs $VALUE_NUMBER_TAG, %r14
    lea VALUE_OTHER_TAG(%r14), %r15
    call *%rdi
PLACE ctiReturnToInterpreter
    movq $0, VM_RESUME_PC(VM)
PLACE ctiExitToInterpreter
    mov FRAME, VM_TOP_FRAME(VM)
    .cfi_remember_state
    add $JIT_FRAME_SIZE, %rsp
    .cfi_adjust_cfa_offset -JIT_FRAME_SIZE
.irp register, r15, r14, r13, r12, rbx, rbp
    pop %\register
    .cfi_adjust_cfa_offset -8
.endr
    ret
    // Everything below runs in the trampoline's frame, so a debugger unwinds it in the same way.
    .cfi_restore_state

PLACE ctiOpThrowNotCaught
    xor %eax, %eax
    jmp ctiExitToInterpreter

PLACE ctiVMThrowTrampoline
    mov FRAME, JIT_FRAME_CALL_FRAME(%rsp)
    mov %rsp, %rdi
    call cti_vm_throw
    mov JIT_FRAME_CALL_FRAME(%rsp), FRAME
    jmp *%rax

// The entry of a function that is not compiled.
ALIGNED_PLACE ctiEnterInterpreter
    popq CALL_FRAME_RETURN_ADDRESS(FRAME)
    movq $RESUME_WITH_CALL_BITS, VM_RESUME_PC(VM)
    jmp ctiExitToInterpreter

// The frame already has its return address, so the trampoline's is dropped.
ALIGNED_PLACE ctiResume
    pop %rax
    mov VM_RESUME_VALUE(VM), %rax
    jmp *VM_RESUME_ADDRESS(VM)

// The entry of every native function.
ALIGNED_PLACE ctiCallNative
    popq CALL_FRAME_RETURN_ADDRESS(FRAME)
    mov CALL_FRAME_CALLEE(FRAME), %rax
    mov FRAME, VM_TOP_FRAME(VM)
    mov VM, %rdi
    mov FRAME, %rsi
    cmpq $0, VM_REGISTER_LIMIT(VM)
    je 3f
    call *NATIVE_FUNCTION_CALL(%rax)
2:  cmpq $0, VM_EXCEPTION(VM)
    jne ctiVMThrowTrampoline
    pushq CALL_FRAME_RETURN_ADDRESS(FRAME)
    cmp $VALUE_FORWARDED_BITS, %rax
    je 1f
    mov CALL_FRAME_CALLER(FRAME), FRAME
    ret
1:  mov CALL_FRAME_CALLEE(FRAME), %rax
    mov FUNCTION_CODE(%rax), %rax
    jmp *CODE_ENTRY(%rax)
3:  call cti_poll_and_call_native
    jmp 2b

// A pop works out its address after it has moved the stack pointer, and a push before.
.macro WRAPPER wrapper, stub
ALIGNED_PLACE \wrapper
    popq JIT_FRAME_THUNK_RETURN(%rsp)
    mov FRAME, JIT_FRAME_CALL_FRAME(%rsp)
    mov %rsp, %rdi
    call \stub
    pushq JIT_FRAME_THUNK_RETURN(%rsp)
    ret
.endm

#define AS_WRAPPER(name) WRAPPER ctiStub_##name, cti_##name;
FOR_EACH_STUB(AS_WRAPPER)

    .cfi_endproc

#endif

    .section .note.GNU-stack, "", %progbits
