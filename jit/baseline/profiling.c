// What the code records for the optimizing tier, and how it asks for that tier.
#include "jit/baseline/compiler.h"
#include "thunks/stubs.h"

#define PROFILE_FIELD(member) \
    address_at(place.base, place.offset + (int32_t)offsetof(SiteProfile, member))

void baseline_count_entry_point(Baseline *jit, const Instruction *pc)
{
    MacroAssembler *masm = &jit->masm;
    if (!jit->profiles_sites)
        return;
    Address place = masm_fixed_address(masm, code_entry_point_profile(jit->code, pc), REG_T2);
    HotEntryPoint entry_point = { .pc = pc };
    entry_point.jump
        = masm_branch_add32_to_memory(masm, IF_NEGATIVE, PROFILE_FIELD(countdown), immediate(-1));
    entry_point.rejoin = masm_label(masm);
    if (!vector_push(&jit->hot_entry_points, entry_point))
        masm_fail(masm);
}

void baseline_emit_hot_entry_points(Baseline *jit)
{
    MacroAssembler *masm = &jit->masm;
    for (uint32_t index = 0; index < jit->hot_entry_points.count; index++) {
        const HotEntryPoint *entry_point = &jit->hot_entry_points.items[index];
        code_map_mark(&jit->map, jit->code, entry_point->pc, "hot");
        masm_link_here(masm, entry_point->jump);
        masm_move32(masm, REG_ARGUMENT1, immediate(code_offset_of(jit->code, entry_point->pc)));
        masm_call_address(masm, ctiStub_hot);
        masm_jump_to(masm, entry_point->rejoin);
    }
}

// It has no branch, since one at every call crowds a large program out of the branch predictor.
void baseline_profile_call(Baseline *jit, Reg callee)
{
    MacroAssembler *masm = &jit->masm;
    if (!jit->profiles_sites)
        return;
    Reg target = instruction_constructs(jit->pc) ? callee : REG_T0;
    if (target != callee)
        masm_load_pointer(masm, target, FIELD(callee, Function, code));
    const SiteProfile *profile = code_site_profile(jit->code, jit->pc);
    Address place = masm_fixed_address(masm, profile, REG_T2);
    masm_add32_to_memory(masm, PROFILE_FIELD(countdown), immediate(-1));
    masm_add32_to_memory(masm, PROFILE_FIELD(sum_of_targets), target);
    if (target == REG_T0) {
        masm_load_pointer(masm, target, PROFILE_FIELD(target));
        masm_store_pointer(masm, PROFILE_FIELD(previous_target), target);
        masm_load_pointer(masm, target, FIELD(callee, Function, code));
    }
    masm_store_pointer(masm, PROFILE_FIELD(target), target);
    write_barrier_emit_for_fixed(masm, &profile->target);
}
