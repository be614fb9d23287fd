// Arithmetic on magnitudes: runs of limbs, least significant first. Only limbs.c knows GMP.
#pragma once

#include "support/imports.h"

// The shell loads GMP at first use. That must come before any arithmetic here.
extern Imports gmp_imports;

typedef unsigned long Limb;
enum { LIMB_BITS = sizeof(Limb) * 8 };

// Not empty, and the last limb is not zero.
typedef struct Magnitude {
    const Limb *limbs;
    uint32_t count;
} Magnitude;

// `left` is no shorter than `right`, and the result has as many limbs. Adding gives the carry.
Limb limbs_add(Limb *result, Magnitude left, Magnitude right);
void limbs_subtract(Limb *result, Magnitude left, Magnitude right);

// By less than LIMB_BITS. Shifting left gives the bits that fall off.
Limb limbs_shift_left(Limb *result, Magnitude operand, uint32_t distance);
void limbs_shift_right(Limb *result, Magnitude operand, uint32_t distance);

// The functions below take scratch space from the stack and from malloc, and abort without it. Ask
// these first, with the number of limbs in all operands.
bool limbs_have_stack(uint32_t count, uintptr_t stack_limit);
bool limbs_have_memory(uint32_t count);
size_t limbs_scratch_size(uint32_t count);

// `left` is no shorter than `right`. The product takes left.count + right.count limbs, the quotient
// left.count - right.count + 1, and the remainder right.count.
void limbs_multiply(Limb *product, Magnitude left, Magnitude right);
void limbs_divide(Limb *quotient, Limb *remainder, Magnitude left, Magnitude right);

// Digits are values rather than characters, most significant first. Both return the count written,
// and need room for one more than the largest that the input's size allows.
size_t limbs_to_digits(uint8_t *digits, int radix, Limb *clobbered, uint32_t count);
uint32_t limbs_from_digits(Limb *result, const uint8_t *digits, size_t count, int radix);
