// Builds and checks signatures.
#include "api/ffi/signature.h"

#include "runtime/errors.h"

_Static_assert(sizeof(long) == sizeof(size_t) && sizeof(bool) == 1, "the table's libffi types");

const char *foreign_kind_name(ForeignKind kind)
{
#define AS_NAME(kind, name, ...) name,
    static const char names[][sizeof("exception")] = { FOR_EACH_FOREIGN_KIND(AS_NAME) };
    return names[kind];
}

const char *foreign_kind_expectation(ForeignKind kind)
{
#define AS_EXPECTATION(kind, name, layout, expectation) expectation,
    static const char *const expectations[] = { FOR_EACH_FOREIGN_KIND(AS_EXPECTATION) };
    return expectations[kind];
}

ffi_type *foreign_type_layout(ForeignType type)
{
#define AS_LAYOUT(kind, name, layout, ...) offsetof(Libffi, ffi_type_##layout),
    static const uint8_t offsets[] = { FOR_EACH_FOREIGN_KIND(AS_LAYOUT) };
    return type.structure ? &type.structure->layout
                          : *(ffi_type *const *)((const char *)LIBFFI + offsets[type.kind]);
}

// Ends with NULL, as a struct's elements must.
static ffi_type **list_layouts(Vm *vm, const ForeignTypeList *types)
{
    ffi_type **layouts = TRY(heap_try_allocate(vm, (types->count + 1) * sizeof(ffi_type *)));
    for (uint32_t index = 0; index < types->count; index++)
        layouts[index] = foreign_type_layout(types->items[index]);
    return layouts;
}

Signature *signature_create(Vm *vm, String *name)
{
    TRY(libffi_require(vm));
    Signature *signature = HEAP_NEW(Signature);
    signature->name = name;
    signature->result.kind = FOREIGN_VOID;
    return signature;
}

bool signature_find_type(
    Vm *vm, const Signature *signature, String *name, ForeignKind last, ForeignType *type)
{
    size_t size;
    const char *text = TRY(string_to_utf8(vm, name, &size));
    for (ForeignKind kind = 0; kind <= last && strlen(text) == size; kind++) {
        if (strcmp(text, foreign_kind_name(kind)) == 0) {
            *type = (ForeignType) { .kind = kind };
            return true;
        }
    }
    THROW(TYPE, "%S: unknown type %V", signature->name, value_from_cell(name));
}

bool signature_begin_struct(Vm *vm, const Signature *signature, int depth, ForeignType *type)
{
    if (depth >= MAX_FOREIGN_DEPTH)
        THROW(RANGE, "%S: structs nest more than %d deep", signature->name, MAX_FOREIGN_DEPTH);
    HEAP_SET(*type, (ForeignType) { FOREIGN_STRUCT, HEAP_NEW(ForeignStruct) });
    return true;
}

bool signature_add_field(Vm *vm, Signature *signature, ForeignStruct *structure, ForeignType field)
{
    if (field.kind >= FOREIGN_VOID && field.kind != FOREIGN_STRUCT)
        THROW(TYPE, "%S: a field cannot be %s", signature->name, foreign_kind_name(field.kind));
    if (++signature->field_count > MAX_FOREIGN_FIELDS)
        THROW(RANGE, "%S: structs have more than %d fields", signature->name, MAX_FOREIGN_FIELDS);
    return heap_vector_push(vm, &structure->fields, field);
}

bool signature_end_struct(Vm *vm, const Signature *signature, ForeignStruct *structure)
{
    if (!structure->fields.count)
        THROW(TYPE, "%S: a struct needs at least one field", signature->name);
    structure->layout.type = FFI_TYPE_STRUCT;
    HEAP_SET(structure->layout.elements, TRY(list_layouts(vm, &structure->fields)));
    HEAP_SET(structure->offsets,
        TRY(heap_try_allocate_bytes(vm, structure->fields.count * sizeof(size_t))));
    if (LIBFFI->ffi_get_struct_offsets(FFI_DEFAULT_ABI, &structure->layout, structure->offsets)
        != FFI_OK)
        THROW(TYPE, "%S: libffi cannot lay out the struct", signature->name);
    return true;
}

bool signature_add_parameter(Vm *vm, Signature *signature, ForeignType type)
{
    if (type.kind == FOREIGN_VOID)
        THROW(TYPE, "%S: a parameter cannot be void", signature->name);
    if (signature->parameters.count == MAX_FOREIGN_PARAMETERS)
        THROW(RANGE, "%S: more than %d parameters", signature->name, MAX_FOREIGN_PARAMETERS);
    signature->fixed_count += !signature->is_variadic;
    signature->argument_count += !foreign_kind_is_implicit(type.kind);
    return heap_vector_push(vm, &signature->parameters, type);
}

bool signature_add_ellipsis(Vm *vm, Signature *signature)
{
    if (signature->is_variadic || !signature->fixed_count)
        THROW(TYPE, "%S: \"...\" comes once, after a fixed parameter", signature->name);
    signature->is_variadic = true;
    return true;
}

// C's default argument promotions, which libffi leaves to its caller.
static ffi_type *promote(ffi_type *layout)
{
    if (layout == LIBFFI->ffi_type_float)
        return LIBFFI->ffi_type_double;
    return layout->type != FFI_TYPE_STRUCT && layout->size < sizeof(int) ? LIBFFI->ffi_type_sint
                                                                         : layout;
}

Signature *signature_finish(Vm *vm, Signature *signature)
{
    if (foreign_kind_is_implicit(signature->result.kind)) {
        THROW(TYPE, "%S: the result cannot be %s", signature->name,
            foreign_kind_name(signature->result.kind));
    }
    uint32_t count = signature->parameters.count;
    ffi_type **layouts = TRY(list_layouts(vm, &signature->parameters));
    for (uint32_t index = signature->fixed_count; index < count; index++)
        layouts[index] = promote(layouts[index]);

    ffi_cif *interface = &signature->interface;
    ffi_type *result = foreign_type_layout(signature->result);
    ffi_status status = signature->is_variadic
        ? LIBFFI->ffi_prep_cif_var(
            interface, FFI_DEFAULT_ABI, signature->fixed_count, count, result, layouts)
        : LIBFFI->ffi_prep_cif(interface, FFI_DEFAULT_ABI, count, result, layouts);
    heap_write_barrier(vm, signature);
    if (status != FFI_OK)
        THROW(TYPE, "%S: libffi does not support the signature", signature->name);
    return signature;
}
