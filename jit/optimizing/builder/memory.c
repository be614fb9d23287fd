// Loads and stores, which remember what each place holds.
#include "jit/optimizing/builder/builder.h"

Region name_region(PropertyKey key)
{
    return REGION_FIRST_NAME + key_hash(key) % NAME_REGIONS;
}

static Node load_pattern(Node **inputs, Field field)
{
    return (Node) { .kind = NODE_load,
        .form = memory_type_form(field.type),
        .variant = field.type,
        .region = field.region,
        .types = field.types,
        .bits = field.offset,
        .inputs = inputs,
        .input_count = inputs[1] ? 2 : 1 };
}

// Whether the current instruction has branched on its way here.
static bool follows_own_branch(const Builder *b)
{
    for (const Block *block = b->block; block && block->predecessor_count == 1;) {
        block = block->predecessors[0];
        const Node *terminator = block->terminator;
        if (terminator->site != b->step.site)
            return false;
        if (terminator->kind == NODE_branch)
            return true;
    }
    return false;
}

// The branch may be what makes the load safe, whichever value it tested, so the load stays below.
Node *load_guarded(Builder *b, Node *base, Node *index, Field field, Node *guard)
{
    Node *inputs[] = { base, index }, pattern = load_pattern(inputs, field);
    pattern.guard = follows_own_branch(b) ? guard_here(b) : guard;
    b->graph->loads_floats |= form_is_real(pattern.form);
    Node *loaded = add_node(b, &pattern);
    return pattern.form == FORM_FLOAT ? widened(b, loaded) : loaded;
}

Node *load(Builder *b, Node *base, Field field)
{
    return load_guarded(b, base, NULL, field, guard_of(b, base));
}

void assume_contents(Builder *b, Node *base, Field field, Node *value)
{
    Node *inputs[] = { base, NULL }, pattern = load_pattern(inputs, field);
    remember_result(b, &pattern, value);
}

static Barrier barrier_for(Builder *b, const Node *base, Field field, Node *value)
{
    if (field.type != MEMORY_WORD || base == b->frame || base == b->vm_node
        || field.region == REGION_TYPED_ELEMENTS || !(types_of(b, value) & TYPE_CELL))
        return BARRIER_NONE;
    if (field.region != REGION_ELEMENTS)
        return BARRIER_FIELD;
    return has_types(b, value, TYPE_CELL) ? BARRIER_ELEMENT : BARRIER_ELEMENT_IF_CELL;
}

static void add_store(Builder *b, Node *base, Node *index, Field field, Node *value)
{
    if (field.type == MEMORY_FLOAT32)
        value = narrowed(b, value);
    add_node(b,
        &(Node) { .kind = NODE_store,
            .variant = field.type,
            .barrier = barrier_for(b, base, field, value),
            .bits = field.offset,
            .inputs = (Node *[]) { base, value, index },
            .input_count = index ? 3 : 2 });
}

void store(Builder *b, Node *base, Node *index, Field field, Node *value)
{
    add_store(b, base, index, field, value);
    write_regions(b, ONLY_REGION(field.region));
    note_effect(b);
    if (field.type == MEMORY_WORD || field.type == MEMORY_INT32) {
        Node *inputs[] = { base, index }, pattern = load_pattern(inputs, field);
        remember_result(b, &pattern, value);
    }
}

void initialize(Builder *b, Node *base, Field field, Node *value)
{
    add_store(b, base, NULL, field, value);
    assume_contents(b, base, field, value);
}

static Field slot_field(Builder *b, int32_t slot, Types types)
{
    b->graph->slot_count = MAX(b->graph->slot_count, slot + 1);
    return value_field(slot * (int32_t)sizeof(Value), REGION_CONSTANT, types);
}

Node *load_pinned(Builder *b, Node *base, Field field)
{
    Node *inputs[] = { base, NULL }, pattern = load_pattern(inputs, field);
    pattern.is_pinned = true;
    return add_node(b, &pattern);
}

Node *load_slot(Builder *b, int32_t slot, Types types)
{
    return load_pinned(b, b->frame, slot_field(b, slot, types));
}

void store_slot(Builder *b, int32_t slot, Node *value)
{
    if (value->kind != NODE_home || value->bits != slot)
        add_store(b, b->frame, NULL, slot_field(b, slot, 0), value);
}

Node *slot_address(Builder *b, int32_t slot)
{
    return add_node(b,
        &(Node) { .kind = NODE_interior,
            .form = FORM_TAGGED,
            .types = TYPE_INTERNAL,
            .is_pinned = true,
            .bits = slot_field(b, slot, 0).offset,
            INPUTS(b->frame) });
}

Node *call_helper(Builder *b, const void *function, Regions writes, const Node *pattern)
{
    Node helper = *pattern;
    helper.kind = NODE_helper;
    helper.bits = (intptr_t)function;
    Node *result = add_node(b, &helper);
    write_regions(b, writes);
    return result;
}
