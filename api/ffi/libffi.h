// What the engine uses of libffi, which the shell loads at first use.
#pragma once

#include "runtime/value.h"
#include "support/imports.h"

#include <ffi.h>

// clang-format off
#define FOR_EACH_LIBFFI_SYMBOL(X) \
    X(ffi_call) X(ffi_closure_alloc) X(ffi_closure_free) X(ffi_get_struct_offsets) \
    X(ffi_prep_cif) X(ffi_prep_cif_var) X(ffi_prep_closure_loc) \
    X(ffi_type_sint8) X(ffi_type_sint16) X(ffi_type_sint32) X(ffi_type_sint64) \
    X(ffi_type_uint8) X(ffi_type_uint16) X(ffi_type_uint32) X(ffi_type_uint64) \
    X(ffi_type_float) X(ffi_type_double) X(ffi_type_pointer) X(ffi_type_void)
// clang-format on

typedef struct Libffi {
    FOR_EACH_LIBFFI_SYMBOL(AS_IMPORT_MEMBER)
} Libffi;

extern Imports libffi_imports;

// Only after libffi_require, which precedes every signature and the FFI object.
#define LIBFFI ((const Libffi *)imports_table(&libffi_imports))

// Throws if the library cannot be loaded.
bool libffi_require(Vm *vm);
