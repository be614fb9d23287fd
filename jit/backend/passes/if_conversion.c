// Turns a branch that only chooses between int32s into conditional moves, which are never
// mispredicted.
#include "jit/backend/graph.h"

// Both arms' work is always done, so there must be little of it.
enum { MAX_SELECTS = 3 };

// The blocks from one way out of a branch up to a join.
typedef struct Arm {
    Block *first, *last;
    uint32_t select_count;
} Arm;

// Returns the join, or NULL if the arm does anything but select.
static Block *follow_arm(Graph *graph, Block *first, Arm *arm)
{
    *arm = (Arm) { .first = first };
    Block *block = first;
    for (; block->predecessor_count == 1; block = block->successors[0]) {
        graph_spend(graph, 1);
        if (block->is_cold || block->loop != first->loop || block->terminator->kind != NODE_jump)
            return NULL;
        FOR_EACH_IN(node, block->first)
        {
            if (node->kind != NODE_select || ++arm->select_count > MAX_SELECTS)
                return NULL;
        }
        arm->last = block;
    }
    return block;
}

// With one predecessor left, a join's phis are trivial.
static Node *input_from(const Node *phi, const Arm *arm)
{
    Node *input = phi->inputs[arm->last->position_in_successor];
    while (input->kind == NODE_phi && input->input_count == 1)
        input = input->inputs[0];
    return input;
}

static bool is_worth_converting(Graph *graph, const Block *join, const Arm *arms)
{
    uint32_t count = arms[0].select_count + arms[1].select_count;
    FOR_EACH_IN(phi, join->phis)
    {
        const Node *chosen = input_from(phi, &arms[0]), *other = input_from(phi, &arms[1]);
        graph_spend(graph, 1 + join->predecessor_count / 8);
        if (nodes_are_same(chosen, other))
            continue;
        if (chosen->form != FORM_INT32 || other->form != FORM_INT32)
            return false;
        count++;
    }
    return count <= MAX_SELECTS;
}

// Leaves the arm's blocks with no terminators, which marks them as removed.
static void absorb_arm(Block *block, const Arm *arm)
{
    for (Block *each = arm->first;; each = each->successors[0]) {
        for (Node *node = each->first, *next; node; node = next) {
            next = node->next;
            node->block = block;
            node->guard = NULL;
            block_append(block, node);
        }
        FOR_EACH_IN(phi, each->phis)
        phi->replacement = phi->inputs[0];
        each->terminator = NULL;
        if (each == arm->last)
            return;
    }
}

static Node *append_select(Graph *graph, Block *block, Node *chosen, Node *other)
{
    const Node *branch = block->terminator;
    Node *select = node_create(graph,
        &(Node) { .kind = NODE_select,
            .form = FORM_INT32,
            .types = TYPE_INT32,
            .condition = branch->condition,
            .site = branch->site,
            .inputs = (Node *[]) { branch->inputs[0], branch->inputs[1], chosen, other },
            .input_count = 4 });
    block_append(block, select);
    return select;
}

// The last predecessor takes its place.
static void remove_predecessor(Block *join, uint32_t position)
{
    uint32_t last = --join->predecessor_count;
    join->predecessors[position] = join->predecessors[last];
    join->predecessors[position]->position_in_successor = position;
    FOR_EACH_IN(phi, join->phis)
    {
        phi->inputs[position] = phi->inputs[last];
        phi->input_count = last;
    }
}

static void convert(Graph *graph, Block *block, Block *join, const Arm *arms)
{
    uint32_t position = arms[0].last->position_in_successor;
    absorb_arm(block, &arms[0]);
    absorb_arm(block, &arms[1]);
    FOR_EACH_IN(phi, join->phis)
    {
        Node *chosen = input_from(phi, &arms[0]), *other = input_from(phi, &arms[1]);
        phi->inputs[position]
            = nodes_are_same(chosen, other) ? chosen : append_select(graph, block, chosen, other);
    }
    block->terminator->kind = NODE_jump;
    block->terminator->input_count = 0;
    block->terminator->guard = NULL;
    block->successors[0] = join;
    block->successor_count = 1;
    block->position_in_successor = position;
    join->predecessors[position] = block;
    remove_predecessor(join, arms[1].last->position_in_successor);
}

static bool try_to_convert(Graph *graph, Block *block)
{
    const Node *branch = block->terminator;
    if (!branch || branch->kind != NODE_branch || branch->variant != PREDICATE_INT32
        || branch->condition >= IF_ZERO || branch->inputs[0]->form != FORM_INT32
        || branch->inputs[1]->form != FORM_INT32)
        return false;
    Arm arms[2];
    Block *join = follow_arm(graph, block->successors[0], &arms[0]);
    if (!join || join != follow_arm(graph, block->successors[1], &arms[1]) || block_is_header(join)
        || arms[0].first->loop != block->loop || arms[1].first->loop != block->loop
        || !is_worth_converting(graph, join, arms))
        return false;
    convert(graph, block, join, arms);
    return true;
}

static void drop_removed_blocks(Graph *graph)
{
    uint32_t count = 0;
    FOR_EACH_BLOCK(block, graph)
    {
        if (block->terminator) {
            while (block->dominator && !block->dominator->terminator)
                block->dominator = block->dominator->dominator;
            block->number = count;
            graph->blocks.items[count++] = block;
        }
        for (Loop *loop = block->loop; loop && loop->last == block; loop = loop->outer)
            loop->last = graph->blocks.items[count - 1];
    }
    graph->blocks.count = count;
}

// Inner branches come first, so that a chain of them becomes one block.
void graph_convert_branches(Graph *graph)
{
    bool has_converted = false;
    for (uint32_t number = graph->blocks.count; number--;)
        has_converted |= try_to_convert(graph, graph->blocks.items[number]);
    if (!has_converted)
        return;
    drop_removed_blocks(graph);
    graph_simplify(graph);
}
