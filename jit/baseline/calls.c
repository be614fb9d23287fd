// Emitters for calls and construction.
#include "jit/baseline/compiler.h"
#include "jit/inline_allocation.h"
#include "runtime/objects/array.h"

static Address header_field(int32_t base, size_t offset)
{
    return address_at(REG_FRAME, frame_address(base).offset + (int32_t)offset);
}

#define HEADER(base, member) header_field(base, offsetof(Frame, member))

static Address load_entry(MacroAssembler *masm, Reg callee)
{
    masm_load_pointer(masm, REG_T0, FIELD(callee, Function, code));
    return FIELD(REG_T0, Code, entry);
}

// All but new.target and the callee are yet to be stored. The callee restores REG_FRAME.
static void enter_frame(
    Baseline *jit, MacroAssembler *masm, int32_t base, MasmOperand count, Reg callee)
{
    masm_store32(masm, FRAME_FIELD(site), baseline_site(jit));
    masm_store_pointer(masm, HEADER(base, caller), REG_FRAME);
    masm_store32(masm, HEADER(base, count), count);
    Address entry = load_entry(masm, callee);
    baseline_trace_native_callee(jit, REG_T0);
    masm_lea(masm, REG_FRAME, frame_address(base));
    masm_call_through(masm, entry);
}

void baseline_call(Baseline *jit, int32_t base, uint32_t count, ValueRegs callee)
{
    MacroAssembler *masm = &jit->masm;
    verifier_emit_end(jit);
    if (jit->pc->opcode != OP_call || jit->pc->c != base || jit->pc->b != base + FRAME_CALLEE)
        masm_store_value(masm, HEADER(base, callee), callee);
    masm_store_value(masm, HEADER(base, new_target), CONSTANT(VALUE_UNDEFINED));
    enter_frame(jit, masm, base, MASM_OPERAND(immediate(count)), callee.payload);
}

static void prefer_this_to_primitive(MacroAssembler *masm, int32_t base)
{
    Jump not_cell = masm_branch_if_not_cell(masm, VALUE_RESULT);
    masm_load_pointer(masm, REG_T1, FIELD(REG_RESULT, Cell, structure));
    Jump is_object = masm_branch8(
        masm, IF_ABOVE_OR_EQUAL, FIELD(REG_T1, Structure, type), immediate(CELL_FIRST_OBJECT));
    masm_link_here(masm, not_cell);
    masm_load_value(masm, VALUE_RESULT, HEADER(base, this_value));
    masm_link_here(masm, is_object);
}

void baseline_call_slowly(Baseline *jit, SlowKind kind)
{
    MacroAssembler *masm = &jit->masm;
    const Instruction *pc = jit->pc;
    baseline_call_stub(jit, kind);
    masm_move(masm, REG_T1, REG_FRAME);
    masm_move(masm, REG_FRAME, REG_RESULT);
    masm_load_pointer(masm, REG_T0, FRAME_FIELD(callee));
    Address entry = load_entry(masm, REG_T0);
    baseline_trace_native_callee(jit, REG_T0);
    if (pc->flags & FLAG_TAIL) {
        Jump is_new_frame = masm_branch_pointer(masm, IF_EQUAL, REG_T1, FRAME_FIELD(caller));
        masm_push_return_address(masm, FRAME_FIELD(return_address));
        masm_jump_through(masm, entry);
        masm_link_here(masm, is_new_frame);
    }
    masm_call_through(masm, entry);
    if (instruction_constructs(pc))
        prefer_this_to_primitive(masm, pc->c);
    masm_store_value(masm, frame_address(pc->a), VALUE_RESULT);
}

void baseline_finish_call(Baseline *jit)
{
    const Instruction *pc = jit->pc;
    registers_forget_after_call(&jit->registers);
    registers_forget(&jit->registers, pc->c, INT32_MAX);
    ValueRegs result = baseline_new_value(jit);
    masm_move_value(&jit->masm, result, VALUE_RESULT);
    baseline_set(jit, pc->a, result, instruction_constructs(pc) ? KNOWN_OBJECT : KNOWN_NOTHING);
}

ValueRegs baseline_callable(Baseline *jit, int32_t operand)
{
    Reg cell = baseline_cell(jit, operand, VALUE_T1);
    if (baseline_known(jit, operand) != KNOWN_TYPE(CELL_FUNCTION)) {
        masm_load_pointer(&jit->masm, REG_T0, FIELD(cell, Cell, structure));
        baseline_guard(jit,
            masm_branch_test8(&jit->masm, IF_ZERO, FIELD(REG_T0, Structure, flags),
                immediate(STRUCTURE_CALLABLE)));
    }
    if (instruction_is_call(jit->pc))
        baseline_profile_call(jit, cell);
    return baseline_value(jit, operand, VALUE_T1);
}

// Falls through where slow_path_call would make an ordinary call.
static void emit_tail_call(
    Baseline *jit, MacroAssembler *masm, const Instruction *pc, ValueRegs callee)
{
    JumpList ordinary = { 0 };
    if (jit->code->construct_kind)
        jump_list_add(&ordinary,
            masm_branch_value(
                masm, IF_NOT_EQUAL, FRAME_FIELD(new_target), CONSTANT(VALUE_UNDEFINED)));
    Address entry = load_entry(masm, callee.payload);
    Jump is_script
        = masm_branch_pointer(masm, IF_NOT_EQUAL, FIELD(REG_T0, Code, info), immediate(0));
    jump_list_add(&ordinary,
        masm_branch8(
            masm, IF_EQUAL, FIELD(callee.payload, NativeFunction, forwards), immediate(0)));
    baseline_trace_native_callee(jit, REG_T0);
    masm_link_here(masm, is_script);
    masm_store32(masm, FRAME_FIELD(count), immediate(pc->d));
    masm_store_value(masm, FRAME_FIELD(callee), callee);
    masm_store_value(masm, FRAME_FIELD(this_value),
        pc->flags & FLAG_NO_THIS ? MASM_VALUE_OPERAND(CONSTANT(VALUE_UNDEFINED))
                                 : baseline_peek(jit, pc->c + FRAME_THIS, VALUE_T2));
    for (int32_t index = FRAME_FIRST_ARGUMENT; index < FRAME_FIRST_ARGUMENT + pc->d; index++)
        masm_store_value(masm, frame_address(index), baseline_peek(jit, pc->c + index, VALUE_T2));
    masm_push_return_address(masm, FRAME_FIELD(return_address));
    masm_jump_through(masm, entry);
    masm_link_list_here(masm, &ordinary);
}

static void call_by_slow_path(Baseline *jit)
{
    baseline_callable(jit, jit->pc->b); // For its profile, without which nothing would be inlined.
    baseline_call_slowly(jit, SLOW_EXPECTED);
    baseline_finish_call(jit);
}

EMITTER(call)
{
    if (baseline_try_known_builtin(jit))
        return;
    verifier_emit_end(jit);
    if ((pc->flags & FLAG_TAIL) && jit->code->keeps_arguments) {
        call_by_slow_path(jit);
        return;
    }
    ValueRegs callee = baseline_callable(jit, pc->b);
    if (pc->flags & FLAG_TAIL)
        emit_tail_call(jit, masm, pc, callee);
    if (pc->flags & FLAG_NO_THIS)
        masm_store_value(masm, HEADER(pc->c, this_value), CONSTANT(VALUE_UNDEFINED));
    baseline_call(jit, pc->c, (uint32_t)pc->d, callee);
    baseline_finish_call(jit);
}

EMITTER(construct_spread)
{
    call_by_slow_path(jit);
}

// Returns the address and the number of the values to spread: the frame's arguments, or an array's.
static void find_spread_values(
    Baseline *jit, MacroAssembler *masm, ValueRegs source, Reg values, Reg count)
{
    enum { MAX_INLINE_SPREAD = 1024 };
    Jump is_array_like = masm_branch_if_not_empty(masm, source);
    masm_load32(masm, count, FRAME_FIELD(count));
    masm_shift_left_pointer(masm, values, count, immediate(TIMES_8));
    masm_sub_pointer(masm, values, REG_FRAME, values);
    Jump done = masm_jump(masm);

    masm_link_here(masm, is_array_like);
    JumpList slow = { masm_branch_if_not_cell(masm, source) };
    jump_list_add(&slow, baseline_branch_unless_plain_array(masm, source.payload));
    jump_list_add(&slow, baseline_branch_if_ancestors_have_elements(masm));
    masm_load32(masm, count, FIELD(source.payload, Array, elements.length));
    jump_list_add(&slow,
        masm_branch32(masm, IF_ABOVE, count, FIELD(source.payload, Array, elements.capacity)));
    jump_list_add(&slow, masm_branch32(masm, IF_ABOVE, count, immediate(MAX_INLINE_SPREAD)));
    masm_load_pointer(masm, values, FIELD(source.payload, Array, elements.values));
    masm_link_here(masm, done);
    baseline_slow_case(jit, SLOW_EXPECTED, slow.jumps);
}

EMITTER(call_spread)
{
    if (pc->flags & FLAG_TAIL) {
        call_by_slow_path(jit);
        return;
    }
    ValueRegs callee = baseline_callable(jit, pc->b), source = baseline_value(jit, pc->d, VALUE_T2);
    Reg values = baseline_new_value(jit).payload, count = baseline_new_value(jit).payload;
    find_spread_values(jit, masm, source, values, count);
    int32_t first = HEADER(pc->c, values).offset;
    masm_lea(masm, REG_T0, address_indexed(REG_FRAME, count, TIMES_8, first));
    baseline_slow_case(
        jit, SLOW_EXPECTED, masm_branch_pointer(masm, IF_ABOVE, REG_T0, VM_FIELD(register_limit)));

    masm_move32(masm, REG_T2, count);
    Label next = masm_label(masm);
    Jump is_copied = masm_branch_sub32(masm, IF_NEGATIVE, REG_T2, REG_T2, immediate(1));
    masm_load_value(masm, VALUE_T0, address_indexed(values, REG_T2, TIMES_8, 0));
    masm_store_value(masm, address_indexed(REG_FRAME, REG_T2, TIMES_8, first), VALUE_T0);
    masm_link_to(masm, masm_branch_if_not_empty(masm, VALUE_T0), next);
    masm_store_value(
        masm, address_indexed(REG_FRAME, REG_T2, TIMES_8, first), CONSTANT(VALUE_UNDEFINED));
    masm_jump_to(masm, next);

    masm_link_here(masm, is_copied);
    if (pc->flags & FLAG_NO_THIS)
        masm_store_value(masm, HEADER(pc->c, this_value), CONSTANT(VALUE_UNDEFINED));
    masm_store_value(masm, HEADER(pc->c, callee), callee);
    masm_store_value(masm, HEADER(pc->c, new_target), CONSTANT(VALUE_UNDEFINED));
    enter_frame(jit, masm, pc->c, MASM_OPERAND(count), callee.payload);
    baseline_finish_call(jit);
}

// As construct_this does, for a new.target whose prototype has ended its slack tracking.
static void allocate_this(Baseline *jit, MacroAssembler *masm, Reg object, Reg new_target)
{
    JumpList slow = { 0 };
    masm_load_pointer(masm, REG_T0, FIELD(new_target, Object, overflow));
    jump_list_add(&slow, masm_branch_test_pointer(masm, IF_ZERO, REG_T0, immediate(-1)));
    masm_load_value(masm, VALUE_T0, FIELD(REG_T0, Overflow, slots[FUNCTION_PROTOTYPE_SLOT]));
    jump_list_add(&slow, masm_branch_if_not_cell(masm, VALUE_T0));
    masm_load_pointer(masm, REG_T0, FIELD(REG_T0, Cell, structure));
    masm_load_pointer(masm, REG_T0, FIELD(REG_T0, Structure, instance_structure));
    jump_list_add(&slow, masm_branch_test_pointer(masm, IF_ZERO, REG_T0, immediate(-1)));
    jump_list_add(&slow, inline_allocate_instance(masm, object, REG_T0, REG_T2));
    baseline_slow_case(jit, SLOW_EXPECTED, slow.jumps);
}

EMITTER(construct)
{
    ValueRegs callee = baseline_callable(jit, pc->b), new_target = callee;
    bool has_new_target = pc->flags & FLAG_HAS_NEW_TARGET;
    if (has_new_target)
        new_target = baseline_value(jit, pc->c + FRAME_NEW_TARGET, VALUE_T2);
    ValueRegs this_value = baseline_new_value(jit);

    JumpList ready = { 0 };
    masm_load_pointer(masm, REG_T0, FIELD(callee.payload, Function, code));
    Address kind = FIELD(REG_T0, Code, construct_kind);
    Jump is_base = masm_branch8(masm, IF_EQUAL, kind, immediate(CONSTRUCT_BASE));
    masm_move_value(masm, this_value, CONSTANT(VALUE_EMPTY));
    jump_list_add(&ready, masm_branch8(masm, IF_EQUAL, kind, immediate(CONSTRUCT_DERIVED)));
    masm_move_value(masm, this_value, CONSTANT(VALUE_UNDEFINED));
    jump_list_add(&ready, masm_branch8(masm, IF_EQUAL, kind, immediate(CONSTRUCT_NATIVE)));
    baseline_slow_case(jit, SLOW_EXPECTED, masm_jump(masm));

    masm_link_here(masm, is_base);
    if (has_new_target) {
        masm_load_pointer(masm, REG_T0, FIELD(new_target.payload, Function, code));
        baseline_slow_case(jit, SLOW_EXPECTED,
            masm_branch_pointer(masm, IF_EQUAL, FIELD(REG_T0, Code, info), immediate(0)));
    }
    allocate_this(jit, masm, this_value.payload, new_target.payload);
    masm_box_cell(masm, this_value, this_value.payload);

    masm_link_list_here(masm, &ready);
    masm_store_value(masm, HEADER(pc->c, this_value), this_value);
    masm_store_value(masm, HEADER(pc->c, callee), callee);
    if (!has_new_target)
        masm_store_value(masm, HEADER(pc->c, new_target), callee);
    enter_frame(jit, masm, pc->c, MASM_OPERAND(immediate(pc->d)), callee.payload);
    prefer_this_to_primitive(masm, pc->c);
    baseline_finish_call(jit);
}
