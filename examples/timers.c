// Gives a script a console and timers, and runs its event loop.
//     cc timers.c $(pkg-config --cflags --libs skipjack)
#include <math.h>
#include <skipjack/skipjack.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char script[] = "let left = 3;"
                             "const id = setInterval(() => {"
                             "    if (--left) return console.log({ left });"
                             "    console.warn('lift-off');"
                             "    clearInterval(id);"
                             "}, 10);";

static void write_console(JSContextRef context, SJConsoleLevel level, const char *text, size_t size,
    void *stream, JSValueRef *exception)
{
    fputs(level >= kSJConsoleLevelWarning ? "warning: " : "script: ", stream);
    fwrite(text, 1, size, stream);
}

int main(void)
{
    JSGlobalContextRef context = JSGlobalContextCreate(NULL);
    SJContextEnableWebGlobals(context, &(SJConsole) { .write = write_console }, stdout);
    JSStringRef source = JSStringCreateWithUTF8CString(script);
    JSValueRef exception = NULL;
    JSEvaluateScript(context, source, NULL, NULL, 1, &exception);
    JSStringRelease(source);

    JSContextGroupRef group = JSContextGetGroup(context);
    for (double delay; !exception && isfinite(delay = SJContextGroupGetTimerDelay(group));) {
        time_t seconds = (time_t)delay;
        nanosleep(&(struct timespec) { seconds, (long)((delay - (double)seconds) * 1e9) }, NULL);
        SJContextRunNextTimer(context, &exception);
    }

    char *problem = exception ? SJValueCopyDescription(context, exception, 0, NULL) : NULL;
    if (problem)
        puts(problem);
    free(problem);
    JSGlobalContextRelease(context);
    return exception ? EXIT_FAILURE : EXIT_SUCCESS;
}
