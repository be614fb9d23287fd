// Runs plugins that nobody has vetted, in parallel, each with its own time and memory limits.
#include <pthread.h>
#include <skipjack/skipjack.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    const char *source;
    double seconds;
    pthread_t thread;
    SJStopReason stop_reason;
    char *result;
} Plugin;

enum { MEMORY_LIMIT = 8 << 20 };

static void *run_plugin(void *data)
{
    Plugin *plugin = data;
    // Each such context has a group of its own, so no plugin waits for another.
    JSGlobalContextRef context = JSGlobalContextCreate(NULL);
    JSContextGroupRef group = JSContextGetGroup(context);
    if (SJContextGroupSetMemoryLimit(group, MEMORY_LIMIT)
        && SJContextGroupSetTimeLimit(group, plugin->seconds)) {
        JSStringRef source = JSStringCreateWithUTF8CString(plugin->source);
        JSValueRef exception = NULL;
        JSValueRef result = JSEvaluateScript(context, source, NULL, NULL, 1, &exception);
        JSStringRelease(source);
        // Converting can run the plugin's toString, so the limits still matter here.
        if (!SJContextGetStopReason(context, exception))
            plugin->result
                = SJValueCopyUTF8(context, result ? result : exception, NULL, &exception);
        plugin->stop_reason = SJContextGetStopReason(context, exception);
    }
    JSGlobalContextRelease(context);
    return NULL;
}

int main(void)
{
    Plugin plugins[] = {
        { .name = "honest", .source = "[3, 1, 2].sort().join(' < ')", .seconds = 10 },
        { .name = "nosy", .source = "[typeof FFI, typeof read, typeof process]", .seconds = 10 },
        { .name = "stubborn", .source = "for (;;) try { for (;;); } catch {}", .seconds = 0.05 },
        { .name = "backtracker", .source = "/(a+)+$/.test('a'.repeat(99) + '!')", .seconds = 0.05 },
        { .name = "hoarder", .source = "for (let all = []; ; ) all.push({})", .seconds = 10 },
        { .name = "glutton", .source = "new ArrayBuffer(2 ** 30)", .seconds = 10 },
    };
    Plugin *end = plugins + sizeof(plugins) / sizeof(*plugins);
    for (Plugin *plugin = plugins; plugin < end; plugin++) {
        if (pthread_create(&plugin->thread, NULL, run_plugin, plugin))
            return EXIT_FAILURE;
    }
    for (Plugin *plugin = plugins; plugin < end; plugin++) {
        pthread_join(plugin->thread, NULL);
        if (plugin->stop_reason == kSJStopReasonTimeLimit)
            printf("%s: ran out of time\n", plugin->name);
        else if (plugin->stop_reason == kSJStopReasonMemoryLimit)
            printf("%s: ran out of memory\n", plugin->name);
        else
            printf("%s: %s\n", plugin->name, plugin->result ? plugin->result : "(no text)");
        free(plugin->result);
    }
    return EXIT_SUCCESS;
}
