// A libFuzzer target. It hands each input, as text, to the `check` function of the script that
// FUZZ_DRIVER names: once in the interpreter, and once with every tier eager. Besides a crash, a
// finding is a `check` that throws, or that gives the two different results.
#include <skipjack/skipjack.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_LIMIT = 64 << 20, WIDE_UNIT_FOLLOWS = 0xFF, MAX_DRIVER_SIZE = 1 << 16 };
#define TIME_LIMIT_SECONDS 0.02

static JSStringRef driver;

static _Noreturn void report(const char *finding, const char *first, const char *second)
{
    fprintf(stderr, "%s:\n%s\n%s\n", finding, first ? first : "", second ? second : "");
    abort();
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    static char source[MAX_DRIVER_SIZE];
    const char *path = getenv("FUZZ_DRIVER");
    FILE *file = path ? fopen(path, "r") : NULL;
    if (!file || !fread(source, 1, sizeof(source) - 1, file))
        report("FUZZ_DRIVER must name a script in tests/fuzz", path, NULL);
    fclose(file);
    driver = JSStringCreateWithUTF8CString(source);
    return 0;
}

// Latin-1 with an escape, so that every input is text and lone surrogates are within reach.
static JSStringRef text_from_input(const uint8_t *bytes, size_t size)
{
    JSChar *units = malloc((size + 1) * sizeof(JSChar));
    size_t length = 0;
    for (size_t index = 0; index < size; index++) {
        bool is_wide = bytes[index] == WIDE_UNIT_FOLLOWS && index + 2 < size;
        units[length++] = is_wide ? bytes[index + 1] << 8 | bytes[index + 2] : bytes[index];
        index += is_wide ? 2 : 0;
    }
    JSStringRef text = JSStringCreateWithCharacters(units, length);
    free(units);
    return text;
}

// Scripts cannot reach the module parser without a loader.
static JSValueRef evaluate_module(JSContextRef context, JSObjectRef function, JSObjectRef receiver,
    size_t count, const JSValueRef arguments[], JSValueRef *exception)
{
    JSStringRef source = count ? JSValueToStringCopy(context, arguments[0], exception) : NULL;
    if (source) {
        JSStringRef name = JSStringCreateWithUTF8CString("module");
        SJEvaluateModule(context, source, name, exception);
        JSStringRelease(name);
        JSStringRelease(source);
    }
    return JSValueMakeUndefined(context);
}

typedef struct Tier {
    const char *option;
    JSContextGroupRef group;
    JSGlobalContextRef context; // Kept from one input to the next, unless the driver says not to.
    JSObjectRef check;
    bool spoils_context;
} Tier;

static void prepare(Tier *tier)
{
    if (!tier->group) {
        tier->group = JSContextGroupCreate();
        SJContextGroupSetOption(tier->group, tier->option);
        SJContextGroupSetMemoryLimit(tier->group, MEMORY_LIMIT);
    }
    if (tier->context && !tier->spoils_context)
        return;
    if (tier->context) {
        JSValueUnprotect(tier->context, tier->check);
        JSGlobalContextRelease(tier->context);
    }
    JSGlobalContextRef context = tier->context = JSGlobalContextCreateInGroup(tier->group, NULL);
    SJContextGroupSetTimeLimit(tier->group, 0);
    tier->check = (JSObjectRef)JSEvaluateScript(context, driver, NULL, NULL, 1, NULL);
    if (!tier->check)
        report("The driver failed", NULL, NULL);
    JSValueProtect(context, tier->check);
    JSStringRef name = JSStringCreateWithUTF8CString("spoilsContext");
    tier->spoils_context = JSObjectHasProperty(context, tier->check, name);
    JSStringRelease(name);
    SJContextGroupSetTimeLimit(tier->group, TIME_LIMIT_SECONDS);
}

// Returns what `check` returned, or NULL if a limit stopped it.
static char *run_check(Tier *tier, JSStringRef text)
{
    prepare(tier);
    JSContextRef context = tier->context;
    JSValueRef exception = NULL;
    JSValueRef arguments[] = { JSValueMakeString(context, text),
        JSObjectMakeFunctionWithCallback(context, NULL, evaluate_module) };
    JSValueRef result
        = JSObjectCallAsFunction(context, tier->check, NULL, 2, arguments, &exception);
    size_t size;
    if (!result && SJContextGetStopReason(context, exception) == kSJStopReasonNone)
        report("The check threw", tier->option, SJValueCopyUTF8(context, exception, &size, NULL));
    return result ? SJValueCopyUTF8(context, result, &size, NULL) : NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static Tier interpreter = { .option = "useJIT=0" };
    static Tier eager = { .option = "forceEagerCompilation=1" };
    JSStringRef text = text_from_input(bytes, size);
    char *interpreted = run_check(&interpreter, text);
    char *compiled = run_check(&eager, text);
    if (interpreted && compiled && strcmp(interpreted, compiled) != 0)
        report("The tiers differ", interpreted, compiled);
    free(interpreted);
    free(compiled);
    JSStringRelease(text);
    return 0;
}
