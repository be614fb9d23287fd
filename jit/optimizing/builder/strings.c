// Nodes that read, join and compare strings.
#include "jit/optimizing/builder/builder.h"

#include "runtime/operations/operators.h"

#define STRING_BITS INT32_FIELD(String, bits, REGION_STRINGS)

static const String *constant_string(const Node *string)
{
    return node_is_constant(string) && string->types == TYPE_STRING ? (const String *)string->bits
                                                                    : NULL;
}

Node *string_length(Builder *b, Node *string)
{
    if (constant_string(string))
        return INT32((int32_t)constant_string(string)->length);
    if (string->kind == NODE_element)
        return INT32(1);
    return load(b, string, INT32_FIELD(String, length, REGION_CONSTANT));
}

static Predicate has_bits(Builder *b, Node *bits, int32_t mask)
{
    return int32s_are(IF_NOT_ZERO, bits, INT32(mask));
}

static Node *load_unit(Builder *b, Node *characters, Node *index, MemoryType type, Node *guard)
{
    return load_guarded(
        b, characters, index, (Field) { 0, type, REGION_STRINGS, TYPE_INT32 }, guard);
}

Node *load_character(Builder *b, Node *string, Node *index)
{
    Node *in_range = guard(b, int32s_are(IF_BELOW, index, string_length(b, string)));
    if (string->kind == NODE_element)
        return string->inputs[1];
    Node *bits = load(b, string, STRING_BITS);
    Node *characters = load(b, string, POINTER_FIELD(String, characters, REGION_STRINGS));
    Join unusual = { 0 }, done = { 0 };
    branch_to(b, has_bits(b, bits, STRING_WIDE | STRING_ROPE), &unusual, NULL);
    jump_to(b, &done, load_unit(b, characters, index, MEMORY_UINT8, in_range));
    bind_cold(b, &unusual);
    guard(b, negated(has_bits(b, bits, STRING_ROPE)));
    return bind_join(b, &done, load_unit(b, characters, index, MEMORY_UINT16, in_range));
}

Node *string_of_character(Builder *b, Node *character)
{
    Node *in_range
        = guard(b, int32s_are(IF_BELOW, character, INT32(COUNT_OF(static_cells.characters))));
    Node *table = constant_word(b->graph, (uintptr_t)static_cells.characters, TYPE_INTERNAL);
    return add_node(b,
        &(Node) { .kind = NODE_element,
            .form = FORM_TAGGED,
            .types = TYPE_STRING,
            .bits = sizeof(String),
            .guard = in_range,
            INPUTS(table, character) });
}

Node *concatenate(Builder *b, Node *left, Node *right)
{
    Node *length = integer(b, MASM_ADD, string_length(b, left), string_length(b, right));
    guard(b, int32s_are(IF_BELOW_OR_EQUAL, length, INT32(MAX_STRING_LENGTH)));
    Node *result = HELPER(string_concat, 0, FORM_TAGGED, TYPE_STRING, b->vm_node, left, right);
    assume_contents(b, result, INT32_FIELD(String, length, REGION_CONSTANT), length);
    return result;
}

// The code of a string that is known to have one character, or NULL.
static Node *only_character(Builder *b, Node *string)
{
    const String *constant = constant_string(string);
    if (constant && constant->length == 1)
        return INT32(text_at(string_text(constant), 0));
    return string->kind == NODE_element ? string->inputs[1] : NULL;
}

static Answer are_flat_and_equal(const Vm *vm, const String *left, const String *right)
{
    if ((left->bits | right->bits) & STRING_ROPE || vm_has_stop_request(vm))
        return ANSWER_UNKNOWN;
    return text_equals(string_text(left), string_text(right));
}

static Node *string_bits(Builder *b, Node *string)
{
    const String *constant = constant_string(string);
    return constant && (constant->bits & STRING_ATOM) ? INT32(STRING_ATOM)
                                                      : load(b, string, STRING_BITS);
}

void conclude_strings_equal(Decision *decision, Node *left, Node *right)
{
    Builder *b = decision->b;
    Node *left_code = only_character(b, left), *right_code = only_character(b, right);
    if (left_code && right_code)
        return conclude(decision, int32s_are(IF_EQUAL, left_code, right_code));
    decide(decision, true, is_same(left, right));
    Node *length = string_length(b, left);
    decide(decision, false, int32s_are(IF_NOT_EQUAL, length, string_length(b, right)));
    if (left_code || right_code) {
        Node *other_code = load_character(b, left_code ? right : left, INT32(0));
        return conclude(
            decision, int32s_are(IF_EQUAL, left_code ? left_code : right_code, other_code));
    }
    Node *bits = string_bits(b, left);
    bits = integer(b, MASM_AND, bits, string_bits(b, right));
    decide(decision, false, has_bits(b, bits, STRING_ATOM));
    make_cold(b);
    Node *answer = HELPER(are_flat_and_equal, 0, FORM_INT32, TYPE_INT32, b->vm_node, left, right);
    guard(b, int32s_are(IF_NOT_EQUAL, answer, INT32(ANSWER_UNKNOWN)));
    conclude(decision, int32s_are(IF_EQUAL, answer, INT32(ANSWER_YES)));
}

LOWER(to_string)
{
    Node *value = operand(b, pc->b);
    guard_slowly(b, is_type(value, TYPE_STRING));
    set_register(b, pc->a, value);
}

LOWER(typeof)
{
    Node *value = operand(b, pc->b);
    set_register(b, pc->a,
        add_node(b,
            &(Node) { .kind = NODE_query,
                .form = FORM_TAGGED,
                .types = TYPE_STRING,
                .bits = (intptr_t)operator_typeof,
                .guard = guard_of(b, value),
                INPUTS(value) }));
}
