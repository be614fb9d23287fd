// Allocates registers, and spills the value that is wanted least soon.
#include "jit/backend/emitter/emitter.h"

Location home_location(const Emitter *e, const Node *value)
{
    return value->kind == NODE_home ? REGISTER_COUNT + (Location)slot_place(e, (int32_t)value->bits)
                                    : slot_location(value);
}

Location location_of(const Emitter *e, const Node *value)
{
    unsigned index = register_of(&e->registers, value);
    return index == NO_REGISTER ? home_location(e, value) : index;
}

void registers_adopt(Emitter *e, const Registers *registers)
{
    e->registers = *registers;
    e->placement++;
    for (unsigned index = 0; index < REGISTER_COUNT; index++) {
        if (registers->values[index])
            registers->values[index]->hint = (uint8_t)index;
    }
}

static void write_slot(Emitter *e, unsigned index)
{
    const Node *value = e->registers.values[index];
    make_move(e, (Move) { slot_location(value), index, value->form, value });
    e->registers.dirty &= ~ONLY_REGISTER(index);
}

void spill_registers(Emitter *e, RegisterMask mask)
{
    FOR_EACH_REGISTER(index, mask & e->registers.dirty)
    {
        if (e->registers.values[index]->end > e->node->position)
            write_slot(e, index);
    }
}

void forget_registers(Emitter *e, RegisterMask mask)
{
    FOR_EACH_REGISTER(index, mask)
    e->registers.values[index] = NULL;
    e->registers.dirty &= ~mask;
    e->pinned &= ~mask;
    e->placement++;
}

// Those that hold nothing that lives as far as the position.
static RegisterMask free_registers(const Emitter *e, RegisterMask mask, uint32_t position)
{
    FOR_EACH_REGISTER(index, mask)
    {
        const Node *value = e->registers.values[index];
        if (value ? value->end >= position : e->pinned & ONLY_REGISTER(index))
            mask &= ~ONLY_REGISTER(index);
    }
    return mask;
}

static unsigned evict(Emitter *e, RegisterMask mask)
{
    unsigned victim = NO_REGISTER;
    uint64_t best = 0;
    FOR_EACH_REGISTER(index, mask & ~e->pinned)
    {
        uint64_t distance
            = next_use(e->registers.values[index], e->node->position) - e->node->position;
        uint64_t worth = (distance + 1) * (e->registers.dirty & ONLY_REGISTER(index) ? 1 : 2);
        if (worth > best) {
            best = worth;
            victim = index;
        }
    }
    ASSERT(victim != NO_REGISTER);
    if (e->registers.dirty & ONLY_REGISTER(victim))
        write_slot(e, victim);
    e->placement++;
    return victim;
}

// The register that the next join has, or would best have, the value in.
static RegisterMask wanted_at_join(const Emitter *e, const Node *value)
{
    const Node *wanted = value;
    const Loop *loop = e->block->loop;
    const Registers *there = loop ? loop->header->registers : NULL;
    for (unsigned steps = 0; steps < 3 && wanted->phi && wanted->block; steps++) {
        wanted = wanted->phi;
        if (wanted->block->registers) {
            there = wanted->block->registers;
            break;
        }
    }
    RegisterMask mask = 0;
    for (unsigned index = 0; there && index < REGISTER_COUNT; index++)
        mask |= (RegisterMask)(there->values[index] == wanted || there->values[index] == value)
            << index;
    return mask;
}

// Those that the loop's next iteration will want back.
static RegisterMask spoken_for(const Emitter *e, RegisterMask mask)
{
    const Registers *header = e->block->loop ? e->block->loop->header->registers : NULL;
    FOR_EACH_REGISTER(index, mask)
    {
        if (!header || !header->values[index])
            mask &= ~ONLY_REGISTER(index);
    }
    return mask;
}

static RegisterMask prefer(RegisterMask mask, RegisterMask preferred)
{
    return mask & preferred ? mask & preferred : mask;
}

static void assign(Emitter *e, unsigned index, Node *value, bool is_dirty)
{
    e->registers.values[index] = value;
    e->registers.dirty = (e->registers.dirty & ~ONLY_REGISTER(index)) | is_dirty << index;
    e->pinned |= ONLY_REGISTER(index);
    if (value)
        value->hint = (uint8_t)index;
}

// Values that do not live as far as `position` give way.
static unsigned take_register(Emitter *e, Form form, const Node *value, uint32_t position)
{
    RegisterMask free = free_registers(e, registers_for(form), position);
    if (!free)
        return evict(e, registers_for(form));
    if (value)
        free = prefer(free, wanted_at_join(e, value));
    bool outlives_call
        = value && (free & e->preserved) && meets_c_call(e, e->node->position, value->end);
    if (outlives_call)
        free = prefer(free & e->preserved, ~spoken_for(e, free));
    // A free one that is pinned is an input's, and using it saves a move on some CPUs.
    free = prefer(free, e->pinned);
    return (unsigned)__builtin_ctz(prefer(prefer(free, ~spoken_for(e, free)), ~e->preserved));
}

static unsigned use_register(Emitter *e, Node *value)
{
    unsigned index = register_of(&e->registers, value);
    if (index != NO_REGISTER) {
        e->pinned |= ONLY_REGISTER(index);
        return index;
    }
    index = take_register(e, value->form, value, e->node->position);
    make_move(e, (Move) { index, home_location(e, value), value->form, value });
    assign(e, index, value, false);
    return index;
}

Reg use_general(Emitter *e, Node *value)
{
    if (value->kind == NODE_frame || value->kind == NODE_vm)
        return value->kind == NODE_frame ? REG_FRAME : REG_VM;
    ASSERT(!form_is_real(value->form));
    return general_reg(use_register(e, value));
}

FloatReg use_float(Emitter *e, Node *value)
{
    ASSERT(form_is_real(value->form));
    return float_reg(use_register(e, value));
}

static bool is_worth_loading(const Emitter *e, Node *value)
{
    uint32_t position = e->node->position;
    const Loop *loop = e->block->loop;
    if (loop && loop->is_crowded && !form_is_real(value->form) && !loop_spans(loop, value->block))
        return false;
    bool is_wanted_again = next_use(value, position) == position && value->uses->next;
    return is_wanted_again && free_registers(e, registers_for(value->form), position);
}

MasmOperand use_any(Emitter *e, Node *value)
{
    if (value == e->fused_load)
        return e->fused_address;
    if (value->form == FORM_FLOAT)
        return masm_register_operand(use_float(e, value));
    bool is_double = value->form == FORM_DOUBLE;
    if (node_is_constant(value) && !is_double)
        return MASM_OPERAND(immediate(value->bits));
    Location location = location_of(e, value);
    bool has_slot = value->block || value->kind == NODE_home;
    if (has_slot && location >= REGISTER_COUNT && !is_worth_loading(e, value))
        return MASM_OPERAND(place_address((int32_t)(location - REGISTER_COUNT)));
    return masm_register_operand(is_double ? use_float(e, value) : use_general(e, value));
}

Reg use_temporary(Emitter *e)
{
    unsigned index = take_register(e, FORM_TAGGED, NULL, e->node->position);
    assign(e, index, NULL, false);
    return general_reg(index);
}

static unsigned define(Emitter *e, uint32_t position)
{
    unsigned index = take_register(e, e->node->form, e->node, position);
    assign(e, index, e->node, true);
    return index;
}

Reg define_general(Emitter *e)
{
    return general_reg(define(e, e->node->position + 1));
}

FloatReg define_float(Emitter *e)
{
    return float_reg(define(e, e->node->position + 1));
}

Reg define_apart(Emitter *e)
{
    return general_reg(define(e, e->node->position));
}

void define_in_place_of(Emitter *e, const Node *input)
{
    assign(e, register_of(&e->registers, input), e->node, true);
    e->placement++;
}
