// $262, through which conformance tests reach what only a host can do.
#include "shell/test262_host.h"

#include "api/test_hooks.h"
#include "shell/agents.h"
#include "shell/globals.h"
#include "shell/tier_host.h"

#include <JavaScriptCore/JSBasePrivate.h>

static HOST_FUNCTION(host_create_realm)
{
    JSContextRef realm = shell_realm_create(context, exception);
    return realm ? get_property(realm, JSContextGetGlobalObject(realm), "$262") : NULL;
}

static HOST_FUNCTION(host_detach_array_buffer)
{
    test_detach_array_buffer(context, ARGUMENT(0), exception);
    return JSValueMakeUndefined(context);
}

static HOST_FUNCTION(host_gc)
{
    JSSynchronousGarbageCollectForDebugging(context);
    return JSValueMakeUndefined(context);
}

static HOST_FUNCTION(host_clear_kept_objects)
{
    test_clear_kept_objects(context);
    return JSValueMakeUndefined(context);
}

static const HostFunction host_functions[] = {
    { "createRealm", host_create_realm },
    { "detachArrayBuffer", host_detach_array_buffer },
    { "evalScript", global_load_string },
    { "gc", host_gc },
    { "clearKeptObjects", host_clear_kept_objects },
};

JSValueRef test262_host_of(JSContextRef context)
{
    JSObjectRef host = test_get_host(context);
    if (host)
        return host;
    host = make_namespace(context, host_functions, COUNT_OF(host_functions));
    if (!host)
        return NULL;
    define_value(context, host, "agent", agent_host_create(context));
    define_value(context, host, "tiers", tier_host_create(context));
    define_value(context, host, "global", JSContextGetGlobalObject(context));
    JSStringRef name = string_create("IsHTMLDDA");
    test_define_undetectable(context, host, name);
    JSStringRelease(name);
    test_set_host(context, host);
    return host;
}
