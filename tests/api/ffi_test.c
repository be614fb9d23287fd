// FFI in an embedded context: enabling it, and callbacks that come from outside a script.
#include "test.h"

#include <JavaScriptCore/JSBasePrivate.h>
#include <JavaScriptCore/JSContextRefPrivate.h>
#include <pthread.h>
#include <skipjack/skipjack.h>
#include <stdint.h>

typedef int32_t (*Handler)(int32_t);

static Handler handler;

static void set_handler(Handler given)
{
    handler = given;
}

static void *call_handler(void *number)
{
    *(int32_t *)number = handler(*(int32_t *)number);
    return NULL;
}

static int32_t call_on_thread(int32_t number)
{
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, call_handler, &number));
    pthread_join(thread, NULL);
    return number;
}

static int32_t call_here(int32_t number)
{
    return handler(number);
}

static void offer(JSContextRef ctx, const char *name, const char *signature, SJFunctionPointer call)
{
    set_global(ctx, name, SJObjectMakeTypedFunction(ctx, name, signature, call, NULL, NULL));
}

static void install_handler(JSContextRef ctx, const char *function)
{
    CHECK(SJContextEnableFFI(ctx));
    offer(ctx, "setHandler", "void(function)", (SJFunctionPointer)set_handler);
    offer(ctx, "callOnThread", "i32(i32)", (SJFunctionPointer)call_on_thread);
    offer(ctx, "callHere", "i32(i32)", (SJFunctionPointer)call_here);
    set_global(ctx, "body", evaluate(ctx, function));
    evaluate(ctx, "setHandler(FFI.callback({ parameters: ['i32'], result: 'i32' }, body))");
}

TEST(is_off_until_enabled)
{
    JSGlobalContextRef sibling = JSGlobalContextCreateInGroup(JSContextGetGroup(ctx), NULL);
    CHECK(SJContextEnableFFI(sibling));
    CHECK_TEXT(evaluate(sibling, "typeof FFI.dlopen"), "function");
    CHECK_SCRIPT("typeof FFI", "undefined");
    JSGlobalContextRelease(sibling);

    evaluate(ctx, "Object.freeze(globalThis)");
    CHECK(!SJContextEnableFFI(ctx));
}

TEST(calls_back_from_anywhere)
{
    install_handler(ctx, "n => Array(n).fill().map(String).length + 1");
    JSSynchronousGarbageCollectForDebugging(ctx);
    CHECK(handler(1) == 2);
    CHECK(call_on_thread(2) == 3);
    CHECK_SCRIPT("[callHere(3), callOnThread(1000)]", "4,1001");
}

TEST(reports_an_exception_that_no_call_can_throw)
{
    install_handler(ctx, "n => { throw n }");
    JSObjectRef report = evaluate_object(ctx, "var lost = []; (_, reason) => lost.push(reason)");
    JSGlobalContextSetUnhandledRejectionCallback(ctx, report, NULL);
    CHECK(handler(1) == 0);
    CHECK_SCRIPT("callOnThread(2)", "0");
    CHECK_SCRIPT("callHere(3)", "threw 3");
    CHECK_SCRIPT("lost", "1,2");
}

TEST(a_stop_passes_through_c)
{
    install_handler(ctx, "n => { while (n); return 5 }");
    JSContextGroupSetExecutionTimeLimit(JSContextGetGroup(ctx), 0.02, NULL, NULL);
    JSValueRef exception = NULL;
    CHECK(!try_script(ctx, "var caught; try { callHere(1) } catch { caught = true }", &exception));
    CHECK(exception);
    JSContextGroupClearExecutionTimeLimit(JSContextGetGroup(ctx));
    CHECK_SCRIPT("[caught, callHere(0)]", ",5");
}
