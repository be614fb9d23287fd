// Calls the trampoline with known values in x19 to x29 and d8 to d15. See known_registers.h.

.macro EACH_REGISTER instruction, base
    .set offset, 0
.irp register, x19, x20, x21, x22, x23, x24, x25, x26, x27, x28, x29, d8, d9, d10, d11, d12, d13, d14, d15
    \instruction \register, [\base, offset]
    .set offset, offset + 8
.endr
.endm

    .text
    .p2align 2
    .globl call_trampoline_with_known_registers, known_return_address
    .type call_trampoline_with_known_registers, %function
call_trampoline_with_known_registers:
    sub sp, sp, 176
    EACH_REGISTER str, sp
    stp x2, x30, [sp, 160]
    EACH_REGISTER ldr, x1
    ldp x4, x5, [x0, 32]
    ldp x2, x3, [x0, 16]
    ldp x0, x1, [x0]
    bl ctiTrampoline
known_return_address:
    ldp x2, x30, [sp, 160]
    EACH_REGISTER str, x2
    EACH_REGISTER ldr, sp
    add sp, sp, 176
    ret

    .section .rodata
    .p2align 2
    .globl saved_register_layout
saved_register_layout:
    .long 16, 120, 19
    .long 48, 56, 64, 72, 80, 88, 96, 104, -1, -1, 112
    .long -1, -1, -1, -1, -1, -1, -1, -1

    .section .note.GNU-stack, "", %progbits
