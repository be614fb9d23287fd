// Makes nodes and constants.
#include "jit/backend/language.h"

#include <string.h>

void graph_fail(Graph *graph, const char *reason)
{
    graph->failure_reason = reason;
    longjmp(graph->failure, 1);
}

static void *allocate_uncleared(Graph *graph, size_t size)
{
    graph_spend(graph, size / sizeof(void *));
    void *block = arena_allocate(&graph->arena, size);
    if (!block)
        graph_fail(graph, "memory ran out");
    return block;
}

void *graph_allocate(Graph *graph, size_t size)
{
    return memset(allocate_uncleared(graph, size), 0, size);
}

void *graph_grow(Graph *graph, const void *items, uint32_t *capacity, size_t item_size)
{
    size_t size = *capacity * item_size;
    *capacity = 2 * *capacity + 16;
    void *grown = allocate_uncleared(graph, *capacity * item_size);
    return size ? memcpy(grown, items, size) : grown;
}

Node *node_create(Graph *graph, const Node *pattern)
{
    Node *node = allocate_uncleared(graph, sizeof(Node) + pattern->input_count * sizeof(Node *));
    *node = *pattern;
    node->flags = node_kind_flags(graph, node->kind);
    node->number = !node_is_constant(node) ? ++graph->node_count : 0;
    node->inputs = (Node **)(node + 1);
    for (uint32_t index = 0; index < pattern->input_count; index++)
        node->inputs[index] = pattern->inputs[index];
    return node;
}

void block_append(Block *block, Node *node)
{
    node->block = block;
    node->next = NULL;
    *block->end = node;
    block->end = &node->next;
}

void block_filter(Block *block, bool (*keeps)(void *context, Node *node), void *context)
{
    Node *node = block->first;
    block->first = NULL;
    block->end = &block->first;
    for (Node *next; node; node = next) {
        next = node->next;
        if (keeps(context, node))
            block_append(block, node);
    }
}

Node *phi_create(Graph *graph, Block *block, int32_t variable)
{
    return block->phis = node_create(graph,
               &(Node) { .kind = NODE_phi,
                   .form = FORM_TAGGED,
                   .types = TYPE_ANY,
                   .variable = variable,
                   .block = block,
                   .next = block->phis });
}

static Node *constant_create(Graph *graph, Form form, Types types, int64_t bits)
{
    return node_create(
        graph, &(Node) { .kind = NODE_constant, .form = form, .types = types, .bits = bits });
}

Node *constant_int32(Graph *graph, int32_t number)
{
    return constant_create(graph, FORM_INT32, TYPE_INT32, number);
}

Node *constant_double(Graph *graph, double number)
{
    uint64_t bits = __builtin_isnan(number) ? CANONICAL_NAN_BITS : double_to_bits(number);
    Node *node = constant_create(graph, FORM_DOUBLE, TYPE_NUMBER, (int64_t)bits);
    node->may_be_whole = value_is_int32(value_from_number(number));
    return node;
}

Node *constant_int64(Graph *graph, int64_t number)
{
    return constant_create(graph, FORM_INT64, TYPE_INTERNAL, number);
}

// Its bits are those of the equal double.
Node *constant_float(Graph *graph, float number)
{
    return constant_create(graph, FORM_FLOAT, TYPE_NUMBER, (int64_t)double_to_bits(number));
}

Node *constant_boolean(Graph *graph, bool truth)
{
    return constant_create(graph, FORM_BOOLEAN, TYPE_BOOLEAN, truth);
}

Node *constant_word(Graph *graph, uint64_t bits, Types types)
{
    return constant_create(graph, FORM_TAGGED, types, (int64_t)bits);
}

Value constant_as_value(const Node *constant)
{
    return form_box(constant->form, (uint64_t)constant->bits);
}
