// Lets tests see and steer the tier that a function runs in.
#include "api/tier_hooks.h"

#include "api/core/call.h"
#include "assembler/target.h"
#include "jit/stencils/conversion_chains.h"
#include "jit/stencils/vector_loop.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/execution/compiled_code.h"
#include "runtime/execution/site_profile.h"
#include "runtime/execution/tier.h"

#if SKIPJACK_JIT_IS_64_BIT
#include "jit/optimizing/running/optimized_code.h"
#endif

static Value name_of_tier(Vm *vm, Tier tier)
{
    return value_from_cell(TRY(string_from_ascii(vm, tier_name(tier))));
}

static Tier tier_from_name(Vm *vm, Value name)
{
    static const Tier tiers[]
        = { TIER_INTERPRETER, TIER_BASELINE, TIER_OPTIMIZED, TIER_REGEXP, TIER_KERNEL };
    for (size_t index = 0; index < COUNT_OF(tiers); index++) {
        if (TRY(same_value(vm, name, TRY(name_of_tier(vm, tiers[index])))))
            return tiers[index];
    }
    THROW(TYPE, "%V is not the name of a tier", name);
}

static Code *code_of(Vm *vm, Value function)
{
    if (!value_has_class(function, &closure_class))
        THROW(TYPE, "%V is not a script's function", function);
    // Otherwise what a test sees would depend on how fast the compiler's thread is.
    if (vm->tiers.finish_compiling)
        vm->tiers.finish_compiling(vm);
    return value_as_function(function)->code;
}

static Value has_tier(Vm *vm, Value name)
{
    Tier tier = TRY(tier_from_name(vm, name));
    bool can_compile = vm->tiers.compile && !vm->code_allocator.has_failed;
    const bool is_present[TIER_COUNT] = {
        [TIER_INTERPRETER] = true,
        [TIER_BASELINE] = can_compile,
        [TIER_OPTIMIZED] = can_compile && vm->tiers.optimize,
        [TIER_REGEXP] = can_compile && vm->tiers.compile_regexp,
        [TIER_KERNEL] = can_compile && vm->tiers.convert,
    };
    return value_from_boolean(is_present[tier]);
}

JSValueRef test_has_tier(JSContextRef context, JSValueRef name, JSValueRef *exception)
{
    return API_VALUE(context, exception, has_tier(vm, value_from_handle(name)));
}

static Value current_tier(Vm *vm, Value function)
{
    const Code *code = TRY(code_of(vm, function));
    for (uint32_t index = 0; code->optimizations && index < code->optimizations->site_count;
         index++) {
        const SiteProfile *site = &code->optimizations->sites[index];
        if (site_is_entry_point(site) && site->optimized)
            return name_of_tier(vm, TIER_OPTIMIZED);
    }
    return name_of_tier(vm, code->compiled ? TIER_BASELINE : TIER_INTERPRETER);
}

JSValueRef test_current_tier(JSContextRef context, JSValueRef function, JSValueRef *exception)
{
    return API_VALUE(context, exception, current_tier(vm, value_from_handle(function)));
}

static Value count_regexp_compilations(Vm *vm, Value regexp)
{
    if (!value_has_class(regexp, &regexp_class))
        THROW(TYPE, "%V is not a RegExp", regexp);
    const Pattern *pattern = ((RegExp *)value_as_cell(regexp))->pattern;
    return value_from_number(!!pattern->machine_code[0] + !!pattern->machine_code[1]);
}

static Value count_in_tier(Vm *vm, Value subject, Value name)
{
    Tier tier = TRY(tier_from_name(vm, name));
    if (tier == TIER_REGEXP)
        return count_regexp_compilations(vm, subject);
    const Code *code = TRY(code_of(vm, subject));
    uint32_t counts[TIER_COUNT] = { [TIER_KERNEL] = vector_loop_count_runs(code) };
    for (const CompiledCode *each = code->compilations; each; each = each->older)
        counts[TIER_BASELINE]++;
#if SKIPJACK_JIT_IS_64_BIT
    for (const OptimizedCode *each = code->optimizations ? code->optimizations->compilations : NULL;
         each; each = each->older)
        counts[TIER_OPTIMIZED]++;
#endif
    return value_from_number(counts[tier]);
}

JSValueRef test_count_in_tier(
    JSContextRef context, JSValueRef subject, JSValueRef name, JSValueRef *exception)
{
    return API_VALUE(
        context, exception, count_in_tier(vm, value_from_handle(subject), value_from_handle(name)));
}

JSValueRef test_count_conversion_chains(JSContextRef context)
{
    return API_VALUE(context, NULL, value_from_number(conversion_chain_count(vm)));
}

static Value promote(Vm *vm, Value function)
{
    Code *code = TRY(code_of(vm, function));
    code->countdown = 0;
    for (uint32_t index = 0; code->optimizations && index < code->optimizations->site_count;
         index++) {
        SiteProfile *site = &code->optimizations->sites[index];
        if (site_is_entry_point(site))
            entry_point_wait(site, 0);
    }
    return VALUE_UNDEFINED;
}

JSValueRef test_promote(JSContextRef context, JSValueRef function, JSValueRef *exception)
{
    return API_VALUE(context, exception, promote(vm, value_from_handle(function)));
}

static Value keep_interpreted(Vm *vm, Value function)
{
    Code *code = TRY(code_of(vm, function));
    // Linking the bytecode starts the countdown.
    if (!code->instructions)
        TRY(code_compile(vm, code));
    code->countdown = INT32_MAX;
    code->is_never_inlined = true;
    return VALUE_UNDEFINED;
}

JSValueRef test_keep_interpreted(JSContextRef context, JSValueRef function, JSValueRef *exception)
{
    return API_VALUE(context, exception, keep_interpreted(vm, value_from_handle(function)));
}
