// $262, through which conformance tests reach what only a host can do.
#include "shell/test262_host.h"

#include "runtime/objects/array_buffer.h"
#include "shell/agents.h"
#include "shell/globals.h"

static Value host_create_realm(Vm *vm, const Arguments *args)
{
    Realm *realm = realm_create(vm);
    VmEntry entry;
    if (!realm)
        return throw_out_of_memory(vm);
    if (!vm_enter(vm, realm, &entry))
        return vm_has_exception(vm) ? VALUE_THROWN : throw_stack_overflow(vm);
    bool is_installed = globals_install(vm);
    vm_leave(vm, &entry);
    return is_installed ? object_get(vm, realm->global, key_from_ascii(vm, "$262")) : VALUE_THROWN;
}

static Value host_eval_script(Vm *vm, const Arguments *args)
{
    String *source = TRY(to_flat_string(vm, argument(args, 0)));
    return script_evaluate(vm, source, NULL, NULL, SOURCE_SCRIPT);
}

static Value host_detach_array_buffer(Vm *vm, const Arguments *args)
{
    if (!value_has_class(argument(args, 0), &array_buffer_class))
        THROW(TYPE, "%V is not an ArrayBuffer", argument(args, 0));
    array_buffer_detach(value_as_cell(args->values[0]));
    return VALUE_NULL;
}

// ECMA-262 #sec-IsHTMLDDA-internal-slot, as document.all has it.
static const ObjectClass undetectable_class = {
    .name = "IsHTMLDDA",
    .size = sizeof(NativeFunction),
    .type = CELL_UNDETECTABLE,
    .is_callable = true,
};

static Value undetectable_call(Vm *vm, const Arguments *args)
{
    return VALUE_NULL;
}

static const HostFunction host_functions[] = {
    { "createRealm", 0, host_create_realm },
    { "detachArrayBuffer", 1, host_detach_array_buffer },
    { "evalScript", 1, host_eval_script },
    { "gc", 0, global_gc },
};

Object *test262_host_create(Vm *vm)
{
    Object *host = object_create_plain(vm);
    Structure *structure = structure_root(vm, &undetectable_class, INTRINSIC(object_prototype), 0);
    Value undetectable
        = value_from_cell(callable_allocate(vm, structure, undetectable_call, false));
    TRY(host_define_functions(vm, host, host_functions, COUNT_OF(host_functions)));
    TRY(host_define(vm, host, "agent", value_from_cell(TRY(agent_host_create(vm)))));
    TRY(host_define(vm, host, "global", value_from_cell(vm_realm(vm)->global)));
    TRY(host_define(vm, host, "IsHTMLDDA", undetectable));
    return host;
}
