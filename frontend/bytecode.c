// The shape of each instruction, derived from the opcode table.
#include "frontend/bytecode.h"

#define AS_FORMAT(name, a, b, c, d) \
    { #name, OP_LENGTH_##name, { OPERAND_##a, OPERAND_##b, OPERAND_##c, OPERAND_##d } },
const OpcodeFormat opcode_formats[OPCODE_COUNT] = { FOR_EACH_OPCODE(AS_FORMAT) };
