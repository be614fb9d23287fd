// Emits allocation, and the questions that a cell's structure answers.
#include "jit/optimizing/emitter/script_emitter.h"

#include "jit/inline_allocation.h"
#include "runtime/objects/structure.h"

static void allocate_slowly(Emitter *e, MacroAssembler *masm, const OutOfLinePath *path)
{
    masm_move32(masm, REG_T0, immediate(path->node->bits));
    masm_call_address(masm, ROUTINE(allocate));
    masm_move(masm, path->reg, REG_T0);
    masm_jump_to(masm, path->rejoin);
}

EMIT(allocate)
{
    Reg cell = define_general(e);
    Jump needs_runtime = inline_allocate(masm, cell, (size_t)node->bits);
    add_out_of_line(e, allocate_slowly, needs_runtime)->reg = cell;
}

Jump branch_on_structure_flags(MacroAssembler *masm, Condition condition, Reg cell, int64_t flags)
{
    masm_load_pointer(masm, REG_T0, AT(cell, Cell, structure));
    return masm_branch_test16(masm, condition, AT(REG_T0, Structure, flags), immediate(flags));
}

// A primitive's structure has no prototype.
EMIT(inherits)
{
    Reg cell = use_tagged(e, node->inputs[0]), prototype = use_tagged(e, node->inputs[1]);
    Reg result = define_apart(e);
    masm_move(masm, REG_T0, cell);
    masm_move32(masm, result, immediate(INHERITS_UNKNOWN));
    // The chain may be very long.
    JumpList done = { masm_branch_test32(
        masm, IF_NOT_ZERO, AT(REG_VM, Vm, interrupts), immediate(INTERRUPTS_THAT_STOP)) };
    Label next = masm_label(masm);
    masm_load_pointer(masm, REG_T0, AT(REG_T0, Cell, structure));
    masm_move32(masm, result, immediate(INHERITS_UNKNOWN));
    jump_list_add(
        &done, masm_branch8(masm, IF_EQUAL, AT(REG_T0, Structure, type), immediate(CELL_PROXY)));
    masm_load_pointer(masm, REG_T0, AT(REG_T0, Structure, prototype));
    masm_move32(masm, result, immediate(INHERITS));
    jump_list_add(&done, masm_branch_pointer(masm, IF_EQUAL, REG_T0, prototype));
    masm_link_to(masm, masm_branch_test_pointer(masm, IF_NOT_ZERO, REG_T0, immediate(-1)), next);
    masm_move32(masm, result, immediate(INHERITS_NOT));
    masm_link_list_here(masm, &done);
}
