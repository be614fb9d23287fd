// Keeps what a polymorphic access has shown of a cell's structure, so that the next need not ask
// again.
#include "jit/optimizing/builder/builder.h"

// Versions only rise along a path, so their sum stays the same only if each does.
static bool still_hold(const Builder *b, const Alternatives *alternatives)
{
    uint32_t version = 0;
    for (uint32_t index = 0; index < alternatives->count; index++)
        version += b->versions->of[structure_region(alternatives->structures[index])];
    return version == alternatives->version;
}

const Alternatives *alternatives_of(Builder *b, Node *cell)
{
    const Fact *fact = latest_fact(b, cell);
    return fact && fact->alternatives && still_hold(b, fact->alternatives) ? fact->alternatives
                                                                           : NULL;
}

bool alternatives_have(const Alternatives *alternatives, const Structure *structure)
{
    for (uint32_t index = 0; index < alternatives->count; index++) {
        if (alternatives->structures[index] == structure)
            return true;
    }
    return false;
}

void alternatives_add(Builder *b, Alternatives *alternatives, const Structure *structure)
{
    graph_embed(b->graph, structure);
    alternatives->structures[alternatives->count++] = structure;
    alternatives->version += b->versions->of[structure_region(structure)];
}

void learn_alternatives(Builder *b, Node *cell, const Alternatives *alternatives, Node *guard)
{
    if (!b->block || !alternatives->count || !still_hold(b, alternatives))
        return;
    Types types = 0;
    for (uint32_t index = 0; index < alternatives->count; index++)
        types |= TYPE_OF_CELL(alternatives->structures[index]->type);
    learn(b, cell, types, alternatives->count == 1 ? alternatives->structures[0] : NULL, guard);
    Alternatives *kept = GRAPH_NEW(b->graph, Alternatives);
    *kept = *alternatives;
    cell->facts->alternatives = kept;
}

void learn_other_structure(Builder *b, Node *cell, const Structure *not_had, Node *guard)
{
    const Alternatives *before = alternatives_of(b, cell);
    Alternatives rest = { 0 };
    for (uint32_t index = 0; before && index < before->count; index++) {
        if (before->structures[index] != not_had)
            alternatives_add(b, &rest, before->structures[index]);
    }
    learn_alternatives(b, cell, &rest, guard);
}

void learn_from_result(Builder *b, Node *cell, const Node *merged, const Node *constant)
{
    const Fact *fact = latest_fact(b, cell);
    for (; fact && !(fact->alternatives && fact->alternatives->merged == merged);
         fact = fact->older)
        graph_spend(b->graph, 1);
    if (!fact || !still_hold(b, fact->alternatives))
        return;
    Alternatives matching = { 0 };
    for (uint32_t index = 0; index < fact->alternatives->count; index++) {
        const Node *result = fact->alternatives->results[index];
        if (result && (!node_is_constant(result) || nodes_are_same(result, constant)))
            alternatives_add(b, &matching, fact->alternatives->structures[index]);
    }
    learn_alternatives(b, cell, &matching, guard_here(b));
}
