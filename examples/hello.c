// Runs a script and prints its result.
//     cc hello.c $(pkg-config --cflags --libs skipjack)
#include <skipjack/skipjack.h>
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    JSGlobalContextRef context = JSGlobalContextCreate(NULL);
    JSStringRef source = JSStringCreateWithUTF8CString("`Hello, ${6 * 7}!`");

    JSValueRef exception = NULL;
    JSValueRef result = JSEvaluateScript(context, source, NULL, NULL, 1, &exception);
    char *text = SJValueCopyUTF8(context, result ? result : exception, NULL, NULL);
    puts(text ? text : "(no text)");

    free(text);
    JSStringRelease(source);
    JSGlobalContextRelease(context);
    return result ? EXIT_SUCCESS : EXIT_FAILURE;
}
