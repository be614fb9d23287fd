// How much room text takes on a terminal.
#pragma once

#include "support/compiler.h"

// Zero for a combining mark, two for a wide character, and otherwise one.
uint32_t code_point_columns(uint32_t code_point);

// C0, DEL and C1: a terminal acts on these instead of showing them.
static inline bool is_control_character(uint32_t code_point)
{
    return code_point < 0x20 || code_point - 0x7F <= 0x20;
}
