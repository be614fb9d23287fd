// A class whose objects own C memory, with a constructor, a method and a property.
#include <skipjack/skipjack.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double sum;
    unsigned count;
} Average;

static JSClassRef average_class;
static unsigned live_count;

static JSValueRef make_error(JSContextRef context, const char *text)
{
    JSStringRef string = JSStringCreateWithUTF8CString(text);
    JSValueRef message = JSValueMakeString(context, string);
    JSStringRelease(string);
    return JSObjectMakeError(context, 1, &message, NULL);
}

static JSObjectRef average_construct(JSContextRef context, JSObjectRef constructor, size_t count,
    const JSValueRef arguments[], JSValueRef *exception)
{
    Average *average = calloc(1, sizeof(Average));
    if (!average) {
        *exception = make_error(context, "Out of memory");
        return NULL;
    }
    live_count++;
    return JSObjectMake(context, average_class, average);
}

// Runs some time after the object has died, and at the latest when its group does.
static void average_finalize(JSObjectRef object)
{
    free(JSObjectGetPrivate(object));
    live_count--;
}

static JSValueRef average_add(JSContextRef context, JSObjectRef function, JSObjectRef self,
    size_t count, const JSValueRef arguments[], JSValueRef *exception)
{
    // A script can call a method on anything, so check before trusting the private pointer.
    if (!JSValueIsObjectOfClass(context, self, average_class)) {
        *exception = make_error(context, "add() needs an Average");
        return NULL;
    }
    Average *average = JSObjectGetPrivate(self);
    for (size_t index = 0; index < count; index++) {
        double number = JSValueToNumber(context, arguments[index], exception);
        if (*exception)
            return NULL;
        average->sum += number;
        average->count++;
    }
    return self;
}

static JSValueRef average_get_mean(
    JSContextRef context, JSObjectRef self, JSStringRef name, JSValueRef *exception)
{
    const Average *average = JSObjectGetPrivate(self);
    return JSValueMakeNumber(context, average->sum / average->count);
}

static void define_average(JSContextRef context)
{
    static const JSStaticFunction methods[]
        = { { "add", average_add, kJSPropertyAttributeDontEnum }, { 0 } };
    static const JSStaticValue properties[]
        = { { "mean", average_get_mean, NULL, kJSPropertyAttributeReadOnly }, { 0 } };
    JSClassDefinition definition = kJSClassDefinitionEmpty;
    definition.className = "Average";
    definition.staticFunctions = methods;
    definition.staticValues = properties;
    definition.finalize = average_finalize;
    average_class = JSClassCreate(&definition);

    JSStringRef name = JSStringCreateWithUTF8CString("Average");
    JSObjectSetProperty(context, JSContextGetGlobalObject(context), name,
        JSObjectMakeConstructor(context, average_class, average_construct),
        kJSPropertyAttributeDontEnum, NULL);
    JSStringRelease(name);
}

static void run(JSContextRef context, const char *code)
{
    JSStringRef source = JSStringCreateWithUTF8CString(code);
    JSValueRef exception = NULL;
    JSValueRef result = JSEvaluateScript(context, source, NULL, NULL, 1, &exception);
    char *text = SJValueCopyUTF8(context, result ? result : exception, NULL, NULL);
    printf("%s => %s\n", code, text ? text : "(no text)");
    free(text);
    JSStringRelease(source);
}

int main(void)
{
    JSGlobalContextRef context = JSGlobalContextCreate(NULL);
    define_average(context);
    run(context, "new Average().add(1, 2).add(6).mean");
    run(context, "new Average() instanceof Average");
    run(context, "new Average().add.call({}, 1)");
    JSGlobalContextRelease(context);
    JSClassRelease(average_class);
    printf("%u objects left\n", live_count);
    return EXIT_SUCCESS;
}
