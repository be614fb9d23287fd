// Lowers calls of known built-ins.
#include "jit/optimizing/builder/builder.h"

#include "runtime/builtins/known_functions.h"
#include "runtime/objects/elements.h"

#define BUILTIN_LOWERING(name) static Node *name(Builder *b, const Call *call, KnownBuiltin which)

static bool is_double(Builder *b, const Call *call, uint32_t index)
{
    Node *value = call->arguments[index];
    return value->form == FORM_DOUBLE
        || (!has_types(b, value, TYPE_INT32)
            && ((b->step.profile & CALL_SAW_DOUBLE) || b->step.deopts));
}

BUILTIN_LOWERING(math_on_double)
{
    return real_unary(b,
        which == BUILTIN_math_abs        ? REAL_ABS
            : which == BUILTIN_math_sqrt ? REAL_SQRT
                                         : REAL_TO_FLOAT,
        as_double(b, call->arguments[0]));
}

BUILTIN_LOWERING(math_abs)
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
    return b->step.may_deopt && !b->step.deopts ? as_int32(b, whole) : whole;
}

BUILTIN_LOWERING(math_round_off)
{
    bool is_profiled = b->step.profile & CALL_BUILTIN_MASK;
    if (is_profiled ? !is_double(b, call, 0) : has_types(b, call->arguments[0], TYPE_INT32))
        return as_int32(b, call->arguments[0]);
    Node *number = as_double(b, call->arguments[0]);
    Node *whole = real_unary(b, which == BUILTIN_math_floor ? REAL_FLOOR : REAL_CEIL, number);
    Join done = { 0 };
    if (which == BUILTIN_math_round) {
        Node *half_below = real(b, MASM_DOUBLE_SUB, whole, constant_double(b->graph, 0.5));
        branch_to(b, negated(doubles_are(IF_DOUBLE_GREATER, half_below, number)), &done, whole);
        whole = bind_join(b, &done, real(b, MASM_DOUBLE_SUB, whole, constant_double(b->graph, 1)));
    } else if (which == BUILTIN_math_trunc) {
        branch_to(
            b, doubles_are(IF_DOUBLE_LESS, number, constant_double(b->graph, 0)), &done, whole);
        whole = bind_join(b, &done, real_unary(b, REAL_FLOOR, number));
    }
    return likely_int32(b, whole);
}

BUILTIN_LOWERING(math_extreme)
{
    bool is_min = which == BUILTIN_math_min;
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

BUILTIN_LOWERING(math_imul)
{
    Node *left = as_truncated(b, call->arguments[0], is_double(b, call, 0));
    return integer(b, MASM_MUL, left, as_truncated(b, call->arguments[1], is_double(b, call, 1)));
}

BUILTIN_LOWERING(string_character)
{
    as_cell(b, call->this_value, TYPE_STRING);
    Node *index = as_index(b, call->arguments[0], is_double(b, call, 0));
    Node *character = load_character(b, call->this_value, index);
    return which == BUILTIN_string_char_at ? string_of_character(b, character) : character;
}

BUILTIN_LOWERING(string_from_char_code)
{
    return string_of_character(b, as_index(b, call->arguments[0], is_double(b, call, 0)));
}

BUILTIN_LOWERING(push_element)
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

BUILTIN_LOWERING(pop_element)
{
    Node *array = as_plain_array(b, call->this_value);
    Node *last = integer(b, MASM_SUB, array_length(b, array), INT32(1));
    Node *element = present_element(b, array, last);
    // See elements_length_to_trim_at.
    Node *excess
        = integer(b, MASM_SUB, load(b, array, ARRAY_CAPACITY), INT32(MIN_CAPACITY_FOR_POP_TO_TRIM));
    Node *trim_at = shifted(b, MASM_SHIFT_RIGHT_SIGNED, excess, INT32(POP_TRIM_SHIFT));
    deopt_blamelessly_unless(b, integer(b, MASM_SUB, trim_at, last), INT32_MIN);
    store_element(b, array, last, VALUE(VALUE_EMPTY));
    store(b, array, NULL, ARRAY_LENGTH, last);
    return element;
}

BUILTIN_LOWERING(function_call)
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

BUILTIN_LOWERING(call_on_doubles)
{
    Node *first = as_double(b, call->arguments[0]);
    return call_math(b, known_functions[which].address, first,
        call->count > 1 ? as_double(b, call->arguments[1]) : NULL);
}

static Regions regions_written_by(KnownBuiltin which)
{
    if (known_builtins[which].effect == BUILTIN_EFFECT_writes_typed)
        return ONLY_REGION(REGION_TYPED_ELEMENTS);
    return known_builtin_has_side_effects(which) ? ALL_REGIONS : 0;
}

BUILTIN_LOWERING(value_probe)
{
    bool is_boolean = known_builtins[which].shape == BUILTIN_SHAPE_boolean_probe;
    Node *result = HELPER(known_functions[which].address, regions_written_by(which), FORM_TAGGED,
        is_boolean ? TYPE_BOOLEAN | TYPE_EMPTY : TYPE_ANY, b->vm_node, call->this_value,
        call->arguments[0]);
    guard(b, is_not_type(result, TYPE_EMPTY));
    if (known_builtin_has_side_effects(which))
        note_effect(b);
    return result;
}

BUILTIN_LOWERING(frame_probe)
{
    int32_t slot = callee_slot(b, call->base);
    store_this_and_arguments(b, call, slot);
    Node *result
        = HELPER(known_functions[which].address, regions_written_by(which), FORM_TAGGED, TYPE_ANY,
            b->vm_node, slot_address(b, slot), constant_word(b->graph, call->count, TYPE_INTERNAL));
    guard_slowly(b, is_not_type(result, TYPE_EMPTY));
    note_effect(b);
    return result;
}

typedef Node *BuiltinLowering(Builder *b, const Call *call, KnownBuiltin which);

// NULL unless the built-in has a form that needs no C function.
static BuiltinLowering *inline_lowering(const Builder *b, KnownBuiltin which)
{
    switch (which) {
    case BUILTIN_math_abs:
        return math_abs;
    case BUILTIN_math_ceil:
    case BUILTIN_math_floor:
    case BUILTIN_math_round:
    case BUILTIN_math_trunc:
        return masm_supports_rounding(&b->graph->masm) ? math_round_off : NULL;
    case BUILTIN_math_fround:
    case BUILTIN_math_sqrt:
        return math_on_double;
    case BUILTIN_math_max:
    case BUILTIN_math_min:
        return math_extreme;
    case BUILTIN_math_imul:
        return math_imul;
    case BUILTIN_string_char_at:
    case BUILTIN_string_char_code_at:
        return string_character;
    case BUILTIN_string_from_char_code:
        return string_from_char_code;
    case BUILTIN_array_pop:
        return pop_element;
    case BUILTIN_array_push:
        return push_element;
    case BUILTIN_function_call:
        return function_call;
    default:
        return NULL;
    }
}

static BuiltinLowering *shape_lowering(BuiltinShape shape)
{
    switch (shape) {
    case BUILTIN_SHAPE_unary:
    case BUILTIN_SHAPE_binary:
        return call_on_doubles;
    case BUILTIN_SHAPE_value_probe:
    case BUILTIN_SHAPE_boolean_probe:
        return value_probe;
    case BUILTIN_SHAPE_frame_probe:
        return frame_probe;
    case BUILTIN_SHAPE_inline_only:
        break;
    }
    return NULL;
}

Node *try_known_builtin(Builder *b, const Call *call)
{
    const NativeFunction *function = (const NativeFunction *)call->callee->bits;
    if (call->code->info || function->object.structure->object_class != &native_function_class
        || !instruction_is_call(b->step.pc) || !known_builtin_takes(function->known, call->count))
        return NULL;
    KnownBuiltin which = function->known;
    BuiltinLowering *lower = inline_lowering(b, which);
    if (!lower)
        lower = shape_lowering(known_builtins[which].shape);
    return lower ? lower(b, call, which) : NULL;
}
