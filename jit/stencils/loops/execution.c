// Runs a variant of a loop, a chunk of iterations at a time, and brings the variables up to date.
#include "jit/stencils/loops/variant.h"

#include "runtime/builtins/known_functions.h"

void scalar_store(char *place, ScalarForm form, double number)
{
    if (form == SCALAR_DOUBLE)
        *(double *)place = number;
    else if (form == SCALAR_FLOAT)
        *(float *)place = (float)number;
    else if (form == SCALAR_MASK)
        *(int32_t *)place = -(number != 0);
    else
        *(int32_t *)place = double_to_int32(number) & (form == SCALAR_SHIFT_COUNT ? 31 : -1);
}

static Obstacle fill_state(const Variant *variant, const Visit *visit)
{
    for (unsigned index = 0; index < visit->graph->access_count; index++) {
        const Access *access = &visit->accesses[index];
        if (access->length < variant->least_lengths[index])
            return OBSTACLE_BOUNDS;
        if (!variant->streams[index])
            continue;
        // Going backward, a vector starts at the element of its last iteration.
        intptr_t lead = variant->shapes[index].direction < 0 ? visit->lane_count - 1 : 0;
        *(ElementStream *)(variant->state + variant->streams[index])
            = (ElementStream) { access->first + lead * access->stride, access->stride };
    }
    for (uint32_t position = 0; position < variant->slot_count; position++) {
        const ScalarSlot *slot = &variant->slots[position];
        scalar_store(variant->state + slot->offset, slot->form,
            slot->form == SCALAR_STEP ? visit->linears[slot->node].step
                                      : visit_number(visit, slot->node));
    }
    return OBSTACLE_NONE;
}

static double wrap(const Variable *variable, double number)
{
    uint32_t bits = (uint32_t)double_to_int32(number) & variable->wrap_mask;
    return variable->wraps_signed ? (int32_t)bits : (double)bits;
}

// An iteration that adds no term leaves the variable alone, so wrapping it must change nothing.
static bool can_start_from(const Variable *variable, const Reduction *reduction, Value value)
{
    int32_t word;
    if (!value_is_number(value))
        return false;
    double number = value_as_number(value);
    if (variable->fold == FOLD_WRAPPED_SUM)
        return double_to_bits(wrap(variable, number)) == double_to_bits(number);
    if (variable->fold == FOLD_SUM)
        return reduction->is_in_order || fabs(number) <= MAX_EXACT_SUM;
    return variable->fold > FOLD_XOR || value_to_exact_int32(value, &word);
}

static double fold(const Variable *variable, double total, double term)
{
    switch (variable->fold) {
    case FOLD_SUM:
        return total + term;
    case FOLD_WRAPPED_SUM:
        return wrap(variable, total + term);
    case FOLD_AND:
        return (int32_t)total & (int32_t)term;
    case FOLD_OR:
        return (int32_t)total | (int32_t)term;
    case FOLD_XOR:
        return (int32_t)total ^ (int32_t)term;
    case FOLD_MIN:
    case FOLD_MAX:
        return known_function_apply(
            variable->fold == FOLD_MIN ? BUILTIN_math_min : BUILTIN_math_max, total, term);
    case FOLD_LESS:
        return term < total ? term : total;
    case FOLD_LESS_OR_EQUAL:
        return term <= total ? term : total;
    case FOLD_GREATER:
        return term > total ? term : total;
    default:
        return term >= total ? term : total;
    }
}

static size_t lane_size(LaneKind kind)
{
    return kind == LANES_DOUBLE ? sizeof(double) : sizeof(int32_t);
}

static bool begin_reduction(const Variant *variant, const Visit *visit, const Reduction *reduction)
{
    const Variable *variable = &visit->graph->variables[reduction->variable];
    Value value = *visit->locations[reduction->variable];
    char *lanes = variant->state + reduction->offset;
    if (!can_start_from(variable, reduction, value))
        return false;
    double start = reduction->is_in_order ? value_as_number(value)
                                          : fold_identity(variable->fold, reduction->kind);
    for (int lane = 0; lane < visit->lane_count; lane++)
        scalar_store(lanes + lane * lane_size(reduction->kind), reduction->kind, start);
    return true;
}

static void end_reduction(const Variant *variant, const Visit *visit, const Reduction *reduction)
{
    const Variable *variable = &visit->graph->variables[reduction->variable];
    Value *location = visit->locations[reduction->variable];
    const void *lanes = variant->state + reduction->offset;
    double total = reduction->is_in_order ? *(const double *)lanes : value_as_number(*location);
    for (int lane = 0; !reduction->is_in_order && lane < visit->lane_count; lane++) {
        total = fold(variable, total,
            reduction->kind == LANES_WORD        ? ((const int32_t *)lanes)[lane]
                : reduction->kind == LANES_FLOAT ? (double)((const float *)lanes)[lane]
                                                 : ((const double *)lanes)[lane]);
    }
    *location = value_from_number(total);
}

// Copies what the stores of these iterations cover to `saved`, or back from there.
static void transfer_stored(
    const Visit *visit, int32_t start, int32_t end, uint64_t *saved, bool restores)
{
    const Graph *graph = visit->graph;
    for (unsigned index = 0; index < graph->access_count; index++) {
        const Access *access = &visit->accesses[index];
        if (graph->nodes[graph->accesses[index]].op != OP_put_by_value)
            continue;
        char *element = access->first + start * access->stride;
        WITH_CONSTANT_SIZE(element_size(visit->shapes[index].type),
            for (int32_t iteration = start; iteration < end; iteration++, saved++,
                 element += access->stride) memcpy(restores ? element : (char *)saved,
                restores ? (char *)saved : element, size))
    }
}

// A last vector that is not full starts early, and so repeats some iterations of the one before.
static void run_iterations(const Variant *variant, const Visit *visit, int32_t start, int32_t end)
{
    int32_t whole_end = end & -visit->lane_count, last = end - visit->lane_count;
    if (whole_end == end || !visit->works_in_place) {
        chain_run(&variant->chain, variant->state, start, whole_end);
    } else {
        uint64_t saved[MAX_ACCESSES * MAX_LANE_COUNT];
        int32_t before_last = whole_end - visit->lane_count;
        if (start < before_last)
            chain_run(&variant->chain, variant->state, start, before_last);
        transfer_stored(visit, last, whole_end, saved, false);
        chain_run(&variant->chain, variant->state, before_last, whole_end);
        transfer_stored(visit, last, whole_end, saved, true);
    }
    if (whole_end < end)
        chain_run(&variant->chain, variant->state, last, end);
}

static bool run_chunk(const Variant *variant, const Visit *visit, int32_t start, int32_t end)
{
    for (unsigned index = 0; index < variant->reduction_count; index++) {
        if (!begin_reduction(variant, visit, &variant->reductions[index]))
            return false;
    }
    run_iterations(variant, visit, start, end);
    for (unsigned index = 0; index < variant->reduction_count; index++)
        end_reduction(variant, visit, &variant->reductions[index]);
    return true;
}

Obstacle variant_run(const Variant *variant, const Visit *visit)
{
    const Graph *graph = visit->graph;
    CHECK(fill_state(variant, visit));
    int32_t done = 0;
    do {
        // Every chunk has a whole vector.
        int32_t end = visit->iterations - done <= MAX_ITERATIONS_BETWEEN_POLLS
            ? visit->iterations
            : done + MAX_ITERATIONS_BETWEEN_POLLS - MAX_LANE_COUNT;
        if (!run_chunk(variant, visit, done, end))
            break;
        done = end;
    } while (
        done < visit->iterations && __atomic_load_n(&visit->vm->register_limit, __ATOMIC_RELAXED));
    for (unsigned index = 0; index < graph->linears.count; index++) {
        NodeId id = graph->linears.items[index];
        Linear linear = visit->linears[id];
        if (graph->nodes[id].op == NODE_INPUT)
            *visit->locations[graph->nodes[id].detail]
                = value_from_int32((int32_t)(linear.start + (int64_t)linear.step * done));
    }
    return done ? OBSTACLE_NONE : OBSTACLE_ACCUMULATOR;
}
