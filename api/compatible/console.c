// The silent `console` that scripts written for JavaScriptCore count on finding.
#include "api/compatible/console.h"

#include "runtime/builtins/builtin.h"

static Value discard_message(Vm *vm, const Arguments *args)
{
    return VALUE_UNDEFINED;
}

static Value make_console(Vm *vm, Realm *realm, int variant)
{
    static const char names[][16] = { "debug", "error", "log", "info", "warn", "clear", "dir",
        "dirxml", "table", "trace", "assert", "count", "countReset", "profile", "profileEnd",
        "time", "timeLog", "timeEnd", "timeStamp", "group", "groupCollapsed", "groupEnd" };
    Object *console = object_allocate(vm, realm->plain_structure);
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        PropertyKey key = key_from_ascii(vm, names[index]);
        NativeFunction *method
            = native_function_allocate(vm, realm, &native_function_class, discard_message, key, 0);
        object_put_direct(vm, console, key, value_from_cell(method), PROPERTY_DEFAULT);
    }
    object_put_direct(vm, console, SYMBOL_KEY(toStringTag),
        value_from_cell(string_from_ascii(vm, "console")), PROPERTY_CONFIGURABLE);
    return value_from_cell(console);
}

void console_install(Vm *vm, Realm *realm)
{
    static const BuiltinProperty row = BUILTIN_COMPUTED("console", make_console);
    builtin_add_unmade_property(vm, realm->global, &row);
}
