// Runs a script in a context of its own, for the programs in this folder.
#pragma once

#include <skipjack/skipjack.h>

// A script that makes enough garbage to be collected, and returns 42.
#define BUSY_SCRIPT \
    "const kept = []; let answer = 0;" \
    "for (let i = 0; i < 300000; i++) { const o = { i, list: [i] }; if (i % 7200 == 0) " \
    "kept.push(o) }" \
    "for (const o of kept) answer += o.list[0] === o.i; answer"

// Returns -1 if the script throws.
static inline int evaluate(const char *source)
{
    JSGlobalContextRef context = JSGlobalContextCreate(NULL);
    JSStringRef script = JSStringCreateWithUTF8CString(source);
    JSValueRef result = JSEvaluateScript(context, script, NULL, NULL, 1, NULL);
    int number = result ? (int)JSValueToNumber(context, result, NULL) : -1;
    JSStringRelease(script);
    JSGlobalContextRelease(context);
    return number;
}
