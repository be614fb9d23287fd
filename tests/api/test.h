// What the tests of the public API share. Each file is a program; it includes this once.
//
// TEST(name) gets a fresh context as `ctx`. Naming tests on the command line runs only those.
#pragma once

#include <JavaScriptCore/JavaScript.h>
#include <skipjack/skipjack.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct ApiTest {
    const char *name;
    void (*run)(JSGlobalContextRef ctx);
    struct ApiTest *next;
} ApiTest;

static ApiTest *first_test, **next_test = &first_test;

#define TEST(name) \
    static void name(JSGlobalContextRef ctx); \
    __attribute__((constructor)) static void register_##name(void) \
    { \
        static ApiTest test = { #name, name, NULL }; \
        *next_test = &test; \
        next_test = &test.next; \
    } \
    static void name(JSGlobalContextRef ctx)

#define CHECK(condition) check_that(condition, #condition, __FILE__, __LINE__)
// Compares a value, as a string, with UTF-8 text. NULL reads "NULL".
#define CHECK_TEXT(value, expected) check_text(ctx, value, expected, __FILE__, __LINE__)
// Likewise for a script's result. If it throws, the text is "threw " and the exception.
#define CHECK_SCRIPT(source, expected) check_script(ctx, source, expected, __FILE__, __LINE__)

static inline void check_that(bool holds, const char *what, const char *file, int line)
{
    if (holds)
        return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    _Exit(1);
}

// Releases the name at the end of the block.
#define NAME(variable, utf8) \
    JSStringRef variable __attribute__((cleanup(release_name))) \
    = JSStringCreateWithUTF8CString(utf8)

static inline void release_name(JSStringRef *name)
{
    JSStringRelease(*name);
}

static inline JSValueRef try_script(JSContextRef ctx, const char *source, JSValueRef *exception)
{
    NAME(script, source);
    return JSEvaluateScript(ctx, script, NULL, NULL, 1, exception);
}

static inline JSValueRef make_string(JSContextRef ctx, const char *utf8)
{
    NAME(string, utf8);
    return JSValueMakeString(ctx, string);
}

static inline void write_text(JSContextRef ctx, JSValueRef value, char *text, size_t size)
{
    JSStringRef string
        = value ? JSValueToStringCopy(ctx, value, NULL) : JSStringCreateWithUTF8CString("NULL");
    *text = '\0';
    JSStringGetUTF8CString(string, text, size);
    JSStringRelease(string);
}

static inline void check_same_text(
    const char *actual, const char *expected, const char *file, int line)
{
    if (strcmp(actual, expected) != 0)
        fprintf(stderr, "expected: %s\n  actual: %s\n", expected, actual);
    check_that(!strcmp(actual, expected), "the texts differ", file, line);
}

static inline void check_text(
    JSContextRef ctx, JSValueRef value, const char *expected, const char *file, int line)
{
    char actual[1024];
    write_text(ctx, value, actual, sizeof actual);
    check_same_text(actual, expected, file, line);
}

static inline void check_script(
    JSContextRef ctx, const char *source, const char *expected, const char *file, int line)
{
    char actual[1024] = "threw ";
    JSValueRef exception = NULL, result = try_script(ctx, source, &exception);
    size_t start = exception ? strlen(actual) : 0;
    write_text(ctx, exception ? exception : result, actual + start, sizeof actual - start);
    check_same_text(actual, expected, file, line);
}

// The script must not throw.
static inline JSValueRef evaluate(JSContextRef ctx, const char *source)
{
    JSValueRef exception = NULL, result = try_script(ctx, source, &exception);
    check_text(ctx, exception, "NULL", source, 1);
    return result;
}

static inline JSObjectRef evaluate_object(JSContextRef ctx, const char *source)
{
    return JSValueToObject(ctx, evaluate(ctx, source), NULL);
}

static inline JSValueRef get_property(JSContextRef ctx, JSValueRef object, const char *utf8)
{
    NAME(name, utf8);
    return JSObjectGetProperty(ctx, JSValueToObject(ctx, object, NULL), name, NULL);
}

static inline void set_global(JSContextRef ctx, const char *utf8, JSValueRef value)
{
    NAME(name, utf8);
    JSObjectSetProperty(
        ctx, JSContextGetGlobalObject(ctx), name, value, kJSPropertyAttributeNone, NULL);
}

// The head of a JSObjectCallAsFunctionCallback.
#define CALLBACK(name) \
    static JSValueRef name(JSContextRef ctx, JSObjectRef callee, JSObjectRef this_object, \
        size_t count, const JSValueRef arguments[], JSValueRef *exception)

static inline void set_global_function(
    JSContextRef ctx, const char *name, JSObjectCallAsFunctionCallback callback)
{
    set_global(ctx, name, JSObjectMakeFunctionWithCallback(ctx, NULL, callback));
}

int main(int count, char **arguments)
{
#ifdef SKIP_REASON
    puts(SKIP_REASON);
    return 77; // What the runner takes for a skip.
#endif
    int run_count = 0;
    for (const ApiTest *test = first_test; test; test = test->next) {
        bool is_wanted = count == 1;
        for (int index = 1; index < count; index++)
            is_wanted |= !strcmp(arguments[index], test->name);
        if (!is_wanted)
            continue;
        fprintf(stderr, "%s\n", test->name);
        JSGlobalContextRef ctx = JSGlobalContextCreate(NULL);
        test->run(ctx);
        // Counted under JSC_verifyHeap=1.
        CHECK(!SJContextGroupGetStatistic(JSContextGetGroup(ctx), kSJStatisticMissedWriteBarriers));
        JSGlobalContextRelease(ctx);
        run_count++;
    }
    return !run_count;
}
