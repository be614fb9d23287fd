// Finds where each access of a loop starts, and keeps the iterations within every array's bounds.
#include "jit/stencils/loops/visit.h"

// A filter's first few iterations may look back past the start.
enum { MAX_EARLY_ITERATIONS = 4 };

// Records of these sizes fit one or two words.
static bool can_be_in_record(int64_t stride, int64_t size)
{
    int64_t bytes = llabs(stride);
    return bytes > size && (bytes <= 4 || bytes == 8);
}

static bool is_in_bounds(const TypedArray *array, int64_t index)
{
    return index >= 0 && index < array->length;
}

// How many iterations stay in the array, if each takes `width` elements from its index up.
static int32_t iterations_in_bounds(
    const Visit *visit, const TypedArray *array, Linear index, int64_t width)
{
    int64_t top = (int64_t)array->length - width;
    int64_t last = index.start + (int64_t)index.step * (visit->iterations - 1);
    if (index.start < 0 || index.start > top)
        return 0;
    if (last >= 0 && last <= top)
        return visit->iterations;
    return (int32_t)((last < 0 ? -index.start : top - index.start) / index.step + 1);
}

// Returns how many elements each iteration's access spans.
static int64_t choose_shape(
    const Visit *visit, const Node *node, const TypedArray *array, AccessShape *shape)
{
    Linear index = visit->linears[node->right];
    int64_t size = (int64_t)element_size(shape->type), stride = index.step * size;
    int64_t width = llabs(index.step);
    int8_t direction = index.step > 0 ? 1 : -1;
    if (index.step == 1 || (index.step == -1 && visit->lane_count > 1)) {
        shape->direction = direction;
    } else if (visit->lane_count == 1 || index.start + width > array->length) {
        return 1;
    } else if (can_be_in_record(stride, size) && !other_threads_see(array)) {
        shape->direction = direction;
        shape->record_size = (uint8_t)(width * size);
    } else if (node->op == OP_get_by_value && size >= 4 && (stride == 12 || stride == 16)) {
        shape->wide_stride = (uint8_t)stride;
    } else {
        return 1;
    }
    return width;
}

static Obstacle locate_strided(Visit *visit, const Node *node, const TypedArray *array)
{
    Access *access = &visit->accesses[node->access];
    AccessShape *shape = &visit->shapes[node->access];
    Linear index = visit->linears[node->right];
    bool is_store = node->op == OP_put_by_value;
    if (is_store && node->condition != NODE_TRUE && other_threads_see(array))
        return OBSTACLE_SHARED;
    if (is_store && !index.step)
        return OBSTACLE_STORE_INDEX;
    if (!is_in_bounds(array, index.start)
        && is_in_bounds(array, index.start + (int64_t)index.step * MAX_EARLY_ITERATIONS))
        return OBSTACLE_EARLY;
    int32_t iterations
        = iterations_in_bounds(visit, array, index, choose_shape(visit, node, array, shape));
    if (iterations < visit->least_iterations) {
        *shape = (AccessShape) { .type = shape->type, .is_out_of_bounds = true };
        return is_store ? OBSTACLE_BOUNDS : OBSTACLE_NONE;
    }
    visit->iterations = iterations;
    access->first = (char *)typed_array_address(array, (size_t)index.start);
    access->stride = (intptr_t)index.step * (intptr_t)element_size(shape->type);
    return OBSTACLE_NONE;
}

Obstacle visit_locate_accesses(Visit *visit)
{
    const Graph *graph = visit->graph;
    for (unsigned index = 0; index < graph->access_count; index++) {
        const Node *node = &graph->nodes[graph->accesses[index]];
        Value base = visit->values[node->left];
        const TypedArray *array = value_as_cell(base);
        if (!value_is_typed_array(base) || typed_array_type(array) >= ELEMENT_float16)
            return OBSTACLE_ARRAY;
        visit->accesses[index]
            = (Access) { array, array->data, array->length, .first = array->data };
        visit->shapes[index] = (AccessShape) { .type = (uint8_t)typed_array_type(array) };
        if (!access_is_lookup(graph, node))
            CHECK(locate_strided(visit, node, array));
    }
    return OBSTACLE_NONE;
}

bool visit_has_same_arrays(const Visit *visit)
{
    const Graph *graph = visit->graph;
    for (unsigned index = 0; index < graph->access_count; index++) {
        const Access *access = &visit->accesses[index];
        Value base = visit->values[graph->nodes[graph->accesses[index]].left];
        const TypedArray *array = value_as_cell(base);
        if (!value_is_typed_array(base) || array->data != access->data
            || array->length != access->length
            || typed_array_type(array) != visit->shapes[index].type || other_threads_see(array))
            return false;
    }
    return true;
}
