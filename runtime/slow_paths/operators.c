// Slow paths of operators, conversions and tests.
#include "runtime/operations/operators.h"

#include "runtime/bigint/cell.h"
#include "runtime/builtin_hooks.h"
#include "runtime/execution/operand_profile.h"
#include "runtime/operations/conversions.h"
#include "runtime/slow_paths/slow_paths.h"

static void profile_operands(Instruction *pc, Value left, Value right, Value result)
{
    if (value_is_int32(left) && value_is_int32(right) && value_is_int32(result))
        pc->profile |= PROFILE_INT32;
    else if (value_is_number(left) && value_is_number(right))
        pc->profile |= PROFILE_DOUBLE;
    else if ((value_is_int32(left) || value_is_boolean(left))
        && (value_is_int32(right) || value_is_boolean(right)))
        pc->profile |= PROFILE_BOOLEAN;
    else
        pc->profile
            |= value_is_string(left) && value_is_string(right) ? PROFILE_STRING : PROFILE_OTHER;
}

static ALWAYS_INLINE unsigned bigint_profile(Value value, bool is_operand)
{
    if (!value)
        return PROFILE_LARGE_BIGINT | PROFILE_WIDE_BIGINT;
    const BigInt *bigint = value_as_bigint(value);
    bool is_long = bigint->count > LIMBS_IN_64_BITS;
    return (bigint->is_negative ? PROFILE_NEGATIVE_BIGINT : 0)
        | (is_long || bigint_low_word(bigint) >> 63 ? PROFILE_LARGE_BIGINT : 0)
        | (is_long && is_operand ? PROFILE_LONG_BIGINT_OPERAND : 0)
        | (bigint->count > 2 * LIMBS_IN_64_BITS ? PROFILE_WIDE_BIGINT : 0);
}

static void profile_arithmetic(Instruction *pc, Value left, Value right, Value result)
{
    if (value_is_bigint(left) && value_is_bigint(right))
        pc->profile |= PROFILE_BIGINT | bigint_profile(left, true) | bigint_profile(right, true)
            | bigint_profile(result, false);
    else if (pc->opcode == OP_add && value_is_string(left) && value_is_number(right))
        pc->profile |= PROFILE_STRING_AND_NUMBER;
    else if (pc->opcode == OP_add && value_is_number(left) && value_is_string(right))
        pc->profile |= PROFILE_NUMBER_AND_STRING;
    else
        profile_operands(pc, left, right, result);
}

SLOW_PATH(add)
{
    Value left = OPERAND(b), right = OPERAND(c);
    Value result = pc->opcode == OP_add ? operator_add(vm, left, right)
                                        : operator_binary(vm, pc->opcode, left, right);
    profile_arithmetic(pc, left, right, result);
    RESULT(result);
}

SLOW_PATH(negate)
{
    Value operand = OPERAND(b);
    Value result = operator_unary(vm, pc->opcode, operand);
    profile_arithmetic(pc, operand, operand, result);
    RESULT(result);
}

static bool heed_negation(const Instruction *pc, bool truth)
{
    return truth != (pc->flags & FLAG_NEGATED);
}

static bool compare(Vm *vm, Frame *frame, Instruction *pc, Opcode comparison)
{
    Value left = OPERAND(b), right = OPERAND(c);
    profile_arithmetic(pc, left, right, left);
    if (comparison == OP_equal
        && (value_is_string(left) ? value_is_number(right)
                                  : value_is_number(left) && value_is_string(right)))
        pc->profile |= PROFILE_STRING_AND_NUMBER;
    if (comparison == OP_strict_equal)
        return heed_negation(pc, is_strictly_equal(vm, left, right));
    return heed_negation(pc,
        comparison == OP_equal ? is_loosely_equal(vm, left, right)
                               : operator_compare(vm, comparison, left, right));
}

SLOW_PATH(less)
{
    RESULT(value_from_boolean(compare(vm, frame, pc, pc->opcode)));
}

SLOW_PATH(jump_if_less)
{
    return compare(vm, frame, pc, comparison_of(pc->opcode));
}

SLOW_PATH(jump_if_true)
{
    Value value = OPERAND(b);
    profile_operands(pc, value, value, value);
    return heed_negation(pc, to_boolean(value));
}

SLOW_PATH(to_boolean)
{
    RESULT(value_from_boolean(slow_path_jump_if_true(vm, frame, pc)));
}

bool value_passes_test(Vm *vm, Value value, TypeTest test)
{
    switch (test) {
    case TEST_UNDEFINED:
        return value == VALUE_UNDEFINED;
    case TEST_NULL:
        return value == VALUE_NULL;
    case TEST_NULLISH:
        return value_is_nullish(value);
    case TEST_LOOSELY_NULL:
        return value_is_nullish(value) || value_has_type(value, CELL_UNDETECTABLE);
    case TEST_EMPTY:
        return value == VALUE_EMPTY;
    case TEST_OBJECT:
        return value_is_object(value);
    case TEST_EVAL_FUNCTION:
        return value == value_from_cell(vm_realm(vm)->intrinsics[INTRINSIC_eval]);
    case TEST_APPLY_FUNCTION:
        return value_is_native(value, function_prototype_apply);
    case TEST_TYPEOF_UNDEFINED:
        return value == VALUE_UNDEFINED || value_has_type(value, CELL_UNDETECTABLE);
    case TEST_TYPEOF_OBJECT:
        return operator_typeof(value) == NAME_STRING(object);
    case TEST_TYPEOF_BOOLEAN:
        return value_is_boolean(value);
    case TEST_TYPEOF_NUMBER:
        return value_is_number(value);
    case TEST_TYPEOF_STRING:
        return value_is_string(value);
    case TEST_TYPEOF_SYMBOL:
        return value_is_symbol(value);
    case TEST_TYPEOF_BIGINT:
        return value_is_bigint(value);
    case TEST_TYPEOF_FUNCTION:
        return operator_typeof(value) == NAME_STRING(function);
    }
    UNREACHABLE();
}

SLOW_PATH(jump_if_type)
{
    return heed_negation(pc, value_passes_test(vm, OPERAND(b), (TypeTest)pc->c));
}

SLOW_PATH(test_type)
{
    RESULT(value_from_boolean(slow_path_jump_if_type(vm, frame, pc)));
}

SLOW_PATH(to_number)
{
    Value value = OPERAND(b);
    profile_operands(pc, value, value, value);
    RESULT(value_from_number(to_number(vm, value)));
}

SLOW_PATH(to_numeric)
{
    Value value = OPERAND(b);
    profile_arithmetic(pc, value, value, value);
    RESULT(to_numeric(vm, value));
}

SLOW_PATH(to_string)
{
    Value value = OPERAND(b);
    profile_operands(pc, value, value, value);
    if (pc->opcode == OP_to_addend && value_is_object(value))
        value = TRY(to_primitive(vm, value, HINT_DEFAULT));
    RESULT(value_from_cell(to_string(vm, value)));
}

SLOW_PATH(to_key)
{
    Value key = OPERAND(b), base = OPERAND(c);
    if (value_is_nullish(base))
        return throw_nullish_base(vm, "read", base, key);
    profile_operands(pc, key, key, key);
    if (value_is_number(key))
        RESULT(key);
    RESULT(key_to_value(vm, TRY(to_property_key(vm, key))));
}

SLOW_PATH(typeof)
{
    RESULT(value_from_cell(operator_typeof(OPERAND(b))));
}

SLOW_PATH(concat)
{
    RESULT(value_from_cell(string_concat_all(vm, REGISTERS(b), (uint32_t)pc->c)));
}

// The entry says that constructors of this structure leave Symbol.hasInstance alone, and where
// their `prototype` is.
static void cache_constructor(Vm *vm, PropertyCache *cache, Object *constructor)
{
    CacheEntry entry, method;
    cache->key = SYMBOL_KEY(hasInstance);
    cache->is_megamorphic = !cache_describe_get(vm, (Cell *)constructor, KEY(prototype), &entry)
        || entry.kind != CACHE_OWN
        || !cache_describe_get(vm, (Cell *)constructor, cache->key, &method)
        || method.kind != CACHE_CONSTANT
        || !value_is_native(method.value, function_prototype_has_instance)
        || !cache_watch_lookup(
            vm, &cache->watcher, vm_realm(vm), constructor->structure, cache->key);
    if (!cache->is_megamorphic)
        cache_add(vm, cache, &entry);
}

SLOW_PATH(instance_of)
{
    Value value = OPERAND(b), target = OPERAND(c);
    PropertyCache *cache = SITE(d);
    const Structure *structure = value_is_cell(target) ? value_as_object(target)->structure : NULL;
    if (!structure
        || (structure->object_class != &closure_class
            && structure->object_class != &native_function_class))
        RESULT(value_from_boolean(operator_instance_of(vm, value, target)));
    if (cache_find(cache, structure))
        RESULT(value_from_boolean(ordinary_has_instance(vm, target, value)));
    if (!cache->is_megamorphic)
        cache_constructor(vm, cache, value_as_object(target));
    RESULT(value_from_boolean(operator_instance_of(vm, value, target)));
}
