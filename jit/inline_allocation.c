// Takes cells from the VM's runs, as heap_allocate does.
#include "jit/inline_allocation.h"

#include "runtime/objects/structure.h"
#include "runtime/vm.h"

enum {
    TOPS = offsetof(Vm, heap.runs) + offsetof(FreeRun, top),
    BOTTOMS = offsetof(Vm, heap.runs) + offsetof(FreeRun, bottom),
};

_Static_assert(sizeof(FreeRun) == HEAP_GRANULE, "a cell's size is also the offset of its run");

Jump inline_allocate(MacroAssembler *masm, Reg cell, size_t size)
{
    ASSERT(size > 0 && size <= HEAP_MAX_SMALL_SIZE);
    int32_t cell_size = (int32_t)round_up(size, HEAP_GRANULE);
    masm_load_pointer(masm, cell, address_at(REG_VM, TOPS + cell_size));
    Jump is_used_up
        = masm_branch_pointer(masm, IF_EQUAL, cell, address_at(REG_VM, BOTTOMS + cell_size));
    masm_sub_pointer(masm, cell, cell, immediate(cell_size));
    masm_store_pointer(masm, address_at(REG_VM, TOPS + cell_size), cell);
    return is_used_up;
}

Jump inline_allocate_instance(MacroAssembler *masm, Reg object, Reg root, Reg scratch)
{
    // During slack tracking the size class is zero, and that run is always empty.
    masm_load8(masm, scratch, address_at(root, offsetof(Structure, size_class)));
    masm_shift_left32(masm, scratch, scratch, immediate(__builtin_ctz(HEAP_GRANULE)));
    masm_load_pointer(masm, object, address_indexed(REG_VM, scratch, TIMES_1, TOPS));
    Jump is_used_up = masm_branch_pointer(
        masm, IF_EQUAL, object, address_indexed(REG_VM, scratch, TIMES_1, BOTTOMS));
    masm_sub_pointer(masm, object, object, scratch);
    masm_store_pointer(masm, address_indexed(REG_VM, scratch, TIMES_1, TOPS), object);
    masm_store_pointer(masm, address_at(object, offsetof(Cell, structure)), root);
    return is_used_up;
}
