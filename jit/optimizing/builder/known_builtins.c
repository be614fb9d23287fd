// Lowers calls of known built-ins.
#include "jit/optimizing/builder/library.h"

#include "runtime/builtins/known_functions.h"
#include "runtime/objects/typed_array.h"
#include "runtime/operations/conversions.h"
#include "runtime/realm.h"

#define BUILTIN_LOWERING(name) static Node *name(Builder *b, const Call *call, KnownBuiltin which)

bool argument_is_double(Builder *b, const Call *call, uint32_t index)
{
    Node *value = call->arguments[index];
    return value->form == FORM_DOUBLE
        || (!has_types(b, value, TYPE_INT32)
            && ((b->step.profile & CALL_SAW_DOUBLE) || b->step.deopts));
}

Types expected_first_argument(Builder *b, const Call *call)
{
    unsigned profile = b->step.pc->opcode == OP_call ? b->step.profile : 0;
    Types seen = (profile & CALL_FIRST_INT32 ? TYPE_INT32 : 0)
        | (profile & CALL_FIRST_STRING ? TYPE_STRING : 0)
        | (profile & CALL_FIRST_OBJECT ? TYPE_OBJECT : 0);
    Types possible = types_of(b, call->arguments[0]);
    return possible & seen ? possible & seen : possible;
}

BUILTIN_LOWERING(math_on_double)
{
    Node *number = as_double(b, call->arguments[0]);
    if (which == BUILTIN_math_abs || which == BUILTIN_math_sqrt)
        return real_unary(b, which == BUILTIN_math_abs ? REAL_ABS : REAL_SQRT, number);
    return widened(b, narrowed(b, number));
}

BUILTIN_LOWERING(math_abs)
{
    if (argument_is_double(b, call, 0))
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
    if (is_profiled ? !argument_is_double(b, call, 0)
                    : has_types(b, call->arguments[0], TYPE_INT32))
        return as_int32(b, call->arguments[0]);
    Node *number = as_double(b, call->arguments[0]);
    Node *whole = real_unary(b,
        which == BUILTIN_math_floor       ? REAL_FLOOR
            : which == BUILTIN_math_trunc ? REAL_TRUNC
                                          : REAL_CEIL,
        number);
    if (which == BUILTIN_math_round) {
        // No branch, since which way a number rounds cannot be predicted.
        Node *half_below = real(b, MASM_DOUBLE_SUB, whole, constant_double(b->graph, 0.5));
        Node *excess = count_if(b, doubles_are(IF_DOUBLE_GREATER, half_below, number));
        whole = real(b, MASM_DOUBLE_SUB, whole, as_double(b, excess));
        whole->may_be_whole = true;
    }
    return likely_int32(b, whole);
}

BUILTIN_LOWERING(math_sign)
{
    if (!argument_is_double(b, call, 0)) {
        Node *number = as_int32(b, call->arguments[0]);
        return integer(b, MASM_SUB, count_if(b, int32s_are(IF_GREATER, number, INT32(0))),
            count_if(b, int32s_are(IF_LESS, number, INT32(0))));
    }
    Node *number = as_double(b, call->arguments[0]), *zero = constant_double(b->graph, 0);
    Node *sign = integer(b, MASM_SUB, count_if(b, doubles_are(IF_DOUBLE_GREATER, number, zero)),
        count_if(b, doubles_are(IF_DOUBLE_LESS, number, zero)));
    Join done = { 0 };
    branch_to(b, int32s_are(IF_NOT_EQUAL, sign, INT32(0)), &done, as_double(b, sign));
    return bind_join(b, &done, number);
}

static Node *extreme_of_doubles(Builder *b, bool is_min, Node *left, Node *right)
{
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

BUILTIN_LOWERING(math_extreme)
{
    bool is_min = which == BUILTIN_math_min, has_double = false;
    for (uint32_t index = 0; index < call->count; index++)
        has_double |= argument_is_double(b, call, index);
    Node *best = (has_double ? as_double : as_int32)(b, call->arguments[0]);
    for (uint32_t index = 1; index < call->count && b->block; index++) {
        Node *next = call->arguments[index];
        best = has_double ? extreme_of_doubles(b, is_min, best, as_double(b, next))
                          : select_int32(b, is_min ? IF_LESS : IF_GREATER, best, as_int32(b, next));
    }
    return best;
}

BUILTIN_LOWERING(math_imul)
{
    Node *left = as_truncated(b, call->arguments[0], argument_is_double(b, call, 0));
    return integer(
        b, MASM_MUL, left, as_truncated(b, call->arguments[1], argument_is_double(b, call, 1)));
}

BUILTIN_LOWERING(string_character)
{
    as_cell(b, call->this_value, TYPE_STRING);
    Node *index = as_index(b, call->arguments[0], argument_is_double(b, call, 0));
    Node *character = load_character(b, call->this_value, index);
    return which == BUILTIN_string_char_at ? string_of_character(b, character) : character;
}

BUILTIN_LOWERING(string_from_char_code)
{
    return string_of_character(
        b, as_truncated(b, call->arguments[0], argument_is_double(b, call, 0)));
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
    switch ((BuiltinEffect)known_builtins[which].effect) {
    case BUILTIN_EFFECT_pure:
    case BUILTIN_EFFECT_reads:
    case BUILTIN_EFFECT_writes_hidden: // Compiled code reads that only with pinned loads.
        return 0;
    case BUILTIN_EFFECT_writes_typed:
        return ONLY_REGION(REGION_TYPED_ELEMENTS);
    case BUILTIN_EFFECT_appends:
    case BUILTIN_EFFECT_removes_last:
    case BUILTIN_EFFECT_writes_array:
        return ARRAY_REGIONS;
    case BUILTIN_EFFECT_writes_last_index:
        return ONLY_REGION(name_region(KEY(lastIndex)));
    case BUILTIN_EFFECT_calls:
        break;
    }
    return ALL_REGIONS;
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

static Types types_given_by(BuiltinShape shape)
{
    switch (shape) {
    case BUILTIN_SHAPE_gives_boolean:
        return TYPE_BOOLEAN;
    case BUILTIN_SHAPE_gives_int32:
        return TYPE_INT32;
    case BUILTIN_SHAPE_gives_number:
        return TYPE_NUMBER;
    case BUILTIN_SHAPE_gives_string:
        return TYPE_STRING;
    case BUILTIN_SHAPE_gives_bigint:
        return TYPE_BIGINT;
    default:
        return TYPE_VALUE;
    }
}

Node *argument_or_undefined(Builder *b, const Call *call, uint32_t index)
{
    return index < call->count ? call->arguments[index] : b->undefined;
}

// One that changes something is expected to fail whenever storage must grow. For the others, once
// the probe has kept failing, an ordinary call is quicker than a slow case.
BUILTIN_LOWERING(method_probe)
{
    bool has_effects = known_builtin_has_side_effects(which);
    if (!has_effects && !b->step.may_deopt)
        return NULL;
    Node *result = HELPER(known_functions[which].address,
        ONLY_REGION(REGION_STRINGS) | regions_written_by(which), FORM_TAGGED,
        types_given_by(known_builtins[which].shape) | TYPE_EMPTY, b->vm_node,
        known_builtins[which].reads_this ? call->this_value : b->undefined,
        argument_or_undefined(b, call, 0),
        known_builtins[which].shape == BUILTIN_SHAPE_callee_probe
            ? call->callee
            : argument_or_undefined(b, call, 1));
    (has_effects ? guard_slowly : guard)(b, is_not_type(result, TYPE_EMPTY));
    if (has_effects)
        note_effect(b);
    return result;
}

BUILTIN_LOWERING(array_search)
{
    Join done = { 0 };
    if (!argument_is_double(b, call, 0))
        answer_array_search(b, call, which == BUILTIN_array_includes, &done);
    return bind_join(b, &done, method_probe(b, call, which) ?: call_with_frame(b, call, NULL));
}

BUILTIN_LOWERING(collection_access)
{
    Join done = { 0 };
    if (call->arguments[0]->form != FORM_DOUBLE)
        answer_collection_access(b, call, which, &done);
    bool is_read = !known_builtin_has_side_effects(which);
    return bind_join(b, &done, (is_read ? value_probe : method_probe)(b, call, which));
}

BUILTIN_LOWERING(string_affix_test)
{
    if (!b->step.may_deopt)
        return NULL;
    Join done = { 0 };
    if (call->count == 1)
        answer_affix_test(b, as_cell(b, call->this_value, TYPE_STRING), call->arguments[0],
            which == BUILTIN_string_ends_with, &done);
    return bind_join(b, &done, method_probe(b, call, which)) ?: b->undefined;
}

BUILTIN_LOWERING(regexp_search)
{
    return try_regexp_search(b, call, which) ?: method_probe(b, call, which);
}

// The index that `at` means. It is negative if it lies before the start.
static Node *index_from_either_end(Builder *b, Node *relative, Node *length)
{
    Node *sign = shifted(b, MASM_SHIFT_RIGHT_SIGNED, relative, INT32(31));
    return integer(b, MASM_ADD, relative, integer(b, MASM_AND, length, sign));
}

// The three after this expect a plain element, and use their probe once that has failed.
static bool expects_plain_element(const Builder *b)
{
    return b->step.may_deopt && !b->step.deopts;
}

BUILTIN_LOWERING(string_at)
{
    if (!expects_plain_element(b))
        return method_probe(b, call, which);
    Node *string = as_cell(b, call->this_value, TYPE_STRING);
    Node *relative = as_index(b, call->arguments[0], argument_is_double(b, call, 0));
    Node *index = index_from_either_end(b, relative, string_length(b, string));
    return string_of_character(b, load_character(b, string, index));
}

static Predicate is_surrogate(Builder *b, Node *unit, int32_t first_of_its_kind)
{
    return int32s_are(
        IF_EQUAL, integer(b, MASM_AND, unit, INT32(0xFC00)), INT32(first_of_its_kind));
}

BUILTIN_LOWERING(string_code_point_at)
{
    if (!expects_plain_element(b))
        return method_probe(b, call, which);
    Node *lead = string_character(b, call, BUILTIN_string_char_code_at);
    Join done = { 0 };
    branch_to(b, negated(is_surrogate(b, lead, 0xD800)), &done, lead);
    make_cold(b);
    Node *index = as_index(b, call->arguments[0], argument_is_double(b, call, 0));
    Node *trail = load_character(b, call->this_value, integer(b, MASM_ADD, index, INT32(1)));
    guard(b, is_surrogate(b, trail, 0xDC00));
    Node *sum = integer(b, MASM_ADD, shifted(b, MASM_SHIFT_LEFT, lead, INT32(10)), trail);
    Node *point = integer(b, MASM_ADD, sum, INT32(0x10000 - (0xD800 << 10) - 0xDC00));
    return bind_join(b, &done, point) ?: lead;
}

BUILTIN_LOWERING(array_at)
{
    if (!expects_plain_element(b))
        return method_probe(b, call, which);
    Node *array = as_plain_array(b, call->this_value), *length = array_length(b, array);
    guard(b, int32s_are(IF_GREATER_OR_EQUAL, length, INT32(0)));
    Node *relative = as_index(b, call->arguments[0], argument_is_double(b, call, 0));
    return present_element(b, array, index_from_either_end(b, relative, length));
}

// Boolean, Number and String leave a value of their own type alone.
BUILTIN_LOWERING(primitive_conversion)
{
    Node *value = call->arguments[0];
    return has_types(b, value, types_given_by(known_builtins[which].shape))
        ? value
        : method_probe(b, call, which);
}

BUILTIN_LOWERING(bigint_conversion)
{
    return try_word_from_number(b, call) ?: method_probe(b, call, which);
}

BUILTIN_LOWERING(bigint_truncation)
{
    return try_word_truncation(b, call, which == BUILTIN_bigint_as_int_n)
        ?: method_probe(b, call, which);
}

BUILTIN_LOWERING(number_conversion)
{
    return try_word_to_number(b, call->arguments[0]) ?: primitive_conversion(b, call, which);
}

BUILTIN_LOWERING(number_test)
{
    Node *value = call->arguments[0];
    bool asks_for_nan = which == BUILTIN_number_is_nan || which == BUILTIN_global_is_nan;
    if (!b->step.may_deopt)
        return NULL;
    if (asks_for_nan && has_types(b, value, TYPE_NUMBER)) {
        value = as_double(b, value);
        return test(b, doubles_are(IF_DOUBLE_UNORDERED, value, value));
    }
    Join done = { 0 };
    branch_to(b, is_type(value, TYPE_INT32), &done, VALUE(value_from_boolean(!asks_for_nan)));
    return bind_join(b, &done, method_probe(b, call, which)) ?: b->undefined;
}

Node *lower_frame_probe(Builder *b, const Call *call, KnownBuiltin which)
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
        return lower_array_pop;
    case BUILTIN_array_push:
        return lower_array_push;
    case BUILTIN_array_of:
        return lower_array_of;
    case BUILTIN_array_includes:
    case BUILTIN_array_index_of:
        return array_search;
    case BUILTIN_map_get:
    case BUILTIN_map_has:
    case BUILTIN_map_set:
    case BUILTIN_set_add:
    case BUILTIN_set_has:
        return collection_access;
    case BUILTIN_map_size:
    case BUILTIN_set_size:
        return lower_collection_size;
    case BUILTIN_function_call:
        return function_call;
    case BUILTIN_math_sign:
        return math_sign;
    case BUILTIN_string_at:
        return string_at;
    case BUILTIN_string_code_point_at:
        return string_code_point_at;
    case BUILTIN_string_ends_with:
    case BUILTIN_string_starts_with:
        return string_affix_test;
    case BUILTIN_regexp_exec:
    case BUILTIN_regexp_test:
    case BUILTIN_string_match:
        return regexp_search;
    case BUILTIN_array_at:
        return array_at;
    case BUILTIN_bigint_function:
        return bigint_conversion;
    case BUILTIN_bigint_as_int_n:
    case BUILTIN_bigint_as_uint_n:
        return bigint_truncation;
    case BUILTIN_number_function:
        return number_conversion;
    case BUILTIN_boolean_function:
    case BUILTIN_string_function:
        return primitive_conversion;
    case BUILTIN_global_is_finite:
    case BUILTIN_global_is_nan:
    case BUILTIN_number_is_finite:
    case BUILTIN_number_is_integer:
    case BUILTIN_number_is_nan:
    case BUILTIN_number_is_safe_integer:
        return number_test;
    case BUILTIN_data_view_byte_length:
        return lower_data_view_byte_length;
    default:
        return view_memory_type(which) == MEMORY_WORD ? NULL : lower_data_view_access;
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
        return lower_frame_probe;
    case BUILTIN_SHAPE_gives_value:
    case BUILTIN_SHAPE_gives_boolean:
    case BUILTIN_SHAPE_gives_int32:
    case BUILTIN_SHAPE_gives_number:
    case BUILTIN_SHAPE_gives_string:
    case BUILTIN_SHAPE_gives_bigint:
    case BUILTIN_SHAPE_callee_probe:
        return method_probe;
    case BUILTIN_SHAPE_inline_only:
        break;
    }
    return NULL;
}

// Some lowerings take more arguments than their rows do.
static bool takes_count(KnownBuiltin which, uint32_t count)
{
    enum { MAX_COUNT = 16 };
    switch (which) {
    case BUILTIN_array_push:
    case BUILTIN_math_max:
    case BUILTIN_math_min:
    // These ignore the rest, which they are given as callbacks.
    case BUILTIN_boolean_function:
    case BUILTIN_global_parse_float:
    case BUILTIN_number_function:
    case BUILTIN_string_function:
        return count && count <= MAX_COUNT;
    default:
        return known_builtin_takes(which, count);
    }
}

static bool is_getter(KnownBuiltin which)
{
    return which == BUILTIN_data_view_byte_length || which == BUILTIN_map_size
        || which == BUILTIN_set_size;
}

Node *try_known_builtin(Builder *b, const Call *call)
{
    const NativeFunction *function = (const NativeFunction *)call->callee->bits;
    if (call->code->info || function->object.structure->object_class != &native_function_class
        || !takes_count(function->known, call->count))
        return NULL;
    // The other lowerings read a call's profile.
    KnownBuiltin which = function->known;
    if (!instruction_is_call(b->step.pc) && !is_getter(which))
        return NULL;
    BuiltinLowering *lower = inline_lowering(b, which);
    if (!lower)
        lower = shape_lowering(known_builtins[which].shape);
    return lower ? lower(b, call, which) : NULL;
}

Node *try_known_constructor(Builder *b, const Call *call)
{
    if (!b->block || !node_is_constant(call->callee)
        || !nodes_are_same(call->new_target, call->callee))
        return NULL;
    if (!call->count)
        return try_empty_collection(b, call);
    if (call->count != 1 || !b->step.may_deopt || call->arguments[0]->form != FORM_INT32)
        return NULL;
    const Structure *structure = typed_array_structure_made_by(constant_as_value(call->callee));
    Node *length = call->arguments[0];
    if (!structure
        || (node_is_constant(length) && (uint64_t)length->bits > MAX_INFALLIBLE_TYPED_LENGTH))
        return NULL;
    guard(b, int32s_are(IF_BELOW_OR_EQUAL, length, INT32(MAX_INFALLIBLE_TYPED_LENGTH)));
    return HELPER(typed_array_create_short, 0, FORM_TAGGED, TYPE_OF_CELL(structure->type),
        b->vm_node, POINTER(structure), POINTER(call->code->realm), length);
}

bool try_number_method(Builder *b, const PropertyCache *cache)
{
    Object *prototype = b->activation->code->realm->intrinsics[INTRINSIC_number_prototype];
    if (!(b->step.profile & ELEMENT_OTHER) || cache->first.entry.structure || !prototype
        || b->step.deopts)
        return false;
    Value method = constant_lookup(b, prototype, cache->key);
    if (!method)
        return false;
    guard(b, is_type(operand(b, b->step.pc->b), TYPE_NUMBER));
    set_register(b, b->step.pc->a, VALUE(method));
    return true;
}
