// Avoids a fault in libffi 3.4.4 on x86-64: when a struct's first half takes the last integer
// register, its second half overwrites the first floating-point argument. Passing the halves as two
// arguments puts them in the same registers.
#include "api/ffi/invoke.h"
#include "runtime/vm.h"
#include "thunks/c_registers.h"

enum { HALF_SIZE = 8, INTEGER_REGISTERS = 6, FLOAT_REGISTERS = 8 };

// A bit for each half that holds anything but floating-point numbers.
static unsigned integer_halves(ForeignType type, size_t offset)
{
    if (!type.structure)
        return type.kind == FOREIGN_F32 || type.kind == FOREIGN_F64 ? 0 : 1u << offset / HALF_SIZE;
    unsigned halves = 0;
    for (uint32_t index = 0; index < type.structure->fields.count; index++) {
        halves |= integer_halves(
            type.structure->fields.items[index], offset + type.structure->offsets[index]);
    }
    return halves;
}

static bool type_goes_in_memory(ForeignType type)
{
    return foreign_type_layout(type)->size > 2 * (size_t)HALF_SIZE;
}

// Returns the parameter's position from one, or zero.
static uint32_t find_affected_struct(const Signature *signature)
{
    int integers = type_goes_in_memory(signature->result), floats = 0;
    for (uint32_t index = 0; index < signature->parameters.count; index++) {
        ForeignType type = signature->parameters.items[index];
        if (type_goes_in_memory(type))
            continue;
        int half_count = foreign_type_layout(type)->size > HALF_SIZE ? 2 : 1;
        unsigned halves = integer_halves(type, 0);
        int more_integers = __builtin_popcount(halves), more_floats = half_count - more_integers;
        if (integers + more_integers > INTEGER_REGISTERS || floats + more_floats > FLOAT_REGISTERS)
            continue;
        integers += more_integers;
        floats += more_floats;
        if (integers == INTEGER_REGISTERS && half_count == 2 && halves == 1)
            return index + 1;
    }
    return 0;
}

bool invoke_split_struct(Vm *vm, Signature *signature)
{
    uint32_t position = C_STRUCTS_GO_IN_HALVES ? find_affected_struct(signature) : 0;
    if (!position)
        return true;
    ffi_cif *interface = &signature->interface;
    ffi_type **layouts = TRY(heap_try_allocate(vm, (interface->nargs + 1) * sizeof(ffi_type *)));
    for (uint32_t index = 0; index < interface->nargs; index++)
        layouts[index + (index >= position)] = interface->arg_types[index];
    layouts[position - 1] = LIBFFI->ffi_type_uint64;
    layouts[position] = LIBFFI->ffi_type_double;
    signature->split_position = position;
    // On this CPU a variadic call is like any other.
    LIBFFI->ffi_prep_cif(
        interface, FFI_DEFAULT_ABI, interface->nargs + 1, interface->rtype, layouts);
    heap_write_barrier(vm, signature);
    return true;
}
