// Emitters that allocate in line, from the VM's free lists.
#include "jit/baseline/compiler.h"
#include "runtime/objects/array.h"

// Larger things are not worth the code.
enum { MAX_INLINE_VALUES = 16 };

// The block is zeroed but for its first word, which the caller overwrites. Clobbers T0.
static ValueRegs allocate(Baseline *jit, MacroAssembler *masm, size_t size)
{
    ValueRegs block = baseline_new_value(jit);
    Address list = address_at(
        REG_VM, (int32_t)(offsetof(Vm, heap.free_cells) + heap_size_class(size) * sizeof(void *)));
    masm_load_pointer(masm, block.payload, list);
    baseline_slow_case(
        jit, SLOW_HARMLESS, masm_branch_test_pointer(masm, IF_ZERO, block.payload, immediate(-1)));
    masm_load_pointer(masm, REG_T0, FIELD(block.payload, FreeBlock, next));
    masm_store_pointer(masm, list, REG_T0);
    return block;
}

static ValueRegs allocate_object(
    Baseline *jit, MacroAssembler *masm, size_t size, const Structure *structure)
{
    ValueRegs object = allocate(jit, masm, size);
    masm_store_pointer(
        masm, FIELD(object.payload, Cell, structure), baseline_embed(jit, structure));
    return object;
}

static void initialize(
    Baseline *jit, ValueRegs block, size_t start, int32_t index, MasmOperand value)
{
    baseline_store_in_heap(jit,
        MASM_OPERAND(address_at(block.payload, (int32_t)start + index * (int32_t)sizeof(Value))),
        value);
}

static void finish(Baseline *jit, ValueRegs block, const Structure *structure)
{
    masm_box_cell(&jit->masm, block, block.payload);
    baseline_set(jit, jit->pc->a, block, KNOWN_NOTHING);
    if (structure)
        registers_set_fact(
            &jit->registers, (Fact) { jit->pc->a, KNOWN_TYPE(structure->type), structure });
}

EMITTER(new_scope)
{
    if (pc->c > 3 * MAX_INLINE_VALUES) {
        baseline_punt(jit, SLOW_HARMLESS);
        return;
    }
    Reg parent = baseline_value(jit, pc->b, VALUE_T1).payload;
    ValueRegs scope = allocate(jit, masm, sizeof(Scope) + (size_t)pc->c * sizeof(Value));
    masm_store_pointer(masm, FIELD(scope.payload, Scope, parent), parent);
    for (int32_t slot = 0; slot < pc->d; slot++)
        initialize(jit, scope, offsetof(Scope, slots), slot,
            MASM_VALUE_OPERAND(CONSTANT(VALUE_UNDEFINED)));
    finish(jit, scope, NULL);
}

EMITTER(clone_scope)
{
    if (pc->c > MAX_INLINE_VALUES) {
        baseline_punt(jit, SLOW_HARMLESS);
        return;
    }
    Reg original = baseline_value(jit, pc->b, VALUE_T1).payload;
    ValueRegs scope = allocate(jit, masm, sizeof(Scope) + (size_t)pc->c * sizeof(Value));
    masm_store_pointer(masm, FIELD(scope.payload, Scope, parent), FIELD(original, Scope, parent));
    for (int32_t slot = 0; slot < pc->c; slot++)
        initialize(jit, scope, offsetof(Scope, slots), slot,
            MASM_VALUE_OPERAND(address_at(
                original, (int32_t)offsetof(Scope, slots) + slot * (int32_t)sizeof(Value))));
    finish(jit, scope, NULL);
}

EMITTER(new_object)
{
    const Structure *structure = code_cache(jit->code, pc->c)->first.entry.next_structure;
    if (!structure || structure->overflow_count) {
        baseline_punt(jit, structure ? SLOW_HARMLESS : SLOW_UNFORESEEN);
        return;
    }
    ValueRegs object
        = allocate_object(jit, masm, (size_t)structure->root->size_class * HEAP_GRANULE, structure);
    for (uint32_t index = 0; index < structure->property_count; index++)
        initialize(jit, object, (size_t)structure_property(structure, index)->offset, 0,
            baseline_peek(jit, pc->b + (int32_t)index, VALUE_T0));
    finish(jit, object, structure);
}

// The values are `constants` if there are any, and otherwise in the registers from b.
static void emit_array(Baseline *jit, MacroAssembler *masm, uint32_t length, const Value *constants)
{
    if (length > MAX_INLINE_VALUES) {
        baseline_punt(jit, SLOW_HARMLESS);
        return;
    }
    const Structure *structure = jit->code->realm->array_structure;
    uint32_t capacity = length ? (uint32_t)round_up(length, 2) : EMPTY_LITERAL_CAPACITY;
    ValueRegs array
        = allocate_object(jit, masm, ARRAY_TRAILING_OFFSET + capacity * sizeof(Value), structure);
    masm_lea(masm, REG_T0, address_at(array.payload, ARRAY_TRAILING_OFFSET));
    masm_store_pointer(masm, FIELD(array.payload, Array, elements.values), REG_T0);
    masm_store32(masm, FIELD(array.payload, Array, elements.capacity), immediate(capacity));
    if (length)
        masm_store32(masm, FIELD(array.payload, Array, elements.length), immediate(length));
    for (int32_t index = 0; index < (int32_t)length; index++)
        initialize(jit, array, ARRAY_TRAILING_OFFSET, index,
            constants ? MASM_VALUE_OPERAND(CONSTANT(constants[index]))
                      : baseline_peek(jit, jit->pc->b + index, VALUE_T0));
    finish(jit, array, structure);
}

EMITTER(new_array)
{
    emit_array(jit, masm, (uint32_t)pc->c, NULL);
}

EMITTER(new_array_from)
{
    const Array *items = value_as_cell(baseline_constant(jit, pc->b));
    emit_array(jit, masm, items->elements.length, items->elements.values);
}

EMITTER(new_function)
{
    const Code *code = jit->code->tables->functions[pc->c];
    if (!code || !code->has_many_closures) {
        baseline_punt(jit, SLOW_UNFORESEEN);
        return;
    }
    Reg scope = baseline_value(jit, pc->b, VALUE_T1).payload;
    ValueRegs function = allocate_object(jit, masm, sizeof(Function), code->closure_structure);
    masm_store_pointer(masm, FIELD(function.payload, Function, code), immediate_pointer(code));
    masm_store_pointer(masm, FIELD(function.payload, Function, scope), scope);
    finish(jit, function, code->closure_structure);
}
