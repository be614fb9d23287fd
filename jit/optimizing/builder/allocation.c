// Lowers literals, closures and scopes to allocations and stores.
#include "jit/optimizing/builder/builder.h"

#include "runtime/realm.h"

static Node *allocate(Builder *b, size_t size, Types types)
{
    b->graph->allocation_count++;
    return add_node(b,
        &(Node) { .kind = NODE_allocate,
            .form = FORM_TAGGED,
            .types = types,
            .bits = (int64_t)round_up(size, HEAP_GRANULE) });
}

Node *allocate_object(Builder *b, const Structure *structure, size_t size)
{
    Node *object = allocate(b, size, TYPE_OF_CELL(structure->type));
    initialize(b, object, POINTER_FIELD(Cell, structure, REGION_OTHER), POINTER(structure));
    learn(b, object, TYPE_OBJECT, structure, NULL);
    return object;
}

// The memory is zeroed, and so empty already.
static void initialize_value(Builder *b, Node *base, Field field, Node *value)
{
    (value->types == TYPE_EMPTY ? assume_contents : initialize)(b, base, field, value);
}

static Node *allocate_scope(Builder *b, Node *parent, int32_t slot_count)
{
    Node *scope = allocate(b, sizeof(Scope) + (size_t)slot_count * sizeof(Value), TYPE_INTERNAL);
    initialize(b, scope, SCOPE_PARENT, parent);
    return scope;
}

LOWER(new_scope)
{
    if (pc->c > 3 * MAX_INLINE_VALUES)
        return punt(b);
    Node *scope = allocate_scope(b, operand(b, pc->b), pc->c);
    for (int32_t slot = 0; slot < pc->d; slot++)
        initialize(b, scope, scope_slot_field(slot), b->undefined);
    set_register(b, pc->a, scope);
}

LOWER(clone_scope)
{
    if (pc->c > MAX_INLINE_VALUES)
        return punt(b);
    Node *original = operand(b, pc->b);
    Node *scope = allocate_scope(b, load(b, original, SCOPE_PARENT), pc->c);
    for (int32_t slot = 0; slot < pc->c; slot++)
        initialize(b, scope, scope_slot_field(slot), load(b, original, scope_slot_field(slot)));
    set_register(b, pc->a, scope);
}

LOWER(new_object)
{
    const Structure *structure = code_cache(b->activation->code, pc->c)->first.entry.next_structure;
    if (!structure || structure->overflow_count)
        return structure ? punt(b) : lower_unseen(b);
    Node *object
        = allocate_object(b, structure, (size_t)structure->root->size_class * HEAP_GRANULE);
    for (uint32_t index = 0; index < structure->property_count; index++) {
        const Property *property = structure_property(structure, index);
        initialize(b, object, value_field(property->offset, name_region(property->key), TYPE_VALUE),
            operand(b, pc->b + (int32_t)index));
    }
    set_register(b, pc->a, object);
}

Node *allocate_array(Builder *b, Node *const *values, uint32_t count)
{
    uint32_t capacity = count ? (uint32_t)round_up(count, 2) : EMPTY_LITERAL_CAPACITY;
    Node *array = allocate_object(b, b->activation->code->realm->array_structure,
        ARRAY_TRAILING_OFFSET + capacity * sizeof(Value));
    initialize(b, array, ARRAY_VALUES,
        add_node(b,
            &(Node) { .kind = NODE_interior,
                .form = FORM_TAGGED,
                .types = TYPE_INTERNAL,
                .bits = ARRAY_TRAILING_OFFSET,
                INPUTS(array) }));

    _Static_assert(offsetof(Elements, capacity) == offsetof(Elements, length) + 4, "one word");
    initialize(b, array, POINTER_FIELD(Array, elements.length, REGION_ARRAY_LENGTH),
        constant_word(b->graph, (uint64_t)capacity << 32 | count, TYPE_INTERNAL));
    assume_contents(b, array, ARRAY_LENGTH, INT32((int32_t)count));
    assume_contents(b, array, ARRAY_CAPACITY, INT32((int32_t)capacity));
    for (uint32_t index = 0; index < count; index++)
        initialize_value(b, array,
            ARRAY_ELEMENT(ARRAY_TRAILING_OFFSET + (int32_t)(index * sizeof(Value))), values[index]);
    return array;
}

LOWER(new_array)
{
    Node *values[MAX_INLINE_VALUES];
    if (pc->c > MAX_INLINE_VALUES)
        return punt(b);
    for (int32_t index = 0; index < pc->c; index++)
        values[index] = operand(b, pc->b + index);
    set_register(b, pc->a, allocate_array(b, values, (uint32_t)pc->c));
}

LOWER(new_array_from)
{
    const Array *items = value_as_cell(b->activation->code->data[pc->b]);
    Node *values[MAX_INLINE_VALUES];
    if (items->elements.length > MAX_INLINE_VALUES)
        return punt(b);
    for (uint32_t index = 0; index < items->elements.length; index++)
        values[index] = VALUE(items->elements.values[index]);
    set_register(b, pc->a, allocate_array(b, values, items->elements.length));
}

LOWER(new_function)
{
    const Code *code = b->activation->code->tables->functions[pc->c];
    if (!code || !code->closure_structure)
        return lower_unseen(b);
    Node *function = allocate_object(b, code->closure_structure, sizeof(Function));
    initialize(b, function, FUNCTION_CODE_FIELD, POINTER(code));
    initialize(b, function, POINTER_FIELD(Function, scope, REGION_CONSTANT), operand(b, pc->b));
    set_register(b, pc->a, function);
}
