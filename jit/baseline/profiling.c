// What the code records for the optimizing tier, and how it asks for that tier.
#include "jit/baseline/compiler.h"
#include "thunks/stubs.h"

#define PROFILE_FIELD(member) FIELD(REG_T2, SiteProfile, member)

void baseline_count_entrance(Baseline *jit, const Instruction *pc)
{
    MacroAssembler *masm = &jit->masm;
    if (!jit->profiles_sites)
        return;
    masm_move(masm, REG_T2, immediate_pointer(code_entrance_profile(jit->code, pc)));
    Jump is_cool = masm_branch_add32_to_memory(
        masm, IF_NOT_NEGATIVE, PROFILE_FIELD(countdown), immediate(-1));
    masm_move32(masm, REG_ARGUMENT1, immediate(code_offset_of(jit->code, pc)));
    masm_call_address(masm, ctiStub_hot);
    masm_link_here(masm, is_cool);
}

void baseline_profile_call(Baseline *jit, Reg callee)
{
    MacroAssembler *masm = &jit->masm;
    if (!jit->profiles_sites)
        return;
    Reg target = instruction_constructs(jit->pc) ? callee : REG_T0;
    if (target != callee)
        masm_load_pointer(masm, target, FIELD(callee, Function, code));
    masm_move(masm, REG_T2, immediate_pointer(code_site_profile(jit->code, jit->pc)));
    masm_add32_to_memory(masm, PROFILE_FIELD(countdown), immediate(-1));
    Jump is_same = masm_branch_pointer(masm, IF_EQUAL, PROFILE_FIELD(target), target);
    masm_store_pointer(masm, PROFILE_FIELD(earlier_target), PROFILE_FIELD(target));
    masm_store_pointer(masm, PROFILE_FIELD(target), target);
    masm_link_here(masm, is_same);
}
