// Notes which machine code serves which bytecode, as a tier emits it, and then announces the code.
//
// Use: code_map_begin, code_map_mark before each piece, masm_finish, code_map_announce,
// code_map_end. While no tool is listening, each is a test and no more.
#pragma once

#include "assembler/macro_assembler.h"
#include "runtime/profiling/announcements.h"

typedef struct NamedAddress {
    const void *address;
    const char *name;
} NamedAddress;

typedef struct CodeMap {
    Vm *vm;
    MacroAssembler *masm;
    VECTOR(CodeSpan) spans;
    VECTOR(Label) labels; // One for each span.
    const NamedAddress *names; // Of what only this tier calls.
    unsigned name_count;
    double start_time;
    bool is_wanted, is_sampled;
} CodeMap;

void code_map_begin(CodeMap *map, Vm *vm, MacroAssembler *masm);
void code_map_end(CodeMap *map);

// It starts at what is emitted next.
void code_map_add_span(CodeMap *map, CodeSpan span);

// What is emitted from here on serves `pc` of `code`. Both are NULL
// for code that serves no one instruction. The note is static, or NULL.
static inline void code_map_mark(
    CodeMap *map, const Code *code, const Instruction *pc, const char *note)
{
    if (UNLIKELY(map->is_wanted))
        code_map_add_span(map,
            (CodeSpan) { .site = pc ? code_offset_of(code, pc) : 0, .code = code, .note = note });
}

// Takes the tier, the function or name, the machine code and the reason, and adds the rest. Calls
// of the stubs, and of the helpers that code_map.c lists, are named.
void code_map_announce(CodeMap *map, CodeAnnouncement announcement);

// Emit this before a call to C that does not set Vm.top_frame, so that a sample taken inside finds
// the caller. `site` is in REG_FRAME's function. It emits nothing unless the VM is being sampled.
void code_map_publish_frame(CodeMap *map, uint32_t site);
