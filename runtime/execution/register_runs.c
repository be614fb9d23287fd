// Finds an instruction's registers from the kinds of its operands.
#include "runtime/execution/register_runs.h"

#include "runtime/caches/cache.h"
#include "runtime/objects/array.h"

#define AS_ROW(name, read_count, write_offset, write_count) \
    { read_count, write_offset, write_count },
static const struct {
    int8_t read_count, write_offset, write_count;
} operand_runs[] = { FOR_EACH_OPERAND_KIND(AS_ROW) };

// `this` and the arguments, as far as the caller stores them.
static RegisterRun run_in_callee_frame(const Instruction *pc, int32_t base)
{
    int32_t has_this = !instruction_constructs(pc) && !(pc->flags & FLAG_NO_THIS);
    return (RegisterRun) { base + FRAME_FIRST_ARGUMENT - has_this,
        has_this + (instruction_spreads(pc) ? 0 : pc->d) };
}

static RegisterRun run_read(const Code *code, const Instruction *pc, unsigned index)
{
    OperandKind kind = opcode_formats[pc->opcode].operands[index];
    int32_t first = instruction_operand(pc, index);
    if (kind == OPERAND_FRAME)
        return run_in_callee_frame(pc, first);
    if (kind == OPERAND_LIST)
        return (RegisterRun) { first, instruction_operand(pc, index + 1) };
    if (kind == OPERAND_FIELDS) {
        const Array *names = code_cache(code, instruction_operand(pc, index + 1))->literal_keys;
        return (RegisterRun) { first, names ? (int32_t)names->elements.length : 0 };
    }
    ASSERT(operand_runs[kind].read_count != BY_INSTRUCTION);
    return (RegisterRun) { first, first >= 0 ? operand_runs[kind].read_count : 0 };
}

// A register of a frame's header that no operand names, or zero.
static int32_t implied_read(const Instruction *pc)
{
    if (opcode_has(pc->opcode, READS_CALLEE))
        return FRAME_CALLEE;
    if (opcode_has(pc->opcode, UPDATES_THIS)
        || (pc->opcode == OP_call_runtime && pc->b == RUNTIME_direct_eval))
        return FRAME_THIS;
    return instruction_is_call(pc) && (pc->flags & FLAG_HAS_NEW_TARGET) ? pc->c + FRAME_NEW_TARGET
                                                                        : 0;
}

unsigned instruction_reads(const Code *code, const Instruction *pc, RegisterRun runs[MAX_RUNS])
{
    unsigned count = 0;
    const OpcodeFormat *format = &opcode_formats[pc->opcode];
    for (unsigned index = 0; index + 1 < format->length; index++) {
        if (operand_runs[format->operands[index]].read_count)
            runs[count++] = run_read(code, pc, index);
    }
    int32_t implied = implied_read(pc);
    if (implied)
        runs[count++] = (RegisterRun) { implied, 1 };
    return count;
}

unsigned instruction_writes(const Instruction *pc, RegisterRun runs[MAX_RUNS])
{
    unsigned count = 0;
    const OpcodeFormat *format = &opcode_formats[pc->opcode];
    RegisterRun destination = { FRAME_THIS, opcode_has(pc->opcode, UPDATES_THIS) };
    for (unsigned index = 0; index + 1 < format->length; index++) {
        __auto_type kind = &operand_runs[format->operands[index]];
        if (!kind->write_count)
            continue;
        RegisterRun run
            = { instruction_operand(pc, index) + kind->write_offset, kind->write_count };
        *(format->operands[index] == OPERAND_DST ? &destination : &runs[count++]) = run;
    }
    if (destination.count)
        runs[count++] = destination;
    return count;
}
