// A host's globals, made when a script first touches them.
#include "api/compatible/classes/host_object.h"
#include "api/core/call.h"
#include "runtime/builtins/builtin.h"

#include <skipjack/skipjack.h>

typedef struct HostRow {
    BuiltinProperty row;
    SJGlobal global;
} HostRow;

static Value make_global(Vm *vm, const BuiltinProperty *row, PropertyKey key)
{
    const SJGlobal *global = &((const HostRow *)row)->global;
    if (global->function)
        return host_function_make(vm, key, global->function);
    // The group stays locked: this may be the middle of a built-in, where no other call can run.
    TRY(vm_check_stack(vm));
    JSContextRef context = vm_context(vm);
    JSValueRef value;
    WHILE_PARKED(value = global->make(context));
    TRY(vm_poll(vm));
    return value ? value_from_handle(value) : throw_out_of_memory(vm);
}

static bool define_globals(Vm *vm, const SJGlobal *globals, size_t count)
{
    bool has_all = true;
    for (size_t position = 0; position < count; position++) {
        const SJGlobal *global = &globals[position];
        HostRow *host = HEAP_NEW(HostRow);
        *host = (HostRow) { BUILTIN_ROW(NULL, FALLIBLE, .make = make_global), *global };
        String *name = TRY(string_from_utf8(vm, global->name, strlen(global->name)));
        has_all &= TRY(builtin_define_global_as(vm, TRY(key_from_string(vm, name)), &host->row));
    }
    return has_all;
}

bool SJContextDefineGlobals(JSContextRef context, const SJGlobal *globals, size_t count)
{
    return API_CALL(context, NULL, define_globals(vm, globals, count));
}
