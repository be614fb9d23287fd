// The places where generated code keeps values.
#pragma once

#include "assembler/macro_assembler.h"

// The registers that hold values: the general ones, then the floating ones.
enum {
    GENERAL_COUNT = ALLOCATABLE_VALUE_COUNT + 2,
    REGISTER_COUNT = GENERAL_COUNT + ALLOCATABLE_FLOAT_COUNT,
};

static inline Reg general_reg(unsigned index)
{
    return index < ALLOCATABLE_VALUE_COUNT ? allocatable_value_regs(index).payload
        : index == ALLOCATABLE_VALUE_COUNT ? REG_T1
                                           : REG_T2;
}

static inline FloatReg float_reg(unsigned index)
{
    return allocatable_float_reg(index - GENERAL_COUNT);
}

// A register's index, or REGISTER_COUNT more than a slot's place in the frame.
typedef uint32_t Location;

// A removed allocation has no place, only a number, counted from one.
enum { MAX_REMOVED_ALLOCATIONS = UINT8_MAX };
