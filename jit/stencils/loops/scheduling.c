// Drops the operations that nothing needs, finds the others' results a home, and chains their
// stencils.
#include "jit/stencils/loops/program.h"

#include "runtime/operations/operators.h"

// In the order of the steps that fill A and B.
typedef enum HomeKind { HOME_SCALAR, HOME_SLOT, HOME_C, HOME_D, HOME_NONE } HomeKind;

typedef struct Home {
    HomeKind kind;
    uint16_t offset;
} Home;

typedef struct Usage {
    OperationId last_user;
    uint16_t count;
    bool needs_memory;
    Home home;
} Usage;

enum { MAX_SLOTS = 128 };

typedef struct Scheduler {
    const Program *program;
    Variant *variant;
    Usage *usages;
    VECTOR(Link) links;
    VECTOR(ScalarSlot) scalars;
    Obstacle obstacle;
    size_t state_size, state_limit;
    OperationId in_a;
    Home accumulators[MAX_REDUCTIONS];
    // Each home is free from this operation on.
    unsigned registers_free_from[2], slots_free_from[MAX_SLOTS];
    uint16_t slots[MAX_SLOTS];
} Scheduler;

static uint16_t reserve(Scheduler *scheduler, size_t size, size_t alignment)
{
    size_t offset = round_up(scheduler->state_size, alignment);
    if (offset + size > scheduler->state_limit) {
        scheduler->obstacle = OBSTACLE_TOO_LARGE;
        return 0;
    }
    scheduler->state_size = offset + size;
    return (uint16_t)offset;
}

static uint16_t reserve_lanes(Scheduler *scheduler)
{
    size_t size = (size_t)scheduler->program->visit->lane_count * sizeof(double);
    return reserve(scheduler, size, MIN(size, STATE_ALIGNMENT));
}

static void emit(Scheduler *scheduler, unsigned step, uint16_t operand)
{
    Link *last
        = scheduler->links.count ? &scheduler->links.items[scheduler->links.count - 1] : NULL;
    if (step == STEP_float_to_double && last && last->step == STEP_load_float)
        last->step = STEP_load_float_as_double;
    else if (!vector_push(&scheduler->links, (Link) { (uint16_t)step, operand }))
        scheduler->obstacle = OBSTACLE_MEMORY;
}

static void emit_fill(Scheduler *scheduler, Step from_scalar_word, Home home, LaneKind kind)
{
    ASSERT(home.kind != HOME_NONE);
    emit(scheduler, from_scalar_word + home.kind * LANE_KIND_COUNT + kind, home.offset);
}

static void emit_save(Scheduler *scheduler, Home home, LaneKind kind)
{
    emit(scheduler, STEP_a_to_slot_word + (home.kind - HOME_SLOT) * LANE_KIND_COUNT + kind,
        home.offset);
}

static bool is_live(const Scheduler *scheduler, unsigned id)
{
    return scheduler->usages[id].count || scheduler->program->operations.items[id].has_effect;
}

static void find_uses(Scheduler *scheduler)
{
    for (unsigned id = scheduler->program->operations.count - 1; id; id--) {
        const Operation *operation = &scheduler->program->operations.items[id];
        OperationId operands[] = { operation->a, operation->b, operation->c };
        for (unsigned index = 0; index < COUNT_OF(operands) && is_live(scheduler, id); index++) {
            Usage *usage = &scheduler->usages[operands[index]];
            usage->last_user = MAX(usage->last_user, id);
            usage->needs_memory |= index == 2;
            usage->count++;
        }
    }
}

static Home place_scalar(Scheduler *scheduler, const Operation *operation)
{
    uint16_t offset = reserve(scheduler, sizeof(double), sizeof(double));
    bool is_constant = operation->source == FROM_CONSTANT;
    if (is_constant || scheduler->program->graph->nodes[operation->detail].op == NODE_CONSTANT)
        scalar_store(scheduler->variant->state + offset, operation->form,
            is_constant ? operation->constant
                        : visit_number(scheduler->program->visit, operation->detail));
    else if (!vector_push(
                 &scheduler->scalars, (ScalarSlot) { operation->detail, offset, operation->form }))
        scheduler->obstacle = OBSTACLE_MEMORY;
    return (Home) { HOME_SCALAR, offset };
}

static Home place_result(Scheduler *scheduler, unsigned id)
{
    const Usage *usage = &scheduler->usages[id];
    for (unsigned index = 0; index < 2 && !usage->needs_memory; index++) {
        if (scheduler->registers_free_from[index] <= id) {
            scheduler->registers_free_from[index] = usage->last_user;
            return (Home) { HOME_C + index, 0 };
        }
    }
    for (unsigned index = 0; index < MAX_SLOTS; index++) {
        if (scheduler->slots_free_from[index] > id)
            continue;
        scheduler->slots_free_from[index] = usage->last_user;
        if (!scheduler->slots[index])
            scheduler->slots[index] = reserve_lanes(scheduler);
        return (Home) { HOME_SLOT, scheduler->slots[index] };
    }
    scheduler->obstacle = OBSTACLE_TOO_LARGE;
    return (Home) { HOME_SLOT, 0 };
}

static uint16_t place_operand(Scheduler *scheduler, const Operation *operation)
{
    Variant *variant = scheduler->variant;
    switch (operation->target) {
    case TARGET_OPERATION:
        return scheduler->usages[operation->c].home.offset;
    case TARGET_STREAM:
        if (variant->shapes[operation->detail].is_out_of_bounds)
            scheduler->obstacle = OBSTACLE_BOUNDS;
        if (!variant->streams[operation->detail])
            variant->streams[operation->detail]
                = reserve(scheduler, sizeof(ElementStream), sizeof(double));
        return variant->streams[operation->detail];
    case TARGET_REDUCTION:
        return variant->reductions[operation->detail].offset;
    case TARGET_CALL: {
        uint16_t offset = reserve(scheduler, sizeof(LaneCall), sizeof(double));
        ((LaneCall *)(variant->state + offset))->function
            = operation->detail == OP_mod ? number_remainder : number_power;
        return offset;
    }
    default:
        return 0;
    }
}

static bool commutes(Step step)
{
    return (step >= STEP_add_word && step <= STEP_add_double)
        || (step >= STEP_multiply_word && step <= STEP_multiply_double)
        || (step >= STEP_and_word && step <= STEP_xor_word);
}

static void fetch_operands(Scheduler *scheduler, const Operation *operation)
{
    const Operation *operations = scheduler->program->operations.items;
    OperationId a = operation->a, b = operation->b;
    if (b && b == scheduler->in_a && commutes(operation->step)) {
        b = a;
        a = operation->b;
    }
    if (b && b == scheduler->in_a)
        emit(scheduler, STEP_OF_KIND(b_from_a, operations[b].kind), 0);
    else if (b)
        emit_fill(
            scheduler, STEP_b_from_scalar_word, scheduler->usages[b].home, operations[b].kind);
    if (a && a != scheduler->in_a)
        emit_fill(
            scheduler, STEP_a_from_scalar_word, scheduler->usages[a].home, operations[a].kind);
}

// Whether the next operation to run is the last that wants the result, which can then stay in A.
static bool is_used_at_once(const Scheduler *scheduler, unsigned id)
{
    const Usage *usage = &scheduler->usages[id];
    for (unsigned next = id + 1; next < usage->last_user; next++) {
        if (is_live(scheduler, next)
            && scheduler->program->operations.items[next].source <= FROM_COPY)
            return false;
    }
    return !usage->needs_memory;
}

static void schedule(Scheduler *scheduler, unsigned id)
{
    const Operation *operation = &scheduler->program->operations.items[id];
    Home *home = &scheduler->usages[id].home;
    if (operation->source > FROM_COPY) {
        *home = operation->source == FROM_ACCUMULATOR ? scheduler->accumulators[operation->detail]
                                                      : place_scalar(scheduler, operation);
        return;
    }
    fetch_operands(scheduler, operation);
    if (operation->is_backward)
        emit(scheduler, STEP_negate_index, 0);
    if (operation->target == TARGET_ACCUMULATOR)
        emit_save(scheduler, scheduler->accumulators[operation->detail], operation->kind);
    else if (operation->source == FROM_STEP)
        emit(scheduler, operation->step, place_operand(scheduler, operation));
    if (operation->is_backward)
        emit(scheduler, STEP_negate_index, 0);
    scheduler->in_a = operation->has_effect ? operation->a : (OperationId)id;
    home->kind = HOME_NONE;
    if (!is_used_at_once(scheduler, id)) {
        *home = place_result(scheduler, id);
        emit_save(scheduler, *home, operation->kind);
    }
}

// An accumulator in memory would make each iteration wait for the store of the one before.
static void place_accumulators(Scheduler *scheduler)
{
    unsigned *free_from = scheduler->registers_free_from;
    if (scheduler->program->visit->lane_count == 1)
        free_from[0] = free_from[1] = UINT32_MAX;
    for (unsigned index = 0; index < scheduler->variant->reduction_count; index++) {
        Reduction *reduction = &scheduler->variant->reductions[index];
        Home *home = &scheduler->accumulators[index];
        *home = (Home) { HOME_SLOT, reduction->offset = reserve_lanes(scheduler) };
        if (reduction->is_in_order || free_from[1])
            continue;
        emit_fill(scheduler, STEP_a_from_scalar_word, *home, reduction->kind);
        home->kind = free_from[0] ? HOME_D : HOME_C;
        free_from[home->kind - HOME_C] = UINT32_MAX;
        emit_save(scheduler, *home, reduction->kind);
    }
}

static void save_accumulators(Scheduler *scheduler)
{
    for (unsigned index = 0; index < scheduler->variant->reduction_count; index++) {
        Home home = scheduler->accumulators[index];
        LaneKind kind = scheduler->variant->reductions[index].kind;
        if (home.kind == HOME_SLOT)
            continue;
        emit_fill(scheduler, STEP_a_from_scalar_word, home, kind);
        emit_save(scheduler, (Home) { HOME_SLOT, home.offset }, kind);
    }
}

// Returns the first link of an iteration.
static uint32_t schedule_all(Scheduler *scheduler)
{
    find_uses(scheduler);
    place_accumulators(scheduler);
    uint32_t loop_start = scheduler->links.count;
    for (unsigned id = 1; id < scheduler->program->operations.count; id++) {
        if (is_live(scheduler, id))
            schedule(scheduler, id);
    }
    emit(scheduler, STEP_repeat, 0);
    save_accumulators(scheduler);
    emit(scheduler, STEP_finish, 0);
    return loop_start;
}

static bool shrink_state(Variant *variant, size_t size)
{
    size = round_up(size, STATE_ALIGNMENT);
    char *state = aligned_alloc(STATE_ALIGNMENT, size);
    if (state)
        memcpy(state, variant->state, size);
    free(variant->state);
    return (variant->state = state);
}

Obstacle program_compile(const Program *program, const StencilSet *set)
{
    Variant *variant = program->variant;
    Scheduler scheduler = { program, variant, calloc(program->operations.count, sizeof(Usage)),
        .state_size = sizeof(intptr_t), .state_limit = MAX_STATE_SIZE(program->visit->lane_count) };
    variant->state = calloc(1, scheduler.state_limit);
    if (scheduler.usages && variant->state) {
        uint32_t loop_start = schedule_all(&scheduler);
        if (!scheduler.obstacle
            && (!shrink_state(variant, scheduler.state_size)
                || !chain_compile(program->visit->vm, &variant->chain, "vector loop", set,
                    scheduler.links.items, scheduler.links.count, loop_start)))
            scheduler.obstacle = OBSTACLE_MEMORY;
    } else {
        scheduler.obstacle = OBSTACLE_MEMORY;
    }
    variant->slots = scheduler.scalars.items;
    variant->slot_count = scheduler.scalars.count;
    free(scheduler.usages);
    vector_release(&scheduler.links);
    return scheduler.obstacle;
}
