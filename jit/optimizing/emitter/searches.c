// Emits the short loops that look through a hash table's chain or an array's elements.
#include "jit/optimizing/emitter/script_emitter.h"

#include "runtime/builtins/collections/collection.h"

EMIT(hash)
{
    Reg key = use_tagged(e, node->inputs[0]), result = define_general(e);
    masm_mul_pointer(masm, REG_T0, key, immediate((int64_t)(static_cells.hash_seed | 1)));
    masm_shift_right_unsigned_pointer(masm, result, REG_T0, immediate(32));
    masm_xor_pointer(masm, result, result, REG_T0);
    masm_mul_pointer(masm, result, result, immediate((int64_t)KEY_HASH_FACTOR));
    masm_shift_right_unsigned_pointer(masm, result, result, immediate(32));
}

// As table_find_link does.
EMIT(find_entry)
{
    _Static_assert(BUCKETS_PER_ENTRY == 2, "the mask is twice the capacity, less one");
    Reg collection = use_tagged(e, node->inputs[0]), hash = use_general(e, node->inputs[1]);
    Reg entry = define_apart(e), link = REG_T0;
    masm_load32(masm, link, AT(collection, Collection, table.capacity));
    JumpList absent = { masm_branch_test32(masm, IF_ZERO, link, immediate(-1)) };
    masm_add32(masm, link, link, link);
    masm_sub32(masm, link, link, immediate(1));
    masm_and32(masm, link, link, hash);
    masm_load_pointer(masm, entry, AT(collection, Collection, table.buckets));
    masm_load32(masm, link, address_indexed(entry, link, TIMES_4, 0));
    Label next = masm_label(masm);
    jump_list_add(&absent, masm_branch_test32(masm, IF_ZERO, link, immediate(-1)));
    masm_sub32(masm, link, link, immediate(1));
    masm_mul_pointer(masm, link, link, immediate(node->bits));
    masm_add_pointer(masm, entry, link, AT(collection, Collection, table.entries));
    Jump found = masm_branch32(masm, IF_EQUAL, hash, AT(entry, TableEntry, hash));
    masm_load32(masm, link, AT(entry, TableEntry, next));
    masm_link_to(masm, masm_jump(masm), next);
    masm_link_list_here(masm, &absent);
    masm_move32(masm, entry, immediate(0));
    masm_link_here(masm, found);
}

// For an element with other bits than the wanted string. Goes on if they cannot be equal.
static void pass_other_string(
    MacroAssembler *masm, Reg element, Reg wanted, Reg scratch, JumpList *unknown)
{
    jump_list_add(unknown, masm_branch_if_not_cell(masm, (ValueRegs) { element }));
    jump_list_add(unknown, masm_branch_test_pointer(masm, IF_ZERO, element, immediate(-1)));
    masm_load_pointer(masm, scratch, AT(element, Cell, structure));
    jump_list_add(unknown,
        masm_branch8(masm, IF_NOT_EQUAL, AT(scratch, Structure, type), immediate(CELL_STRING)));
    masm_load32(masm, scratch, AT(element, String, length));
    Jump differs = masm_branch32(masm, IF_NOT_EQUAL, scratch, AT(wanted, String, length));
    masm_load32(masm, scratch, AT(element, String, bits));
    masm_and32(masm, scratch, scratch, AT(wanted, String, bits));
    jump_list_add(unknown, masm_branch_test32(masm, IF_ZERO, scratch, immediate(STRING_ATOM)));
    masm_link_here(masm, differs);
}

EMIT(find_value)
{
    Reg values = use_tagged(e, node->inputs[0]), count = use_general(e, node->inputs[1]);
    Reg wanted = use_tagged(e, node->inputs[2]), element = REG_T0;
    Reg scratch = node->bits == TYPE_STRING ? use_temporary(e) : REG_T0;
    Reg index = define_apart(e);
    JumpList done = { 0 }, unknown = { 0 };
    masm_move32(masm, index, immediate(0));
    JumpList absent = { masm_branch_test32(masm, IF_ZERO, count, immediate(-1)) };
    Label next = masm_label(masm);
    // Taken branches set the pace, so a short body is unrolled.
    for (int copies = node->bits == TYPE_STRING ? 1 : 4; copies--;) {
        masm_load_pointer(masm, element, address_indexed(values, index, TIMES_8, 0));
        jump_list_add(&done, masm_branch_pointer(masm, IF_EQUAL, element, wanted));
        if (node->bits == TYPE_INT32)
            jump_list_add(&unknown, masm_branch_if_not_int32(masm, (ValueRegs) { element }));
        else if (node->bits == TYPE_STRING)
            pass_other_string(masm, element, wanted, scratch, &unknown);
        masm_add32(masm, index, index, immediate(1));
        if (copies)
            jump_list_add(&absent, masm_branch32(masm, IF_EQUAL, index, count));
    }
    masm_link_to(masm, masm_branch32(masm, IF_NOT_EQUAL, index, count), next);
    masm_link_list_here(masm, &absent);
    masm_move32(masm, index, immediate(SEARCH_ABSENT));
    if (node->bits != TYPE_OBJECT) {
        jump_list_add(&done, masm_jump(masm));
        masm_link_list_here(masm, &unknown);
        masm_move32(masm, index, immediate(SEARCH_INCONCLUSIVE));
    }
    masm_link_list_here(masm, &done);
}
