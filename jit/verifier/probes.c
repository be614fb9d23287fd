// Emits the code that records a segment and calls the verifier, disturbing no register.
#include "jit/verifier/verifier.h"

// Compiled code reads these only as it is entered, so between instructions they are free.
#define SAVED_T0 VM_FIELD(resume_value)
#define REQUEST VM_FIELD(resume_pc)
#define DETAIL VM_FIELD(resume_address)

// The rest may call as well, but only by way of verifier_emit_end.
static bool may_be_replayed(const Instruction *pc)
{
    if (pc->opcode == OP_call)
        return profile_only_builtin(pc->profile) != NO_KNOWN_BUILTIN;
    return !opcode_has(pc->opcode, IS_ENTRY | CALLS | ALLOCATES) && pc->opcode != OP_return;
}

// Loads T0 from SAVED_T0.
static void call_probe(Baseline *jit, unsigned kind)
{
    masm_move32(&jit->masm, REG_T0, immediate(baseline_site(jit).bits << PROBE_KIND_BITS | kind));
    jump_list_add(&jit->probe_calls, masm_call(&jit->masm));
}

static void load_next_step(MacroAssembler *masm, const Probe *probe)
{
    masm_move(masm, REG_T0, immediate_pointer(probe));
    masm_load_pointer(masm, REG_T1, FIELD(REG_T0, Probe, next_step));
}

static void emit_skip(Baseline *jit)
{
    RegisterCache *assumed = heap_allocate_bounded(jit->vm, sizeof(RegisterCache));
    *assumed = jit->registers;
    masm_store_pointer(&jit->masm, DETAIL, baseline_embed(jit, assumed));
    call_probe(jit, PROBE_SKIP);
}

void verifier_emit_step(Baseline *jit)
{
    if (!jit->verifier)
        return;
    if (!may_be_replayed(jit->pc))
        return emit_skip(jit);
    MacroAssembler *masm = &jit->masm;
    const Probe *probe = jit->verifier->probe;
    load_next_step(masm, probe);
    masm_lea(masm, REG_T2, FIELD(REG_T0, Probe, steps[MAX_STEPS]));
    Jump has_room = masm_branch_pointer(masm, IF_BELOW, REG_T1, REG_T2);
    call_probe(jit, PROBE_BEGIN);
    load_next_step(masm, probe);
    masm_link_here(masm, has_room);
    masm_store32(masm, FIELD(REG_T1, Step, site), baseline_site(jit));
    masm_add_pointer(masm, REG_T1, REG_T1, immediate(sizeof(Step)));
    masm_store_pointer(masm, FIELD(REG_T0, Probe, next_step), REG_T1);
}

void verifier_emit_result(Baseline *jit)
{
    const Instruction *pc = jit->pc;
    if (!jit->verifier || !may_be_replayed(pc)
        || opcode_formats[pc->opcode].operands[0] != OPERAND_DST)
        return;
    MacroAssembler *masm = &jit->masm;
    load_next_step(masm, jit->verifier->probe);
    masm_load_value(masm, VALUE_T0, frame_address(pc->a));
    masm_store_value(masm,
        address_at(REG_T1, (int32_t)offsetof(Step, result) - (int32_t)sizeof(Step)), VALUE_T0);
}

void verifier_emit_store(Baseline *jit, MasmOperand address, StoreKind kind)
{
    if (!jit->verifier || !may_be_replayed(jit->pc))
        return;
    masm_store_value(&jit->masm, SAVED_T0, VALUE_T0);
    masm_lea(&jit->masm, REG_T0, address);
    masm_store_pointer(&jit->masm, DETAIL, REG_T0);
    call_probe(jit, PROBE_STORE + kind);
}

void verifier_emit_end(Baseline *jit)
{
    if (!jit->verifier || !may_be_replayed(jit->pc))
        return;
    masm_store_value(&jit->masm, SAVED_T0, VALUE_T0);
    call_probe(jit, PROBE_END);
}

static Address saved_at(size_t array, unsigned index)
{
    return address_at(REG_T0, (int32_t)(array + index * sizeof(Value)));
}

static void transfer_value(MacroAssembler *masm, bool saves, Address address, ValueRegs value)
{
    if (saves)
        masm_store_value(masm, address, value);
    else
        masm_load_value(masm, value, address);
}

static void transfer_float(MacroAssembler *masm, bool saves, Address address, FloatReg number)
{
    if (saves)
        masm_store_double(masm, address, number);
    else
        masm_load_double(masm, number, address);
}

// Between the machine and the Probe in T0.
static void transfer_registers(MacroAssembler *masm, bool saves)
{
    transfer_value(masm, saves, FIELD(REG_T0, Probe, temporaries[0]), VALUE_T1);
    transfer_value(masm, saves, FIELD(REG_T0, Probe, temporaries[1]), VALUE_T2);
    transfer_float(masm, saves, FIELD(REG_T0, Probe, float_temporaries[0]), FLOAT_T0);
    transfer_float(masm, saves, FIELD(REG_T0, Probe, float_temporaries[1]), FLOAT_T1);
    for (unsigned index = 0; index < ALLOCATABLE_VALUE_COUNT; index++)
        transfer_value(
            masm, saves, saved_at(offsetof(Probe, values), index), allocatable_value_regs(index));
    for (unsigned index = 0; index < ALLOCATABLE_FLOAT_COUNT; index++)
        transfer_float(
            masm, saves, saved_at(offsetof(Probe, floats), index), allocatable_float_reg(index));
}

void verifier_emit_probe_routine(Baseline *jit)
{
    MacroAssembler *masm = &jit->masm;
    if (!jit->verifier || masm_has_failed(masm))
        return;
    Immediate probe = immediate_pointer(jit->verifier->probe);
    masm_link_list_here(masm, &jit->probe_calls);
    masm_store32(masm, REQUEST, REG_T0);
    masm_move(masm, REG_T0, probe);
    masm_pop_return_address(masm, FIELD(REG_T0, Probe, return_address));
    transfer_registers(masm, true);

    masm_load32(masm, REG_T1, REQUEST);
    const MasmOperand arguments[] = { MASM_OPERAND(REG_VM), MASM_OPERAND(REG_FRAME),
        MASM_OPERAND(REG_T1), MASM_OPERAND(DETAIL) };
    masm_set_arguments(masm, arguments, COUNT_OF(arguments));
    masm_call_address(masm, verifier_handle_probe);
    Jump goes_on = masm_branch_test_pointer(masm, IF_ZERO, REG_RESULT, immediate(-1));
    masm_jump_through(masm, REG_RESULT);

    masm_link_here(masm, goes_on);
    masm_move(masm, REG_T0, probe);
    transfer_registers(masm, false);
    masm_push_return_address(masm, FIELD(REG_T0, Probe, return_address));
    masm_load_value(masm, VALUE_T0, SAVED_T0);
    masm_return(masm);
}
