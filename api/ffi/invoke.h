// The call itself, once the arguments are C values.
#pragma once

#include "api/ffi/signature.h"

typedef void (*ForeignAddress)(void);

// libffi works out a signature's registers anew at each call, so simple ones go around it.
typedef enum InvokePath { INVOKE_LIBFFI, INVOKE_WITH_DOUBLES, INVOKE_WITH_FLOATS } InvokePath;

InvokePath invoke_choose_path(const Signature *signature);

// Readies a signature that is for calls and not for a callback. Can throw.
bool invoke_split_struct(Vm *vm, Signature *signature);

// Each argument is a scalar's bits or a struct's address, and may be overwritten. Returns a scalar
// result's bits; a struct goes to `struct_result`.
uint64_t invoke_foreign(Signature *signature, InvokePath path, ForeignAddress address,
    uint64_t *arguments, void *struct_result);
