// A host, in C or C++, that needs each of the engine's dependencies. It prints 42.
#include "evaluate.h"

#include <stdio.h>

// The engine uses these names inside.
int vm_create;
int object_get;

static int twice(int number)
{
    return 2 * number;
}

int main(void)
{
    JSGlobalContextRef context = JSGlobalContextCreate(NULL);
    JSObjectRef function = SJObjectMakeTypedFunction(
        context, "twice", "i32(i32)", (SJFunctionPointer)twice, NULL, NULL);
    JSValueRef half = JSValueMakeNumber(context, evaluate("Number((21n << 200n) / 2n ** 200n)"));
    JSValueRef result = JSObjectCallAsFunction(context, function, NULL, 1, &half, NULL);
    printf("%g\n", JSValueToNumber(context, result, NULL));
    JSGlobalContextRelease(context);
    return 0;
}
