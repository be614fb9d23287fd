// The trampolines and stub wrappers for ARM64, under the AAPCS64 calling convention.
#include "assembler/value_encoding.h"
#include "thunks/offsets.h"

#if SKIPJACK_TARGET_ARM64

// As in assembler/arm64/registers.h.
#define VM x19
#define FRAME x20
#define NUMBER_TAG x25
#define NOT_CELL_MASK x26

// Above the slots are x19 to x26, and then the usual record of x29 and the return address.
#define SAVED JIT_FRAME_SIZE
#define RECORD (SAVED + 64)
#define WHOLE_FRAME (RECORD + 16)

.macro PLACE name
    .globl \name
    .hidden \name
    .type \name, %function
\name:
.endm

.macro ALIGNED_PLACE name
    .p2align 4
    PLACE \name
.endm

.macro SAVE first, second, offset
    stp \first, \second, [sp, \offset]
    .cfi_rel_offset \first, \offset
    .cfi_rel_offset \second, \offset + 8
.endm

    .text

// (code, registerFile, callFrame, exception, profiler, vm)
ALIGNED_PLACE ctiTrampoline
    .cfi_startproc
    sub sp, sp, WHOLE_FRAME
    .cfi_adjust_cfa_offset WHOLE_FRAME
    SAVE x29, x30, RECORD
    SAVE x19, x20, SAVED
    SAVE x21, x22, (SAVED + 16)
    SAVE x23, x24, (SAVED + 32)
    SAVE x25, x26, (SAVED + 48)
    add x29, sp, RECORD
    str x1, [sp, JIT_FRAME_REGISTER_FILE]
    str x2, [sp, JIT_FRAME_CALL_FRAME]
    str x3, [sp, JIT_FRAME_EXCEPTION]
    str x4, [sp, JIT_FRAME_PROFILER]
    str x5, [sp, JIT_FRAME_VM]
    mov FRAME, x2
    mov VM, x5
    mov NUMBER_TAG, VALUE_NUMBER_TAG
    orr NOT_CELL_MASK, NUMBER_TAG, VALUE_OTHER_TAG
    blr x0
PLACE ctiReturnToInterpreter
    str xzr, [VM, VM_RESUME_PC]
PLACE ctiExitToInterpreter
    str FRAME, [VM, VM_TOP_FRAME]
    ldp x19, x20, [sp, SAVED]
    ldp x21, x22, [sp, SAVED + 16]
    ldp x23, x24, [sp, SAVED + 32]
    ldp x25, x26, [sp, SAVED + 48]
    ldp x29, x30, [sp, RECORD]
    .cfi_remember_state
    add sp, sp, WHOLE_FRAME
    .cfi_adjust_cfa_offset -WHOLE_FRAME
    ret
    // Everything below runs in the trampoline's frame, so a debugger unwinds it in the same way.
    .cfi_restore_state

PLACE ctiOpThrowNotCaught
    mov x0, VALUE_BITS_EMPTY
    b ctiExitToInterpreter

PLACE ctiVMThrowTrampoline
    str FRAME, [sp, JIT_FRAME_CALL_FRAME]
    mov x0, sp
    bl cti_vm_throw
    ldr FRAME, [sp, JIT_FRAME_CALL_FRAME]
    br x0

// The entry of a function that is not compiled.
ALIGNED_PLACE ctiEnterInterpreter
    str x30, [FRAME, CALL_FRAME_RETURN_ADDRESS]
    mov x16, RESUME_WITH_CALL_BITS
    str x16, [VM, VM_RESUME_PC]
    b ctiExitToInterpreter

// The frame already has its return address, so the trampoline's is dropped.
ALIGNED_PLACE ctiResume
    ldr x16, [VM, VM_RESUME_ADDRESS]
    ldr x0, [VM, VM_RESUME_VALUE]
    br x16

// The entry of every native function.
ALIGNED_PLACE ctiCallNative
    str x30, [FRAME, CALL_FRAME_RETURN_ADDRESS]
    ldr x16, [FRAME, CALL_FRAME_CALLEE]
    str FRAME, [VM, VM_TOP_FRAME]
    ldr x16, [x16, NATIVE_FUNCTION_CALL]
    mov x0, VM
    mov x1, FRAME
    ldr x17, [VM, VM_REGISTER_LIMIT]
    cbz x17, 3f
    blr x16
2:  ldr x16, [VM, VM_EXCEPTION]
    cbnz x16, ctiVMThrowTrampoline
    ldr x30, [FRAME, CALL_FRAME_RETURN_ADDRESS]
    cmp x0, VALUE_FORWARDED_BITS
    b.eq 1f
    ldr FRAME, [FRAME, CALL_FRAME_CALLER]
    ret
1:  ldr x16, [FRAME, CALL_FRAME_CALLEE]
    ldr x16, [x16, FUNCTION_CODE]
    ldr x16, [x16, CODE_ENTRY]
    br x16
3:  bl cti_poll_and_call_native
    b 2b

.macro WRAPPER wrapper, stub
ALIGNED_PLACE \wrapper
    str x30, [sp, JIT_FRAME_THUNK_RETURN]
    str FRAME, [sp, JIT_FRAME_CALL_FRAME]
    mov x0, sp
    bl \stub
    ldr x30, [sp, JIT_FRAME_THUNK_RETURN]
    ret
.endm

#define AS_WRAPPER(name) WRAPPER ctiStub_##name, cti_##name;
FOR_EACH_STUB(AS_WRAPPER)

    .cfi_endproc

#endif

    .section .note.GNU-stack, "", %progbits
