// Calls the trampoline with known values in s0 to s11 and fs0 to fs11. See known_registers.h.

.macro EACH_REGISTER instruction, base
.irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
    \instruction s\number, 8 * \number(\base)
    f\instruction fs\number, 96 + 8 * \number(\base)
.endr
.endm

    .text
    .p2align 2
    .globl call_trampoline_with_known_registers, known_return_address
    .type call_trampoline_with_known_registers, @function
call_trampoline_with_known_registers:
    addi sp, sp, -208
    EACH_REGISTER sd, sp
    sd a2, 192(sp)
    sd ra, 200(sp)
    EACH_REGISTER ld, a1
.irp number, 5, 4, 3, 2, 1, 0
    ld a\number, 8 * \number(a0)
.endr
    call ctiTrampoline
known_return_address:
    ld a2, 192(sp)
    ld ra, 200(sp)
    EACH_REGISTER sd, a2
    EACH_REGISTER ld, sp
    addi sp, sp, 208
    ret

    .section .rodata
    .p2align 2
    .globl saved_register_layout
saved_register_layout:
    .long 16, 48, 24
    .long 56, 64, 72, 80, 88, 96, 104, 112, 120, 128, 136, 144
    .fill 12, 4, -1

    .section .note.GNU-stack, "", %progbits
