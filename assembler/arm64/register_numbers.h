// The ARM64 registers that are more than their number.
#pragma once

// Instructions encode the last two alike, and each operand can be only one of them.
enum { ARM64_LR = 30, ARM64_SP = 31, ARM64_ZR = 63 };
