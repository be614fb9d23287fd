// The Math object.
#include "runtime/builtins/builtin.h"

#include "runtime/builtins/number/math_functions.h"
#include "runtime/operations/iteration.h"
#include "support/exact_sum.h"

#include <math.h>
#include <time.h>

static double round_half_up(double number)
{
    double above = ceil(number);
    return above - 0.5 > number ? above - 1 : above;
}

static double sign_of(double number)
{
    return number > 0 ? 1 : number < 0 ? -1 : number;
}

static double round_to_float32(double number)
{
    return (float)number;
}

static double round_to_float16(double number)
{
    return float16_to_double(float16_from_double(number));
}

// The C library's result can be an ulp off even for an exact cube; a Newton step mends that.
static double cube_root(double number)
{
    double root = cbrt(number);
    if (!isnormal(number))
        return root;
    return root - (root - number / (root * root)) / 3;
}

// Name, C function and more for its row. These first ones give an int32 back as it is.
#define FOR_EACH_ROUNDING_FUNCTION(X) \
    X(ceil, ceil, .fast_call = FAST_math_ceil) \
    X(floor, floor, .fast_call = FAST_math_floor) \
    X(round, round_half_up, .fast_call = FAST_math_round) \
    X(trunc, trunc, .fast_call = FAST_math_trunc)

#define FOR_EACH_REAL_FUNCTION(X) \
    X(abs, fabs, .fast_call = FAST_math_abs) \
    X(acos, acos) \
    X(acosh, acosh) \
    X(asin, asin) \
    X(asinh, asinh) \
    X(atan, atan) \
    X(atanh, atanh) \
    X(cbrt, cube_root) \
    X(cos, cos, .fast_call = FAST_math_cos) \
    X(cosh, cosh) \
    X(exp, exp, .fast_call = FAST_math_exp) \
    X(expm1, expm1) \
    X(f16round, round_to_float16) \
    X(fround, round_to_float32, .fast_call = FAST_math_fround) \
    X(log, log, .fast_call = FAST_math_log) \
    X(log10, log10) \
    X(log1p, log1p) \
    X(log2, log2) \
    X(sign, sign_of) \
    X(sin, sin, .fast_call = FAST_math_sin) \
    X(sinh, sinh) \
    X(sqrt, sqrt, .fast_call = FAST_math_sqrt) \
    X(tan, tan) \
    X(tanh, tanh)

static NEVER_INLINE Value apply_real(Vm *vm, const Arguments *args, double (*function)(double))
{
    double number = TRY(to_number(vm, argument(args, 0)));
    return value_from_number(function(number));
}

#define DEFINE_REAL(name, function, ...) \
    static Value math_##name(Vm *vm, const Arguments *args) \
    { \
        return apply_real(vm, args, function); \
    }
#define DEFINE_ROUNDING(name, function, ...) \
    static Value math_##name(Vm *vm, const Arguments *args) \
    { \
        Value value = argument(args, 0); \
        return value_is_int32(value) ? value : apply_real(vm, args, function); \
    }
FOR_EACH_REAL_FUNCTION(DEFINE_REAL)
FOR_EACH_ROUNDING_FUNCTION(DEFINE_ROUNDING)

// ECMA-262 #sec-math.atan2
static Value math_atan2(Vm *vm, const Arguments *args)
{
    double y = TRY(to_number(vm, argument(args, 0)));
    double x = TRY(to_number(vm, argument(args, 1)));
    return value_from_number(atan2(y, x));
}

// ECMA-262 #sec-math.pow
static Value math_pow(Vm *vm, const Arguments *args)
{
    double base = TRY(to_number(vm, argument(args, 0)));
    double exponent = TRY(to_number(vm, argument(args, 1)));
    return value_from_number(number_power(base, exponent));
}

// ECMA-262 #sec-math.clz32
static Value math_clz32(Vm *vm, const Arguments *args)
{
    uint32_t bits = TRY(to_uint32(vm, argument(args, 0)));
    return value_from_int32(bits ? __builtin_clz(bits) : 32);
}

// ECMA-262 #sec-math.imul
static Value math_imul(Vm *vm, const Arguments *args)
{
    uint32_t left = TRY(to_uint32(vm, argument(args, 0)));
    uint32_t right = TRY(to_uint32(vm, argument(args, 1)));
    return value_from_int32((int32_t)(left * right));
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
        result = i ? hypot(result, number) : fabs(number);
    }
    return has_nan && !has_infinity ? VALUE_NAN : value_from_number(result);
}

static ALWAYS_INLINE double extreme_of(double first, double second, bool wants_most)
{
    bool is_better = wants_most ? second > first : second < first;
    return is_better || isnan(second) || (second == first && !signbit(second) == wants_most)
        ? second
        : first;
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
        result = extreme_of(result, number, wants_most);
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

double math_apply(FastCall function, double first, double second)
{
    static double (*const unary[])(double) = { [FAST_math_abs] = fabs,
        [FAST_math_ceil] = ceil,
        [FAST_math_floor] = floor,
        [FAST_math_fround] = round_to_float32,
        [FAST_math_round] = round_half_up,
        [FAST_math_sqrt] = sqrt,
        [FAST_math_trunc] = trunc };
    if (function == FAST_math_min || function == FAST_math_max)
        return extreme_of(first, second, function == FAST_math_max);
    if (function == FAST_math_imul)
        return (int32_t)((uint32_t)double_to_int32(first) * (uint32_t)double_to_int32(second));
    return unary[function](first);
}

static COLD void seed_random(Vm *vm)
{
    struct {
        struct timespec now;
        const Vm *vm;
    } ingredients = { .vm = vm };
    clock_gettime(CLOCK_REALTIME, &ingredients.now);
    // Hashing keeps the hash seed, which is the real source of entropy, out of a script's reach.
    Text text = text_from_latin1(&ingredients, sizeof(ingredients));
    for (uint32_t i = 0; i < 4; i++) {
        uint64_t *word = &vm->random_state[i / 2];
        *word = *word << 32 | text_hash(text, static_cells.hash_seed + i);
    }
    vm->random_state[0] |= 1;
}

// ECMA-262 #sec-math.random, by Vigna's xorshift128+.
static Value math_random(Vm *vm, const Arguments *args)
{
    if (UNLIKELY(!(vm->random_state[0] | vm->random_state[1])))
        seed_random(vm);
    uint64_t older = vm->random_state[0], newer = vm->random_state[1];
    uint64_t bits = older + newer;
    older ^= older << 23;
    vm->random_state[0] = newer;
    vm->random_state[1] = older ^ newer ^ older >> 18 ^ newer >> 5;
    return value_from_double((double)(int64_t)(bits >> 11) * 0x1p-53);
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

#define AS_UNARY_ROW(name, function, ...) BUILTIN_METHOD(#name, 1, math_##name, __VA_ARGS__),

// clang-format off
static const BuiltinProperty math_rows[] = {
    FOR_EACH_REAL_FUNCTION(AS_UNARY_ROW)
    FOR_EACH_ROUNDING_FUNCTION(AS_UNARY_ROW)
    BUILTIN_METHOD("atan2", 2, math_atan2),
    BUILTIN_METHOD("clz32", 1, math_clz32),
    BUILTIN_METHOD("hypot", 2, math_hypot),
    BUILTIN_METHOD("imul", 2, math_imul, .fast_call = FAST_math_imul),
    BUILTIN_METHOD("max", 2, math_max, .fast_call = FAST_math_max),
    BUILTIN_METHOD("min", 2, math_min, .fast_call = FAST_math_min),
    BUILTIN_METHOD("pow", 2, math_pow, .fast_call = FAST_math_pow),
    BUILTIN_METHOD("random", 0, math_random),
    BUILTIN_METHOD("sumPrecise", 1, math_sum_precise),
    BUILTIN_CONSTANT("E", M_E),
    BUILTIN_CONSTANT("LN10", M_LN10),
    BUILTIN_CONSTANT("LN2", M_LN2),
    BUILTIN_CONSTANT("LOG10E", M_LOG10E),
    BUILTIN_CONSTANT("LOG2E", M_LOG2E),
    BUILTIN_CONSTANT("PI", M_PI),
    BUILTIN_CONSTANT("SQRT1_2", M_SQRT1_2),
    BUILTIN_CONSTANT("SQRT2", M_SQRT2),
    BUILTIN_TAG("Math"),
};
// clang-format on
const BuiltinObject builtin_math = { BUILTIN_PROPERTIES(math_rows) };
