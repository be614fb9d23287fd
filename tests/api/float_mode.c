// Scripts do not feel the host's floating-point mode, and the host gets it back.
#include "control.h"

#include <fenv.h>

static const char arithmetic[]
    = "var one = 1, three = 3, tiny = 1e-300; for (var i = 0; i < 5000; i++)"
      "  var all = [one / three, -one / three, one + tiny, one - tiny, tiny / 1e10,"
      "    Math.fround(one / three), Math.sqrt(three), +'0.1000000000000000055511151231257827'];"
      "all.join()";
static const char expected[] = "0.3333333333333333,-0.3333333333333333,1,1,1e-310,"
                               "0.3333333432674408,1.7320508075688772,0.1";

TEST(rounding_does_not_reach_scripts)
{
    static const int modes[] = { FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO };
    volatile double one = 1, tiny = 1e-300;
    for (size_t index = 0; index < COUNT(modes); index++) {
        CHECK(!fesetround(modes[index]));
        CHECK_SCRIPT(arithmetic, expected);
        volatile double above = one + tiny, below = one - tiny;
        CHECK(fegetround() == modes[index] && (above > 1 || below < 1));
        CHECK(!try_script(ctx, "throw 1", NULL) && fegetround() == modes[index]);
    }
    fesetround(FE_TONEAREST);
}

CALLBACK(round_upward)
{
    fesetround(FE_UPWARD);
    return JSValueMakeUndefined(ctx);
}

TEST(nor_does_a_callback_that_changes_it)
{
    set_global_function(ctx, "roundUpward", round_upward);
    CHECK_SCRIPT("var tiny = 1e-300; roundUpward(); 1 + tiny", "1");
    CHECK(fegetround() == FE_TONEAREST);
}

// C has no portable way to ask for it. Returns false where the CPU has no such mode.
static bool flush_to_zero(void)
{
#if defined(__SSE__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)1 << 24));
#elif defined(__ARM_FP)
    __asm__ volatile("vmsr fpscr, %0" : : "r"(1 << 24));
#else
    return false;
#endif
    return true;
}

TEST(flushing_and_traps_do_not_reach_scripts)
{
    fenv_t original;
    fegetenv(&original);
    bool flushes = flush_to_zero();
    CHECK_SCRIPT(arithmetic, expected);
    CHECK(JSValueToBoolean(ctx, JSValueMakeNumber(ctx, 1e-310)));
    volatile double tiny = 1e-300, quotient = tiny / 1e10;
    CHECK((quotient == 0) == flushes);
    fesetenv(&original);

    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_DIVBYZERO | FE_INVALID);
    int traps = fegetexcept();
    CHECK_SCRIPT("var zero = 0; [1 / zero, zero / zero] + ''", "Infinity,NaN");
    CHECK(!JSValueToBoolean(ctx, JSValueMakeNumber(ctx, __builtin_nan(""))));
    CHECK(fegetexcept() == traps);
    fesetenv(&original);
}
