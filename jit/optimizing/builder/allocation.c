// Lowers literals, closures and scopes to allocations and stores, as their layouts say.
#include "jit/optimizing/builder/objects.h"

#include "jit/cell_layout.h"
#include "runtime/operations/copying.h"

static Field field_of(const CellLayout *layout, const InitialField *field)
{
    switch ((FieldRole)field->role) {
    case FIELD_STRUCTURE:
        return POINTER_FIELD(Cell, structure, REGION_OTHER);
    case FIELD_SCOPE_PARENT:
        return SCOPE_PARENT;
    case FIELD_FUNCTION_CODE:
        return FUNCTION_CODE_FIELD;
    case FIELD_FUNCTION_SCOPE:
        return POINTER_FIELD(Function, scope, REGION_CONSTANT);
    case FIELD_ARRAY_VALUES:
        return ARRAY_VALUES;
    case FIELD_ARRAY_SIZES: // As one word, since escape analysis follows only whole words.
        return POINTER_FIELD(Array, elements.length, REGION_ARRAY_LENGTH);
    case FIELD_SCOPE_SLOT:
        return scope_slot_field(field->index);
    case FIELD_PROPERTY:
        return value_field(field->offset,
            name_region(structure_property(layout->structure, field->index)->key), TYPE_VALUE);
    case FIELD_ELEMENT:
        break;
    }
    return ARRAY_ELEMENT(field->offset);
}

static Node *initial_contents(Builder *b, const CellLayout *layout, const InitialField *field,
    Node *cell, Node *const *registers)
{
    switch ((FieldSource)field->source) {
    case FROM_REGISTER:
        return registers ? registers[field->bits] : operand(b, (int32_t)field->bits);
    case FROM_SCOPE:
        return operand(b, layout->scope);
    case FROM_SCOPE_FIELD:
        return load(b, operand(b, layout->scope), field_of(layout, field));
    case FROM_INTERIOR:
        return add_node(b,
            &(Node) { .kind = NODE_interior,
                .form = FORM_TAGGED,
                .types = TYPE_INTERNAL,
                .bits = field->bits,
                INPUTS(cell) });
    case FROM_CONSTANT:
        break;
    }
    if (field->role == FIELD_ARRAY_SIZES)
        return constant_word(b->graph, (uint64_t)field->bits, TYPE_INTERNAL);
    return field_holds_value(field) ? VALUE((Value)field->bits)
                                    : POINTER((const void *)field->bits);
}

// `registers`, unless it is NULL, stands in for the frame's.
static Node *allocate(Builder *b, const CellLayout *layout, Node *const *registers)
{
    b->graph->allocation_count++;
    Node *cell = add_node(b,
        &(Node) { .kind = NODE_allocate,
            .form = FORM_TAGGED,
            .types = layout->structure ? TYPE_OF_CELL(layout->structure->type) : TYPE_INTERNAL,
            .bits = (int64_t)round_up(layout->size, HEAP_GRANULE) });
    for (uint32_t index = 0; index < layout->field_count; index++) {
        const InitialField *field = &layout->fields[index];
        Node *contents = initial_contents(b, layout, field, cell, registers);
        // The memory is zeroed, and so empty already.
        if (field_holds_value(field) && contents->types == TYPE_EMPTY)
            assume_contents(b, cell, field_of(layout, field), contents);
        else
            initialize(b, cell, field_of(layout, field), contents);

        if (field->role == FIELD_STRUCTURE) {
            learn(b, cell, TYPE_OBJECT, layout->structure, NULL);
        } else if (field->role == FIELD_ARRAY_SIZES) {
            assume_contents(b, cell, ARRAY_LENGTH, INT32((int32_t)field_array_length(field)));
            assume_contents(b, cell, ARRAY_CAPACITY, INT32((int32_t)field_array_capacity(field)));
        }
    }
    return cell;
}

// Out of line, to keep the layout off the stack while a constructor is inlined.
NEVER_INLINE Node *allocate_instance(Builder *b, const Structure *root)
{
    CellLayout layout;
    cell_layout_of_instance(&layout, root);
    return allocate(b, &layout, NULL);
}

Node *allocate_array(Builder *b, Node *const *values, uint32_t count)
{
    CellLayout layout;
    LayoutStatus status = cell_layout_of_array(&layout, b->activation->code->realm, 0, count);
    return status == LAYOUT_READY ? allocate(b, &layout, values) : NULL;
}

// Serves every instruction that has a layout.
LOWER(new_object)
{
    CellLayout layout;
    switch (cell_layout_of_instruction(&layout, b->activation->code, pc)) {
    case LAYOUT_READY:
        return set_register(b, pc->a, allocate(b, &layout, NULL));
    case LAYOUT_TOO_LARGE:
        return call_slow_path(b);
    case LAYOUT_UNSEEN:
        return lower_unseen(b);
    }
}

// The two objects have the structures that the plan is for.
static void copy_by_plan(
    Builder *b, const CopyPlan *plan, const Structure *before, Node *target, Node *source)
{
    guard_no_elements(b, source, plan->source);
    Node **values = GRAPH_ARRAY(b->graph, Node *, plan->count);
    for (uint32_t index = 0; index < plan->count; index++)
        values[index] = load_property(b, source, plan->slots[index].key, plan->slots[index].from);
    if (plan->result->overflow_count > before->overflow_count)
        HELPER(object_reserve_overflow, ONLY_REGION(REGION_OVERFLOW), FORM_NONE, 0, b->vm_node,
            target, POINTER(plan->result));
    change_structure(b, target, before, plan->result);
    for (uint32_t index = 0; index < plan->count; index++) {
        CopiedSlot slot = plan->slots[index];
        Node *owner = property_owner(b, target, slot.to);
        if (structure_find(before, slot.key))
            store(b, owner, NULL, property_field(slot.key, slot.to), values[index]);
        else
            initialize(b, owner, property_field(slot.key, slot.to), values[index]);
    }
}

// Properties copied in line by one instruction.
enum { MAX_COPIED_IN_LINE = 64 };

// For a rest property, whose source the pattern has usually just checked.
static bool try_known_structures(Builder *b, const Instruction *pc, uint32_t excluded_count)
{
    Node *target = operand(b, pc->c), *source = operand(b, pc->c + 1);
    const Structure *before = structure_of(b, target);
    Value *excluded = GRAPH_ARRAY(b->graph, Value, excluded_count);
    CopyRequest request = { structure_of(b, source), excluded, excluded_count, COPY_BY_DEFINING };
    if (!before || !request.source)
        return false;
    for (uint32_t index = 0; index < excluded_count; index++) {
        const Node *key = operand(b, pc->c + 2 + (int32_t)index);
        if (!node_is_constant(key) || !key->bits)
            return false;
        excluded[index] = constant_as_value(key);
    }
    const CopyPlan *plan = copy_plan_for_structures(b->vm, (Structure *)before, &request);
    if (!plan)
        return false;
    graph_embed(b->graph, plan);
    copy_by_plan(b, plan, before, target, source);
    return true;
}

static void spread_by_site(Builder *b, const PropertyCache *site, Node *target, Node *source)
{
    const Structure *known = structure_of(b, target);
    CacheEntry entries[MAX_CACHE_CASES];
    uint32_t count = 0, copied = 0;
    for (const CacheCase *each = site->first.next; each && !site->is_megamorphic;
         each = each->next) {
        if ((!known || each->entry.structure == known)
            && (copied += each->entry.plan->count) <= MAX_COPIED_IN_LINE)
            entries[count++] = each->entry;
    }
    bool is_complete = count && !site->failures && copied <= MAX_COPIED_IN_LINE && !b->step.deopts;
    Join done = { 0 }, otherwise = { 0 };
    if (is_complete)
        as_cell(b, source, TYPE_CELL);
    else
        branch_to(b, is_not_type(source, TYPE_CELL), &done, NULL);
    for (uint32_t index = 0; index < count; index++) {
        const Predicate checks[] = { has_structure(source, entries[index].plan->source),
            has_structure(target, entries[index].structure) };
        for (size_t each = 0; each < COUNT_OF(checks); each++) {
            if (is_complete && index + 1 == count)
                guard(b, checks[each]);
            else
                branch_to(b, negated(checks[each]), &otherwise, NULL);
        }
        if (b->block)
            copy_by_plan(b, entries[index].plan, entries[index].structure, target, source);
        if (is_complete && index + 1 == count)
            break;
        jump_to(b, &done, NULL);
        bind_join(b, &otherwise, NULL);
        otherwise = (Join) { 0 };
    }
    if (!is_complete) {
        Node *is_copied = HELPER(
            probe_spread, ALL_REGIONS, FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node, target, source);
        guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_copied, INT32(0)));
    }
    bind_join(b, &done, NULL);
    note_effect(b);
}

void lower_copy_data_properties(Builder *b, const Instruction *pc)
{
    const Node *last = operand(b, pc->c + pc->d - 1);
    bool is_spread = pc->d == 3 && node_is_constant(last) && last->types == TYPE_ARRAY;
    b->step.may_deopt &= !b->step.deopts;
    if (!try_known_structures(b, pc, is_spread ? 0 : (uint32_t)pc->d - 2)) {
        if (!is_spread)
            return call_slow_path(b);
        int32_t site = spread_detail(constant_as_value(last), SPREAD_SITE);
        spread_by_site(
            b, code_cache(b->activation->code, site), operand(b, pc->c), operand(b, pc->c + 1));
    }
    set_register(b, pc->a, b->undefined);
}
