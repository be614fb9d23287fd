// Nodes that read, join and compare strings.
#include "jit/optimizing/builder/library.h"

#include "runtime/caches/cache.h"
#include "runtime/caches/probes.h"
#include "runtime/execution/operand_profile.h"
#include "runtime/operations/operators.h"
#include "runtime/strings/flat.h"

#define STRING_BITS INT32_FIELD(String, bits, REGION_STRINGS)
#define STRING_CHARACTERS POINTER_FIELD(String, characters, REGION_STRINGS)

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

// Only where a guard has failed before, since the call makes every string's characters stale.
static void flatten_if_short(Builder *b, Node *string)
{
    Join done = { 0 };
    branch_to(b, negated(has_bits(b, load(b, string, STRING_BITS), STRING_ROPE)), &done, NULL);
    make_cold(b);
    HELPER(string_try_flatten, ONLY_REGION(REGION_STRINGS), FORM_NONE, 0, b->vm_node, string);
    bind_join(b, &done, NULL);
}

Node *load_character(Builder *b, Node *string, Node *index)
{
    if ((b->step.deopts || !b->step.may_deopt) && string->kind != NODE_element)
        flatten_if_short(b, string);
    Node *in_range = guard_index(b, index, string_length(b, string));
    if (string->kind == NODE_element)
        return string->inputs[1];
    Node *bits = load(b, string, STRING_BITS);
    Node *characters = load(b, string, STRING_CHARACTERS);
    Join unusual = { 0 }, done = { 0 };
    branch_to(b, has_bits(b, bits, STRING_WIDE | STRING_ROPE), &unusual, NULL);
    jump_to(b, &done, load_unit(b, characters, index, MEMORY_UINT8, in_range));
    bind_cold(b, &unusual);
    guard(b, negated(has_bits(b, bits, STRING_ROPE)));
    return bind_join(b, &done, load_unit(b, characters, index, MEMORY_UINT16, in_range));
}

Node *try_load_narrow_character(Builder *b, Node *string, Node *index, Join *otherwise)
{
    branch_to(b, int32s_are(IF_ABOVE_OR_EQUAL, index, string_length(b, string)), otherwise, NULL);
    Node *bits = load(b, string, STRING_BITS);
    branch_to(b, has_bits(b, bits, STRING_WIDE | STRING_ROPE), otherwise, NULL);
    return load_unit(b, load(b, string, STRING_CHARACTERS), index, MEMORY_UINT8, guard_here(b));
}

static Node *static_character(Builder *b, Node *character, Node *in_range)
{
    Node *table = constant_word(b->graph, (uintptr_t)static_cells.characters, TYPE_INTERNAL);
    return add_node(b,
        &(Node) { .kind = NODE_element,
            .form = FORM_TAGGED,
            .types = TYPE_STRING,
            .bits = sizeof(String),
            .guard = in_range,
            INPUTS(table, character) });
}

static String *string_from_unit_value(Vm *vm, Value unit)
{
    return string_from_code_unit(vm, (uint16_t)value_as_int32(unit));
}

Node *string_of_character(Builder *b, Node *character)
{
    Predicate is_static = int32s_are(IF_BELOW, character, INT32(COUNT_OF(static_cells.characters)));
    if (b->step.may_deopt && !b->step.deopts)
        return static_character(b, character, guard(b, is_static));
    Join wide = { 0 }, done = { 0 };
    branch_to(b, negated(is_static), &wide, NULL);
    jump_to(b, &done, static_character(b, character, guard_here(b)));
    bind_join(b, &wide, NULL);
    Node *made = HELPER(string_from_unit_value, 0, FORM_TAGGED, TYPE_STRING, b->vm_node, character);
    return bind_join(b, &done, made) ?: made;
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

// Negative for an atom, which equals no other atom. A chain of tests against literals computes it
// once, and each test then fails by one branch.
static Node *length_unless_atom(Builder *b, Node *string)
{
    Node *atom_bit = integer(b, MASM_AND, string_bits(b, string), INT32(STRING_ATOM));
    return integer(b, MASM_OR, string_length(b, string), integer(b, MASM_SUB, INT32(0), atom_bit));
}

void conclude_strings_equal(Decision *decision, Node *left, Node *right)
{
    Builder *b = decision->b;
    Node *left_code = only_character(b, left), *right_code = only_character(b, right);
    if (left_code && right_code)
        return conclude(decision, int32s_are(IF_EQUAL, left_code, right_code));
    decide(decision, true, is_same(left, right));
    const String *literal = constant_string(right);
    bool is_right_an_atom = literal && (literal->bits & STRING_ATOM) && !right_code;
    Node *length = is_right_an_atom ? length_unless_atom(b, left) : string_length(b, left);
    decide(decision, false, int32s_are(IF_NOT_EQUAL, length, string_length(b, right)));
    if (left_code || right_code) {
        Node *other_code = load_character(b, left_code ? right : left, INT32(0));
        return conclude(
            decision, int32s_are(IF_EQUAL, left_code ? left_code : right_code, other_code));
    }
    if (!is_right_an_atom) {
        Node *bits = string_bits(b, left);
        bits = integer(b, MASM_AND, bits, string_bits(b, right));
        decide(decision, false, has_bits(b, bits, STRING_ATOM));
    }
    make_cold(b);
    Node *answer = HELPER(are_flat_and_equal, 0, FORM_INT32, TYPE_INT32, b->vm_node, left, right);
    guard(b, int32s_are(IF_NOT_EQUAL, answer, INT32(ANSWER_UNKNOWN)));
    conclude(decision, int32s_are(IF_EQUAL, answer, INT32(ANSWER_YES)));
}

Predicate strings_are_ordered(Builder *b, Condition condition, Node *left, Node *right)
{
    as_cell(b, left, TYPE_STRING);
    as_cell(b, right, TYPE_STRING);
    Node *left_code = only_character(b, left), *right_code = only_character(b, right);
    if (left_code && right_code)
        return int32s_are(condition, left_code, right_code);
    Node *order = HELPER(strings_try_order, 0, FORM_INT32, TYPE_INT32, b->vm_node, left, right);
    guard(b, int32s_are(IF_NOT_EQUAL, order, INT32(ORDER_UNKNOWN)));
    return int32s_are(condition, order, INT32(0));
}

void try_get_from_string(Builder *b, Node *base, Node *key, Join *done)
{
    const Object *prototype
        = realm_intrinsic(b->vm, b->activation->code->realm, INTRINSIC_string_prototype);
    Join other = { 0 };
    branch_to(b, is_not_type(base, TYPE_STRING), &other, NULL);
    Node *value = HELPER(probe_get_from_string, ONLY_REGION(REGION_STRINGS), FORM_TAGGED, TYPE_ANY,
        b->vm_node, base, key, VALUE(value_from_cell(prototype)));
    guard_slowly(b, is_not_type(value, TYPE_EMPTY));
    jump_to(b, done, value);
    bind_join(b, &other, NULL);
}

void answer_affix_test(Builder *b, Node *string, Node *pattern, bool is_at_end, Join *done)
{
    enum { MAX_AFFIX_LENGTH = 16 };
    const String *affix = constant_string(pattern);
    if (!affix || (affix->bits & (STRING_WIDE | STRING_ROPE))
        || affix->length - 1 >= MAX_AFFIX_LENGTH)
        return;
    Node *start = integer(b, MASM_SUB, string_length(b, string), INT32((int32_t)affix->length));
    branch_to(b, int32s_are(IF_LESS, start, INT32(0)), done, VALUE(VALUE_FALSE));
    Join unusual = { 0 };
    branch_to(
        b, has_bits(b, load(b, string, STRING_BITS), STRING_WIDE | STRING_ROPE), &unusual, NULL);
    Node *here = guard_here(b),
         *characters = load_guarded(b, string, NULL, STRING_CHARACTERS, here);
    Node *differences = INT32(0);
    for (uint32_t index = 0; index < affix->length; index++) {
        Node *unit = load_guarded(b, characters, is_at_end ? start : NULL,
            (Field) { (int32_t)index, MEMORY_UINT8, REGION_STRINGS, TYPE_INT32 }, here);
        unit = integer(b, MASM_XOR, unit, INT32(text_at(string_text(affix), index)));
        differences = integer(b, MASM_OR, unit, differences);
    }
    jump_to(b, done, test(b, int32s_are(IF_EQUAL, differences, INT32(0))));
    bind_cold(b, &unusual);
}

Node *string_of_string_or_number(Builder *b, Node *value)
{
    Join done = { 0 };
    branch_to(b, is_type(value, TYPE_STRING), &done, value);
    guard(b, is_type(value, TYPE_NUMBER));
    Node *string = bind_join(
        b, &done, HELPER(string_from_number_value, 0, FORM_TAGGED, TYPE_STRING, b->vm_node, value));
    if (b->block)
        learn(b, string, TYPE_STRING, NULL, guard_here(b));
    return string;
}

LOWER(to_string)
{
    Node *value = operand(b, pc->b);
    if (has_types(b, value, TYPE_NUMBER)
        || profile_is_within(b->step.profile & ~PROFILE_STRING, PROFILE_INT32 | PROFILE_DOUBLE)) {
        value = string_of_string_or_number(b, value);
        if (b->block)
            set_register(b, pc->a, value);
        return;
    }
    guard_slowly(b, is_type(value, TYPE_STRING));
    set_register(b, pc->a, value);
}

Node *type_name(Builder *b, Node *value, bool is_pinned)
{
    return add_node(b,
        &(Node) { .kind = NODE_query,
            .form = FORM_TAGGED,
            .types = TYPE_STRING,
            .is_pinned = is_pinned,
            .bits = (intptr_t)operator_typeof,
            .guard = guard_of(b, value),
            INPUTS(value) });
}

LOWER(concat)
{
    if (pc->c == 2) {
        Node *left = as_cell(b, operand(b, pc->b), TYPE_STRING);
        Node *right = as_cell(b, operand(b, pc->b + 1), TYPE_STRING);
        return set_register(b, pc->a, concatenate(b, left, right));
    }
    int32_t first = b->activation->base + pc->b;
    for (int32_t index = 0; index < pc->c; index++)
        store_slot(b, first + index, operand(b, pc->b + index));
    Node *result
        = HELPER(string_try_concat_all, 0, FORM_TAGGED, TYPE_STRING | TYPE_EMPTY, b->vm_node,
            slot_address(b, first), constant_word(b->graph, (uint64_t)pc->c, TYPE_INTERNAL));
    guard(b, is_not_type(result, TYPE_EMPTY));
    set_register(b, pc->a, result);
}

LOWER(typeof)
{
    set_register(b, pc->a, type_name(b, operand(b, pc->b), false));
}
