// Module loaders and native modules.
#include "api/core/call.h"
#include "api/core/host_string.h"
#include "runtime/modules/loader.h"
#include "runtime/modules/module.h"

#include <skipjack/skipjack.h>

struct HostLoader {
    SJModuleLoader callbacks;
    void *data;
};

// On the collected heap, and protected until it is answered.
struct OpaqueSJModuleRequest {
    Context *context;
    Module *module;
};

static String *resolve(Vm *vm, String *specifier, String *referrer)
{
    Context *context = vm_context(vm);
    const HostLoader *loader = context->module_loader;
    if (!loader)
        return module_throw_unloadable(vm, specifier);
    if (!loader->callbacks.resolve)
        return specifier;
    SCOPED_STRING(host_specifier);
    SCOPED_STRING(host_referrer);
    SCOPED_STRING(name);
    host_specifier = TRY(host_string_from_string(vm, specifier));
    host_referrer = referrer ? TRY(host_string_from_string(vm, referrer)) : NULL;
    TRY(CALL_HOST(name = loader->callbacks.resolve(
                      context, host_specifier, host_referrer, loader->data, exception)));
    if (!name)
        THROW(TYPE, "Cannot resolve module \"%S\"", specifier);
    return string_from_host(vm, name);
}

static void fetch(Vm *vm, Module *module, String *name)
{
    Context *context = vm_context(vm);
    const HostLoader *loader = context->module_loader;
    SCOPED_STRING(host_name);
    host_name = loader ? host_string_from_string(vm, name) : NULL;
    if (!host_name) {
        if (!loader)
            module_throw_unloadable(vm, name);
        module_finish_fetch(vm, module, NULL);
        return;
    }
    SJModuleRequestRef request = HEAP_NEW(struct OpaqueSJModuleRequest);
    *request = (struct OpaqueSJModuleRequest) { context, module };
    protected_values_add(vm, &context->group->protected_values, request);
    context_retain(context);
    CALL_HOST((loader->callbacks.load(context, host_name, request, loader->data), true));
}

static bool initialize_meta(Vm *vm, Object *meta, String *name)
{
    Context *context = vm_context(vm);
    const HostLoader *loader = context->module_loader;
    if (!loader || !loader->callbacks.initializeImportMeta)
        return true;
    SCOPED_STRING(host_name);
    host_name = TRY(host_string_from_string(vm, name));
    JSObjectRef handle = handle_from_object(vm, meta);
    return CALL_HOST((
        loader->callbacks.initializeImportMeta(context, host_name, handle, loader->data, exception),
        true));
}

void SJContextSetModuleLoader(JSContextRef handle, const SJModuleLoader *loader, void *data)
{
    static const ModuleHost host = { resolve, fetch, initialize_meta };
    Context *context = context_from_handle(handle);
    GROUP_LOCK_SCOPE(context->group);
    Vm *vm = context->group->vm;
    modules_set_host(vm, &host);
    // A new one each time, since a callback of the old one may be running.
    HostLoader *copy = loader && loader->load ? HEAP_NEW(HostLoader) : NULL;
    if (copy)
        *copy = (HostLoader) { *loader, data };
    HEAP_SET(context->module_loader, copy);
}

bool SJModuleRequestWantsJSON(SJModuleRequestRef request)
{
    return request->module->type == MODULE_JSON;
}

// Takes the source, the exports or the error.
static bool answer(
    Vm *vm, Module *module, JSStringRef source, JSObjectRef exports, JSValueRef error)
{
    if (exports)
        module_finish_with_exports(vm, module, object_from_handle(exports));
    else if (source)
        module_finish_fetch(vm, module, string_from_host(vm, source));
    else
        module_finish_fetch(vm, module, value_as_string(throw_value(vm, value_from_handle(error))));
    return true;
}

static void finish_request(
    SJModuleRequestRef request, JSStringRef source, JSObjectRef exports, JSValueRef error)
{
    Context *context = request->context;
    API_CALL(context, NULL,
        (protected_values_remove(vm, &context->group->protected_values, request),
            answer(vm, request->module, source, exports, error)));
    context_release(context);
}

void SJModuleRequestProvideSource(SJModuleRequestRef request, JSStringRef source)
{
    finish_request(request, source, NULL, NULL);
}

void SJModuleRequestProvideExports(SJModuleRequestRef request, JSObjectRef exports)
{
    finish_request(request, NULL, exports, NULL);
}

void SJModuleRequestFail(SJModuleRequestRef request, JSValueRef error)
{
    finish_request(request, NULL, NULL, error);
}

static bool define_module(Vm *vm, JSStringRef name, JSObjectRef exports)
{
    return exports
        && module_define(vm, TRY(string_from_host(vm, name)), object_from_handle(exports));
}

bool SJContextDefineModule(
    JSContextRef context, JSStringRef name, JSObjectRef exports, JSValueRef *exception)
{
    return API_CALL(context, exception, define_module(vm, name, exports));
}

// With no source, the name is a specifier to import.
static Promise *start_module(Vm *vm, JSStringRef source, JSStringRef host_name)
{
    String *name = TRY(string_from_host(vm, host_name));
    Promise *promise = TRY(
        source ? module_run(vm, name, TRY(string_from_host(vm, source))) : module_import(vm, name));
    promise->is_handled = true;
    return promise;
}

JSObjectRef SJEvaluateModule(
    JSContextRef context, JSStringRef source, JSStringRef name, JSValueRef *exception)
{
    return API_OBJECT(context, exception, start_module(vm, source, name));
}

JSObjectRef SJImportModule(JSContextRef context, JSStringRef specifier, JSValueRef *exception)
{
    return API_OBJECT(context, exception, start_module(vm, NULL, specifier));
}

static bool forget_module(Vm *vm, JSStringRef name)
{
    return module_forget(vm, TRY(string_from_host(vm, name)));
}

bool SJContextForgetModule(JSContextRef context, JSStringRef name)
{
    return API_CALL(context, NULL, forget_module(vm, name));
}
