// JSContextRef.h: groups and contexts.
#include "api/compatible/classes/host_object.h"
#include "api/core/host_string.h"
#include "api/core/rejections.h"
#include "runtime/builtins/builtin.h"

#include <JavaScriptCore/JSContextRefPrivate.h>

JSContextGroupRef JSContextGroupCreate(void)
{
    Options options = options_from_environment();
    return group_create(&options);
}

JSContextGroupRef JSContextGroupRetain(JSContextGroupRef group)
{
    group_retain(group_from_handle(group));
    return group;
}

void JSContextGroupRelease(JSContextGroupRef group)
{
    group_release(group_from_handle(group));
}

JSGlobalContextRef JSGlobalContextCreate(JSClassRef global_class)
{
    return JSGlobalContextCreateInGroup(NULL, global_class);
}

static bool prepare_global(Vm *vm, JSClassRef global_class)
{
    Realm *realm = vm_realm(vm);
    HostObject *global = global_class ? TRY(host_object_allocate(vm, global_class, NULL)) : NULL;
    if (global)
        realm_set_global(vm, realm, &global->function.object);
    // Scripts written for JavaScriptCore count on finding one, even if it is silent.
    static const BuiltinProperty console_row = BUILTIN_INTRINSIC("console", console);
    builtin_add_unmade_property(vm, realm->global, &console_row);
    if (global)
        host_object_initialize(vm, global);
    return true;
}

JSGlobalContextRef JSGlobalContextCreateInGroup(JSContextGroupRef given, JSClassRef global_class)
{
    JSContextGroupRef group = given ? given : JSContextGroupCreate();
    Context *context = group ? context_create(group_from_handle(group)) : NULL;
    if (group && !given)
        JSContextGroupRelease(group);
    if (!context || API_MAKE(context, NULL, prepare_global(vm, global_class)))
        return context;
    context_release(context);
    return NULL;
}

JSGlobalContextRef JSGlobalContextRetain(JSGlobalContextRef context)
{
    context_retain(context);
    return context;
}

void JSGlobalContextRelease(JSGlobalContextRef context)
{
    context_release(context);
}

JSObjectRef JSContextGetGlobalObject(JSContextRef context)
{
    return context ? (JSObjectRef)context->realm->global : NULL;
}

JSContextGroupRef JSContextGetGroup(JSContextRef context)
{
    return context ? context->group : NULL;
}

JSGlobalContextRef JSContextGetGlobalContext(JSContextRef context)
{
    return context_from_handle(context);
}

JSStringRef JSGlobalContextCopyName(JSGlobalContextRef context)
{
    GROUP_LOCK_SCOPE(context->group);
    return context->name ? host_string_from_text(string_text(context->name)) : NULL;
}

void JSGlobalContextSetName(JSGlobalContextRef context, JSStringRef name)
{
    API_CALL(context, NULL, HEAP_SET(context->name, name ? string_from_host(vm, name) : NULL));
}

bool JSGlobalContextIsInspectable(JSGlobalContextRef context)
{
    GROUP_LOCK_SCOPE(context->group);
    return !context->refuses_inspection;
}

void JSGlobalContextSetInspectable(JSGlobalContextRef context, bool is_inspectable)
{
    GROUP_LOCK_SCOPE(context->group);
    context->refuses_inspection = !is_inspectable;
}

static bool set_rejection_callback(Vm *vm, Value callback)
{
    if (!value_is_callable(callback))
        THROW(TYPE, "The unhandled rejection callback is %V, not a function", callback);
    rejections_set_callback(vm_context(vm), callback);
    return true;
}

void JSGlobalContextSetUnhandledRejectionCallback(
    JSGlobalContextRef context, JSObjectRef function, JSValueRef *exception)
{
    API_CALL(context, exception, set_rejection_callback(vm, value_from_handle(function)));
}
