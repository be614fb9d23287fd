// Writes the graph as text.
#include "jit/backend/language.h"

#include <inttypes.h>

static const char form_names[][8] = { [FORM_TAGGED] = "tagged",
    [FORM_INT32] = "int32",
    [FORM_BOOLEAN] = "boolean",
    [FORM_DOUBLE] = "double",
    [FORM_INT64] = "int64",
    [FORM_FLOAT] = "float" };

static void write_value(FILE *file, Node *value)
{
    value = node_resolve(value);
    if (value->kind == NODE_home)
        fprintf(file, "r%" PRId64, value->bits);
    else if (value->kind == NODE_frame || value->kind == NODE_vm)
        fputs(value->kind == NODE_frame ? "frame" : "vm", file);
    else if (!node_is_constant(value))
        fprintf(file, "v%u", value->number);
    else if (form_is_real(value->form))
        fprintf(file, "%.17g", double_from_bits((uint64_t)value->bits));
    else
        fprintf(file, value->form == FORM_TAGGED ? "%#" PRIx64 : "%" PRId64, value->bits);
}

static void write_guard(FILE *file, const Node *guard)
{
    if (!node_is_constant(guard))
        fprintf(file, " guard=v%u", guard->number);
    else if (guard->block)
        fprintf(file, " guard=b%u", guard->block->number);
}

static void write_state(const Language *language, FILE *file, State *state)
{
    for (; state; state = state->outer) {
        fputs(" {", file);
        language->write_frame(file, state->frame);
        FOR_EACH_ENTRY(entry, state)
        {
            if (entry->object)
                fprintf(file, " v%u[%d]=", entry->object->number, entry->slot);
            else
                fprintf(file, " r%d=", entry->slot);
            write_value(file, entry->value);
        }
        fputc('}', file);
    }
}

static void write_node(const Language *language, FILE *file, const Node *node)
{
    fprintf(file, "    v%u", node->number);
    if (node->form)
        fprintf(file, ":%s", form_names[node->form]);
    fprintf(file, " %s", language->kinds[node->kind].name);
    if (node->variant || node->condition)
        fprintf(file, ".%u.%u", node->variant, node->condition);
    for (uint32_t index = 0; index < node->input_count; index++) {
        fputs(index ? ", " : " ", file);
        write_value(file, node->inputs[index]);
    }
    if (node->bits)
        fprintf(file, " bits=%#" PRIx64, node->bits);
    if (node->barrier)
        fputs(" barrier", file);
    if (node->guard)
        write_guard(file, node->guard);
    write_state(language, file, node->state);
    if (node->site) {
        fputs("  ; ", file);
        language->write_site(file, node->site);
    }
    fputc('\n', file);
}

static void write_blocks(FILE *file, const char *arrow, Block *const *blocks, uint32_t count)
{
    for (uint32_t index = 0; index < count; index++)
        fprintf(file, "%s b%u", index ? "," : arrow, blocks[index]->number);
}

void graph_write(Graph *graph, FILE *file)
{
    FOR_EACH_BLOCK(block, graph)
    {
        fprintf(file, "  b%u%s%s", block->number, block_is_header(block) ? " loop" : "",
            block->is_cold ? " cold" : "");
        write_blocks(file, " <-", block->predecessors, block->predecessor_count);
        write_blocks(file, " ->", block->successors, block->successor_count);
        fputc('\n', file);
        FOR_EACH_IN(phi, block->phis)
        write_node(graph->language, file, phi);
        FOR_EACH_NODE_OF(node, block)
        write_node(graph->language, file, node);
    }
}
