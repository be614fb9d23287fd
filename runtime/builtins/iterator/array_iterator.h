// What optimized code asks of array iterators.
#pragma once

#include "runtime/execution/saved_frame.h"

// The next element of an array that the generator is passing on with yield*. Returns empty, having
// done nothing, in any other state.
Value probe_delegated_element(const Generator *generator);
