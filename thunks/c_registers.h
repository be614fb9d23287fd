// Says whether C passes integers and floating-point numbers in registers that are counted apart.
#pragma once

// Where it does, how a prototype mixes the two kinds makes no difference to the call. So a call
// with six words and then eight numbers of one width reaches any function that takes no more.
#if defined(__x86_64__) || defined(__aarch64__) || defined(__riscv_float_abi_double) \
    || defined(__ARM_PCS_VFP)
#define C_REGISTERS_ARE_SPLIT 1
#else
#define C_REGISTERS_ARE_SPLIT 0
#endif
