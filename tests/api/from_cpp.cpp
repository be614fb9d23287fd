// Every public header compiles as C++, and its functions link from there.
#include <JavaScriptCore/JSBasePrivate.h>
#include <JavaScriptCore/JSContextRefPrivate.h>
#include <JavaScriptCore/JSWeakPrivate.h>
#include <JavaScriptCore/JavaScriptCore.h>
#include <skipjack/skipjack.h>

int main()
{
    JSClassDefinition definition = kJSClassDefinitionEmpty;
    definition.getProperty = [](JSContextRef ctx, JSObjectRef, JSStringRef name, JSValueRef *) {
        return JSValueMakeNumber(ctx, static_cast<double>(JSStringGetLength(name)));
    };
    JSClassRef measuring = JSClassCreate(&definition);
    JSGlobalContextRef ctx = JSGlobalContextCreate(measuring);
    JSStringRef source = JSStringCreateWithUTF8CString("three * four");
    JSValueRef result = JSEvaluateScript(ctx, source, nullptr, nullptr, 1, nullptr);
    JSRelationCondition relation = JSValueCompareInt64(ctx, result, 20, nullptr);
    JSStringRelease(source);
    JSGlobalContextRelease(ctx);
    JSClassRelease(measuring);
    return relation != kJSRelationConditionEqual;
}
