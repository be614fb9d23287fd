// The functions that the shell adds to each realm.
#include "shell/globals.h"

#include "shell/files.h"
#include "shell/shell.h"
#include "shell/test262_host.h"

#include <errno.h>
#include <stdio.h>

static Value global_print(Vm *vm, const Arguments *args)
{
    StringBuilder line = { .vm = vm };
    for (uint32_t index = 0; index < args->count; index++) {
        if (index)
            TRY(builder_append_unit(&line, ' '));
        TRY(builder_append_string(&line, TRY(to_string(vm, args->values[index]))));
    }
    builder_append_unit(&line, '\n');
    size_t size;
    const char *bytes = TRY(string_to_utf8(vm, TRY(builder_finish(&line)), &size));
    if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout))
        THROW(PLAIN, "Could not write to standard output: %s", strerror(errno));
    return VALUE_UNDEFINED;
}

static Value global_read(Vm *vm, const Arguments *args)
{
    String *name = TRY(to_string(vm, argument(args, 0)));
    return value_from_cell(file_read_text(vm, TRY(path_from_string(vm, name))));
}

static Value global_load(Vm *vm, const Arguments *args)
{
    String *name = TRY(to_flat_string(vm, argument(args, 0)));
    String *source = TRY(file_read_text(vm, TRY(path_from_string(vm, name))));
    return script_evaluate(vm, source, name, NULL, SOURCE_SCRIPT);
}

Value global_gc(Vm *vm, const Arguments *args)
{
    heap_collect(vm);
    return VALUE_UNDEFINED;
}

static Value performance_now(Vm *vm, const Arguments *args)
{
    return value_from_number(monotonic_milliseconds() - shell_of(vm)->start_time);
}

static const HostFunction global_functions[] = {
    { "print", 1, global_print },
    { "read", 1, global_read },
    { "load", 1, global_load },
    { "gc", 0, global_gc },
    { "setTimeout", 2, global_set_timeout },
    { "clearTimeout", 1, global_clear_timeout },
};

static const HostFunction performance_functions[] = { { "now", 0, performance_now } };

bool host_define(Vm *vm, Object *object, const char *name, Value value)
{
    return object_put_direct(vm, object, key_from_ascii(vm, name), value, PROPERTY_HIDDEN);
}

bool host_define_functions(Vm *vm, Object *object, const HostFunction *functions, size_t count)
{
    for (const HostFunction *row = functions; row < functions + count; row++) {
        PropertyKey name = key_from_ascii(vm, row->name);
        Value function = value_from_cell(native_function_create(vm, row->call, name, row->length));
        TRY(object_put_direct(vm, object, name, function, PROPERTY_HIDDEN));
    }
    return true;
}

bool globals_install(Vm *vm)
{
    Object *global = vm_realm(vm)->global;
    Object *performance = object_create_plain(vm);
    TRY(host_define_functions(vm, global, global_functions, COUNT_OF(global_functions)));
    TRY(host_define_functions(
        vm, performance, performance_functions, COUNT_OF(performance_functions)));
    TRY(host_define(vm, global, "performance", value_from_cell(performance)));
    return host_define(vm, global, "$262", value_from_cell(TRY(test262_host_create(vm))));
}
