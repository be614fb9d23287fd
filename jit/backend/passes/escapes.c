// Removes allocations that nothing but loads, stores and deoptimizations can see.
//
// Each word of one becomes a variable. A state that mentions it gains the words' values, from which
// a deoptimization makes the real thing. One that is stored anywhere counts as seen, until a later
// round finds that the store has gone.
#include "jit/backend/graph.h"
#include "jit/backend/locations.h"

enum { WORD = sizeof(Value), MAX_CHANGED_WORDS = 64 };

// A word that is stored to outside its allocation's block, and so may need phis.
typedef struct ChangedWord {
    const Node *allocation;
    uint32_t index;
} ChangedWord;

typedef struct Escapes {
    Graph *graph;
    GRAPH_VECTOR(Node *) allocations;
    GRAPH_VECTOR(ChangedWord) changed;
    uint32_t first_number; // Allocations that this round removes have higher ones.
    Node **words; // Of them all, as they stand.
    Node *zero;
    State *plain, *described; // The latest state, and what replaced it.
} Escapes;

static Node *allocation_of(Node *node)
{
    node = node->kind == NODE_interior ? node->inputs[0] : node;
    return node->kind == NODE_allocate ? node : NULL;
}

static bool tests_structure(const Node *node)
{
    return (node->kind == NODE_check || node->kind == NODE_branch)
        && node->variant == PREDICATE_STRUCTURE;
}

static bool is_harmless_use(const Node *user, uint32_t index, Node *allocation)
{
    if (user->kind == NODE_interior || tests_structure(user))
        return true;
    bool is_load = user->kind == NODE_load;
    if ((!is_load && user->kind != NODE_store) || user->variant != MEMORY_WORD
        || user->input_count != (is_load ? 1 : 2) || user->inputs[0] != allocation
        || (uint64_t)user->bits >= (uint64_t)allocation->bits)
        return false;
    uint64_t word = (uint64_t)1 << user->bits / WORD;
    if (is_load)
        allocation->loaded_words |= word;
    else if (index)
        allocation->interior_words |= word;
    else if (user->block != allocation->block)
        allocation->changed_words |= word;
    return true;
}

static void note_uses(const Node *user)
{
    for (uint32_t index = 0; index < user->input_count; index++) {
        Node *allocation = allocation_of(user->inputs[index]);
        if (allocation && !is_harmless_use(user, index, allocation))
            allocation->escapes = true;
    }
}

static void find_escapes(Escapes *escapes)
{
    Graph *graph = escapes->graph;
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(node, block->first)
        {
            if (node->kind != NODE_allocate)
                continue;
            node->loaded_words = node->changed_words = node->interior_words = 0;
            node->escapes = false;
            graph_push(graph, &escapes->allocations, node);
        }
    }
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(phi, block->phis)
        note_uses(phi);
        FOR_EACH_NODE_OF(node, block)
        note_uses(node);
    }
}

// Returns how many words they have.
static uint32_t choose_allocations(Escapes *escapes)
{
    Graph *graph = escapes->graph;
    uint32_t word_count = 0;
    for (uint32_t index = 0; index < escapes->allocations.count; index++) {
        Node *node = escapes->allocations.items[index];
        // A pointer to itself would have uses of its own, once it was loaded or merged.
        if (node->escapes || (node->interior_words & (node->loaded_words | node->changed_words))
            || graph->removed_count == MAX_REMOVED_ALLOCATIONS
            || escapes->changed.count + (uint32_t)__builtin_popcountll(node->changed_words)
                > MAX_CHANGED_WORDS)
            continue;
        node->is_removed = true;
        node->variable = (int32_t)++graph->removed_count;
        node->first_word = word_count;
        for (uint64_t rest = node->changed_words; rest; rest &= rest - 1)
            graph_push(graph, &escapes->changed,
                (ChangedWord) { node, word_count + (uint32_t)__builtin_ctzll(rest) });
        word_count += (uint32_t)node->bits / WORD;
    }
    return word_count;
}

static Node *removed_now(const Escapes *escapes, Node *node)
{
    Node *allocation = allocation_of(node);
    return allocation && (uint32_t)allocation->variable > escapes->first_number ? allocation : NULL;
}

static State *describe(Escapes *escapes, State *plain)
{
    Graph *graph = escapes->graph;
    Node *found[MAX_REMOVED_ALLOCATIONS];
    uint32_t count = 0, word_count = 0, mark = graph_new_mark(graph);
    for (State *state = plain; state; state = state->outer) {
        graph_spend(graph, state->count);
        FOR_EACH_ENTRY(entry, state)
        {
            Node *allocation = removed_now(escapes, entry->value);
            if (!allocation || allocation->mark == mark)
                continue;
            allocation->mark = mark;
            found[count++] = allocation;
            word_count += (uint32_t)allocation->bits / WORD;
        }
    }
    if (!count)
        return plain;
    State *state = graph_allocate(graph, sizeof(State) + word_count * sizeof(StateEntry));
    state->outer = plain;
    state->frame = plain->frame;
    for (uint32_t index = 0; index < count; index++) {
        Node **words = escapes->words + found[index]->first_word;
        for (int32_t word = 0; word < found[index]->bits / WORD; word++) {
            if (!word || words[word] != escapes->zero)
                state->entries[state->count++] = (StateEntry) { words[word], found[index], word };
        }
    }
    return state;
}

static void compare_structure_word(Graph *graph, Node *test, Node *word)
{
    test->variant = PREDICATE_WORD;
    test->region = REGION_CONSTANT;
    test->operand_types = TYPE_INTERNAL;
    test->inputs = GRAPH_ARRAY(graph, Node *, 2);
    test->inputs[0] = word;
    test->inputs[1] = constant_word(graph, (uint64_t)test->bits, TYPE_INTERNAL);
    test->input_count = 2;
}

// Returns whether the node stays.
static bool rewrite(void *context, Node *node)
{
    Escapes *escapes = context;
    if (node->state) {
        if (node->state != escapes->plain)
            escapes->described = describe(escapes, escapes->plain = node->state);
        node->state = escapes->described;
    }
    Node *allocation = removed_now(escapes, node->input_count ? node->inputs[0] : node);
    if (!allocation)
        return true;
    Node **words = escapes->words + allocation->first_word;
    if (tests_structure(node)) {
        compare_structure_word(escapes->graph, node, words[0]);
        return true;
    }
    if (node->kind == NODE_load) {
        node->replacement = words[node->bits / WORD];
        if (!node->replacement->entry_form)
            node->replacement->entry_form = node->entry_form;
    } else if (node->kind == NODE_store) {
        words[node->bits / WORD] = node->inputs[1];
        escapes->plain = NULL;
    }
    for (int32_t word = 0; node == allocation && word < allocation->bits / WORD; word++)
        words[word] = escapes->zero;
    node->is_removed = true;
    return false;
}

// A phi's inputs are filled in once every block has been seen.
static void begin_block(Escapes *escapes, Block *block)
{
    escapes->plain = NULL;
    for (uint32_t index = 0; block->dominator && index < escapes->changed.count; index++) {
        ChangedWord word = escapes->changed.items[index];
        Node *value = block->predecessors[0]->outgoing[index];
        bool differs = block_is_header(block);
        for (uint32_t other = 1; !differs && other < block->predecessor_count; other++)
            differs = block->predecessors[other]->outgoing[index] != value;
        if (differs && block_dominates(word.allocation->block, block->dominator)) {
            value = phi_create(escapes->graph, block, 0);
            value->bits = index;
        }
        escapes->words[word.index] = value;
    }
}

static void end_block(Escapes *escapes, Block *block)
{
    block->outgoing = GRAPH_ARRAY(escapes->graph, Node *, escapes->changed.count);
    for (uint32_t index = 0; index < escapes->changed.count; index++)
        block->outgoing[index] = escapes->words[escapes->changed.items[index].index];
}

static void fill_phis(Graph *graph, const Block *block)
{
    for (Node *phi = block->phis; phi && !phi->input_count; phi = phi->next) {
        phi->inputs = GRAPH_ARRAY(graph, Node *, block->predecessor_count);
        for (; phi->input_count < block->predecessor_count; phi->input_count++)
            phi->inputs[phi->input_count]
                = block->predecessors[phi->input_count]->outgoing[phi->bits];
    }
}

bool graph_remove_allocations(Graph *graph)
{
    Escapes escapes = { .graph = graph, .first_number = graph->removed_count };
    find_escapes(&escapes);
    uint32_t word_count = choose_allocations(&escapes);
    if (!word_count)
        return false;
    escapes.words = GRAPH_ARRAY(graph, Node *, word_count);
    escapes.zero = constant_word(graph, VALUE_EMPTY, TYPE_EMPTY);
    FOR_EACH_BLOCK(block, graph)
    {
        begin_block(&escapes, block);
        block_filter(block, rewrite, &escapes);
        rewrite(&escapes, block->terminator);
        end_block(&escapes, block);
    }
    FOR_EACH_BLOCK(block, graph)
    fill_phis(graph, block);
    graph->allocation_count
        = escapes.allocations.count + escapes.first_number - graph->removed_count;
    return true;
}
