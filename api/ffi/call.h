// Function objects that call C functions.
#pragma once

#include "api/ffi/invoke.h"
#include "api/ffi/library.h"

#include <JavaScriptCore/JSBase.h>

// Both can throw. The library may be NULL.
Value library_function_create(
    Vm *vm, Signature *signature, ForeignAddress address, Library *library);
Value typed_function_create(Vm *vm, Signature *signature, ForeignAddress address, void *data);

bool value_is_library_function(Value value);
// Throws if its library has been closed.
ForeignAddress library_function_address(Vm *vm, Value function);

// As this stack's latest call to a library function left it.
int foreign_call_last_errno(const Vm *vm);

// Where a callback puts an exception for this stack's innermost foreign call to throw. NULL if
// there is no such call, or it is another VM's. Needs the lock.
JSValueRef *foreign_call_exception_slot(const Vm *vm);
