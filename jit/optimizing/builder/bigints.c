// Lowers operators on BigInts that have all been naturals. See NaturalOperation.
//
// Each result is an ordinary allocation, which is removed if only other operators use it.
#include "jit/optimizing/builder/library.h"

#include "runtime/bigint/cell.h"
#include "runtime/execution/operand_profile.h"

#define FIRST_LIMB value_field(offsetof(BigInt, limbs), REGION_CONSTANT, TYPE_INTERNAL)

static Node *word_constant(Builder *b, uint64_t word)
{
    return constant_word(b->graph, word, TYPE_INTERNAL);
}

static Node *natural(Builder *b, NaturalOperation operation, Node *left, Node *right_or_null)
{
    bool is_order = operation == NATURAL_ORDER;
    bool may_fail = operation == NATURAL_FROM_LIMB || operation == NATURAL_SHIFT_RIGHT
        || (MasmArithmetic)operation == MASM_ADD || (MasmArithmetic)operation == MASM_SUB
        || (MasmArithmetic)operation == MASM_MUL;
    return (may_fail ? add_node_with_deopt : add_node)(b,
        &(Node) { .kind = NODE_natural,
            .variant = operation,
            .form = is_order ? FORM_INT32 : FORM_TAGGED,
            .types = is_order ? TYPE_INT32 : TYPE_INTERNAL,
            .inputs = (Node *[]) { left, right_or_null },
            .input_count = right_or_null ? 2 : 1 });
}

// Guards that it is one.
static Node *as_natural(Builder *b, Node *value)
{
    as_cell(b, value, TYPE_BIGINT);
    if (!b->block)
        return word_constant(b, 0);
    if (value->kind == NODE_allocate)
        return load(b, value, FIRST_LIMB);
    if (node_is_constant(value) && value->bits && bigint_is_natural((const BigInt *)value->bits))
        return word_constant(b, bigint_limb((const BigInt *)value->bits, 0));
    Node *count = load(b, value, INT32_FIELD(BigInt, count, REGION_CONSTANT));
    guard(b, int32s_are(IF_BELOW_OR_EQUAL, count, INT32(1)));
    Node *is_negative
        = load(b, value, FIELD_OF(BigInt, is_negative, MEMORY_UINT8, REGION_CONSTANT, TYPE_INT32));
    guard(b, int32s_are(IF_EQUAL, is_negative, INT32(0)));
    Join done = { 0 };
    branch_to(b, int32s_are(IF_EQUAL, count, INT32(0)), &done, word_constant(b, 0));
    Node *limb = load_guarded(b, value, NULL, FIRST_LIMB, guard_here(b));
    return bind_join(b, &done, natural(b, NATURAL_FROM_LIMB, limb, NULL));
}

static Node *allocate_natural(Builder *b, Node *word)
{
    Node *count = natural(b, NATURAL_LIMB_COUNT, word, NULL);
    b->graph->allocation_count++;
    Node *bigint = add_node(b,
        &(Node) { .kind = NODE_allocate,
            .form = FORM_TAGGED,
            .types = TYPE_BIGINT,
            .bits = (int64_t)round_up(sizeof(BigInt) + sizeof(Limb), HEAP_GRANULE) });
    initialize(b, bigint, POINTER_FIELD(BigInt, structure, REGION_OTHER),
        word_constant(b, (uintptr_t)PRIMITIVE_STRUCTURE(CELL_BIGINT)));
    // With the sign as one word, since escape analysis follows only whole words.
    initialize(b, bigint, POINTER_FIELD(BigInt, count, REGION_OTHER), count);
    initialize(b, bigint, FIRST_LIMB, word);
    return bigint;
}

static uintptr_t word_quotient(uintptr_t left, uintptr_t right)
{
    return left / right;
}

static uintptr_t word_remainder(uintptr_t left, uintptr_t right)
{
    return left % right;
}

static Node *divide(Builder *b, bool wants_remainder, Node *left, Node *right)
{
    guard(b, negated(is_same(right, word_constant(b, 0))));
    return add_node(b,
        &(Node) { .kind = NODE_query,
            .form = FORM_TAGGED,
            .types = TYPE_INTERNAL,
            .is_pinned = true,
            .bits = (intptr_t)(wants_remainder ? word_remainder : word_quotient),
            INPUTS(left, right) });
}

static bool expects_naturals(const Builder *b)
{
    return sizeof(Limb) == sizeof(uint64_t) && b->step.may_deopt && !b->step.deopts;
}

Node *try_natural_operator(Builder *b, Node *left, Node *right)
{
    // One more than the operation.
    static const uint8_t operations[OPCODE_COUNT] = { [OP_add] = 1 + MASM_ADD,
        [OP_increment] = 1 + MASM_ADD,
        [OP_sub] = 1 + MASM_SUB,
        [OP_decrement] = 1 + MASM_SUB,
        [OP_mul] = 1 + MASM_MUL,
        [OP_bit_and] = 1 + MASM_AND,
        [OP_bit_or] = 1 + MASM_OR,
        [OP_bit_xor] = 1 + MASM_XOR,
        [OP_shift_right] = 1 + NATURAL_SHIFT_RIGHT };
    Opcode opcode = b->step.pc->opcode;
    bool divides = opcode == OP_div || opcode == OP_mod;
    if (b->step.profile != PROFILE_BIGINT || !expects_naturals(b)
        || !(divides || operations[opcode]))
        return NULL;
    left = as_natural(b, left);
    right = opcode == OP_increment || opcode == OP_decrement ? word_constant(b, 1)
                                                             : as_natural(b, right);
    return allocate_natural(b,
        divides ? divide(b, opcode == OP_mod, left, right)
                : natural(b, operations[opcode] - 1, left, right));
}

Node *try_natural_order(Builder *b, Node *left, Node *right)
{
    if (b->step.profile != PROFILE_BIGINT || !expects_naturals(b))
        return NULL;
    left = as_natural(b, left);
    return natural(b, NATURAL_ORDER, left, as_natural(b, right));
}

Node *try_natural_from_number(Builder *b, const Call *call)
{
    if (!expects_naturals(b) || argument_is_double(b, call, 0)
        || expected_first_argument(b, call) != TYPE_INT32)
        return NULL;
    Node *number = as_int32(b, call->arguments[0]);
    guard(b, int32s_are(IF_GREATER_OR_EQUAL, number, INT32(0)));
    return allocate_natural(b, natural(b, NATURAL_FROM_INT32, number, NULL));
}
