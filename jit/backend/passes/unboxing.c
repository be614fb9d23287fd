// Gives each phi the narrowest form and types that its inputs allow.
//
// A loop's variable that starts as any value, but is a number on every back edge, is converted at
// the loop's entry.
#include "jit/backend/graph.h"

static bool is_numeric(Form form)
{
    return form == FORM_INT32 || form == FORM_DOUBLE;
}

static Form join_forms(Form left, Form right)
{
    if (!left || !right || left == right)
        return left ? left : right;
    return is_numeric(left) && is_numeric(right) ? FORM_DOUBLE : FORM_TAGGED;
}

static Form form_of_input(const Node *phi, uint32_t index)
{
    const Node *input = phi->inputs[index];
    if (index || input->form != FORM_TAGGED || !(input->types & TYPE_NUMBER)
        || !block_is_header(phi->block) || phi->block->loop->deopts >= MAX_DEOPTS)
        return input->form;
    Form speculated = input->entry_form == FORM_DOUBLE || !phi->entry_form ? input->entry_form
                                                                           : phi->entry_form;
    return speculated ? speculated : FORM_TAGGED;
}

// Returns whether it changed.
static bool widen(Node *phi)
{
    Form form = phi->form;
    Types types = phi->types;
    bool may_be_whole = phi->may_be_whole;
    for (uint32_t index = 0; index < phi->input_count; index++) {
        const Node *input = phi->inputs[index];
        form = join_forms(form, form_of_input(phi, index));
        types |= input->types;
        may_be_whole |= input->may_be_whole || (input->form && input->form != FORM_DOUBLE);
    }
    if (is_numeric(form))
        types = form == FORM_INT32 ? TYPE_INT32 : TYPE_NUMBER;
    bool has_changed
        = form != phi->form || types != phi->types || may_be_whole != phi->may_be_whole;
    phi->form = form;
    phi->types = types;
    phi->may_be_whole = may_be_whole;
    return has_changed;
}

static void convert_first_input(Graph *graph, Node *phi)
{
    const Node *entry = phi->block->loop->entry;
    phi->inputs[0] = node_create(graph,
        &(Node) { .kind = phi->form == FORM_INT32 ? NODE_to_int32 : NODE_to_double,
            .form = phi->form,
            .types = phi->types,
            .operand_types = phi->inputs[0]->types,
            .inputs = phi->inputs,
            .input_count = 1,
            .state = entry->state,
            .site = entry->site });
    block_append(entry->block, phi->inputs[0]);
}

// What ToInt32 gives for the number, if that takes no work; or NULL.
static Node *free_truncation(Graph *graph, Node *number)
{
    if (number->kind == NODE_to_double)
        number = number->inputs[0];
    if (number->form == FORM_DOUBLE && node_is_constant(number))
        return constant_int32(graph, double_to_int32(double_from_bits((uint64_t)number->bits)));
    return number->form == FORM_INT32 ? number : NULL;
}

// A hash that starts above 2^31, or ends each round with `>>> 0`, is a double that every iteration
// truncates. A second phi carries those bits, so that no iteration waits for two conversions.
static Node *phi_of_truncations(Graph *graph, Node *phi)
{
    Node **inputs = GRAPH_ARRAY(graph, Node *, phi->input_count);
    graph_spend(graph, phi->input_count);
    for (uint32_t index = 0; index < phi->input_count; index++) {
        if (!(inputs[index] = free_truncation(graph, phi->inputs[index])) && index)
            return NULL;
    }
    if (!inputs[0]) {
        const Node *entry = phi->block->loop->entry;
        inputs[0] = node_create(graph,
            &(Node) { .kind = NODE_truncate,
                .form = FORM_INT32,
                .types = TYPE_INT32,
                .operand_types = TYPE_NUMBER,
                .inputs = phi->inputs,
                .input_count = 1,
                .site = entry->site });
        block_append(entry->block, inputs[0]);
    }
    Node *bits = phi_create(graph, phi->block, 0);
    bits->form = FORM_INT32;
    bits->types = TYPE_INT32;
    bits->inputs = inputs;
    bits->input_count = phi->input_count;
    return bits;
}

// Returns whether it changed anything.
static bool carry_truncations(Graph *graph)
{
    uint32_t mark = graph_new_mark(graph);
    bool has_changed = false;
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(node, block->first)
        {
            Node *phi = node->kind == NODE_truncate ? node->inputs[0] : NULL;
            if (!phi || phi->kind != NODE_phi || phi->form != FORM_DOUBLE
                || !block_is_header(phi->block))
                continue;
            if (phi->mark != mark)
                phi->unboxed = phi_of_truncations(graph, phi);
            phi->mark = mark;
            if (phi->unboxed)
                node->inputs[0] = phi->unboxed;
            has_changed |= phi->unboxed != NULL;
        }
    }
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(phi, block->phis)
        {
            if (phi->mark == mark)
                phi->unboxed = NULL;
        }
    }
    return has_changed;
}

void graph_unbox_phis(Graph *graph)
{
    GRAPH_VECTOR(Node *) phis = { 0 };
    FOR_EACH_BLOCK(block, graph)
    {
        FOR_EACH_IN(phi, block->phis)
        {
            if (phi->form != FORM_TAGGED)
                continue;
            phi->form = FORM_NONE;
            phi->types = 0;
            graph_push(graph, &phis, phi);
        }
    }
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t index = 0; index < phis.count; index++) {
            graph_spend(graph, phis.items[index]->input_count);
            has_changed |= widen(phis.items[index]);
        }
    }
    for (uint32_t index = 0; index < phis.count; index++) {
        Node *phi = phis.items[index];
        if (phi->form != FORM_TAGGED && phi->inputs[0]->form == FORM_TAGGED)
            convert_first_input(graph, phi);
    }
    graph_simplify(graph);
    if (carry_truncations(graph))
        graph_simplify(graph);
}
