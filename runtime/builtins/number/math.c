// The Math object.
#include "runtime/builtins/builtin.h"

#include "runtime/builtins/known_functions.h"
#include "runtime/builtins/number/math_functions.h"
#include "runtime/operations/iteration.h"
#include "support/exact_sum.h"
#include "support/os/clock.h"

#include <math.h>

static KnownFunction callee_function(const Arguments *args)
{
    return known_functions[((const NativeFunction *)value_as_cell(args->callee))->known];
}

// These three serve every function that its row in known_builtins.h defines on doubles.
static Value math_unary(Vm *vm, const Arguments *args)
{
    double number = TRY(to_number(vm, argument(args, 0)));
    return value_from_number(callee_function(args).unary(number));
}

static Value math_rounding(Vm *vm, const Arguments *args)
{
    Value value = argument(args, 0);
    return value_is_int32(value) ? value : math_unary(vm, args);
}

static Value math_binary(Vm *vm, const Arguments *args)
{
    double first = TRY(to_number(vm, argument(args, 0)));
    double second = TRY(to_number(vm, argument(args, 1)));
    return value_from_number(callee_function(args).binary(first, second));
}

// ECMA-262 #sec-math.hypot
static Value math_hypot(Vm *vm, const Arguments *args)
{
    double result = 0;
    bool has_infinity = false, has_nan = false;
    for (uint32_t i = 0; i < args->count; i++) {
        double number = TRY(to_number(vm, args->values[i]));
        has_infinity |= isinf(number) != 0;
        has_nan |= isnan(number) != 0;
        result = i ? math_hypotenuse(result, number) : fabs(number);
    }
    return has_nan && !has_infinity ? VALUE_NAN : value_from_number(result);
}

static ALWAYS_INLINE Value find_extreme(Vm *vm, const Arguments *args, bool wants_most)
{
    if (args->count == 2 && value_is_int32(args->values[0] & args->values[1])) {
        bool is_less = value_as_int32(args->values[0]) < value_as_int32(args->values[1]);
        return args->values[is_less == wants_most];
    }
    double result = wants_most ? -INFINITY : INFINITY;
    for (uint32_t i = 0; i < args->count; i++) {
        double number = TRY(to_number(vm, args->values[i]));
        result = wants_most ? math_maximum(result, number) : math_minimum(result, number);
    }
    return value_from_number(result);
}

// ECMA-262 #sec-math.max
static Value math_max(Vm *vm, const Arguments *args)
{
    return find_extreme(vm, args, true);
}

// ECMA-262 #sec-math.min
static Value math_min(Vm *vm, const Arguments *args)
{
    return find_extreme(vm, args, false);
}

struct RandomGenerator {
    uint64_t state[2];
};

static COLD void seed_random(Vm *vm)
{
    struct {
        WallTime now;
        const Vm *vm;
    } ingredients = { wall_clock_now(), vm };
    // Hashing keeps the hash seed, which is the real source of entropy, out of a script's reach.
    Text text = text_from_latin1(&ingredients, sizeof(ingredients));
    uint64_t *state = SUBSYSTEM_STATE(random_generator, NULL)->state;
    for (uint32_t i = 0; i < 4; i++) {
        uint64_t *word = &state[i / 2];
        *word = *word << 32 | text_hash(text, static_cells.hash_seed + i);
    }
    state[0] |= 1;
}

// By Vigna's xorshift128+.
METHOD_PROBE(math_random)
{
    if (UNLIKELY(!vm->random_generator))
        seed_random(vm);
    uint64_t *state = vm->random_generator->state;
    uint64_t older = state[0], newer = state[1];
    uint64_t bits = older + newer;
    older ^= older << 23;
    state[0] = newer;
    state[1] = older ^ newer ^ older >> 18 ^ newer >> 5;
    return value_from_double((double)(int64_t)(bits >> 11) * 0x1p-53);
}

// ECMA-262 #sec-math.random
static Value math_random(Vm *vm, const Arguments *args)
{
    return probe_math_random(vm, VALUE_UNDEFINED, VALUE_UNDEFINED, VALUE_UNDEFINED);
}

static bool sum_add_value(Vm *vm, ExactSum *sum, Value value)
{
    if (!value_is_number(value))
        THROW(TYPE, "Math.sumPrecise takes only numbers, not %V", value);
    exact_sum_add(sum, value_as_number(value));
    return true;
}

// ECMA-262 #sec-math.sumprecise
static Value math_sum_precise(Vm *vm, const Arguments *args)
{
    IteratorRecord items;
    TRY(iterator_open(vm, &items, argument(args, 0)));
    ExactSum sum = { 0 };
    for (Value value; (value = TRY(iterator_step(vm, &items)));) {
        TRY_OR_CLOSE(&items, sum_add_value(vm, &sum, value));
        TRY(vm_poll(vm));
    }
    return value_from_number(exact_sum_round(&sum));
}

#define KNOWN_METHOD(name, length, call) \
    BUILTIN_METHOD(#name, length, call, .known = BUILTIN_math_##name)

// clang-format off
static const BuiltinProperty math_rows[] = {
    KNOWN_METHOD(abs, 1, math_unary),
    KNOWN_METHOD(acos, 1, math_unary),
    KNOWN_METHOD(acosh, 1, math_unary),
    KNOWN_METHOD(asin, 1, math_unary),
    KNOWN_METHOD(asinh, 1, math_unary),
    KNOWN_METHOD(atan, 1, math_unary),
    KNOWN_METHOD(atanh, 1, math_unary),
    KNOWN_METHOD(cbrt, 1, math_unary),
    KNOWN_METHOD(cos, 1, math_unary),
    KNOWN_METHOD(cosh, 1, math_unary),
    KNOWN_METHOD(exp, 1, math_unary),
    KNOWN_METHOD(expm1, 1, math_unary),
    KNOWN_METHOD(f16round, 1, math_unary),
    KNOWN_METHOD(fround, 1, math_unary),
    KNOWN_METHOD(log, 1, math_unary),
    KNOWN_METHOD(log10, 1, math_unary),
    KNOWN_METHOD(log1p, 1, math_unary),
    KNOWN_METHOD(log2, 1, math_unary),
    KNOWN_METHOD(sign, 1, math_unary),
    KNOWN_METHOD(sin, 1, math_unary),
    KNOWN_METHOD(sinh, 1, math_unary),
    KNOWN_METHOD(sqrt, 1, math_unary),
    KNOWN_METHOD(tan, 1, math_unary),
    KNOWN_METHOD(tanh, 1, math_unary),
    KNOWN_METHOD(ceil, 1, math_rounding),
    KNOWN_METHOD(floor, 1, math_rounding),
    KNOWN_METHOD(round, 1, math_rounding),
    KNOWN_METHOD(trunc, 1, math_rounding),
    KNOWN_METHOD(atan2, 2, math_binary),
    KNOWN_METHOD(clz32, 1, math_unary),
    KNOWN_METHOD(hypot, 2, math_hypot),
    KNOWN_METHOD(imul, 2, math_binary),
    KNOWN_METHOD(max, 2, math_max),
    KNOWN_METHOD(min, 2, math_min),
    KNOWN_METHOD(pow, 2, math_binary),
    BUILTIN_METHOD("random", 0, math_random, .known = BUILTIN_math_random),
    BUILTIN_METHOD("sumPrecise", 1, math_sum_precise),
    BUILTIN_CONSTANT("E", 2.718281828459045),
    BUILTIN_CONSTANT("LN10", 2.302585092994046),
    BUILTIN_CONSTANT("LN2", 0.6931471805599453),
    BUILTIN_CONSTANT("LOG10E", 0.4342944819032518),
    BUILTIN_CONSTANT("LOG2E", 1.4426950408889634),
    BUILTIN_CONSTANT("PI", 3.141592653589793),
    BUILTIN_CONSTANT("SQRT1_2", 0.7071067811865476),
    BUILTIN_CONSTANT("SQRT2", 1.4142135623730951),
    BUILTIN_TAG("Math"),
};
// clang-format on
const BuiltinObject builtin_math = { BUILTIN_PROPERTIES(math_rows) };
