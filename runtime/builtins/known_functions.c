// The addresses of the known built-ins' C functions.
#include "runtime/builtins/known_functions.h"

#include "runtime/builtins/number/math_functions.h"
#include "runtime/operations/operators.h"

#include <math.h>

#define AS_FUNCTION(name, receiver, fewest, most, effect, shape, function) \
    [BUILTIN_##name] = { .shape = (function) },
const KnownFunction known_functions[KNOWN_BUILTIN_COUNT] = { FOR_EACH_KNOWN_BUILTIN(AS_FUNCTION) };

// Out of line, since GCC 12 can drop an inlined pair of casts to float and back.
NEVER_INLINE double known_function_apply(KnownBuiltin builtin, double first, double second)
{
    if (known_builtins[builtin].shape == BUILTIN_SHAPE_unary)
        return known_functions[builtin].unary(first);
    ASSERT(known_builtins[builtin].shape == BUILTIN_SHAPE_binary);
    return known_functions[builtin].binary(first, second);
}
