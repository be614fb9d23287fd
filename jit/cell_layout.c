// Describes new objects, arrays, scopes and closures, with the sizes that the runtime gives them.
#include "jit/cell_layout.h"

#include "runtime/objects/array.h"
#include "runtime/objects/function.h"
#include "runtime/realm.h"
#include "runtime/slow_paths/slow_paths.h"

// Copying a slot takes more code than initializing one.
enum { MAX_NEW_SLOTS = 48, MAX_COPIED_SLOTS = 16 };

_Static_assert(1 + MAX_NEW_SLOTS <= MAX_INITIAL_FIELDS, "a scope's fields fit");
_Static_assert(3 + MAX_TRAILING_CAPACITY <= MAX_INITIAL_FIELDS, "an array's fields fit");
_Static_assert(offsetof(Elements, capacity) == offsetof(Elements, length) + 4, "one pair of sizes");

static InitialField *add_field(
    CellLayout *layout, FieldRole role, size_t offset, FieldSource source, int64_t bits)
{
    ASSERT(layout->field_count < MAX_INITIAL_FIELDS && offset < layout->size);
    InitialField *field = &layout->fields[layout->field_count++];
    *field = (InitialField) { role, source, .offset = (int32_t)offset, .bits = bits };
    return field;
}

static void begin(CellLayout *layout, size_t size, const Structure *structure)
{
    layout->size = size;
    layout->structure = structure;
    layout->uses_scope = false;
    layout->field_count = 0;
    if (structure)
        add_field(
            layout, FIELD_STRUCTURE, offsetof(Cell, structure), FROM_CONSTANT, (intptr_t)structure);
}

static void use_scope(CellLayout *layout, int32_t operand)
{
    layout->uses_scope = true;
    layout->scope = operand;
}

static void add_scope_slots(CellLayout *layout, int32_t count, FieldSource source, int64_t bits)
{
    for (int32_t slot = 0; slot < count; slot++) {
        size_t offset = offsetof(Scope, slots) + (size_t)slot * sizeof(Value);
        add_field(layout, FIELD_SCOPE_SLOT, offset, source, bits)->index = (uint16_t)slot;
    }
}

static LayoutStatus describe_new_scope(CellLayout *layout, const Instruction *pc)
{
    if (pc->c > MAX_NEW_SLOTS)
        return LAYOUT_TOO_LARGE;
    begin(layout, (size_t)scope_size((uint32_t)pc->c), NULL);
    use_scope(layout, pc->b);
    add_field(layout, FIELD_SCOPE_PARENT, offsetof(Scope, parent), FROM_SCOPE, 0);
    add_scope_slots(layout, pc->d, FROM_CONSTANT, (int64_t)VALUE_UNDEFINED);
    return LAYOUT_READY;
}

static LayoutStatus describe_cloned_scope(CellLayout *layout, const Instruction *pc)
{
    if (pc->c > MAX_COPIED_SLOTS)
        return LAYOUT_TOO_LARGE;
    begin(layout, (size_t)scope_size((uint32_t)pc->c), NULL);
    use_scope(layout, pc->b);
    add_field(layout, FIELD_SCOPE_PARENT, offsetof(Scope, parent), FROM_SCOPE_FIELD, 0);
    add_scope_slots(layout, pc->c, FROM_SCOPE_FIELD, 0);
    return LAYOUT_READY;
}

static LayoutStatus describe_object(CellLayout *layout, const Code *code, const Instruction *pc)
{
    const Structure *structure = code_cache(code, pc->c)->first.entry.next_structure;
    if (!structure)
        return LAYOUT_UNSEEN;
    if (structure->overflow_count)
        return LAYOUT_TOO_LARGE;
    begin(layout, object_size(structure), structure);
    for (uint32_t index = 0; index < structure->property_count; index++) {
        size_t offset = (size_t)structure_property(structure, index)->offset;
        add_field(layout, FIELD_PROPERTY, offset, FROM_REGISTER, pc->b + (int32_t)index)->index
            = (uint16_t)index;
    }
    return LAYOUT_READY;
}

// The elements are `constants` if there are any, and otherwise in registers.
static LayoutStatus describe_array(CellLayout *layout, const Realm *realm, const Value *constants,
    int32_t first_register, uint32_t length)
{
    if (length > MAX_TRAILING_CAPACITY)
        return LAYOUT_TOO_LARGE;
    uint32_t capacity = array_trailing_capacity(length ? length : EMPTY_LITERAL_CAPACITY);
    begin(layout, array_size_with_trailing(capacity), realm->array_structure);
    add_field(layout, FIELD_ARRAY_VALUES, offsetof(Array, elements.values), FROM_INTERIOR,
        ARRAY_TRAILING_OFFSET);
    add_field(layout, FIELD_ARRAY_SIZES, offsetof(Array, elements.length), FROM_CONSTANT,
        (int64_t)capacity << 32 | length);
    for (uint32_t index = 0; index < length; index++) {
        size_t offset = ARRAY_TRAILING_OFFSET + index * sizeof(Value);
        InitialField *field = constants
            ? add_field(layout, FIELD_ELEMENT, offset, FROM_CONSTANT, (int64_t)constants[index])
            : add_field(
                layout, FIELD_ELEMENT, offset, FROM_REGISTER, first_register + (int32_t)index);
        field->index = (uint16_t)index;
    }
    return LAYOUT_READY;
}

static LayoutStatus describe_closure(CellLayout *layout, const Code *outer, const Instruction *pc)
{
    const Code *code = outer->tables->functions[pc->c];
    if (!code || !code->closure_structure)
        return LAYOUT_UNSEEN;
    begin(layout, sizeof(Function), code->closure_structure);
    use_scope(layout, pc->b);
    add_field(layout, FIELD_FUNCTION_CODE, offsetof(Function, code), FROM_CONSTANT, (intptr_t)code);
    add_field(layout, FIELD_FUNCTION_SCOPE, offsetof(Function, scope), FROM_SCOPE, 0);
    return LAYOUT_READY;
}

LayoutStatus cell_layout_of_instruction(CellLayout *layout, const Code *code, const Instruction *pc)
{
    switch (pc->opcode) {
    case OP_new_scope:
        return describe_new_scope(layout, pc);
    case OP_clone_scope:
        return describe_cloned_scope(layout, pc);
    case OP_new_object:
        return describe_object(layout, code, pc);
    case OP_new_array:
        return cell_layout_of_array(layout, code->realm, pc->b, (uint32_t)pc->c);
    case OP_new_array_from: {
        const Elements *items = &((const Array *)value_as_cell(code->data[pc->b]))->elements;
        return describe_array(layout, code->realm, items->values, 0, items->length);
    }
    default:
        ASSERT(pc->opcode == OP_new_function);
        return describe_closure(layout, code, pc);
    }
}

LayoutStatus cell_layout_of_array(
    CellLayout *layout, const Realm *realm, int32_t first_register, uint32_t length)
{
    return describe_array(layout, realm, NULL, first_register, length);
}

void cell_layout_of_instance(CellLayout *layout, const Structure *root)
{
    begin(layout, object_size(root), root);
}
