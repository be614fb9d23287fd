// Creates and releases many contexts that each run compiled code, and fails if memory keeps
// growing.
#include <JavaScriptCore/JavaScript.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { DEFAULT_COUNT = 100000, ALLOWED_GROWTH_KB = 4096 };

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static bool churn(JSContextGroupRef group, long count)
{
    JSStringRef script = JSStringCreateWithUTF8CString(
        "function add(o, i) { o.sum += i }"
        "var o = { sum: 0 }; for (var i = 0; i < 2000; i++) add(o, i); o.sum");
    bool is_right = true;
    for (long index = 0; index < count; index++) {
        JSGlobalContextRef ctx = JSGlobalContextCreateInGroup(group, NULL);
        JSValueRef sum = JSEvaluateScript(ctx, script, NULL, NULL, 1, NULL);
        is_right &= JSValueToNumber(ctx, sum, NULL) == 1999000;
        JSGlobalContextRelease(ctx);
    }
    JSStringRelease(script);
    return is_right;
}

// The first fifth lets the heap reach its working size.
static bool stays_flat(const char *name, JSContextGroupRef group, long count)
{
    bool is_right = churn(group, count / 5);
    long settled = peak_kilobytes();
    is_right &= churn(group, count - count / 5);
    long final = peak_kilobytes();
    printf("%s: peak %ld KB after %ld contexts, %ld KB after %ld\n", name, settled, count / 5,
        final, count);
    return is_right && final - settled <= ALLOWED_GROWTH_KB;
}

// The peak belongs to the process, so each way gets a run of its own.
int main(int count, char **arguments)
{
    bool is_shared = count > 1 && !strcmp(arguments[1], "shared");
    if (count < 2 || (!is_shared && strcmp(arguments[1], "fresh") != 0)) {
        fputs("Usage: context-churn fresh|shared [COUNT]\n", stderr);
        return 2;
    }
    JSContextGroupRef group = is_shared ? JSContextGroupCreate() : NULL;
    return !stays_flat(arguments[1], group, count > 2 ? atol(arguments[2]) : DEFAULT_COUNT);
}
