// The functions of <skipjack/web.h>.
#include "runtime/web/web.h"

#include "api/core/call.h"
#include "runtime/web/timers.h"
#include "support/os/clock.h"

#include <skipjack/web.h>

_Static_assert((int)kSJConsoleLevelDebug == CONSOLE_DEBUG && (int)kSJConsoleLevelLog == CONSOLE_LOG
        && (int)kSJConsoleLevelInfo == CONSOLE_INFO
        && (int)kSJConsoleLevelWarning == CONSOLE_WARNING
        && (int)kSJConsoleLevelError == CONSOLE_ERROR,
    "The public levels are the runtime's");

typedef struct HostWeb {
    WebRealm web;
    SJConsole console;
    void *data;
} HostWeb;

static bool write_to_host(Vm *vm, ConsoleLevel level, String *lines)
{
    const HostWeb *host = (const HostWeb *)vm_realm(vm)->web;
    JSContextRef context = vm_context(vm);
    size_t size;
    const char *text = TRY(string_to_utf8(vm, lines, &size));
    return CALL_HOST(
        (host->console.write(context, (SJConsoleLevel)level, text, size, host->data, exception),
            true));
}

static bool host_wants_color(Vm *vm, ConsoleLevel level)
{
    const HostWeb *host = (const HostWeb *)vm_realm(vm)->web;
    return host->console.wantsColor
        && CALL_HOST(host->console.wantsColor((SJConsoleLevel)level, host->data));
}

static bool enable_web_globals(Vm *vm, const SJConsole *console, void *data)
{
    HostWeb *host = HEAP_NEW(HostWeb);
    if (console && console->write)
        *host = (HostWeb) { { .write = write_to_host, host_wants_color }, *console, data };
    return web_globals_install(vm, &host->web);
}

bool SJContextEnableWebGlobals(JSContextRef context, const SJConsole *console, void *data)
{
    return API_CALL(context, NULL, enable_web_globals(vm, console, data));
}

double SJContextGroupGetTimerDelay(JSContextGroupRef group)
{
    GROUP_LOCK_SCOPE(group_from_handle(group));
    double delay = timers_next_due(group->vm) - monotonic_milliseconds();
    return delay > 0 ? delay / 1e3 : 0;
}

bool SJContextRunNextTimer(JSContextRef context, JSValueRef *exception)
{
    return API_RUN(context, exception, call_chain_is_nested(vm) || timers_run_next(vm));
}

void SJContextClearTimers(JSContextRef context)
{
    (void)API_CALL(context, NULL, (timers_clear_realm(vm, context->realm), true));
}
