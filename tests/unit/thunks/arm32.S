// Calls the trampoline with known values in r4 to r11 and d8 to d15. See known_registers.h.
//
// This is A32 in both builds, so that a Thumb-2 trampoline has to switch instruction sets to return.

    .syntax unified
    .arm
    .text
    .p2align 2
    .globl call_trampoline_with_known_registers, known_return_address
    .type call_trampoline_with_known_registers, %function
call_trampoline_with_known_registers:
    push {r2, r4-r11, lr}
    vpush {d8-d15}
    ldrd r2, r3, [r0, #16]
    push {r2, r3}
    ldm r1!, {r4-r11}
    vldm r1, {d8-d15}
    ldm r0, {r0-r3}
    bl ctiTrampoline
known_return_address:
    add sp, sp, #8
    ldr r2, [sp, #64]
    stm r2!, {r4-r11}
    vstm r2, {d8-d15}
    vpop {d8-d15}
    pop {r2, r4-r11, pc}

    .section .rodata
    .p2align 2
    .globl saved_register_layout
saved_register_layout:
    .long 8, 156, 24
    .long 124, 128, 132, 136, 140, 144, 148, 152
    .long 56, 60, 64, 68, 72, 76, 80, 84, 88, 92, 96, 100, 104, 108, 112, 116

    .section .note.GNU-stack, "", %progbits
