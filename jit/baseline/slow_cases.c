// Leaving the fast path: deoptimization, slow cases, and calls of slow paths and helpers.
#include "jit/baseline/compiler.h"
#include "runtime/execution/register_runs.h"
#include "thunks/stubs.h"

// By now, whatever is still unforeseen will stay so.
enum { LAST_COUNTING_COMPILATION = 10 };

void baseline_slow_case(Baseline *jit, SlowKind kind, Jump jump)
{
    jit->slow.kind = MAX(jit->slow.kind, kind);
    jump_list_add(&jit->slow.jumps, jump);
}

void baseline_guard(Baseline *jit, Jump jump)
{
    if (jit->may_deopt)
        jump_list_add(&jit->slow.deopts, jump);
    else
        baseline_slow_case(jit, SLOW_EXPECTED, jump);
}

void baseline_call_stub(Baseline *jit, SlowKind kind)
{
    verifier_emit_end(jit);
    masm_move32(&jit->masm, REG_ARGUMENT1, baseline_site(jit));
    if (kind == SLOW_UNFORESEEN && jit->code->compilation_count < LAST_COUNTING_COMPILATION)
        jump_list_add(&jit->unforeseen_calls, masm_call(&jit->masm));
    else
        masm_call_address(&jit->masm, ctiStub_slow_path);
}

void baseline_call_helper(
    Baseline *jit, const void *function, const MasmOperand *arguments, unsigned count)
{
    verifier_emit_end(jit);
    code_map_publish_frame(&jit->map, code_offset_of(jit->code, jit->pc));
    masm_set_arguments(&jit->masm, arguments, count);
    masm_call_address(&jit->masm, function);
    registers_forget_clobbered_by_c(&jit->registers);
}

static void forget_written_registers(Baseline *jit, const Instruction *pc)
{
    RegisterRun runs[MAX_RUNS];
    for (unsigned index = instruction_writes(pc, runs); index--;)
        registers_forget(
            &jit->registers, runs[index].first, runs[index].first + runs[index].count - 1);
}

static Jump branch_if_taken(MacroAssembler *masm)
{
    return masm_branch_test32(masm, IF_NOT_ZERO, REG_RESULT, immediate(-1));
}

void baseline_call_slow_path(Baseline *jit, SlowKind kind)
{
    baseline_call_stub(jit, kind);
    registers_forget_clobbered_by_c(&jit->registers);
    forget_written_registers(jit, jit->pc);
    if (kind != SLOW_HARMLESS)
        registers_forget_structures(&jit->registers);
    if (instruction_is_jump(jit->pc))
        jump_list_add(&jit->taken, branch_if_taken(&jit->masm));
}

void baseline_close_slow_case(Baseline *jit)
{
    SlowCase *slow = &jit->slow;
    if (!slow->kind && jump_list_is_empty(&slow->deopts))
        return;
    if (slow->kind) {
        registers_forget_floats(&jit->registers);
        jit->registers.dirty_object = 0;
    }
    if (slow->kind > SLOW_HARMLESS)
        registers_forget_structures(&jit->registers);
    if (!slow->has_rejoin)
        slow->rejoin = masm_label(&jit->masm);
    slow->pc = jit->pc;
    slow->mirrors = jit->registers.mirrors;
    if (!vector_push(&jit->slow_cases, *slow))
        masm_fail(&jit->masm);
}

static void reload_mirrors(MacroAssembler *masm, const Mirrors *mirrors)
{
    for (unsigned index = 0; index < ALLOCATABLE_VALUE_COUNT; index++) {
        if (!mirrors->values[index])
            continue;
        if (mirrors->is_unboxed[index])
            masm_load32(
                masm, allocatable_value_regs(index).payload, frame_address(mirrors->values[index]));
        else
            masm_load_value(
                masm, allocatable_value_regs(index), frame_address(mirrors->values[index]));
    }
}

// One that the code has no more use for would keep its last value alive through every collection.
static void clear_preserved_registers(MacroAssembler *masm)
{
    for (unsigned index = 0; index < ALLOCATABLE_VALUE_COUNT; index++) {
        if (reg_is_preserved_by_c(allocatable_value_regs(index).payload))
            masm_move32(masm, allocatable_value_regs(index).payload, immediate(0));
    }
}

static void emit_slow_case(Baseline *jit, SlowCase *slow)
{
    MacroAssembler *masm = &jit->masm;
    Instruction *pc = jit->pc = slow->pc;
    if (!jump_list_is_empty(&slow->deopts)) {
        code_map_mark(&jit->map, jit->code, pc, "exit");
        masm_link_list_here(masm, &slow->deopts);
        verifier_emit_end(jit);
        masm_move32(masm, REG_ARGUMENT1, baseline_site(jit));
        jump_list_add(&jit->deopt_calls, masm_jump(masm));
    }
    if (jump_list_is_empty(&slow->jumps))
        return;
    code_map_mark(&jit->map, jit->code, pc, "slow case");
    masm_link_list_here(masm, &slow->jumps);
    if (pc->opcode == OP_loop)
        clear_preserved_registers(masm);
    if (instruction_is_call(pc))
        baseline_call_slowly(jit, slow->kind);
    else
        baseline_call_stub(jit, slow->kind);
    reload_mirrors(masm, &slow->mirrors);
    if (instruction_is_jump(pc))
        baseline_link(jit, branch_if_taken(masm), pc->a);
    masm_jump_to(masm, slow->rejoin);
}

void baseline_emit_slow_cases(Baseline *jit)
{
    MacroAssembler *masm = &jit->masm;
    for (uint32_t index = 0; index < jit->slow_cases.count; index++)
        emit_slow_case(jit, &jit->slow_cases.items[index]);
    baseline_emit_hot_entry_points(jit);

    code_map_mark(&jit->map, NULL, NULL, "shared by exits and slow cases");
    masm_link_list_here(masm, &jit->deopt_calls);
    masm_move(masm, REG_ARGUMENT2, immediate_pointer(jit->compiled));
    masm_call_address(masm, ctiStub_exit);

    masm_link_list_here(masm, &jit->unforeseen_calls);
    masm_move(masm, REG_ARGUMENT2, immediate_pointer(jit->compiled));
    masm_jump_to_address(masm, ctiStub_unforeseen_slow_path);
}
