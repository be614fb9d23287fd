// Adds nodes to the current block, unless an equal one already dominates it.
#include "jit/optimizing/builder/builder.h"

enum { FIRST_BUCKET_COUNT = 256 };

static uint64_t identity_of(const Node *input)
{
    return node_is_constant(input) ? (uint64_t)input->bits : (uintptr_t)input;
}

static Node **bucket_of(const Builder *b, const Node *node)
{
    const uint64_t odd = 0x9E3779B97F4A7C15;
    uint64_t hash = ((uint64_t)node->bits + ((uint64_t)node->version << 32)) * odd + node->kind;
    for (uint32_t index = 0; index < node->input_count; index++)
        hash = (hash + identity_of(node->inputs[index])) * odd;
    return &b->buckets[hash >> 40 & b->bucket_mask];
}

static bool are_equal(const Node *left, const Node *right)
{
    if (left->kind != right->kind || left->form != right->form || left->bits != right->bits
        || left->variant != right->variant || left->condition != right->condition
        || left->version != right->version || left->region != right->region
        || left->input_count != right->input_count)
        return false;
    for (uint32_t index = 0; index < left->input_count; index++) {
        const Node *one = left->inputs[index], *other = right->inputs[index];
        if (identity_of(one) != identity_of(other) || one->kind != other->kind
            || one->form != other->form)
            return false;
    }
    return true;
}

static void insert(Builder *b, Node *node)
{
    Node **bucket = bucket_of(b, node);
    node->next_in_bucket = *bucket;
    *bucket = node;
}

static void grow_table(Builder *b)
{
    Node **old = b->buckets;
    uint32_t old_count = old ? b->bucket_mask + 1 : 0;
    b->bucket_mask = MAX(4 * old_count, FIRST_BUCKET_COUNT) - 1;
    b->buckets = GRAPH_ARRAY(b->graph, Node *, b->bucket_mask + 1);
    for (uint32_t index = 0; index < old_count; index++) {
        for (Node *node = old[index], *next; node; node = next) {
            next = node->next_in_bucket;
            insert(b, node);
        }
    }
}

static void remember(Builder *b, Node *node)
{
    if (b->pure_count++ >= b->bucket_mask)
        grow_table(b);
    insert(b, node);
}

// An equal node in a block that has been left behind is dropped, which keeps the chains short.
static Node *find_equal(Builder *b, const Node *pattern)
{
    if (!b->buckets)
        return NULL;
    for (Node **link = bucket_of(b, pattern); *link;) {
        Node *node = *link;
        if (!are_equal(node, pattern))
            link = &node->next_in_bucket;
        else if (dominates_here(b, node->block))
            return node_resolve(node);
        else
            *link = node->next_in_bucket;
    }
    return NULL;
}

enum { MAX_FOLDED_INPUTS = 3 };

typedef struct Draft {
    Node node;
    Node *inputs[MAX_FOLDED_INPUTS];
} Draft;

// Returns the node that folding puts in the draft's place, or NULL if the draft stands.
static Node *fold_draft(Builder *b, Draft *draft, const Node *pattern)
{
    draft->node = *pattern;
    draft->node.version = b->versions->of[pattern->region];
    if (pattern->input_count > MAX_FOLDED_INPUTS)
        return NULL;
    draft->node.inputs = draft->inputs;
    for (uint32_t index = 0; index < pattern->input_count; index++)
        draft->inputs[index] = pattern->inputs[index];
    Node *folded = node_fold(b->graph, &draft->node);
    return folded == &draft->node ? NULL : folded;
}

static Node *add(Builder *b, const Node *pattern, bool may_deopt)
{
    // It stands for the checkpoint, which is made only if folding leaves a need for it.
    static State wanted;
    Draft draft;
    Node *node;
    if (may_deopt) {
        Node with_state = *pattern;
        with_state.state = &wanted;
        node = fold_draft(b, &draft, &with_state);
    } else {
        node = fold_draft(b, &draft, pattern);
    }
    if (node)
        return node;
    node = &draft.node;
    if (!b->block)
        return node_create(b->graph, node);
    bool is_pure = (node_kind_flags(b->graph, node->kind) & NODE_IS_PURE) && !node->is_pinned;
    Node *equal = is_pure ? find_equal(b, node) : NULL;
    if (equal) {
        equal->may_be_whole |= node->may_be_whole;
        return equal;
    }
    node = node_create(b->graph, node);
    if (node->state == &wanted)
        node->state = checkpoint(b);
    node->site = b->step.site;
    block_append(b->block, node);
    if (is_pure)
        remember(b, node);
    return node;
}

Node *add_node(Builder *b, const Node *pattern)
{
    return add(b, pattern, false);
}

Node *add_node_with_deopt(Builder *b, const Node *pattern)
{
    return add(b, pattern, true);
}

void remember_result(Builder *b, const Node *pattern, Node *value)
{
    Draft draft;
    if (!b->block)
        return;
    Node *entry = node_create(b->graph, fold_draft(b, &draft, pattern) ?: &draft.node);
    entry->block = b->block;
    entry->replacement = value;
    remember(b, entry);
}

void forget_regions(Builder *b, Regions regions)
{
    if (!regions)
        return;
    if (!b->owns_versions) {
        Versions *copy = GRAPH_NEW(b->graph, Versions);
        *copy = *b->versions;
        b->versions = copy;
        b->owns_versions = true;
    }
    b->last_version++;
    for (; regions; regions &= regions - 1)
        b->versions->of[__builtin_ctzll(regions)] = b->last_version;
}

void write_regions(Builder *b, Regions regions)
{
    if (b->block)
        b->block->writes |= regions;
    forget_regions(b, regions);
}
