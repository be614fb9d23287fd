// Calls the trampoline with known values in rbp, rbx and r12 to r15. See known_registers.h.

.macro EACH_REGISTER transfer, base
    .set offset, 0
.irp register, %rbp, %rbx, %r12, %r13, %r14, %r15
    \transfer \register, \base
    .set offset, offset + 8
.endr
.endm

.macro LOAD register, base
    mov offset(\base), \register
.endm

.macro STORE register, base
    mov \register, offset(\base)
.endm

    .text
    .globl call_trampoline_with_known_registers, known_return_address
    .type call_trampoline_with_known_registers, @function
call_trampoline_with_known_registers:
    sub $56, %rsp
    EACH_REGISTER STORE, %rsp
    mov %rdx, 48(%rsp)
    EACH_REGISTER LOAD, %rsi
    mov 40(%rdi), %r9
    mov 32(%rdi), %r8
    mov 24(%rdi), %rcx
    mov 16(%rdi), %rdx
    mov 8(%rdi), %rsi
    mov (%rdi), %rdi
    call ctiTrampoline
known_return_address:
    mov 48(%rsp), %rdx
    EACH_REGISTER STORE, %rdx
    EACH_REGISTER LOAD, %rsp
    add $56, %rsp
    ret

    .section .rodata
    .p2align 2
    .globl saved_register_layout
saved_register_layout:
    .long 16, 104, 6
    .long 96, 88, 80, 72, 64, 56

    .section .note.GNU-stack, "", %progbits
