// The trampolines and stub wrappers for ARMv7, in A32 or Thumb-2, under the hard-float convention.
#include "assembler/value_encoding.h"
#include "thunks/offsets.h"

#if SKIPJACK_TARGET_ARM32

// As in assembler/arm32/registers.h.
#define VM r8
#define FRAME r7

    .syntax unified
#if SKIPJACK_TARGET_THUMB2
    .thumb
#else
    .arm
#endif

// Being a function is what gives the address of Thumb code its lowest bit.
.macro PLACE name
    .globl \name
    .hidden \name
    .type \name, %function
\name:
.endm

.macro ALIGNED_PLACE name
    .p2align 3
    PLACE \name
.endm

    .text
    .cfi_sections .debug_frame

// (code, registerFile, callFrame, exception, profiler, vm), of which the last two are on the stack.
ALIGNED_PLACE ctiTrampoline
    .fnstart
    .cfi_startproc
    // r3 is there to keep the stack 8-byte aligned.
    push {r3-r11, lr}
    .save {r3-r11, lr}
    .cfi_def_cfa_offset JIT_FRAME_CALLER_ARGUMENTS - JIT_FRAME_SAVED_R4 + 4
    .set slot, 4
.irp register, r4, r5, r6, r7, r8, r9, r10, r11, lr
    .cfi_rel_offset \register, slot
    .set slot, slot + 4
.endr
    vpush {d8-d15}
    .vsave {d8-d15}
    .cfi_adjust_cfa_offset 64
    sub sp, sp, #JIT_FRAME_SIZE
    .pad #JIT_FRAME_SIZE
    .cfi_adjust_cfa_offset JIT_FRAME_SIZE
    ldr ip, [sp, #JIT_FRAME_CALLER_ARGUMENTS]
    ldr VM, [sp, #JIT_FRAME_CALLER_ARGUMENTS + 4]
    str r1, [sp, #JIT_FRAME_REGISTER_FILE]
    str r2, [sp, #JIT_FRAME_CALL_FRAME]
    str r3, [sp, #JIT_FRAME_EXCEPTION]
    str ip, [sp, #JIT_FRAME_PROFILER]
    str VM, [sp, #JIT_FRAME_VM]
    mov FRAME, r2
    blx r0
PLACE ctiReturnToInterpreter
    movs r2, #0
    str r2, [VM, #VM_RESUME_PC]
PLACE ctiExitToInterpreter
    str FRAME, [VM, #VM_TOP_FRAME]
    .cfi_remember_state
    add sp, sp, #JIT_FRAME_SIZE
    .cfi_adjust_cfa_offset -JIT_FRAME_SIZE
    vpop {d8-d15}
    .cfi_adjust_cfa_offset -64
    pop {r3-r11, pc}
    // Everything below runs in the trampoline's frame, so a debugger unwinds it in the same way.
    .cfi_restore_state

PLACE ctiOpThrowNotCaught
    movs r0, #0
    movs r1, #0
    b ctiExitToInterpreter

PLACE ctiVMThrowTrampoline
    str FRAME, [sp, #JIT_FRAME_CALL_FRAME]
    mov r0, sp
    bl cti_vm_throw
    ldr FRAME, [sp, #JIT_FRAME_CALL_FRAME]
    bx r0

// The entry of a function that is not compiled.
ALIGNED_PLACE ctiEnterInterpreter
    str lr, [FRAME, #CALL_FRAME_RETURN_ADDRESS]
    movs r2, #RESUME_WITH_CALL_BITS
    str r2, [VM, #VM_RESUME_PC]
    b ctiExitToInterpreter

// The frame already has its return address, so the trampoline's is dropped.
ALIGNED_PLACE ctiResume
    ldrd r0, r1, [VM, #VM_RESUME_VALUE]
    ldr pc, [VM, #VM_RESUME_ADDRESS]

// The entry of every native function.
ALIGNED_PLACE ctiCallNative
    str lr, [FRAME, #CALL_FRAME_RETURN_ADDRESS]
    ldr r2, [FRAME, #CALL_FRAME_CALLEE]
    str FRAME, [VM, #VM_TOP_FRAME]
    ldr r2, [r2, #NATIVE_FUNCTION_CALL]
    mov r0, VM
    mov r1, FRAME
    ldr r3, [VM, #VM_REGISTER_LIMIT]
    cmp r3, #0
    beq 3f
    blx r2
2:  ldrd r2, r3, [VM, #VM_EXCEPTION]
    orrs r2, r2, r3
    bne ctiVMThrowTrampoline
    ldr lr, [FRAME, #CALL_FRAME_RETURN_ADDRESS]
    subs r2, r0, #VALUE_FORWARDED_BITS
    orrs r2, r2, r1
    beq 1f
    ldr FRAME, [FRAME, #CALL_FRAME_CALLER]
    bx lr
1:  ldr r0, [FRAME, #CALL_FRAME_CALLEE]
    ldr r0, [r0, #FUNCTION_CODE]
    ldr pc, [r0, #CODE_ENTRY]
3:  bl cti_poll_and_call_native
    b 2b

.macro WRAPPER wrapper, stub
ALIGNED_PLACE \wrapper
    str lr, [sp, #JIT_FRAME_THUNK_RETURN]
    str FRAME, [sp, #JIT_FRAME_CALL_FRAME]
    mov r0, sp
    bl \stub
    ldr lr, [sp, #JIT_FRAME_THUNK_RETURN]
    bx lr
.endm

#define AS_WRAPPER(name) WRAPPER ctiStub_##name, cti_##name;
FOR_EACH_STUB(AS_WRAPPER)

    .cfi_endproc
    .fnend

#endif

    .section .note.GNU-stack, "", %progbits
