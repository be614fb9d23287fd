// Replaces a phi of fresh allocations with one allocation of phis, which can then be removed.
//
// An iterator's `next` that returns either of two literals is the usual case.
#include "jit/backend/graph.h"

enum { WORD = sizeof(Value), MAX_MERGED_WORDS = 16, MAX_MERGED_ALLOCATIONS = 8 };

// While this runs, Node.first_word counts the phis that use a node, and Node.escapes is set if any
// other use keeps it from being merged.
static void forget_uses(Node *node)
{
    node->first_word = 0;
    node->escapes = false;
}

static bool is_word_access(const Node *node, NodeKind kind)
{
    return node->kind == kind && node->variant == MEMORY_WORD
        && node->input_count == (kind == NODE_load ? 1 : 2) && node->bits >= 0
        && node->bits < (int64_t)MAX_MERGED_WORDS * WORD;
}

static bool allows_merging(const Node *user, const Node *base)
{
    if (user->kind == NODE_check || user->kind == NODE_branch)
        return user->variant == PREDICATE_STRUCTURE;
    return is_word_access(user, NODE_load)
        || (is_word_access(user, NODE_store)
            && (base->kind == NODE_phi || user->block == base->block));
}

static void note_uses(const Node *user)
{
    for (uint32_t index = 0; index < user->input_count; index++) {
        Node *input = user->inputs[index];
        if (input->kind != NODE_phi && input->kind != NODE_allocate)
            continue;
        if (user->kind == NODE_phi)
            input->first_word++;
        else if (index || !allows_merging(user, input))
            input->escapes = true;
    }
}

static void find_uses(Graph *graph)
{
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(phi, block->phis)
        forget_uses(phi);
        FOR_EACH_IN(node, block->first)
        forget_uses(node);
    }
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(phi, block->phis)
        note_uses(phi);
        FOR_EACH_NODE_OF(node, block)
        note_uses(node);
    }
}

// An allocation that does not dominate the join can be seen afterwards only through the phi.
static bool can_merge(const Node *phi)
{
    if (phi->escapes || phi->first_word || phi->input_count > MAX_MERGED_ALLOCATIONS)
        return false;
    for (uint32_t index = 0; index < phi->input_count; index++) {
        const Node *input = phi->inputs[index];
        if (input->kind != NODE_allocate || input->escapes || input->first_word != 1
            || input->bits > (int64_t)MAX_MERGED_WORDS * WORD
            || block_dominates(input->block, phi->block))
            return false;
    }
    return true;
}

// For each word, a phi of what the allocations hold there; or NULL if none has stored to it.
static void merge_words(Graph *graph, const Node *phi, Node **words)
{
    Node *zero = constant_word(graph, VALUE_EMPTY, TYPE_EMPTY);
    for (uint32_t index = 0; index < phi->input_count; index++) {
        FOR_EACH_IN(store, phi->inputs[index]->next)
        {
            graph_spend(graph, 1);
            if (store->kind != NODE_store || store->inputs[0] != phi->inputs[index])
                continue;
            Node **word = &words[store->bits / WORD];
            if (!*word) {
                *word = phi_create(graph, phi->block, 0);
                (*word)->inputs = GRAPH_ARRAY(graph, Node *, phi->input_count);
                while ((*word)->input_count < phi->input_count)
                    (*word)->inputs[(*word)->input_count++] = zero;
            }
            (*word)->inputs[index] = store->inputs[1];
        }
    }
}

static Node *append_copy(Graph *graph, Block *block, Node pattern, const Node *model)
{
    pattern.site = model->site;
    Node *node = node_create(graph, &pattern);
    block_append(block, node);
    return node;
}

static void merge(Graph *graph, Node *phi)
{
    Block *block = phi->block;
    Node *words[MAX_MERGED_WORDS] = { 0 }, *rest = block->first, **end = block->end;
    Node pattern = { .kind = NODE_allocate, .form = FORM_TAGGED };
    for (uint32_t index = 0; index < phi->input_count; index++) {
        pattern.types |= phi->inputs[index]->types;
        pattern.bits = MAX(pattern.bits, phi->inputs[index]->bits);
    }
    merge_words(graph, phi, words);

    block->end = &block->first;
    Node *allocation = append_copy(graph, block, pattern, phi->inputs[0]);
    for (int64_t word = 0; word < MAX_MERGED_WORDS; word++) {
        if (words[word])
            append_copy(graph, block,
                (Node) { .kind = NODE_store,
                    .variant = MEMORY_WORD,
                    .barrier = BARRIER_FIELD,
                    .bits = word * WORD,
                    .inputs = (Node *[]) { allocation, words[word] },
                    .input_count = 2 },
                allocation);
    }
    *block->end = rest;
    if (rest)
        block->end = end;
    // That makes the phi a trivial one.
    for (uint32_t index = 0; index < phi->input_count; index++)
        phi->inputs[index] = allocation;
    allocation->escapes = true;
    graph->allocation_count++;
}

bool graph_merge_allocations(Graph *graph)
{
    bool has_merged = false;
    find_uses(graph);
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(phi, block_is_header(block) ? NULL : block->phis)
        {
            if (can_merge(phi)) {
                merge(graph, phi);
                has_merged = true;
            }
        }
    }
    return has_merged;
}
