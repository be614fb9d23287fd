// Turns generated code into text through Capstone, which is loaded on first use.
#pragma once

#include "support/compiler.h"

typedef struct Disassembler Disassembler;

// NULL when Capstone is missing, now or when the engine was built, or does not know the CPU.
Disassembler *disassembler_open(void);
void disassembler_close(Disassembler *disassembler); // It may be NULL.

// The text, such as "add eax, 1", lasts only for the call.
typedef void (*InstructionVisitor)(
    void *context, const void *address, size_t size, const char *text);

// Visits each instruction in order; bytes that start none appear as ".byte".
void disassemble(Disassembler *disassembler, const void *code, size_t size,
    InstructionVisitor visit, void *context);
