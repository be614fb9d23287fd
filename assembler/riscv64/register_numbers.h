// The numbers by which RISC-V instructions name the general registers.
#pragma once

// clang-format off
enum {
    RISCV_ZERO, RISCV_RA, RISCV_SP, RISCV_GP, RISCV_TP, RISCV_T0, RISCV_T1, RISCV_T2,
    RISCV_S0, RISCV_S1, RISCV_A0, RISCV_A1, RISCV_A2, RISCV_A3, RISCV_A4, RISCV_A5,
    RISCV_A6, RISCV_A7, RISCV_S2, RISCV_S3, RISCV_S4, RISCV_S5, RISCV_S6, RISCV_S7,
    RISCV_S8, RISCV_S9, RISCV_S10, RISCV_S11, RISCV_T3, RISCV_T4, RISCV_T5, RISCV_T6,
};
// clang-format on
