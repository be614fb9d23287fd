// Removes a check for the empty value where the value is soon converted to a number, which rules
// that out too. The conversion moves up to the check's place, and takes its state.
#include "jit/backend/graph.h"

enum { MAX_DISTANCE = 16 };

// It must not rely on anything that was learned after the check.
static bool rejects_empty(const Node *conversion, const Node *check)
{
    Types possible = check->operand_types & check->inputs[0]->types & TYPE_VALUE;
    return (conversion->kind == NODE_to_int32 || conversion->kind == NODE_to_double)
        && conversion->state && conversion->inputs[0] == check->inputs[0]
        && conversion->inputs[0]->form == FORM_TAGGED && (possible & ~TYPE_NUMBER)
        && types_within(possible, conversion->operand_types);
}

// Returns the link to the conversion, or NULL.
static Node **find_conversion(Node *check)
{
    Node **link = &check->next;
    for (int count = 0; count < MAX_DISTANCE && *link && !((*link)->flags & NODE_HAS_EFFECT);
         count++) {
        if (rejects_empty(*link, check))
            return link;
        link = &(*link)->next;
    }
    return NULL;
}

void graph_remove_implied_checks(Graph *graph)
{
    FOR_EACH_BLOCK(block, graph)
    {
        for (Node **link = &block->first; *link; link = &(*link)->next) {
            Node *check = *link;
            Node **found = node_rules_out_empty(check) ? find_conversion(check) : NULL;
            if (!found)
                continue;
            Node *conversion = *found;
            *found = conversion->next;
            conversion->next = check->next;
            conversion->state = check->state;
            conversion->guard = NULL;
            *link = conversion;
            if (block->end == &conversion->next && conversion->next)
                block->end = found;
        }
    }
}
