// What the tests of <skipjack/profiler.h> and of the logging options share.
#pragma once

#include "control.h"

#include <skipjack/profiler.h>

// A file in memory.
typedef struct Capture {
    FILE *file;
    char *text;
    size_t size;
} Capture;

static inline FILE *capture_open(Capture *capture)
{
    CHECK((capture->file = open_memstream(&capture->text, &capture->size)));
    return capture->file;
}

// Hands what was written to scripts, as a global string.
static inline void capture_close(Capture *capture, JSContextRef ctx, const char *name)
{
    CHECK(!fclose(capture->file));
    size_t valid_size;
    JSStringRef text = SJStringCreateWithUTF8(capture->text, capture->size, &valid_size);
    CHECK(valid_size == capture->size);
    set_global(ctx, name, JSValueMakeString(ctx, text));
    JSStringRelease(text);
    free(capture->text);
}

static inline void run_file(JSContextRef ctx, const char *url, const char *source)
{
    JSValueRef exception = NULL;
    JSEvaluateScript(ctx, string(source), NULL, string(url), 1, &exception);
    CHECK_TEXT(exception, "NULL");
}

// With the options that the environment gives.
static inline bool compiles_hot_code(void)
{
    JSGlobalContextRef ctx = JSGlobalContextCreate(NULL);
    evaluate(ctx, "for (let turn = 0; turn < 1000; turn++);");
    bool has_compiled = statistic(ctx, kSJStatisticMachineCodeBytes);
    JSGlobalContextRelease(ctx);
    return has_compiled;
}

// A string literal for a script: a name that means something in each output format.
#define ODD_NAME "'</title><b a=\"1\">&\\\\\\n\\x1b[2J\\0\\u202e\\u00e9\\u{1F41F}'"
