// $262, through which conformance tests reach what only a host can do.
#include "shell/test262_host.h"

#include "api/test_hooks.h"
#include "shell/agents.h"
#include "shell/globals.h"

static HOST_FUNCTION(host_create_realm)
{
    JSGlobalContextRef realm = shell_context_create(JSContextGetGroup(context));
    if (!realm)
        return throw_new(context, exception, "RangeError", "Out of memory");
    JSValueRef host = get_property(realm, JSContextGetGlobalObject(realm), "$262");
    JSGlobalContextRelease(realm);
    return host;
}

static HOST_FUNCTION(host_eval_script)
{
    JSStringRef source = JSValueToStringCopy(context, ARGUMENT(0), exception);
    if (!source)
        return NULL;
    JSValueRef result = JSEvaluateScript(context, source, NULL, NULL, 1, exception);
    JSStringRelease(source);
    return result;
}

static HOST_FUNCTION(host_detach_array_buffer)
{
    test_detach_array_buffer(context, ARGUMENT(0), exception);
    return JSValueMakeNull(context);
}

static const HostFunction host_functions[] = {
    { "createRealm", host_create_realm },
    { "detachArrayBuffer", host_detach_array_buffer },
    { "evalScript", host_eval_script },
    { "gc", global_gc },
};

JSObjectRef test262_host_create(JSContextRef context)
{
    JSObjectRef host = make_namespace(context, host_functions, COUNT_OF(host_functions));
    define_value(context, host, "agent", agent_host_create(context));
    define_value(context, host, "global", JSContextGetGlobalObject(context));
    define_value(context, host, "IsHTMLDDA", test_make_undetectable(context));
    return host;
}
