// Gathers accesses into records, and checks that iterations which run side by side do not disturb
// each other.
#include "jit/stencils/loops/visit.h"

static const Node *node_of(const Visit *visit, unsigned access)
{
    return &visit->graph->nodes[visit->graph->accesses[access]];
}

static bool is_store(const Visit *visit, unsigned access)
{
    return node_of(visit, access)->op == OP_put_by_value;
}

static bool spans_meet(Span first, Span second)
{
    return first.start < second.end && second.start < first.end;
}

static Span find_span(const Visit *visit, unsigned index)
{
    const Access *access = &visit->accesses[index];
    size_t size = element_size(visit->shapes[index].type);
    uintptr_t first = (uintptr_t)access->first;
    if (visit->shapes[index].is_out_of_bounds)
        return (Span) { 0 };
    if (access_is_lookup(visit->graph, node_of(visit, index)))
        return (Span) { first, first + access->length * size };
    uintptr_t last = first + (uintptr_t)(access->stride * (visit->iterations - 1));
    return (
        Span) { MIN(first, last), MAX(first, last) + MAX(size, visit->shapes[index].record_size) };
}

static void form_records(Visit *visit, uint64_t ungrouped)
{
    const Access *accesses = visit->accesses;
    while (ungrouped) {
        unsigned leader = (unsigned)__builtin_ctzll(ungrouped);
        for (uint64_t rest = ungrouped; rest; rest &= rest - 1) {
            unsigned index = (unsigned)__builtin_ctzll(rest);
            if (accesses[index].span.start < accesses[leader].span.start)
                leader = index;
        }
        for (uint64_t rest = ungrouped; rest; rest &= rest - 1) {
            unsigned index = (unsigned)__builtin_ctzll(rest);
            AccessShape *shape = &visit->shapes[index];
            uintptr_t offset = (uintptr_t)accesses[index].first - (uintptr_t)accesses[leader].first;
            if (offset >= shape->record_size || offset % element_size(shape->type)
                || shape->type != visit->shapes[leader].type
                || accesses[index].stride != accesses[leader].stride)
                continue;
            shape->leader = (uint8_t)leader;
            shape->offset = (uint8_t)offset;
            ungrouped &= ~((uint64_t)1 << index);
        }
    }
}

static void dissolve_record(Visit *visit, AccessShape member)
{
    for (unsigned index = 0; member.record_size && index < visit->graph->access_count; index++) {
        AccessShape *shape = &visit->shapes[index];
        if (shape->record_size && shape->leader == member.leader)
            *shape = (AccessShape) { .type = shape->type };
    }
}

// Side by side, every iteration makes the `earlier` access before any makes the `later`. That is
// wrong if some iteration's `later` touches what the `earlier` of an iteration soon after it does.
static bool is_reordered(const Visit *visit, unsigned earlier, unsigned later)
{
    const Access *first = &visit->accesses[earlier], *second = &visit->accesses[later];
    if (first->stride != second->stride)
        return true;
    int64_t first_size = (int64_t)element_size(visit->shapes[earlier].type);
    int64_t second_size = (int64_t)element_size(visit->shapes[later].type);
    int64_t distance = (intptr_t)((uintptr_t)first->first - (uintptr_t)second->first);
    for (int lane = 1; distance && lane < visit->lane_count; lane++) {
        int64_t offset = distance + (int64_t)lane * first->stride;
        if (offset < second_size && -offset < first_size)
            return true;
    }
    // Elements of different sizes may overlap their neighbours' even where they start together.
    int64_t stride = first->stride < 0 ? -(int64_t)first->stride : first->stride;
    return stride < MAX(first_size, second_size);
}

// Clears `can_repeat` if a store that lands on another iteration's could not be taken back.
static Obstacle check_store(Visit *visit, unsigned store, bool *can_repeat)
{
    Span span = visit->accesses[store].span;
    for (unsigned other = 0; other < visit->graph->access_count; other++) {
        AccessShape own = visit->shapes[store], others = visit->shapes[other];
        // A record's whole width is stored, from its leader on.
        Span written = own.record_size ? visit->accesses[own.leader].span : span;
        Span touched = visit->accesses[others.record_size ? others.leader : other].span;
        if (other == store || !spans_meet(written, touched))
            continue;
        visit->works_in_place |= !is_store(visit, other);
        if (own.record_size && others.record_size && own.leader == others.leader)
            continue;
        if (is_reordered(visit, MIN(store, other), MAX(store, other)))
            return OBSTACLE_OVERLAP;
        if (is_store(visit, other) && is_reordered(visit, MAX(store, other), MIN(store, other)))
            *can_repeat = false;
        // A record is loaded early and stored late, so it must have its memory to itself.
        dissolve_record(visit, own);
        dissolve_record(visit, others);
    }
    return OBSTACLE_NONE;
}

Obstacle visit_check_overlaps(Visit *visit)
{
    _Static_assert(MAX_ACCESSES <= 64, "each has a bit");
    uint64_t in_records = 0;
    for (unsigned index = 0; index < visit->graph->access_count; index++) {
        visit->accesses[index].span = find_span(visit, index);
        in_records |= (uint64_t)(visit->shapes[index].record_size != 0) << index;
    }
    form_records(visit, in_records);
    bool can_repeat = !visit->graph->counts_terms;
    visit->works_in_place = false;
    for (unsigned index = 0; index < visit->graph->access_count; index++) {
        if (!is_store(visit, index))
            continue;
        CHECK(check_store(visit, index, &can_repeat));
        can_repeat &= !other_threads_see(visit->accesses[index].array);
    }
    if (!can_repeat)
        visit->iterations &= -visit->lane_count;
    return OBSTACLE_NONE;
}

Obstacle visit_check_fixed_elements(const Visit *visit)
{
    for (unsigned fixed = 0; fixed < visit->fixed_element_count; fixed++) {
        for (unsigned index = 0; index < visit->graph->access_count; index++) {
            if (spans_meet(visit->accesses[index].span, visit->fixed_elements[fixed])
                && is_store(visit, index))
                return OBSTACLE_OVERLAP;
        }
    }
    return OBSTACLE_NONE;
}
