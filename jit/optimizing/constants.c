// Makes nodes for a script's values, and keeps alive the cells among them.
#include "jit/optimizing/script_graph.h"

#include "runtime/vm.h"

void graph_embed(Graph *graph, const void *pointer)
{
    enum { RECENT = 8 };
    __auto_type cells = &script_of(graph)->result->cells;
    for (uint32_t index = cells->count - MIN(cells->count, RECENT); index < cells->count; index++) {
        if (cells->items[index] == pointer)
            return;
    }
    if (!heap_vector_push(script_of(graph)->vm, cells, pointer))
        graph_fail(graph, "memory ran out");
}

Node *constant_pointer(Graph *graph, const void *pointer)
{
    graph_embed(graph, pointer);
    return constant_word(graph, (uintptr_t)pointer, TYPE_INTERNAL);
}

Node *constant_value(Graph *graph, Value value)
{
    if (value_is_int32(value))
        return constant_int32(graph, value_as_int32(value));
    if (value_is_number(value))
        return constant_double(graph, value_as_double(value));
    if (value_is_boolean(value))
        return constant_boolean(graph, value == VALUE_TRUE);
    if (!value || !value_is_cell(value))
        return constant_word(graph, value,
            !value                    ? TYPE_EMPTY
                : value == VALUE_NULL ? TYPE_NULL
                                      : TYPE_UNDEFINED);
    graph_embed(graph, value_as_cell(value));
    return constant_word(graph, value, TYPE_OF_CELL(cell_type(value_as_cell(value))));
}
