// Generates switch statements, with a jump table where the cases are dense integers.
#include "frontend/generator/generator.h"

enum { FEWEST_TABLE_CASES = 4, MOST_ENTRIES_PER_CASE = 6, LARGEST_TABLE_CASE = 1 << 30 };

typedef struct JumpTable {
    int32_t lowest;
    uint32_t size; // Zero if there is no table.
    uint32_t first_entry, instruction;
} JumpTable;

static bool fold_integer(Generator *generator, const Node *test, int32_t *integer)
{
    Constant constant;
    if (!generator_fold(generator, test, &constant) || constant.kind != CONSTANT_NUMBER
        || !(constant.number > -LARGEST_TABLE_CASE && constant.number < LARGEST_TABLE_CASE))
        return false;
    *integer = (int32_t)constant.number;
    return *integer == constant.number;
}

static JumpTable plan_table(Generator *generator, const Node *clause)
{
    int32_t lowest = INT32_MAX, highest = INT32_MIN, integer;
    uint32_t count = 0;
    for (; clause; clause = clause->next) {
        if (!clause->test)
            continue;
        if (!fold_integer(generator, clause->test, &integer))
            return (JumpTable) { 0 };
        lowest = MIN(lowest, integer);
        highest = MAX(highest, integer);
        count++;
    }
    if (count < FEWEST_TABLE_CASES || !generator->out->is_reachable
        || (uint32_t)(highest - lowest) / MOST_ENTRIES_PER_CASE >= count)
        return (JumpTable) { 0 };
    return (JumpTable) { .lowest = lowest, .size = (uint32_t)(highest - lowest) + 1 };
}

static void emit_table(Emitter *out, JumpTable *table, Operand value)
{
    table->first_entry = out->jump_tables.count;
    table->instruction = out->words.count;
    for (uint32_t i = 0; i < table->size; i++)
        list_append(out->workspace, &out->jump_tables, OP_LENGTH_switch);
    EMIT(out, OP_switch, value, table->lowest, (int32_t)table->size, (int32_t)table->first_entry);
    // Gaps lead to the jump after the switch, so it has to stay.
    out->last_label = out->words.count + OP_LENGTH_jump;
}

static void enter_from_table(Generator *generator, const JumpTable *table, const Node *test)
{
    Emitter *out = generator->out;
    int32_t integer = 0;
    fold_integer(generator, test, &integer);
    int32_t *entry = &out->jump_tables.items[table->first_entry + (integer - table->lowest)];
    if (*entry != OP_LENGTH_switch)
        return;
    *entry = (int32_t)(out->words.count - table->instruction);
    emit_entry(out);
}

static void generate_tests(Generator *generator, const Node *clause, Operand value, Label *labels)
{
    for (Register top = generator->out->top; clause; clause = clause->next, labels++) {
        if (clause->test)
            emit_jump_instruction(generator->out, OP_jump_if_strict_equal, labels, value,
                generate_value(generator, clause->test, ANY_REGISTER));
        generator->out->top = top;
    }
}

void generate_switch(Generator *generator, const Node *node)
{
    Emitter *out = generator->out;
    JumpTable table = plan_table(generator, node->items);
    Operand value
        = generate_operand(generator, node->value, ANY_REGISTER, table.size ? 0 : node->end);
    size_t labels_size = node_count(node->items) * sizeof(Label);
    Label *labels = memset(workspace_allocate(out->workspace, labels_size), 0, labels_size);
    Control exit;
    generator_push_control(generator, &exit, CONTROL_BREAK, node);
    generate_scope_entry(generator, node->scope);
    generate_hoisted_declarations(generator, node->scope);
    if (table.size)
        emit_table(out, &table, value);
    else
        generate_tests(generator, node->items, value, labels);

    Label *otherwise = &exit.label, *label = labels;
    for (const Node *clause = node->items; clause; clause = clause->next, label++) {
        if (!clause->test)
            otherwise = label;
    }
    emit_jump(out, otherwise);
    for (const Node *clause = node->items; clause; clause = clause->next) {
        emit_label(out, labels++);
        if (table.size && clause->test)
            enter_from_table(generator, &table, clause->test);
        node->scope->epoch = ++generator->epoch;
        generate_statement_list(generator, clause->body);
    }
    generate_scope_exit(generator);
    generate_control_end(generator, &exit);
}
