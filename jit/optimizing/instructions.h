// Which registers each instruction reads and writes.
#pragma once

#include "frontend/runtime_calls.h"
#include "runtime/execution/code.h"

typedef struct RegisterRun {
    int32_t first, count;
} RegisterRun;

enum { MAX_RUNS = 5 };

// The registers that an instruction reads, and those that it may write. Both give how many runs.
unsigned instruction_reads(const Code *code, const Instruction *pc, RegisterRun runs[MAX_RUNS]);
unsigned instruction_writes(const Instruction *pc, RegisterRun runs[MAX_RUNS]);

#define FOR_EACH_IN_RUNS(index, runs, run_count) \
    for (const RegisterRun *run_ = (runs), *end_ = run_ + (run_count); run_ < end_; run_++) \
        for (int32_t index = run_->first; index < run_->first + run_->count; index++)
