// Finding the method that disposes of a resource.
#pragma once

#include "runtime/value.h"

// ECMA-262 #sec-getdisposemethod, for a value that is not nullish. Throws if there is none.
Value get_dispose_method(Vm *vm, Value resource, bool is_async);
