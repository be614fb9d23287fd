// What the system knows about terminals.
#pragma once

#include <stdint.h>

// The columns that a character takes, whatever locale the host has chosen. Negative if it is
// unknown or does not print.
int terminal_character_width(uint32_t code_point);
