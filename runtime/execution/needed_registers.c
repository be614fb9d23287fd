// Caches the results of liveness analysis for the few instructions that frames stop at.
#include "runtime/execution/needed_registers.h"

#include <string.h>

// About 30 ms and 64 MB.
enum { MAX_WORK = 1 << 23 };

// Each row is an instruction's word offset and then its set. They are in order.
typedef struct NeededRegisters {
    uint64_t row_count;
    uint64_t rows[];
} NeededRegisters;

static const NeededRegisters too_large;

static const RegisterSet *find_row(const Code *code, const Instruction *pc)
{
    const NeededRegisters *table = code->tables->needed_registers;
    uint32_t offset = code_offset_of(code, pc);
    for (size_t low = 0, high = table ? (size_t)table->row_count : 0; low < high;) {
        size_t middle = (low + high) / 2;
        const uint64_t *row = table->rows + middle * (1 + register_set_words(code));
        if (*row == offset)
            return row + 1;
        if (*row < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

typedef struct Request {
    const Code *code;
    const Instruction *pc;
} Request;

// A function may have many loops and suspensions, and one analysis serves them all.
static bool is_wanted(const void *context, const Instruction *pc)
{
    const Request *request = context;
    return pc == request->pc || pc->opcode == OP_suspend || pc->opcode == OP_loop
        || find_row(request->code, pc);
}

static void find_needed(const Liveness *liveness, const Instruction *pc, RegisterSet *needed)
{
    RegisterRun runs[MAX_RUNS];
    if (pc->opcode == OP_suspend) {
        liveness_after(liveness, pc, needed);
        FOR_EACH_IN_RUNS(index, runs, instruction_writes(pc, runs))
        set_remove(needed, index);
        return;
    }
    memcpy(needed, liveness->live[code_offset_of(liveness->code, pc)],
        liveness->set_words * sizeof(RegisterSet));
    if (instruction_is_call(pc)) {
        // The callee's header, where a constructor's `this` waits for the result.
        for (int32_t index = pc->c; index < pc->c + FRAME_FIRST_ARGUMENT; index++)
            set_add(needed, index);
    } else if (opcode_formats[pc->opcode].result == RESULT_NONE) {
        FOR_EACH_IN_RUNS(index, runs, instruction_writes(pc, runs))
        set_add(needed, index);
    }
}

static NeededRegisters *make_table(Vm *vm, const Liveness *liveness, const Request *request)
{
    uint64_t row_count = 0, row_words = 1 + liveness->set_words;
    FOR_EACH_INSTRUCTION(pc, request->code)
    row_count += is_wanted(request, pc);
    NeededRegisters *table = heap_allocate_bytes_or_null(
        vm, sizeof(NeededRegisters) + row_count * row_words * sizeof(uint64_t));
    if (!table)
        return NULL;
    table->row_count = row_count;
    uint64_t *row = table->rows;
    FOR_EACH_INSTRUCTION(pc, request->code)
    {
        if (!is_wanted(request, pc))
            continue;
        *row = code_offset_of(request->code, pc);
        find_needed(liveness, pc, row + 1);
        row += row_words;
    }
    return table;
}

static NEVER_INLINE const RegisterSet *add_row(Vm *vm, const Code *code, const Instruction *pc)
{
    Request request = { code, pc };
    Arena arena = { 0 };
    int64_t work_left = MAX_WORK;
    Liveness liveness;
    NeededRegisters *table = NULL;
    if (liveness_compute(
            &(LivenessQuery) { code, &arena, &work_left, is_wanted, &request }, &liveness))
        table = make_table(vm, &liveness, &request);
    else if (work_left < 0)
        table = (NeededRegisters *)&too_large;
    arena_release(&arena);
    if (table)
        HEAP_SET(code->tables->needed_registers, table);
    return find_row(code, pc);
}

const RegisterSet *code_needed_registers(Vm *vm, const Code *code, const Instruction *pc)
{
    const RegisterSet *needed = find_row(code, pc);
    return needed || code->tables->needed_registers == &too_large ? needed : add_row(vm, code, pc);
}
