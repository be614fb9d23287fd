// Emits loads, stores and addresses.
#include "jit/backend/emitter/emitter.h"

#include "jit/write_barrier.h"

static MasmOperand use_address(Emitter *e, const Node *node, uint32_t index_position)
{
    Node *base = node->inputs[0];
    int32_t offset = (int32_t)node->bits;
    if (base->kind == NODE_frame && offset >= e->graph->own_slots * (int32_t)sizeof(Value))
        offset += e->spill_count * (int32_t)sizeof(Value);
    Address start = is_near_vm(e, base) ? masm_address_near_vm(e->masm, base->bits)
                                        : address_at(use_tagged(e, base), 0);
    Reg reg = start.base;
    offset += start.offset;
    if (node->input_count <= index_position)
        return MASM_OPERAND(address_at(reg, offset));
    Reg index = use_general(e, node->inputs[index_position]);
    return MASM_OPERAND(address_indexed(reg, index, memory_type_scale(node->variant), offset));
}

// Of the low 16, 32 or 64 bits, above which a 16-bit number is zero. Clobbers REG_T0.
static void reverse_bytes(MacroAssembler *masm, Width size, Reg bits)
{
    static const uint64_t even_parts[] = { 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF };
    Width width = MAX(size, WIDTH_32);
    for (unsigned step = 0; step < size; step++) {
        MasmOperand distance = MASM_OPERAND(immediate(8 << step));
        masm_shift(masm, MASM_SHIFT_RIGHT_UNSIGNED, width, REG_T0, bits, distance);
        if (step + 1 < width) {
            uint64_t mask = even_parts[step] >> (64 - (8 << size));
            masm_arithmetic(
                masm, MASM_AND, width, REG_T0, REG_T0, MASM_OPERAND(immediate((int64_t)mask)));
            masm_arithmetic(
                masm, MASM_AND, width, bits, bits, MASM_OPERAND(immediate((int64_t)mask)));
        }
        masm_shift(masm, MASM_SHIFT_LEFT, width, bits, bits, distance);
        masm_arithmetic(masm, MASM_OR, width, bits, bits, MASM_OPERAND(REG_T0));
    }
}

static void load_reversed(Emitter *e, MacroAssembler *masm, MemoryType type, MasmOperand address)
{
    Reg bits = form_is_real(memory_type_form(type)) ? use_temporary(e) : define_general(e);
    masm_load(masm, memory_type_scale(type), bits, address);
    reverse_bytes(masm, memory_type_scale(type), bits);
    if (type == MEMORY_INT16)
        masm_load16_signed(masm, bits, bits);
    if (!form_is_real(memory_type_form(type)))
        return;
    if (type == MEMORY_FLOAT32)
        masm_or_pointer(masm, bits, bits, immediate(masm_float_bits(0)));
    masm_move_bits_to_double(masm, define_float(e), bits);
}

// As with a length and the check of an index against it.
static bool is_only_compared_next(const Node *load)
{
    const Node *next = load->next ?: load->block->terminator;
    return SKIPJACK_TARGET_X86_64 && load->variant == MEMORY_INT32
        && load->condition == BYTES_IN_ORDER && load->end == next->position
        && (next->kind == NODE_check || next->kind == NODE_branch)
        && next->variant == PREDICATE_INT32
        && (next->inputs[0] == load) != (next->inputs[1] == load);
}

static void fuse_with_next(Emitter *e, Node *load, MasmOperand address)
{
    e->fused_load = load;
    e->fused_address = address;
    e->fused_registers = e->pinned;
    for (uint32_t index = 0; index < load->input_count; index++)
        load->inputs[index]->end = MAX(load->inputs[index]->end, load->end);
}

EMIT(load)
{
    MasmOperand address = use_address(e, node, 1);
    if (is_only_compared_next(node)) {
        fuse_with_next(e, node, address);
    } else if (node->condition == BYTES_REVERSED) {
        load_reversed(e, masm, node->variant, address);
    } else if (node->variant == MEMORY_FLOAT64) {
        masm_double_load(masm, define_float(e), address);
    } else if (node->variant == MEMORY_FLOAT32) {
        masm_float_load(masm, define_float(e), address);
    } else {
        bool is_signed = node->variant == MEMORY_INT8 || node->variant == MEMORY_INT16;
        (is_signed ? masm_load_signed : masm_load)(
            masm, memory_type_scale(node->variant), define_general(e), address);
    }
}

static bool may_be_nan(const Node *value)
{
    if (node_is_constant(value))
        return __builtin_isnan(double_from_bits((uint64_t)value->bits));
    if (value->kind == NODE_narrow)
        value = value->inputs[0];
    return value->kind != NODE_to_double || value->inputs[0]->form == FORM_TAGGED;
}

static FloatReg use_element(Emitter *e, Node *value)
{
    FloatReg number = use_float(e, value);
    if (e->graph->language->stores_canonical_nans && may_be_nan(value))
        canonicalize_nan(e, number, value->form);
    return number;
}

static void emit_barrier(
    MacroAssembler *masm, const Node *store, MasmOperand address, MasmOperand value)
{
    const Node *base = store->inputs[0];
    if (store->barrier == BARRIER_ELEMENT_IF_CELL) {
        write_barrier_emit_if_cell(masm, address, value);
    } else if (store->barrier == BARRIER_ELEMENT) {
        write_barrier_emit(masm, address);
    } else if (node_is_constant(base)) {
        int64_t offset = write_barrier_reaches(store->bits) ? 0 : store->bits;
        write_barrier_emit_for_fixed(masm, (const void *)(base->bits + offset));
    } else {
        write_barrier_emit_for_field(masm, address_at(address.base, (int32_t)address.bits));
    }
}

static void store_reversed(
    Emitter *e, MacroAssembler *masm, MemoryType type, MasmOperand address, Node *value)
{
    Width size = memory_type_scale(type);
    Reg bits = use_temporary(e);
    if (form_is_real(value->form))
        masm_move_double_to_bits(masm, bits, use_element(e, value));
    else
        masm_load(masm, size, bits, MASM_OPERAND(use_general(e, value)));
    reverse_bytes(masm, size, bits);
    masm_store(masm, size, address, MASM_OPERAND(bits));
}

EMIT(store)
{
    MasmOperand address = use_address(e, node, 2);
    Node *value = node->inputs[1];
    if (node->condition == BYTES_REVERSED) {
        store_reversed(e, masm, node->variant, address, value);
    } else if (node->variant == MEMORY_WORD) {
        MasmOperand boxed = use_boxed(e, value, REG_T0);
        masm_value_store(masm, address, boxed);
        if (node->barrier)
            emit_barrier(masm, node, address, boxed);
    } else if (node->variant == MEMORY_FLOAT64) {
        masm_double_store(masm, address, use_element(e, value));
    } else if (node->variant == MEMORY_FLOAT32) {
        masm_float_store(masm, address, use_element(e, value));
    } else {
        masm_store(masm, memory_type_scale(node->variant), address, use_any(e, value));
    }
}

EMIT(interior)
{
    MasmOperand address = use_address(e, node, 1);
    masm_lea(masm, define_general(e), address);
}

EMIT(element)
{
    Reg index = use_general(e, node->inputs[1]);
    MasmOperand base = use_any(e, node->inputs[0]);
    Reg result = define_general(e);
    if (node->bits != 1) {
        masm_mul_pointer(masm, REG_T0, index, immediate(node->bits));
        index = REG_T0;
    }
    masm_add_pointer(masm, result, index, base);
}

EMIT(low_word)
{
    Reg word = use_tagged(e, node->inputs[0]);
    masm_move32(masm, define_general(e), word);
}
