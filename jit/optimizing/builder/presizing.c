// Gives an array literal more room, when the builder finds that a later loop appends to it.
#include "jit/optimizing/builder/library.h"

// How often the innermost loop around an instruction repeats, for each call of its function.
static double frequency_at(const Builder *b, const Instruction *pc)
{
    const Code *code = b->activation->code;
    const LoopShape *loop = b->activation->loops.innermost[code_offset_of(code, pc)];
    if (!loop || !code->compilations)
        return 1;
    const Instruction *header = instruction_at(code->instructions, (int32_t)loop->start);
    return site_frequency(code, code_entry_point_profile(code, header));
}

// An array that a loop appends to starts with room for what the loop usually adds. Code that was
// built for the smaller capacity stays right, since the extra elements are holes past the length.
void presize_literal(Builder *b, Node *array)
{
    const Instruction *pc = b->step.pc;
    if (array->kind != NODE_allocate || array->types != TYPE_ARRAY || !array->block || !b->block
        || array->site->origin != b->activation->origin || array->block->loop == b->loop)
        return;
    const Code *code = b->activation->code;
    double frequency = instruction_is_call(pc) && code->compilations
        ? site_frequency(code, code_site_profile(code, pc))
        : frequency_at(b, pc);
    double added = frequency / frequency_at(b, site_instruction(array->site));
    if (!(added >= 1))
        return;
    // The first such store initializes both the length and the capacity.
    Node *store = array->next;
    while (store->kind != NODE_store || store->bits != offsetof(Array, elements.length))
        store = store->next;
    uint64_t sizes = (uint64_t)store->inputs[1]->bits;
    uint32_t length = (uint32_t)sizes;
    uint32_t capacity
        = array_trailing_capacity((uint32_t)MIN(length + added * 1.5, MAX_TRAILING_CAPACITY));
    if (capacity <= sizes >> 32)
        return;
    array->bits = (int64_t)array_size_with_trailing(capacity);
    store->inputs[1] = constant_word(b->graph, (uint64_t)capacity << 32 | length, TYPE_INTERNAL);
}
