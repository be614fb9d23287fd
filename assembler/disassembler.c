// Turns generated code into text through Capstone, which is loaded on first use.
#include "assembler/disassembler.h"

#include "assembler/target.h"

// cmake/Capstone.cmake names the library if it finds the header.
#if SKIPJACK_HAS_JIT && defined(SKIPJACK_CAPSTONE_SONAME)

#include "assembler/capstone.h"
#include "support/os/dynamic_library.h"

#include <stdio.h>
#include <stdlib.h>

#if SKIPJACK_TARGET_X86_64
#define CAPSTONE_TARGET CAPSTONE_X86_64
#elif SKIPJACK_TARGET_RISCV64
#define CAPSTONE_TARGET CAPSTONE_RISCV64
#elif SKIPJACK_TARGET_ARM64
#define CAPSTONE_TARGET CAPSTONE_ARM64
#elif SKIPJACK_TARGET_ARM32
#define CAPSTONE_TARGET CAPSTONE_ARM32(SKIPJACK_TARGET_THUMB2)
#endif

#define FOR_EACH_CAPSTONE_FUNCTION(X) \
    X(cs_version) X(cs_open) X(cs_option) X(cs_malloc) X(cs_disasm_iter) X(cs_free) X(cs_close)

typedef struct Capstone {
#define AS_FIELD(name) __typeof__(name) *name;
    FOR_EACH_CAPSTONE_FUNCTION(AS_FIELD)
} Capstone;

static bool capstone_load(Capstone *capstone)
{
    // Never closed, so that later calls find it loaded.
    DynamicLibrary *library = dynamic_library_open(SKIPJACK_CAPSTONE_SONAME, BIND_LAZILY);
#ifdef SKIPJACK_CAPSTONE_PATH
    library = library ?: dynamic_library_open(SKIPJACK_CAPSTONE_PATH, BIND_LAZILY);
#endif
#define AS_LOOKUP(name) &&(capstone->name = dynamic_library_find(library, #name))
    bool is_loaded = library FOR_EACH_CAPSTONE_FUNCTION(AS_LOOKUP);
    // Another major version would fill cs_insn in another layout.
    return is_loaded && capstone->cs_version(NULL, NULL) >> 8 == CS_API_MAJOR;
}

struct Disassembler {
    Capstone capstone;
    csh handle;
    cs_insn *instruction;
};

Disassembler *disassembler_open(void)
{
    Capstone capstone;
    csh handle;
    if (!capstone_load(&capstone) || capstone.cs_open(CAPSTONE_TARGET, &handle) != CS_ERR_OK)
        return NULL;
    capstone.cs_option(handle, CS_OPT_SKIPDATA, CS_OPT_ON);
    Disassembler *disassembler = malloc(sizeof(Disassembler));
    cs_insn *instruction = disassembler ? capstone.cs_malloc(handle) : NULL;
    if (!instruction) {
        capstone.cs_close(&handle);
        free(disassembler);
        return NULL;
    }
    *disassembler = (Disassembler) { capstone, handle, instruction };
    return disassembler;
}

void disassembler_close(Disassembler *disassembler)
{
    if (!disassembler)
        return;
    disassembler->capstone.cs_free(disassembler->instruction, 1);
    disassembler->capstone.cs_close(&disassembler->handle);
    free(disassembler);
}

void disassemble(Disassembler *disassembler, const void *code, size_t size,
    InstructionVisitor visit, void *context)
{
    cs_insn *instruction = disassembler->instruction;
    const uint8_t *cursor = code;
    uint64_t address = (uintptr_t)code;
    while (disassembler->capstone.cs_disasm_iter(
        disassembler->handle, &cursor, &size, &address, instruction)) {
        char text[sizeof(instruction->mnemonic) + sizeof(instruction->op_str)];
        snprintf(text, sizeof(text), "%s%s%s", instruction->mnemonic,
            instruction->op_str[0] ? " " : "", instruction->op_str);
        visit(context, (const void *)(uintptr_t)instruction->address, instruction->size, text);
    }
}

#else

Disassembler *disassembler_open(void)
{
    return NULL;
}

void disassembler_close(Disassembler *disassembler)
{
}

void disassemble(Disassembler *disassembler, const void *code, size_t size,
    InstructionVisitor visit, void *context)
{
}

#endif
