// The places in the heap that an instruction writes, and what they hold.
#include "jit/verifier/verifier.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/typed_array.h"

Store store_describe(const Frame *frame, const Instruction *pc, void *address, StoreKind kind)
{
    static const uint8_t sizes[] = { [STORE_VALUE] = sizeof(Value),
        [STORE_STRUCTURE] = sizeof(Structure *),
        [STORE_LENGTH] = sizeof(uint32_t),
        [STORE_ELEMENT] = 0 };
    Store store = { address, .site = code_offset_of(frame_code(frame), pc), kind, sizes[kind] };
    if (kind == STORE_ELEMENT) {
        const TypedArray *array = value_as_cell(OPERAND(b));
        store.size = (uint8_t)element_size(typed_array_type(array));
        store.is_floating
            = cell_type(array) == CELL_float32_array || cell_type(array) == CELL_float64_array;
    }
    store.before = store.after = store_read(&store);
    return store;
}

Value store_read(const Store *store)
{
    Value contents = 0;
    memcpy(&contents, store->address, store->size);
    return contents;
}

void store_write(Vm *vm, const Store *store, Value contents)
{
    memcpy(store->address, &contents, store->size);
    if (store->kind == STORE_VALUE || store->kind == STORE_STRUCTURE)
        heap_write_barrier(vm, store->address);
}

Value store_value_of(const Store *store, Value contents)
{
    if (store->kind == STORE_VALUE || store->kind == STORE_STRUCTURE)
        return contents;
    if (!store->is_floating)
        return value_from_number((double)contents);
    float single;
    memcpy(&single, &contents, sizeof(single));
    return value_from_number(store->size == sizeof(single) ? single : double_from_bits(contents));
}

bool instruction_touches_shared_memory(const Frame *frame, const Instruction *pc)
{
    if ((pc->opcode != OP_get_by_value && pc->opcode != OP_put_by_value)
        || !value_is_typed_array(OPERAND(b)))
        return false;
    const ArrayBuffer *buffer = ((const TypedArray *)value_as_cell(OPERAND(b)))->buffer;
    return buffer && buffer->shared;
}

#define ADD_PLACE(address, kind) \
    (footprint->places[footprint->count++] = store_describe(frame, pc, address, kind))

static void add_element(
    Footprint *footprint, const Frame *frame, const Instruction *pc, Value base, double index)
{
    if (value_is_typed_array(base)) {
        const TypedArray *array = value_as_cell(base);
        if (index >= 0 && index < array->length)
            ADD_PLACE(typed_array_address(array, (size_t)index), STORE_ELEMENT);
    } else if (value_has_type(base, CELL_ARRAY)) {
        Elements *elements = &((Array *)value_as_cell(base))->elements;
        ADD_PLACE(&elements->length, STORE_LENGTH);
        if (index >= 0 && index < elements->capacity)
            ADD_PLACE(&elements->values[(size_t)index], STORE_VALUE);
    }
}

static void add_property(
    Footprint *footprint, const Frame *frame, const Instruction *pc, PropertyKey key)
{
    if (!value_is_object(OPERAND(b)))
        return;
    Object *object = value_as_object(OPERAND(b));
    const Property *property = structure_find(object->structure, key);
    ADD_PLACE(&object->structure, STORE_STRUCTURE);
    if (property)
        ADD_PLACE(property_location(object, property), STORE_VALUE);
    footprint->growing = property ? NULL : object;
    footprint->key = key;
}

static void add_stack_end(Footprint *footprint, const Frame *frame, const Instruction *pc)
{
    BuiltinEffect effect = known_builtins[pc->profile & CALL_BUILTIN_MASK].effect;
    bool removes = effect == BUILTIN_EFFECT_removes_last;
    Value base = REGISTERS(c)[FRAME_THIS];
    if ((removes || effect == BUILTIN_EFFECT_appends) && value_has_type(base, CELL_ARRAY))
        add_element(footprint, frame, pc, base,
            (double)((Array *)value_as_cell(base))->elements.length - removes);
}

void footprint_begin(Footprint *footprint, const Frame *frame, const Instruction *pc)
{
    footprint->count = 0;
    footprint->growing = NULL;
    switch (pc->opcode) {
    case OP_put_scoped:
        ADD_PLACE(&scope_above(value_as_cell(OPERAND(b)), pc->c)->slots[pc->d], STORE_VALUE);
        return;
    case OP_put_global:
        if (SITE(b)->first.entry.location)
            ADD_PLACE(SITE(b)->first.entry.location, STORE_VALUE);
        return;
    case OP_put_by_id:
    case OP_define_by_id:
        return add_property(footprint, frame, pc, SITE(c)->key);
    case OP_put_private:
    case OP_define_private:
    case OP_put_by_value:
    case OP_define_by_value:
        if (value_is_number(OPERAND(c)))
            add_element(footprint, frame, pc, OPERAND(b), value_as_number(OPERAND(c)));
        else if (value_is_atom_or_symbol(OPERAND(c)))
            add_property(footprint, frame, pc, key_from_cell(value_as_cell(OPERAND(c))));
        return;
    case OP_call:
        return add_stack_end(footprint, frame, pc);
    default:
        return;
    }
}

void footprint_end(Footprint *footprint, const Frame *frame, const Instruction *pc)
{
    const Object *object = footprint->growing;
    const Property *property = object ? structure_find(object->structure, footprint->key) : NULL;
    if (!property)
        return;
    ADD_PLACE(property_location(object, property), STORE_VALUE);
    footprint->places[footprint->count - 1].after = VALUE_EMPTY;
}
