// Pops the VM's free lists, as heap_allocate does.
#include "jit/inline_allocation.h"

#include "runtime/objects/structure.h"
#include "runtime/vm.h"

enum { FREE_LISTS = offsetof(Vm, heap.free_cells) };

static Jump pop_free_list(MacroAssembler *masm, Reg cell, MasmOperand list)
{
    masm_load_pointer(masm, cell, list);
    Jump is_empty = masm_branch_test_pointer(masm, IF_ZERO, cell, immediate(-1));
    masm_store_pointer(masm, list, address_at(cell, offsetof(FreeBlock, next)));
    return is_empty;
}

Jump inline_allocate(MacroAssembler *masm, Reg cell, size_t size)
{
    ASSERT(size > 0 && size <= HEAP_MAX_SMALL_SIZE);
    int32_t list = FREE_LISTS + (int32_t)(heap_size_class(size) * sizeof(FreeBlock *));
    return pop_free_list(masm, cell, MASM_OPERAND(address_at(REG_VM, list)));
}

Jump inline_allocate_instance(MacroAssembler *masm, Reg object, Reg root, Reg scratch)
{
    // During slack tracking the size class is zero, and that list is always empty.
    masm_load8(masm, scratch, address_at(root, offsetof(Structure, size_class)));
    Jump is_empty = pop_free_list(
        masm, object, MASM_OPERAND(address_indexed(REG_VM, scratch, TIMES_POINTER, FREE_LISTS)));
    masm_store_pointer(masm, address_at(object, offsetof(Cell, structure)), root);
    return is_empty;
}
