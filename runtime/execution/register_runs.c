// Which registers each instruction reads and writes.
#include "runtime/execution/register_runs.h"

#include "runtime/objects/array.h"
#include "runtime/slow_paths/slow_paths.h"

// The registers that a REG operand stands for, as the instruction starts.
static RegisterRun run_read(const Code *code, const Instruction *pc, int32_t first)
{
    switch (pc->opcode) {
    case OP_concat:
    case OP_new_array:
        return (RegisterRun) { first, pc->c };
    case OP_call_runtime:
        return (RegisterRun) { first, pc->d };
    case OP_new_object: {
        const Array *keys = code_cache(code, pc->c)->literal_keys;
        return (RegisterRun) { first, keys ? (int32_t)keys->elements.length : 0 };
    }
    case OP_call:
    case OP_call_spread: {
        int32_t skipped = !!(pc->flags & FLAG_NO_THIS), count = pc->opcode == OP_call ? pc->d : 0;
        return (RegisterRun) { first + FRAME_THIS + skipped, 1 - skipped + count };
    }
    case OP_construct:
        return (RegisterRun) { first + FRAME_FIRST_ARGUMENT, pc->d };
    case OP_iterator_next:
    case OP_iterator_close:
        return (RegisterRun) { first, 2 };
    case OP_for_in_next:
        return (RegisterRun) { first, 3 };
    case OP_get_argument:
    case OP_count_arguments:
        return (RegisterRun) { first, 1 };
    default:
        return (RegisterRun) { first, 0 };
    }
}

static int32_t implied_read(const Instruction *pc)
{
    if (pc->opcode == OP_get_scope)
        return FRAME_CALLEE;
    if (pc->opcode == OP_to_this || (pc->opcode == OP_call_runtime && pc->b == RUNTIME_direct_eval))
        return FRAME_THIS;
    if (instruction_is_call(pc) && (pc->flags & FLAG_HAS_NEW_TARGET))
        return pc->c + FRAME_NEW_TARGET;
    return 0;
}

unsigned instruction_reads(const Code *code, const Instruction *pc, RegisterRun runs[MAX_RUNS])
{
    unsigned count = 0;
    const OpcodeFormat *format = &opcode_formats[pc->opcode];
    for (unsigned index = 0; index + 1 < format->length; index++) {
        int32_t operand = instruction_operand(pc, index);
        if (format->operands[index] == OPERAND_SRC && operand >= 0)
            runs[count++] = (RegisterRun) { operand, 1 };
        else if (format->operands[index] == OPERAND_REG)
            runs[count++] = run_read(code, pc, operand);
    }
    if (implied_read(pc))
        runs[count++] = (RegisterRun) { implied_read(pc), 1 };
    return count;
}

unsigned instruction_writes(const Instruction *pc, RegisterRun runs[MAX_RUNS])
{
    switch (pc->opcode) {
    case OP_to_this:
        runs[0] = (RegisterRun) { FRAME_THIS, 1 };
        return 1;
    case OP_iterator_open:
    case OP_iterator_close:
    case OP_suspend:
    case OP_for_in_open:
        runs[0] = (RegisterRun) { pc->a, pc->opcode == OP_for_in_open ? 3 : 2 };
        return 1;
    case OP_iterator_next:
    case OP_for_in_next:
        runs[0] = pc->opcode == OP_for_in_next ? (RegisterRun) { pc->b + 2, 1 }
                                               : (RegisterRun) { pc->b, 2 };
        runs[1] = (RegisterRun) { pc->c, 1 };
        return 2;
    case OP_get_argument:
        runs[0] = (RegisterRun) { pc->b, 1 };
        runs[1] = (RegisterRun) { pc->a, 1 };
        return 2;
    default:
        runs[0] = (RegisterRun) { pc->a, 1 };
        return opcode_formats[pc->opcode].operands[0] == OPERAND_DST;
    }
}
