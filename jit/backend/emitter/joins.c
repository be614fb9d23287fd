// Chooses what the registers hold where jumps meet, and makes each jump agree.
#include "jit/backend/emitter/emitter.h"

// A loop's header leaves these for the values that live within one iteration.
enum { SPARE_GENERAL_COUNT = 2, SPARE_FLOAT_COUNT = 3 };

static bool lives_into(const Node *value, const Block *block)
{
    return value && value->position < block->position && value->end > block->position
        && block_dominates(value->block, block);
}

static bool is_phi_of(const Node *value, const Block *block)
{
    return value->kind == NODE_phi && value->block == block;
}

// What a value that enters the jump's target is before the jump.
static Node *source_of(Node *value, const Block *from)
{
    return is_phi_of(value, from->successors[0]) ? value->inputs[from->position_in_successor]
                                                 : value;
}

static RegisterMask empty_registers(const Registers *registers, Form form)
{
    RegisterMask mask = registers_for(form);
    FOR_EACH_REGISTER(index, mask)
    {
        if (registers->values[index])
            mask &= ~ONLY_REGISTER(index);
    }
    return mask;
}

static void place(Registers *registers, unsigned index, Node *value, bool is_dirty)
{
    registers->values[index] = value;
    registers->dirty |= (RegisterMask)is_dirty << index;
}

// Returns whether it could take the register that its source is in.
static bool place_where_it_is(const Emitter *e, const Block *from, Registers *chosen, Node *value)
{
    unsigned index = register_of(&e->registers, source_of(value, from));
    if (!(empty_registers(chosen, value->form) & ONLY_REGISTER(index)))
        return false;
    place(chosen, index, value, is_phi_of(value, from->successors[0]));
    return true;
}

static void place_anywhere(Registers *chosen, const Block *target, Node *value)
{
    RegisterMask empty = empty_registers(chosen, value->form);
    if (empty)
        place(chosen, (unsigned)__builtin_ctz(empty), value, is_phi_of(value, target));
}

static void choose_for_join(Emitter *e, const Block *from, Registers *chosen)
{
    Block *target = from->successors[0];
    for (unsigned index = 0; index < REGISTER_COUNT; index++) {
        Node *value = e->registers.values[index];
        bool is_dirty = e->registers.dirty & ONLY_REGISTER(index);
        if (lives_into(value, target) && (is_dirty || value->uses))
            place(chosen, index, value, is_dirty);
    }
    uint32_t placed = graph_new_mark(e->graph);
    FOR_EACH_IN(phi, target->phis)
    {
        if (place_where_it_is(e, from, chosen, phi))
            phi->mark = placed;
    }
    FOR_EACH_IN(phi, target->phis)
    {
        const Node *source = source_of(phi, from);
        bool stays_in_slot = location_of(e, source) == slot_location(phi);
        if (phi->mark != placed && phi->uses && !stays_in_slot)
            place_anywhere(chosen, target, phi);
    }
}

// The best few of one kind of register, in order.
typedef struct Ranking {
    Node *values[REGISTER_COUNT + 1];
    uint64_t ranks[REGISTER_COUNT + 1];
    unsigned count, limit;
} Ranking;

static bool needs_register_in(const Loop *loop, const Node *value)
{
    for (const Use *use = value->uses; use && use->position <= loop->last->terminator->position;
         use = use->next) {
        if (use->needs_register)
            return true;
    }
    return false;
}

// The order in which a loop's values get registers.
typedef enum Priority {
    PRIORITY_PHI,
    PRIORITY_INVARIANT,
    PRIORITY_CONSTANT,
    PRIORITY_OPERAND
} Priority;

static Priority priority_of(const Loop *loop, const Node *value)
{
    // An inner loop takes the registers for itself, so here only the first use counts.
    if (loop->has_inner_loop && !node_is_constant(value))
        return PRIORITY_INVARIANT;
    if (is_phi_of(value, loop->header))
        return PRIORITY_PHI;
    if (node_is_constant(value))
        return PRIORITY_CONSTANT;
    return form_is_real(value->form) || needs_register_in(loop, value) ? PRIORITY_INVARIANT
                                                                       : PRIORITY_OPERAND;
}

// A phi in a slot delays each iteration, while an invariant there costs only a load.
static void rank(Ranking *rankings, const Loop *loop, Node *value)
{
    uint32_t use = next_use(value, loop->header->position);
    if (use > (loop->first_call ? loop->first_call : loop->last->terminator->position))
        return;
    uint64_t rank = (uint64_t)priority_of(loop, value) << 32 | use;
    Ranking *ranking = &rankings[form_is_real(value->form)];
    unsigned index = ranking->count;
    for (; index && ranking->ranks[index - 1] > rank; index--) {
        ranking->values[index] = ranking->values[index - 1];
        ranking->ranks[index] = ranking->ranks[index - 1];
    }
    ranking->values[index] = value;
    ranking->ranks[index] = rank;
    ranking->count += ranking->count < ranking->limit;
}

// An invariant that the loop would have to evict, and load again for the next iteration, stays in
// its slot if instructions can use it there.
static void leave_room(Loop *loop, Ranking *ranking)
{
    int32_t room = GENERAL_COUNT - loop->general_pressure;
    for (unsigned index = 0; index < ranking->count; index++) {
        Priority priority = ranking->ranks[index] >> 32;
        if (priority != PRIORITY_PHI && room-- <= 0 && priority == PRIORITY_OPERAND)
            ranking->count = index;
    }
    loop->is_crowded = room <= 0;
}

// The best values of a loop that calls C get the registers that the call preserves.
static void place_in_preserved(
    const Emitter *e, const Loop *loop, Ranking *ranking, Registers *chosen)
{
    for (unsigned index = 0; index < ranking->count; index++) {
        Node *value = ranking->values[index];
        RegisterMask empty = empty_registers(chosen, value->form) & e->preserved;
        if (!empty
            || !meets_c_call(
                e, loop->header->position, MIN(value->end, loop->last->terminator->position)))
            continue;
        place(chosen, (unsigned)__builtin_ctz(empty), value, is_phi_of(value, loop->header));
        ranking->values[index] = NULL;
    }
}

// Invariants enter with their slots written, so that the loop never has to store them.
static void choose_for_loop(Emitter *e, const Block *from, Registers *chosen)
{
    Loop *loop = from->successors[0]->loop;
    Ranking rankings[] = { { .limit = GENERAL_COUNT - SPARE_GENERAL_COUNT },
        { .limit = ALLOCATABLE_FLOAT_COUNT - SPARE_FLOAT_COUNT } };
    FOR_EACH_IN(phi, loop->header->phis)
    rank(rankings, loop, phi);
    for (const NodeList *each = loop->invariants; each; each = each->next)
        rank(rankings, loop, each->node);
    leave_room(loop, &rankings[0]);
    for (Ranking *ranking = rankings; ranking < rankings + COUNT_OF(rankings); ranking++) {
        place_in_preserved(e, loop, ranking, chosen);
        for (unsigned index = 0; index < ranking->count; index++) {
            if (ranking->values[index]
                && place_where_it_is(e, from, chosen, ranking->values[index]))
                ranking->values[index] = NULL;
        }
        for (unsigned index = 0; index < ranking->count; index++) {
            if (ranking->values[index])
                place_anywhere(chosen, loop->header, ranking->values[index]);
        }
    }
}

static unsigned find_register(const Registers *registers, const Node *value)
{
    FOR_EACH_REGISTER(index, registers_for(value->form))
    {
        if (registers->values[index] == value)
            return index;
    }
    return NO_REGISTER;
}

void plan_jump(Emitter *e, const Block *from)
{
    Block *target = from->successors[0];
    if (!target->registers) {
        target->registers = GRAPH_NEW(e->graph, Registers);
        (block_is_header(target) ? choose_for_loop : choose_for_join)(e, from, target->registers);
    }
    const Registers *there = target->registers;
    e->moves.count = 0;
    FOR_EACH_REGISTER(index, e->registers.dirty)
    {
        const Node *value = e->registers.values[index];
        if (lives_into(value, target)
            && !(there->dirty & ONLY_REGISTER(find_register(there, value))))
            plan_move(e, slot_location(value), value->form, value);
    }
    for (unsigned index = 0; index < REGISTER_COUNT; index++) {
        Node *value = there->values[index];
        if (value)
            plan_move(e, index, value->form, source_of(value, from));
    }
    FOR_EACH_IN(phi, target->phis)
    {
        if (find_register(there, phi) == NO_REGISTER)
            plan_move(e, slot_location(phi), phi->form, source_of(phi, from));
    }
}
