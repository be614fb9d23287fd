// How C passes arguments in registers, as far as foreign calls need to know.
#pragma once

// Whether integers and floating-point numbers take registers that are counted apart. If so, a call
// with six words and eight numbers of one width reaches any function that takes no more, in any
// order.
#if defined(__x86_64__) || defined(__aarch64__) || defined(__riscv_float_abi_double) \
    || defined(__ARM_PCS_VFP)
#define C_REGISTERS_ARE_SPLIT 1
#else
#define C_REGISTERS_ARE_SPLIT 0
#endif

// Whether a struct of up to 16 bytes goes in halves, each in the kind of register that suits it.
#if defined(__x86_64__)
#define C_STRUCTS_GO_IN_HALVES 1
#else
#define C_STRUCTS_GO_IN_HALVES 0
#endif
