// The trampolines and stub wrappers for RISC-V 64, under the LP64D calling convention.
#include "assembler/value_encoding.h"
#include "thunks/offsets.h"

#if SKIPJACK_TARGET_RISCV64

// As in assembler/riscv64/registers.h.
#define FRAME s0
#define VM s1
#define LOW_HALF_MASK s9
#define NUMBER_TAG s10
#define NOT_CELL_MASK s11

// Thirteen saved registers, and a word that keeps the stack aligned.
#define WHOLE_FRAME_SIZE (JIT_FRAME_SIZE + 14 * 8)

.macro PLACE name
    .globl \name
    .hidden \name
    .type \name, @function
\name:
.endm

.macro ALIGNED_PLACE name
    .p2align 3
    PLACE \name
.endm

.macro SAVE register
    sd \register, .Lslot(sp)
    .cfi_rel_offset \register, .Lslot
.endm

.macro RESTORE register
    ld \register, .Lslot(sp)
.endm

.macro FOR_EACH_SAVED action
    .set .Lslot, JIT_FRAME_SIZE
.irp register, ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
    \action \register
    .set .Lslot, .Lslot + 8
.endr
.endm

    .text

// (code, registerFile, callFrame, exception, profiler, vm)
ALIGNED_PLACE ctiTrampoline
    .cfi_startproc
    addi sp, sp, -WHOLE_FRAME_SIZE
    .cfi_def_cfa_offset WHOLE_FRAME_SIZE
    FOR_EACH_SAVED SAVE
    sd a1, JIT_FRAME_REGISTER_FILE(sp)
    sd a2, JIT_FRAME_CALL_FRAME(sp)
    sd a3, JIT_FRAME_EXCEPTION(sp)
    sd a4, JIT_FRAME_PROFILER(sp)
    sd a5, JIT_FRAME_VM(sp)
    mv FRAME, a2
    mv VM, a5
    li LOW_HALF_MASK, 0xFFFFFFFF
    li NUMBER_TAG, VALUE_NUMBER_TAG
    addi NOT_CELL_MASK, NUMBER_TAG, VALUE_OTHER_TAG
    jalr a0
PLACE ctiReturnToInterpreter
    sd zero, VM_RESUME_PC(VM)
PLACE ctiExitToInterpreter
    sd FRAME, VM_TOP_FRAME(VM)
    .cfi_remember_state
    FOR_EACH_SAVED RESTORE
    addi sp, sp, WHOLE_FRAME_SIZE
    .cfi_def_cfa_offset 0
    ret
    // Everything below runs in the trampoline's frame, so a debugger unwinds it in the same way.
    .cfi_restore_state

PLACE ctiOpThrowNotCaught
    li a0, VALUE_BITS_EMPTY
    j ctiExitToInterpreter

PLACE ctiVMThrowTrampoline
    sd FRAME, JIT_FRAME_CALL_FRAME(sp)
    mv a0, sp
    call cti_vm_throw
    ld FRAME, JIT_FRAME_CALL_FRAME(sp)
    jr a0

// The entry of a function that is not compiled.
ALIGNED_PLACE ctiEnterInterpreter
    sd ra, CALL_FRAME_RETURN_ADDRESS(FRAME)
    li a0, RESUME_WITH_CALL_BITS
    sd a0, VM_RESUME_PC(VM)
    j ctiExitToInterpreter

// The frame already has its return address, so the trampoline's is dropped.
ALIGNED_PLACE ctiResume
    ld a0, VM_RESUME_VALUE(VM)
    ld a1, VM_RESUME_ADDRESS(VM)
    jr a1

// The entry of every native function.
ALIGNED_PLACE ctiCallNative
    sd ra, CALL_FRAME_RETURN_ADDRESS(FRAME)
    ld a2, CALL_FRAME_CALLEE(FRAME)
    sd FRAME, VM_TOP_FRAME(VM)
    ld a2, NATIVE_FUNCTION_CALL(a2)
    mv a0, VM
    mv a1, FRAME
    ld a3, VM_REGISTER_LIMIT(VM)
    beqz a3, 3f
    jalr a2
2:  ld a1, VM_EXCEPTION(VM)
    bnez a1, ctiVMThrowTrampoline
    ld ra, CALL_FRAME_RETURN_ADDRESS(FRAME)
    li a1, VALUE_FORWARDED_BITS
    beq a0, a1, 1f
    ld FRAME, CALL_FRAME_CALLER(FRAME)
    ret
1:  ld a0, CALL_FRAME_CALLEE(FRAME)
    ld a0, FUNCTION_CODE(a0)
    ld a1, CODE_ENTRY(a0)
    jr a1
3:  call cti_poll_and_call_native
    j 2b

.macro WRAPPER wrapper, stub
ALIGNED_PLACE \wrapper
    sd ra, JIT_FRAME_THUNK_RETURN(sp)
    sd FRAME, JIT_FRAME_CALL_FRAME(sp)
    mv a0, sp
    call \stub
    ld ra, JIT_FRAME_THUNK_RETURN(sp)
    ret
.endm

#define AS_WRAPPER(name) WRAPPER ctiStub_##name, cti_##name;
FOR_EACH_STUB(AS_WRAPPER)

    .cfi_endproc

#endif

    .section .note.GNU-stack, "", %progbits
