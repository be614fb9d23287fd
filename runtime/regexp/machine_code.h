// Runs a program that the regular expression JIT has compiled for one width of input.
#pragma once

#include "assembler/code_allocator.h"
#include "runtime/regexp/matcher.h"

typedef enum {
    REGEXP_EXIT_NO_MATCH = REGEXP_NO_MATCH,
    REGEXP_EXIT_MATCHED = REGEXP_MATCHED,
    // After these two, `start` is where the unfinished attempt began.
    REGEXP_EXIT_STACK_FULL,
    REGEXP_EXIT_NEEDS_MATCHER, // The poll word is set.
} RegExpExit;

typedef struct RegExpMachineFrame {
    const void *resume;
    uint32_t position;
    uint32_t extra;
} RegExpMachineFrame;

typedef struct RegExpMachineCall {
    Text input;
    uint32_t start;
    uint32_t *registers;
    const volatile uint32_t *poll_word;
    RegExpMachineFrame *stack;
    RegExpMachineFrame *stack_end;
} RegExpMachineCall;

typedef struct RegExpMachineCode {
    RegExpExit (*entry)(RegExpMachineCall *call);
    void (*release)(struct RegExpMachineCode *code);
    size_t size; // Of the memory that it holds.
    MachineCode memory;
} RegExpMachineCode;

RegExpResult regexp_continue_after_exit(const RegExpMachineCode *code, const RegExpProgram *program,
    RegExpMachineCall *call, RegExpExit exit, const Supervisor *supervisor);

enum { REGEXP_FIRST_STACK_FRAMES = 128 };

static ALWAYS_INLINE RegExpMachineCall regexp_machine_call(Text input, uint32_t start,
    uint32_t *registers, const Supervisor *supervisor,
    RegExpMachineFrame stack[REGEXP_FIRST_STACK_FRAMES])
{
    return (RegExpMachineCall) { input, start, registers, supervisor->word, stack,
        stack + REGEXP_FIRST_STACK_FRAMES };
}

// Returns what regexp_match would.
static ALWAYS_INLINE RegExpResult regexp_match_with_code(const RegExpMachineCode *code,
    const RegExpProgram *program, Text input, uint32_t start, uint32_t *registers,
    const Supervisor *supervisor)
{
    RegExpMachineFrame stack[REGEXP_FIRST_STACK_FRAMES];
    RegExpMachineCall call = regexp_machine_call(input, start, registers, supervisor, stack);
    RegExpExit exit = code->entry(&call);
    if (LIKELY(exit <= REGEXP_EXIT_MATCHED))
        return (RegExpResult)exit;
    return regexp_continue_after_exit(code, program, &call, exit, supervisor);
}
