// Which registers each instruction reads and writes, and where it may jump.
#pragma once

#include "frontend/runtime_calls.h"
#include "runtime/execution/code.h"

typedef struct RegisterRun {
    int32_t first, count;
} RegisterRun;

enum { MAX_RUNS = 5 };

// The registers that an instruction reads, and those that it may write, with its DST last. Both
// return how many runs there are.
unsigned instruction_reads(const Code *code, const Instruction *pc, RegisterRun runs[MAX_RUNS]);
unsigned instruction_writes(const Instruction *pc, RegisterRun runs[MAX_RUNS]);

// Where an instruction may go other than on to the next, in words from its start.
static inline int32_t instruction_target_count(const Instruction *pc)
{
    return pc->opcode == OP_switch ? pc->c : instruction_is_jump(pc);
}

static inline int32_t instruction_target(const Code *code, const Instruction *pc, int32_t index)
{
    return pc->opcode == OP_switch ? code->tables->jump_tables[pc->d + index] : pc->a;
}

#define FOR_EACH_IN_RUNS(index, runs, run_count) \
    for (const RegisterRun *run_ = (runs), *end_ = run_ + (run_count); run_ < end_; run_++) \
        for (int32_t index = run_->first; index < run_->first + run_->count; index++)
