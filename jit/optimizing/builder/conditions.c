// Lowers tests of truth and of type, and comparisons.
#include "jit/optimizing/builder/library.h"

#include "runtime/builtin_hooks.h"
#include "runtime/builtins/known_functions.h"
#include "runtime/execution/operand_profile.h"
#include "runtime/operations/bigint.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"

enum {
    TYPE_DETECTABLE_OBJECT = TYPE_OBJECT & ~TYPE_UNDETECTABLE,
    TYPE_COMPARED_BY_CONTENT = TYPE_STRING | TYPE_BIGINT,
    TYPE_OF_ONE_FORM = TYPE_VALUE & ~(TYPE_NUMBER | TYPE_COMPARED_BY_CONTENT),
};

static Types types_seen(unsigned profile)
{
    return (profile & PROFILE_INT32 ? TYPE_INT32 : 0) | (profile & PROFILE_DOUBLE ? TYPE_NUMBER : 0)
        | (profile & PROFILE_STRING ? TYPE_STRING : 0)
        | (profile & PROFILE_BOOLEAN ? TYPE_BOOLEAN : 0)
        | (profile & PROFILE_OTHER ? TYPE_DETECTABLE_OBJECT | TYPE_NULLISH : 0);
}

// For a value of one kind.
static Predicate is_truthy(Builder *b, Node *value, Types types)
{
    if (types == TYPE_BOOLEAN)
        return value->form == FORM_BOOLEAN ? int32s_are(IF_NOT_EQUAL, value, INT32(0))
                                           : is_same(value, VALUE(VALUE_TRUE));
    if (types == TYPE_NUMBER)
        return doubles_are(IF_DOUBLE_NOT_EQUAL, as_double(b, value), constant_double(b->graph, 0));
    return int32s_are(
        IF_NOT_EQUAL, types == TYPE_INT32 ? as_int32(b, value) : string_length(b, value), INT32(0));
}

static bool jumps_to_return_of_operand(const Instruction *pc)
{
    if (!instruction_is_jump(pc))
        return false;
    const Instruction *target = instruction_at(pc, pc->a);
    return target->opcode == OP_return && target->a == pc->b;
}

// As in `return a || b`. The result is a constant, which lets the caller's own test be skipped.
static void jump_to_return_of_boolean(Builder *b, const Instruction *pc, Node *value)
{
    bool jumps_on = !(pc->flags & FLAG_NEGATED);
    set_register(b, pc->b, VALUE(value_from_boolean(jumps_on)));
    branch_to(b, int32s_are(jumps_on ? IF_NOT_EQUAL : IF_EQUAL, value, INT32(0)),
        target_at(b, pc->a), NULL);
    set_register(b, pc->b, value);
}

LOWER(jump_if_true)
{
    Decision decision = { .b = b };
    Node *value = operand(b, pc->b);
    if (node_is_constant(value))
        return conclude_always(&decision, to_boolean(constant_as_value(value)));
    if (value->form == FORM_BOOLEAN && jumps_to_return_of_operand(pc))
        return jump_to_return_of_boolean(b, pc, value);
    Types known = types_of(b, value) & TYPE_VALUE, seen = types_seen(b->step.profile) & known;
    if (!seen && known != TYPE_VALUE)
        seen = known;
    if (!seen)
        return lower_unseen(b);
    if (value->form == FORM_DOUBLE)
        seen = TYPE_NUMBER;
    if (seen == TYPE_BOOLEAN && known != TYPE_BOOLEAN && instruction_is_jump(pc)) {
        // Two comparisons cost less than a test of the type and one.
        decide(&decision, true, is_same(value, VALUE(VALUE_TRUE)));
        guard(b, is_same(value, VALUE(VALUE_FALSE)));
        return conclude_always(&decision, false);
    }
    if (seen & TYPE_DETECTABLE_OBJECT)
        decide(&decision, true, is_type(value, TYPE_DETECTABLE_OBJECT));
    // The profile does not tell symbols from objects.
    if ((b->step.deopts || !b->step.may_deopt) && (b->step.profile & PROFILE_OTHER))
        decide(&decision, true, is_type(value, TYPE_SYMBOL));
    const Types kinds[]
        = { TYPE_BOOLEAN, seen & TYPE_DOUBLE ? TYPE_NUMBER : TYPE_INT32, TYPE_STRING };
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        if (!(seen & kinds[index]))
            continue;
        seen &= ~kinds[index];
        if (!(seen & ~TYPE_DETECTABLE_OBJECT)) {
            guard(b, is_type(value, kinds[index]));
            return conclude(&decision, is_truthy(b, value, kinds[index]));
        }
        Join other = { 0 };
        branch_to(b, is_not_type(value, kinds[index]), &other, NULL);
        decide(&decision, true, is_truthy(b, value, kinds[index]));
        decide_always(&decision, false);
        bind_join(b, &other, NULL);
    }
    guard(b, is_type(value, TYPE_NULLISH));
    conclude_always(&decision, false);
}

static void conclude_is_apply(Decision *decision, Node *value)
{
    Builder *b = decision->b;
    if (node_is_constant(value))
        return conclude_always(
            decision, value_is_native(constant_as_value(value), function_prototype_apply));
    decide(decision, false, is_not_type(value, TYPE_FUNCTION));
    conclude(decision,
        is_same(load(b, value, POINTER_FIELD(NativeFunction, call, REGION_CONSTANT)),
            constant_word(b->graph, (uintptr_t)function_prototype_apply, TYPE_INTERNAL)));
}

static void lower_type_test(Builder *b, Node *value, TypeTest test)
{
    static const Types plain_tests[] = {
        [TEST_UNDEFINED] = TYPE_UNDEFINED,
        [TEST_NULL] = TYPE_NULL,
        [TEST_NULLISH] = TYPE_NULLISH,
        [TEST_LOOSELY_NULL] = TYPE_NULLISH,
        [TEST_EMPTY] = TYPE_EMPTY,
        [TEST_OBJECT] = TYPE_OBJECT,
        [TEST_TYPEOF_UNDEFINED] = TYPE_UNDEFINED,
        [TEST_TYPEOF_BOOLEAN] = TYPE_BOOLEAN,
        [TEST_TYPEOF_NUMBER] = TYPE_NUMBER,
        [TEST_TYPEOF_STRING] = TYPE_STRING,
        [TEST_TYPEOF_SYMBOL] = TYPE_SYMBOL,
        [TEST_TYPEOF_BIGINT] = TYPE_BIGINT,
        [TEST_TYPEOF_FUNCTION] = 0,
    };
    Decision decision = { .b = b };
    bool takes_undetectable = test == TEST_LOOSELY_NULL || test == TEST_TYPEOF_UNDEFINED;
    if (plain_tests[test])
        return conclude(&decision,
            is_type(value, plain_tests[test] | (takes_undetectable ? undetectable_types(b) : 0)));
    if (test == TEST_EVAL_FUNCTION)
        return call_slow_path(b);
    if (test == TEST_APPLY_FUNCTION)
        return conclude_is_apply(&decision, value);
    if (test == TEST_TYPEOF_OBJECT)
        decide(&decision, true, is_type(value, TYPE_NULL));
    decide(&decision, false, is_not_type(value, TYPE_DETECTABLE_OBJECT));
    Predicate is_callable = has_flag(value, STRUCTURE_CALLABLE);
    conclude(&decision, test == TEST_TYPEOF_OBJECT ? negated(is_callable) : is_callable);
}

LOWER(jump_if_type)
{
    lower_type_test(b, operand(b, pc->b), pc->c);
}

static bool is_typeof(const Node *node)
{
    return node->kind == NODE_query && node->bits == (intptr_t)operator_typeof;
}

// `typeof a === typeof b` needs no names where both are numbers, or both strings.
static bool try_comparing_types(Builder *b, const Node *left, const Node *right)
{
    if (!is_typeof(left) || !is_typeof(right))
        return false;
    static const Types kinds[] = { TYPE_NUMBER, TYPE_STRING };
    Decision decision = { .b = b };
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        Join other = { 0 };
        branch_to(b, is_not_type(left->inputs[0], kinds[index]), &other, NULL);
        decide(&decision, true, is_type(right->inputs[0], kinds[index]));
        decide_always(&decision, false);
        bind_join(b, &other, NULL);
    }
    Node *first = type_name(b, left->inputs[0], true);
    conclude(&decision, is_same(first, type_name(b, right->inputs[0], true)));
    return true;
}

// For a result of `typeof` that reaches the comparison through a variable.
static bool try_typeof_test(Builder *b, const Node *type, const Node *name)
{
    if (!is_typeof(type) || !node_is_constant(name) || name->types != TYPE_STRING)
        return false;
    TypeTest test;
    const String *string = (const String *)name->bits;
    if ((string->bits & STRING_ROPE) || !type_test_for_name(string_text(string), &test))
        return false;
    lower_type_test(b, type->inputs[0], test);
    return true;
}

static const struct {
    Condition int32s, uint32s;
    DoubleCondition doubles;
    Opcode mirror;
} comparisons[] = {
    [OP_less] = { IF_LESS, IF_BELOW, IF_DOUBLE_LESS, OP_greater },
    [OP_less_eq] = { IF_LESS_OR_EQUAL, IF_BELOW_OR_EQUAL, IF_DOUBLE_LESS_OR_EQUAL, OP_greater_eq },
    [OP_greater] = { IF_GREATER, IF_ABOVE, IF_DOUBLE_GREATER, OP_less },
    [OP_greater_eq]
    = { IF_GREATER_OR_EQUAL, IF_ABOVE_OR_EQUAL, IF_DOUBLE_GREATER_OR_EQUAL, OP_less_eq },
    [OP_equal] = { IF_EQUAL, IF_EQUAL, IF_DOUBLE_EQUAL, OP_equal },
    [OP_strict_equal] = { IF_EQUAL, IF_EQUAL, IF_DOUBLE_EQUAL, OP_equal },
};

// The int32 whose bits, taken as unsigned, are this number; or NULL.
static Node *uint32_bits(Node *number)
{
    if (number->kind == NODE_to_double && number->variant)
        return number->inputs[0];
    return node_is_constant(number) && number->form == FORM_INT32 && number->bits >= 0 ? number
                                                                                       : NULL;
}

static Predicate compare_numbers(Builder *b, Opcode opcode, Node *left, Node *right)
{
    // An instruction can hold a constant only on its right.
    if (node_is_constant(left) && !node_is_constant(right))
        return compare_numbers(b, comparisons[opcode].mirror, right, left);
    __auto_type comparison = &comparisons[opcode];
    bool are_int32 = (has_types(b, left, TYPE_INT32) && has_types(b, right, TYPE_INT32))
        || (!(b->step.profile & PROFILE_DOUBLE) && left->form != FORM_DOUBLE
            && right->form != FORM_DOUBLE);
    if (are_int32) {
        left = as_int32(b, left);
        return int32s_are(comparison->int32s, left, as_int32(b, right));
    }
    if (uint32_bits(left) && uint32_bits(right))
        return int32s_are(comparison->uint32s, uint32_bits(left), uint32_bits(right));
    left = as_double(b, left);
    return doubles_are(comparison->doubles, left, as_double(b, right));
}

static void conclude_strings(Decision *decision, Node *left, Node *right)
{
    as_cell(decision->b, left, TYPE_STRING);
    conclude_strings_equal(decision, left, as_cell(decision->b, right, TYPE_STRING));
}

static void decide_numbers_equal(Decision *decision, Node *left, Node *right)
{
    decide(decision, true, compare_numbers(decision->b, OP_equal, left, right));
    decide_always(decision, false);
}

static void conclude_strictly_equal(Decision *decision, Node *left, Node *right)
{
    Builder *b = decision->b;
    if (has_types(b, left, TYPE_OF_ONE_FORM) || has_types(b, right, TYPE_OF_ONE_FORM))
        return conclude(decision, is_same(left, right));
    if (b->step.profile == PROFILE_STRING)
        return conclude_strings(decision, left, right);
    if (types_of(b, right) & TYPE_NUMBER) {
        Join other = { 0 };
        branch_to(b, is_not_type(left, TYPE_NUMBER), &other, NULL);
        decide(decision, false, is_not_type(right, TYPE_NUMBER));
        decide_numbers_equal(decision, left, right);
        bind_join(b, &other, NULL);
    }
    decide(decision, true, is_same(left, right));
    decide(decision, false, is_not_type(right, TYPE_COMPARED_BY_CONTENT));
    decide(decision, false, is_not_type(left, types_of(b, right) & TYPE_COMPARED_BY_CONTENT));
    if (!(b->step.profile & PROFILE_STRING))
        guard_never(b);
    conclude_strings(decision, left, right);
}

static void decide_if_nullish(Decision *decision, Node *value, Node *other)
{
    Join present = { 0 };
    branch_to(decision->b, is_not_type(value, TYPE_NULLISH), &present, NULL);
    decide(decision, true, is_type(other, TYPE_NULLISH | undetectable_types(decision->b)));
    decide_always(decision, false);
    bind_join(decision->b, &present, NULL);
}

static void decide_if_string_and_number(Decision *decision, Node *string, Node *number)
{
    Builder *b = decision->b;
    Join other = { 0 };
    branch_to(b, is_not_type(string, TYPE_STRING), &other, NULL);
    branch_to(b, is_not_type(number, TYPE_NUMBER), &other, NULL);
    Node *converted = HELPER(probe_number_function, ONLY_REGION(REGION_STRINGS), FORM_TAGGED,
        TYPE_NUMBER | TYPE_EMPTY, b->vm_node, b->undefined, string, b->undefined);
    guard_slowly(b, is_not_type(converted, TYPE_EMPTY));
    decide(decision, true,
        doubles_are(IF_DOUBLE_EQUAL, as_double(b, converted), as_double(b, number)));
    decide_always(decision, false);
    bind_join(b, &other, NULL);
}

static void conclude_loosely_equal(Decision *decision, Node *left, Node *right)
{
    Builder *b = decision->b;
    const Types kinds[] = { TYPE_DETECTABLE_OBJECT, TYPE_SYMBOL, TYPE_BOOLEAN, TYPE_NUMBER };
    Types seen = types_seen(b->step.profile);
    if (b->step.profile & PROFILE_STRING_AND_NUMBER) {
        decide_if_string_and_number(decision, left, right);
        decide_if_string_and_number(decision, right, left);
    }
    if (seen & TYPE_NULLISH) {
        decide_if_nullish(decision, left, right);
        decide_if_nullish(decision, right, left);
    }
    if (b->step.profile & PROFILE_OTHER)
        seen |= TYPE_SYMBOL;
    for (size_t index = 0; index < COUNT_OF(kinds); index++) {
        if (!(seen & kinds[index]))
            continue;
        Join other = { 0 };
        branch_to(b, is_not_type(left, kinds[index]), &other, NULL);
        guard(b, is_type(right, kinds[index]));
        if (kinds[index] == TYPE_NUMBER)
            decide_numbers_equal(decision, left, right);
        decide(decision, true, is_same(left, right));
        decide_always(decision, false);
        bind_join(b, &other, NULL);
    }
    if (!(seen & TYPE_STRING))
        guard_never(b);
    conclude_strings(decision, left, right);
}

static Predicate compare_bigints(Builder *b, Opcode opcode, Node *left, Node *right)
{
    as_cell(b, left, TYPE_BIGINT);
    as_cell(b, right, TYPE_BIGINT);
    Node *order = try_word_order(b, left, right)
        ?: HELPER(bigint_compare, 0, FORM_INT32, TYPE_INT32, left, right);
    return int32s_are(comparisons[opcode].int32s, order, INT32(0));
}

// An option or a count that was never set is neither less nor greater than a number.
static void decide_if_undefined(Decision *decision, Node *value, Node *other)
{
    Builder *b = decision->b;
    Join otherwise = { 0 };
    branch_to(b, is_not_type(value, TYPE_UNDEFINED), &otherwise, NULL);
    decide(decision, false, is_type(other, TYPE_NUMBER | TYPE_UNDEFINED));
    bind_join(b, &otherwise, NULL);
}

// Two strings are compared as text, and any other primitives as numbers.
static void conclude_mixed_order(Decision *decision, Opcode opcode, Node *left, Node *right)
{
    Builder *b = decision->b;
    Join not_strings = { 0 };
    b->step.may_deopt = false;
    branch_to(b, is_not_type(left, TYPE_STRING), &not_strings, NULL);
    branch_to(b, is_not_type(right, TYPE_STRING), &not_strings, NULL);
    if (b->block && (b->step.profile & PROFILE_STRING)) {
        decide(decision, true, strings_are_ordered(b, comparisons[opcode].int32s, left, right));
        decide_always(decision, false);
    }
    guard_never(b);
    bind_join(b, &not_strings, NULL);
    if (b->step.profile & PROFILE_OTHER) {
        decide_if_undefined(decision, left, right);
        decide_if_undefined(decision, right, left);
        left = number_from_primitive(b, left);
        right = number_from_primitive(b, right);
        b->step.profile |= PROFILE_DOUBLE;
    }
    conclude(decision, compare_numbers(b, opcode, left, right));
}

LOWER(less)
{
    const unsigned numbers = PROFILE_INT32 | PROFILE_DOUBLE;
    Decision decision = { .b = b };
    Opcode opcode = comparison_of(pc->opcode);
    Node *left = operand(b, pc->b), *right = operand(b, pc->c);
    if (opcode_has(opcode, EQUATES)
        && (try_typeof_test(b, left, right) || try_typeof_test(b, right, left)
            || try_comparing_types(b, left, right)))
        return;
    bool are_numbers = has_types(b, left, TYPE_NUMBER) && has_types(b, right, TYPE_NUMBER);
    Types shared = types_of(b, left) & types_of(b, right);
    if (profile_is_of_bigints(b->step.profile) && (shared & TYPE_BIGINT))
        conclude(&decision, compare_bigints(b, opcode, left, right));
    else if (b->step.profile == PROFILE_STRING && (shared & TYPE_STRING)
        && !opcode_has(opcode, EQUATES))
        conclude(&decision, strings_are_ordered(b, comparisons[opcode].int32s, left, right));
    else if (!are_numbers && opcode_has(opcode, EQUATES) && (b->step.profile & ~numbers))
        (opcode == OP_equal ? conclude_loosely_equal : conclude_strictly_equal)(
            &decision, left, right);
    else if (!are_numbers && (b->step.profile & (PROFILE_STRING | PROFILE_OTHER)))
        conclude_mixed_order(&decision, opcode, left, right);
    else if (are_numbers || accept_profile(b, numbers))
        conclude(&decision, compare_numbers(b, opcode, left, right));
}

// The site's entries say which constructors leave Symbol.hasInstance alone.
static Node *prototype_property(Builder *b, const PropertyCache *cache, Node *constructor)
{
    Join done = { 0 };
    as_cell(b, constructor, TYPE_CELL);
    for (const CacheCase *each = &cache->first; each; each = each->next) {
        Join other = { 0 };
        if (!each->entry.structure)
            continue;
        assume_lookup(b, each->entry.structure, cache->key);
        if (each->next)
            branch_to(b, negated(has_structure(constructor, each->entry.structure)), &other, NULL);
        else
            guard(b, has_structure(constructor, each->entry.structure));
        Node *prototype = load_property(b, constructor, KEY(prototype), each->entry.offset);
        if (!each->next)
            return bind_join(b, &done, prototype);
        jump_to(b, &done, prototype);
        bind_join(b, &other, NULL);
    }
    guard_never(b);
    return bind_join(b, &done, NULL);
}

// What `instanceof` looks for, or empty if that is not a constant.
static Value constant_prototype(Builder *b, Node *constructor)
{
    Object *object = constant_object(b, constructor);
    if (!object || cell_type(object) != CELL_FUNCTION)
        return VALUE_EMPTY;
    const ObjectClass *object_class = object->structure->object_class;
    Value method = object_class == &closure_class || object_class == &native_function_class
        ? constant_lookup(b, object, SYMBOL_KEY(hasInstance))
        : VALUE_EMPTY;
    return method && value_is_native(method, function_prototype_has_instance)
        ? constant_lookup(b, object, KEY(prototype))
        : VALUE_EMPTY;
}

LOWER(instance_of)
{
    const PropertyCache *cache = code_cache(b->activation->code, pc->d);
    Value constant = constant_prototype(b, operand(b, pc->c));
    if (!constant && !cache->first.entry.structure)
        return cache->is_megamorphic ? call_slow_path(b) : lower_unseen(b);
    b->step.may_deopt &= !cache->is_megamorphic;
    Decision decision = { .b = b };
    Node *value = operand(b, pc->b);
    Node *prototype = as_cell(b,
        constant ? VALUE(constant) : prototype_property(b, cache, operand(b, pc->c)), TYPE_OBJECT);
    decide(&decision, false, is_not_type(value, TYPE_CELL));
    // Most are direct instances. A proxy's structure has no prototype, and nor has a primitive's.
    Node *parent = load_prototype(b, value);
    decide(&decision, true, is_same(parent, prototype));
    Node *inheritance = add_node(b,
        &(Node) { .kind = NODE_inherits,
            .form = FORM_INT32,
            .types = TYPE_INT32,
            .region = REGION_OTHER,
            .guard = guard_of(b, value),
            INPUTS(value, prototype) });
    guard(b, int32s_are(IF_NOT_EQUAL, inheritance, INT32(INHERITS_UNKNOWN)));
    conclude(&decision, int32s_are(IF_EQUAL, inheritance, INT32(INHERITS)));
}
