// Finishes a match that machine code has left undecided.
#include "runtime/regexp/machine_code.h"

#include <stdlib.h>

// Machine code cannot move its stack, so it starts the attempt again on a much larger one.
enum { STACK_GROWTH = 32, MAX_STACK_FRAMES = 1 << 22 };

RegExpResult regexp_continue_after_exit(const RegExpMachineCode *code, const RegExpProgram *program,
    RegExpMachineCall *call, RegExpExit exit, const Supervisor *supervisor)
{
    size_t count = (size_t)(call->stack_end - call->stack);
    while (exit == REGEXP_EXIT_STACK_FULL && (count *= STACK_GROWTH) <= MAX_STACK_FRAMES) {
        if (!supervisor_grants(supervisor, count * sizeof(RegExpMachineFrame)))
            return REGEXP_STOPPED;
        call->stack = malloc(count * sizeof(RegExpMachineFrame));
        if (!call->stack)
            break;
        call->stack_end = call->stack + count;
        exit = code->entry(call);
        free(call->stack);
    }
    if (exit <= REGEXP_EXIT_MATCHED)
        return (RegExpResult)exit;
    return regexp_match(program, call->input, call->start, call->registers, supervisor);
}
