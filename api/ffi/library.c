// Opens a shared library for a script, and binds the symbols that it asks for.
#include "api/ffi/library.h"

#include "api/ffi/call.h"
#include "api/ffi/marshal.h"
#include "api/ffi/members.h"
#include "runtime/heap/entry.h"
#include "runtime/operations/enumeration.h"

static const ObjectClass library_class = { .name = "Object", .size = sizeof(Library) };

typedef struct Binding {
    Library *library;
    Object *symbols;
} Binding;

static void library_unload_if_idle(Vm *vm, Library *library)
{
    if (library->is_closed && !library->running_calls && library->handle) {
        void *handle = library->handle;
        library->handle = NULL;
        WHILE_PARKED(dynamic_library_close(handle));
    }
}

void library_end_call(Vm *vm, Library *library)
{
    library->running_calls--;
    library_unload_if_idle(vm, library);
}

static Value library_close(Vm *vm, const Arguments *args)
{
    Library *library = member_owner(args);
    library->is_closed = true;
    library_unload_if_idle(vm, library);
    return VALUE_UNDEFINED;
}

// NULL for null.
static const char *c_string_from_name(Vm *vm, Value name, const char *role)
{
    if (name == VALUE_NULL)
        return NULL;
    size_t size = 0;
    const char *text
        = value_is_string(name) ? TRY(string_to_utf8(vm, value_as_string(name), &size)) : "";
    if (!size || strlen(text) != size)
        THROW(TYPE, "FFI.dlopen: %V is not the name of a %s", name, role);
    return text;
}

static Value bind_symbol(Vm *vm, Library *library, String *key, Value description)
{
    Signature *signature = TRY(signature_from_object(vm, key, description));
    Value name = TRY(value_get(vm, description, KEY(name)));
    if (value_is_nullish(name))
        name = value_from_cell(key);
    bool is_optional = to_boolean(TRY(value_get(vm, description, key_from_ascii(vm, "optional"))));

    const char *symbol = TRY(c_string_from_name(vm, name, "symbol"));
    void *address = dynamic_library_find(library->handle, symbol);
    if (address)
        return library_function_create(vm, signature, (ForeignAddress)address, library);
    if (!is_optional)
        THROW(PLAIN, "FFI.dlopen: %S has no symbol %s", library->name, symbol);
    return VALUE_NULL;
}

static bool visit_symbol(Vm *vm, void *context, PropertyKey key, Value description)
{
    const Binding *binding = context;
    String *name = value_as_string(key_to_value(vm, key));
    Value function = TRY(bind_symbol(vm, binding->library, name, description));
    return create_data_property_or_throw(vm, binding->symbols, key, function);
}

static bool library_bind(Vm *vm, Library *library, Object *descriptions)
{
    Binding binding = { library, object_create_plain(vm) };
    PropertyWalk walk = { .visit = visit_symbol, .context = &binding };
    TRY(walk_enumerable_properties(vm, descriptions, &walk));
    TRY(object_put_direct(vm, &library->object, key_from_ascii(vm, "symbols"),
        value_from_cell(binding.symbols), PROPERTY_ENUMERABLE));
    return member_add_close(vm, &library->object, library_close);
}

Value library_open(Vm *vm, const Arguments *args)
{
    const char *path = TRY(c_string_from_name(vm, argument(args, 0), "library"));
    if (!value_is_object(argument(args, 1)))
        THROW(TYPE, "FFI.dlopen: %V is not an object of signatures", argument(args, 1));

    Library *library = member_owner_create(vm, &library_class);
    library->name = path ? value_as_string(args->values[0]) : string_from_ascii(vm, "the program");
    // Lazy binding would end the process at the first call that needs a missing symbol.
    void *handle;
    WHILE_PARKED(handle = dynamic_library_open(path, BIND_NOW));
    library->handle = handle;
    if (!handle)
        THROW(PLAIN, "FFI.dlopen: cannot open %S: %s", library->name, dynamic_library_error());
    if (!library_bind(vm, library, value_as_object(args->values[1]))) {
        WHILE_PARKED(dynamic_library_close(handle));
        return VALUE_THROWN;
    }
    return value_from_cell(library);
}
