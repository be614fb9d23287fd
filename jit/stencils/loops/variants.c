// Finds the variant of a loop that suits a visit, or compiles one.
#include "jit/stencils/loops/program.h"
#include "support/os/memory.h"

enum { MAX_VARIANTS = 24 };

// A counter has a first and a last value. For anything else they are the same.
static double last_value(const Visit *visit, NodeId id)
{
    return node_has(visit->graph, id, NODE_IS_LINEAR)
        ? visit->linears[id].start + (double)visit->linears[id].step * (visit->iterations - 1)
        : visit_number(visit, id);
}

static bool input_is_within(const Visit *visit, NodeId id, const Range *range)
{
    return range_holds(range, visit_number(visit, id))
        && (!node_has(visit->graph, id, NODE_IS_LINEAR)
            || range_holds(range, last_value(visit, id)));
}

static bool has_same_shapes(const Variant *variant, const Visit *visit)
{
    return !memcmp(
        variant->shapes, visit->shapes, visit->graph->access_count * sizeof(AccessShape));
}

static bool has_room_for_inputs(const Variant *variant, const Visit *visit)
{
    const NodeList *inputs = &visit->graph->lane_inputs;
    for (unsigned index = 0; index < inputs->count; index++) {
        if (!input_is_within(visit, inputs->items[index], &variant->ranges[index]))
            return false;
    }
    return true;
}

static Range speculate_range(const Visit *visit, NodeId id, unsigned caution)
{
    double number = visit_number(visit, id);
    if (node_has(visit->graph, id, NODE_IS_BOOLEAN))
        return range_of_integers(number, number);
    // Of a reduction's variable it matters only whether it is an integer.
    if (node_has(visit->graph, id, NODE_IS_ACCUMULATING)) {
        Range whole = range_of_integers(-MAX_EXACT_SUM, MAX_EXACT_SUM), real = RANGE_OF_ANY;
        real.may_be_nan = isnan(number);
        return range_holds(&whole, number) ? whole : real;
    }
    return range_union(range_around(number, caution), range_around(last_value(visit, id), caution));
}

// Each variant with the same shapes covers those before it, and guesses wider where they were
// wrong.
static void speculate_ranges(
    Variant *variant, const Visit *visit, const Variant *previous, unsigned caution)
{
    const NodeList *inputs = &visit->graph->lane_inputs;
    for (unsigned index = 0; index < inputs->count; index++) {
        NodeId id = inputs->items[index];
        Range speculated = speculate_range(visit, id, caution);
        if (previous && input_is_within(visit, id, &previous->ranges[index]))
            variant->ranges[index] = previous->ranges[index];
        else
            variant->ranges[index]
                = previous ? range_union(speculated, previous->ranges[index]) : speculated;
    }
}

static Obstacle compile(Variant *variant, const Visit *visit, const StencilSet *set)
{
    Program *program = calloc(1, sizeof(Program));
    if (!program)
        return OBSTACLE_MEMORY;
    program->graph = visit->graph;
    program->visit = visit;
    program->variant = variant;
    program_lower(program);
    Obstacle obstacle = program->obstacle ? program->obstacle : program_compile(program, set);
    vector_release(&program->operations);
    free(program);
    return obstacle;
}

void variant_compile(Variant *variant, const Visit *visit, const StencilSet *set)
{
    if (variant->obstacle != OBSTACLE_DEFERRED)
        return;
    variant->obstacle = compile(variant, visit, set);
    heap_report_external(visit->vm, variant_size(variant));
}

static Obstacle find_or_add(const Visit *visit, Variant **list, Variant **found)
{
    const Variant *previous = NULL;
    unsigned count = 0, similar_count = 0;
    for (; *list; list = &(*list)->next, count++) {
        if (!has_same_shapes(*list, visit))
            continue;
        *found = *list;
        if (has_room_for_inputs(*list, visit))
            return OBSTACLE_NONE;
        previous = *list;
        similar_count++;
    }
    if (count == MAX_VARIANTS)
        return OBSTACLE_VARIED;
    Variant *variant = calloc(1, sizeof(Variant) + visit->graph->lane_inputs.count * sizeof(Range));
    if (!variant)
        return OBSTACLE_MEMORY;
    variant->obstacle = OBSTACLE_DEFERRED;
    memcpy(variant->shapes, visit->shapes, visit->graph->access_count * sizeof(AccessShape));
    speculate_ranges(variant, visit, previous, similar_count / 2);
    *found = *list = variant;
    return OBSTACLE_NONE;
}

Obstacle variant_find(const Visit *visit, const StencilSet *set, Variant **list, Variant **found)
{
    CHECK(find_or_add(visit, list, found));
    if (!visit->vm->deferral_depth)
        variant_compile(*found, visit, set);
    return (*found)->obstacle;
}

size_t variant_size(Variant *variant)
{
    return memory_block_size(variant) + memory_block_size(variant->state)
        + memory_block_size(variant->slots) + variant->chain.code.size;
}

void variant_free(Vm *vm, Variant *variant)
{
    if (variant->chain.entry)
        code_allocator_free(&vm->code_allocator, &variant->chain.code);
    free(variant->state);
    free(variant->slots);
    free(variant);
}
