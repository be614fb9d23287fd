// Does the work of small built-ins in line.
#include "jit/optimizing/builder/builder.h"

#include "runtime/builtins/buffers/intrinsic_calls.h"
#include "runtime/builtins/collections/collection.h"
#include "runtime/operations/operators.h"

#include <math.h>

#define INTRINSIC_LOWERING(name) static Node *name(Builder *b, const Call *call, FastCall which)

static bool is_double(Builder *b, const Call *call, uint32_t index)
{
    Node *value = call->arguments[index];
    return value->form == FORM_DOUBLE
        || (!has_types(b, value, TYPE_INT32)
            && ((b->step.profile & CALL_SAW_DOUBLE) || b->step.exits));
}

INTRINSIC_LOWERING(math_on_double)
{
    return real_unary(b,
        which == FAST_math_abs        ? REAL_ABS
            : which == FAST_math_sqrt ? REAL_SQRT
                                      : REAL_TO_FLOAT,
        as_double(b, call->arguments[0]));
}

INTRINSIC_LOWERING(math_abs)
{
    if (is_double(b, call, 0))
        return math_on_double(b, call, which);
    Node *number = as_int32(b, call->arguments[0]);
    Node *result = select_int32(b, IF_GREATER, number, integer(b, MASM_SUB, INT32(0), number));
    guard(b, int32s_are(IF_GREATER_OR_EQUAL, result, INT32(0)));
    return result;
}

// A result that has once not been an int32 stays a double.
static Node *likely_int32(Builder *b, Node *whole)
{
    return b->step.may_exit && !b->step.exits ? as_int32(b, whole) : whole;
}

INTRINSIC_LOWERING(math_round_off)
{
    if (!is_double(b, call, 0))
        return as_int32(b, call->arguments[0]);
    Node *number = as_double(b, call->arguments[0]);
    Node *whole = real_unary(b, which == FAST_math_floor ? REAL_FLOOR : REAL_CEIL, number);
    Join done = { 0 };
    if (which == FAST_math_round) {
        Node *half_below = real(b, MASM_DOUBLE_SUB, whole, constant_double(b->graph, 0.5));
        branch_to(b, negated(doubles_are(IF_DOUBLE_GREATER, half_below, number)), &done, whole);
        whole = bind_join(b, &done, real(b, MASM_DOUBLE_SUB, whole, constant_double(b->graph, 1)));
    } else if (which == FAST_math_trunc) {
        branch_to(
            b, doubles_are(IF_DOUBLE_LESS, number, constant_double(b->graph, 0)), &done, whole);
        whole = bind_join(b, &done, real_unary(b, REAL_FLOOR, number));
    }
    return likely_int32(b, whole);
}

INTRINSIC_LOWERING(math_in_c)
{
    static const void *const functions[FAST_CALL_COUNT] = { [FAST_math_sin] = sin,
        [FAST_math_cos] = cos,
        [FAST_math_exp] = exp,
        [FAST_math_log] = log,
        [FAST_math_pow] = number_power };
    Node *first = as_double(b, call->arguments[0]);
    return call_math(
        b, functions[which], first, call->count > 1 ? as_double(b, call->arguments[1]) : NULL);
}

INTRINSIC_LOWERING(math_extreme)
{
    bool is_min = which == FAST_math_min;
    if (!is_double(b, call, 0) && !is_double(b, call, 1)) {
        Node *left = as_int32(b, call->arguments[0]);
        return select_int32(
            b, is_min ? IF_LESS : IF_GREATER, left, as_int32(b, call->arguments[1]));
    }
    Node *left = as_double(b, call->arguments[0]), *right = as_double(b, call->arguments[1]);
    DoubleCondition wins = is_min ? IF_DOUBLE_LESS : IF_DOUBLE_GREATER;
    Join done = { 0 };
    branch_to(b, doubles_are(wins, left, right), &done, left);
    branch_to(b, doubles_are(wins, right, left), &done, right);
    Join unusual = { 0 };
    branch_to(b, doubles_are(IF_DOUBLE_UNORDERED, left, right), &unusual, NULL);
    branch_to(b, doubles_are(IF_DOUBLE_NOT_EQUAL, left, constant_double(b->graph, 0)), &done, left);
    bind_join(b, &unusual, NULL);
    // Two zeros, or a NaN. A sum of zeros is negative only if both are.
    if (!is_min)
        return bind_join(b, &done, real(b, MASM_DOUBLE_ADD, left, right));
    Node *sum = real(b, MASM_DOUBLE_SUB, real_unary(b, REAL_NEGATE, left), right);
    return bind_join(b, &done, real_unary(b, REAL_NEGATE, sum));
}

INTRINSIC_LOWERING(math_imul)
{
    Node *left = as_truncated(b, call->arguments[0], is_double(b, call, 0));
    return integer(b, MASM_MUL, left, as_truncated(b, call->arguments[1], is_double(b, call, 1)));
}

INTRINSIC_LOWERING(string_character)
{
    as_cell(b, call->this_value, TYPE_STRING);
    Node *index = as_index(b, call->arguments[0], is_double(b, call, 0));
    Node *character = load_character(b, call->this_value, index);
    return which == FAST_string_char_at ? string_of_character(b, character) : character;
}

INTRINSIC_LOWERING(string_from_char_code)
{
    return string_of_character(b, as_index(b, call->arguments[0], is_double(b, call, 0)));
}

INTRINSIC_LOWERING(collection_lookup)
{
    Node *found = HELPER(collection_probe, 0, FORM_TAGGED,
        which == FAST_map_get ? TYPE_ANY : TYPE_BOOLEAN | TYPE_EMPTY, b->vm_node, call->this_value,
        call->arguments[0], constant_word(b->graph, which, TYPE_INTERNAL));
    guard(b, is_not_type(found, TYPE_EMPTY));
    return found;
}

INTRINSIC_LOWERING(push_element)
{
    if (!assume_plain_array_ancestors(b))
        return NULL;
    Node *array = as_plain_array(b, call->this_value), *length = array_length(b, array);
    make_room(b, array, length);
    store_element(b, array, length, call->arguments[0]);
    length = integer(b, MASM_ADD, length, INT32(1));
    store(b, array, NULL, ARRAY_LENGTH, length);
    return length;
}

INTRINSIC_LOWERING(pop_element)
{
    Node *array = as_plain_array(b, call->this_value);
    Node *last = integer(b, MASM_SUB, array_length(b, array), INT32(1));
    Node *element = present_element(b, array, last);
    store_element(b, array, last, VALUE(VALUE_EMPTY));
    store(b, array, NULL, ARRAY_LENGTH, last);
    return element;
}

INTRINSIC_LOWERING(function_call)
{
    return make_call(b,
        (Call) { .callee = call->this_value,
            .this_value = call->arguments[0],
            .new_target = b->undefined,
            .arguments = call->arguments + 1,
            .count = call->count - 1,
            .base = call->base,
            .is_tail = call->is_tail });
}

INTRINSIC_LOWERING(kernel_call)
{
    int32_t slot = callee_slot(b, call->base);
    store_this_and_arguments(b, call, slot);
    Node *result = HELPER(intrinsic_call_for(which), ONLY_REGION(REGION_TYPED_ELEMENTS),
        FORM_TAGGED, TYPE_ANY, b->vm_node, slot_address(b, slot),
        constant_word(b->graph, call->count, TYPE_INTERNAL));
    guard_slowly(b, is_not_type(result, TYPE_EMPTY));
    note_effect(b);
    return result;
}

#define AS_KERNEL_ROW(name) [FAST_##name] = { kernel_call, 0, ANY_COUNT },

enum { ANY_COUNT = UINT8_MAX };

static const struct {
    Node *(*lower)(Builder *b, const Call *call, FastCall which);
    uint8_t min_count, max_count;
} intrinsics[FAST_CALL_COUNT] = {
    [FAST_math_abs] = { math_abs, 1, 1 },
    [FAST_math_floor] = { math_round_off, 1, 1 },
    [FAST_math_ceil] = { math_round_off, 1, 1 },
    [FAST_math_round] = { math_round_off, 1, 1 },
    [FAST_math_trunc] = { math_round_off, 1, 1 },
    [FAST_math_sin] = { math_in_c, 1, 1 },
    [FAST_math_cos] = { math_in_c, 1, 1 },
    [FAST_math_exp] = { math_in_c, 1, 1 },
    [FAST_math_log] = { math_in_c, 1, 1 },
    [FAST_math_pow] = { math_in_c, 2, 2 },
    [FAST_math_sqrt] = { math_on_double, 1, 1 },
    [FAST_math_fround] = { math_on_double, 1, 1 },
    [FAST_math_min] = { math_extreme, 2, 2 },
    [FAST_math_max] = { math_extreme, 2, 2 },
    [FAST_math_imul] = { math_imul, 2, 2 },
    [FAST_string_char_code_at] = { string_character, 1, 1 },
    [FAST_string_char_at] = { string_character, 1, 1 },
    [FAST_string_from_char_code] = { string_from_char_code, 1, 1 },
    [FAST_map_get] = { collection_lookup, 1, 1 },
    [FAST_map_has] = { collection_lookup, 1, 1 },
    [FAST_set_has] = { collection_lookup, 1, 1 },
    [FAST_array_push] = { push_element, 1, 1 },
    [FAST_array_pop] = { pop_element, 0, 0 },
    [FAST_function_call] = { function_call, 1, ANY_COUNT },
    FOR_EACH_INTRINSIC_CALL(AS_KERNEL_ROW) // One row for each.
};

Node *try_intrinsic(Builder *b, const Call *call)
{
    const NativeFunction *function = (const NativeFunction *)call->callee->bits;
    if (call->code->info || function->object.structure->object_class != &native_function_class
        || !instruction_is_call(b->step.pc))
        return NULL;
    FastCall which = function->fast_call;
    if (!intrinsics[which].lower || call->count < intrinsics[which].min_count
        || call->count > intrinsics[which].max_count
        || (intrinsics[which].lower == math_round_off && !masm_supports_rounding(&b->graph->masm)))
        return NULL;
    return intrinsics[which].lower(b, call, which);
}
