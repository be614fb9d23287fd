// The numbers that A32 and Thumb-2 give their core registers.
#pragma once

// clang-format off
enum {
    ARM_R0, ARM_R1, ARM_R2, ARM_R3, ARM_R4, ARM_R5, ARM_R6, ARM_R7,
    ARM_R8, ARM_R9, ARM_R10, ARM_R11, ARM_IP, ARM_SP, ARM_LR, ARM_PC,
};
// clang-format on
