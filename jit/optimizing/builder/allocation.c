// Lowers literals, closures and scopes to allocations and stores, as their layouts say.
#include "jit/optimizing/builder/builder.h"

#include "jit/cell_layout.h"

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
