// Moves values between registers and slots, and boxes them on the way.
#include "jit/backend/emitter/emitter.h"

static MasmOperand operand_at(Location location)
{
    if (location >= REGISTER_COUNT)
        return MASM_OPERAND(place_address((int32_t)(location - REGISTER_COUNT)));
    return masm_register_operand(
        location < GENERAL_COUNT ? general_reg(location) : float_reg(location));
}

static Reg general_from(MacroAssembler *masm, MasmOperand from, Form form, Reg scratch)
{
    if (from.kind == MASM_REGISTER)
        return from.base;
    masm_load(masm, form_width(form), scratch, from);
    return scratch;
}

static void box_double(Emitter *e, Reg to, MasmOperand from, bool may_be_whole)
{
    MacroAssembler *masm = e->masm;
    FloatReg number = from.kind == MASM_REGISTER ? from.base : FLOAT_T0;
    Jump done = { 0 };
    masm_double_load(masm, number, from);
    if (may_be_whole) {
        Jump has_fraction
            = masm_branch_convert_double_to_int32(masm, to, number, NEGATIVE_ZERO_FAILS);
        masm_box_int32(masm, (ValueRegs) { to }, to);
        done = masm_jump(masm);
        masm_link_here(masm, has_fraction);
    }
    if (e->graph->loads_floats)
        canonicalize_nan(e, number, FORM_DOUBLE);
    masm_box_double(masm, (ValueRegs) { to }, number);
    masm_link_here(masm, done);
}

static void box(Emitter *e, Reg to, MasmOperand from, const Node *value)
{
    if (value->form == FORM_DOUBLE)
        box_double(e, to, from, value->may_be_whole);
    else
        (value->form == FORM_INT32 ? masm_box_int32 : masm_box_boolean)(
            e->masm, (ValueRegs) { to }, general_from(e->masm, from, value->form, to));
}

static void move_constant(MacroAssembler *masm, MasmOperand to, Form form, const Node *constant)
{
    int64_t bits = form == FORM_TAGGED ? (int64_t)constant_as_value(constant) : constant->bits;
    if (form == FORM_DOUBLE && constant->form != FORM_DOUBLE)
        bits = (int64_t)double_to_bits((double)bits);
    if (form == FORM_FLOAT)
        bits = masm_float_bits((float)double_from_bits((uint64_t)bits));
    if (to.kind == MASM_MEMORY && !form_is_real(form) && !form_is_word(form))
        masm_store32(masm, to, immediate(bits));
    else if (to.kind == MASM_MEMORY)
        masm_store_value(masm, to, immediate(bits));
    else if (form_is_real(form))
        masm_move_double_constant(masm, to.base, double_from_bits((uint64_t)bits));
    else if (form_is_word(form))
        masm_move_value(masm, (ValueRegs) { to.base }, immediate(bits));
    else
        masm_move32(masm, to.base, immediate(bits));
}

// A float moves with the whole of its register.
static void move_to_real(MacroAssembler *masm, MasmOperand to, MasmOperand from, Form from_form)
{
    FloatReg number = to.kind == MASM_REGISTER ? to.base : FLOAT_T0;
    if (!form_is_real(from_form))
        masm_convert_int32_to_double(masm, number, general_from(masm, from, from_form, REG_T0));
    else if (to.kind == MASM_MEMORY && from.kind == MASM_REGISTER)
        number = from.base;
    else
        masm_double_load(masm, number, from);
    if (to.kind == MASM_MEMORY)
        masm_double_store(masm, to, number);
}

static bool needs_box(Form to, Form from)
{
    return to == FORM_TAGGED && !form_is_word(from);
}

void make_move(Emitter *e, Move move)
{
    MacroAssembler *masm = e->masm;
    MasmOperand to = operand_at(move.to), from = operand_at(move.from);
    if (node_is_constant(move.value)) {
        move_constant(masm, to, move.to_form, move.value);
        return;
    }
    if (form_is_real(move.to_form)) {
        move_to_real(masm, to, from, move.value->form);
        return;
    }
    if (needs_box(move.to_form, move.value->form)) {
        Reg boxed = to.kind == MASM_REGISTER ? to.base : REG_T0;
        box(e, boxed, from, move.value);
        from = MASM_OPERAND(boxed);
    }
    if (to.kind == MASM_MEMORY)
        masm_store(masm, form_width(move.to_form), to, from);
    else
        masm_load(
            masm, from.kind == MASM_REGISTER ? WIDTH_64 : form_width(move.to_form), to.base, from);
}

void plan_move(Emitter *e, Location to, Form form, const Node *value)
{
    Location from = location_of(e, value);
    // A constant is said to come from past the frame, where no move goes.
    if (node_is_constant(value) && from != to)
        from = REGISTER_COUNT + (Location)e->slot_count;
    unsigned index = from < REGISTER_COUNT ? from : NO_REGISTER;
    bool is_in_slot_too = index != NO_REGISTER && value->block && to == slot_location(value)
        && !(e->registers.dirty & ONLY_REGISTER(index));
    if ((from != to && !is_in_slot_too) || form != value->form)
        graph_push(e->graph, &e->moves, (Move) { to, from, form, value });
}

// Returns whether it made any.
static bool emit_unblocked_moves(Emitter *e)
{
    uint32_t count = e->moves.count;
    graph_spend(e->graph, count);
    e->moves.count = 0;
    for (uint32_t index = 0; index < count; index++) {
        Move move = e->moves.items[index];
        if (e->readers[move.to] > (move.to == move.from)) {
            e->moves.items[e->moves.count++] = move;
            continue;
        }
        make_move(e, move);
        e->readers[move.from]--;
    }
    return e->moves.count < count;
}

static Move *move_into(const Emitter *e, Location to)
{
    Move *move = e->moves.items;
    while (move->to != to)
        move++;
    return move;
}

static bool is_plain_copy(const Move *move)
{
    return move->to < REGISTER_COUNT && move->from < REGISTER_COUNT
        && move->to_form == move->value->form;
}

static void copy_register(MacroAssembler *masm, Form form, MasmOperand to, MasmOperand from)
{
    if (form_is_real(form))
        masm_double_load(masm, to.base, from);
    else
        masm_move(masm, to.base, from);
}

// Returns false, having done nothing, unless the first move's cycle lies wholly in registers.
static bool try_rotating(Emitter *e)
{
    Move first = e->moves.items[0];
    graph_spend(e->graph, e->moves.count);
    for (const Move *move = &first; is_plain_copy(move); move = move_into(e, move->from)) {
        if (move->from != first.to)
            continue;
        Form form = first.to_form;
        MasmOperand spare = masm_register_operand(form_is_real(form) ? FLOAT_T0 : REG_T0);
        copy_register(e->masm, form, spare, operand_at(first.to));
        for (Location to = first.to, from = NO_REGISTER; from != first.to; to = from) {
            Move *made = move_into(e, to);
            from = made->from;
            copy_register(
                e->masm, form, operand_at(to), from == first.to ? spare : operand_at(from));
            e->readers[from]--;
            *made = e->moves.items[--e->moves.count];
        }
        return true;
    }
    return false;
}

// Only cycles remain, and setting one source aside lets the whole of its cycle go.
static void break_cycle(Emitter *e)
{
    Move *move = e->moves.items;
    Location aside = REGISTER_COUNT + (Location)e->slot_count - 1;
    make_move(e, (Move) { aside, move->from, move->value->form, move->value });
    e->readers[move->from]--;
    e->readers[move->from = aside]++;
}

void emit_planned_moves(Emitter *e)
{
    if (!e->readers)
        e->readers = GRAPH_ARRAY(e->graph, uint32_t, REGISTER_COUNT + (size_t)e->slot_count + 1);
    for (uint32_t index = 0; index < e->moves.count; index++)
        e->readers[e->moves.items[index].from]++;
    while (e->moves.count) {
        if (!emit_unblocked_moves(e) && !try_rotating(e))
            break_cycle(e);
    }
}

MasmOperand use_boxed(Emitter *e, Node *value, Reg scratch)
{
    if (node_is_constant(value))
        return MASM_OPERAND(immediate((int64_t)constant_as_value(value)));
    MasmOperand from = use_any(e, value);
    if (form_is_word(value->form))
        return from;
    box(e, scratch, from, value);
    return MASM_OPERAND(scratch);
}

Reg use_tagged(Emitter *e, Node *value)
{
    if (form_is_word(value->form))
        return use_general(e, value);
    Reg boxed = use_temporary(e);
    masm_value_load(e->masm, (ValueRegs) { boxed }, use_boxed(e, value, boxed));
    return boxed;
}
