// Creates and releases many contexts, or functions, shapes and patterns in one context, and fails
// if memory or machine code keeps growing.
#include <skipjack/skipjack.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { DEFAULT_COUNT = 100000, ALLOWED_GROWTH_KB = 4096, ALLOWED_CODE_GROWTH_KB = 512 };

static long peak_kilobytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static const char adds_to_an_object[]
    = "function add(o, i) { o.sum += i }"
      "var o = { sum: 0 }; for (var i = 0; i < 2000; i++) add(o, i); o.sum == 1999000";

// Every hundredth function runs long enough to be optimized.
static const char makes_new_code[]
    = "var n = (n ?? 0) + 1, iterations = n % 100 ? 1000 : 40000, pattern = new RegExp(`k(${n})+`);"
      "var f = Function('o', `for (let i = 0; i < ${iterations}; i++) o.k${n}++; return o.k${n}`);"
      "for (var found = 0; found < 100 && pattern.test('k' + n);) found++;"
      "found == 100 && f({ __proto__: {}, ['k' + n]: 0 }) == iterations";

typedef struct Way {
    const char *name, *script;
    bool shares_group, shares_context;
} Way;

static const Way ways[] = {
    { "fresh", adds_to_an_object, false, false },
    { "shared", adds_to_an_object, true, false },
    { "code", makes_new_code, true, true },
};

typedef struct Peaks {
    long memory, machine_code; // In kilobytes.
} Peaks;

static bool churn(const Way *way, JSGlobalContextRef first, long count, Peaks *peaks)
{
    JSStringRef script = JSStringCreateWithUTF8CString(way->script);
    JSContextGroupRef group = way->shares_group ? JSContextGetGroup(first) : NULL;
    bool is_right = true;
    for (long index = 0; index < count; index++) {
        JSGlobalContextRef ctx = way->shares_context ? JSGlobalContextRetain(first)
                                                     : JSGlobalContextCreateInGroup(group, NULL);
        JSValueRef result = JSEvaluateScript(ctx, script, NULL, NULL, 1, NULL);
        is_right &= result && JSValueToBoolean(ctx, result);
        uint64_t code
            = SJContextGroupGetStatistic(JSContextGetGroup(ctx), kSJStatisticMachineCodeBytes);
        if ((long)(code / 1024) > peaks->machine_code)
            peaks->machine_code = (long)(code / 1024);
        JSGlobalContextRelease(ctx);
    }
    JSStringRelease(script);
    peaks->memory = peak_kilobytes();
    return is_right;
}

// The first fifth lets the heap reach its working size.
static bool stays_flat(const Way *way, long count)
{
    JSGlobalContextRef first = JSGlobalContextCreate(NULL);
    Peaks settled = { 0 }, final = { 0 };
    bool is_right = churn(way, first, count / 5, &settled);
    is_right &= churn(way, first, count - count / 5, &final);
    printf("%s: peak %ld KB, %ld of machine code, after %ld rounds; %ld KB and %ld after %ld\n",
        way->name, settled.memory, settled.machine_code, count / 5, final.memory,
        final.machine_code, count);
    return is_right && final.memory - settled.memory <= ALLOWED_GROWTH_KB
        && final.machine_code - settled.machine_code <= ALLOWED_CODE_GROWTH_KB;
}

// The peak belongs to the process, so each way gets a run of its own.
int main(int count, char **arguments)
{
    for (size_t index = 0; count > 1 && index < sizeof(ways) / sizeof(*ways); index++) {
        if (!strcmp(arguments[1], ways[index].name))
            return !stays_flat(&ways[index], count > 2 ? atol(arguments[2]) : DEFAULT_COUNT);
    }
    fputs("Usage: context-churn fresh|shared|code [COUNT]\n", stderr);
    return 2;
}
