// GeneratorFunction, AsyncFunction and AsyncGeneratorFunction, with their prototypes.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/function/dynamic_function.h"

enum { IS_ASYNC = 1, IS_GENERATOR = 2 };

static Value coroutine_function_constructor(Vm *vm, const Arguments *args)
{
    int32_t traits = callee_variant(args);
    return create_dynamic_function(vm, args, traits & IS_ASYNC, traits & IS_GENERATOR);
}

// The last arguments are further rows of the prototype.
// clang-format off
#define FUNCTION_CLASS(kind, name_, traits, ...) \
    static const BuiltinProperty kind##_prototype_rows[] = { \
        BUILTIN_INTRINSIC("constructor", kind##_constructor, CONFIGURABLE), \
        BUILTIN_TAG(name_), \
        __VA_ARGS__ \
    }; \
    const BuiltinObject builtin_##kind##_prototype = { \
        BUILTIN_PROPERTIES(kind##_prototype_rows), \
        .inherits = INTRINSIC_function_prototype, \
    }; \
    static const BuiltinProperty kind##_constructor_rows[] = { BUILTIN_PROTOTYPE(kind##_prototype) }; \
    const BuiltinObject builtin_##kind##_constructor = { \
        BUILTIN_PROPERTIES(kind##_constructor_rows), \
        .inherits = INTRINSIC_function_constructor, \
        .name = name_, \
        .length = 1, \
        .call = coroutine_function_constructor, \
        .variant = (traits), \
        .is_constructor = true, \
    }

FUNCTION_CLASS(async_function, "AsyncFunction", IS_ASYNC, );
FUNCTION_CLASS(generator_function, "GeneratorFunction", IS_GENERATOR,
    BUILTIN_INTRINSIC("prototype", generator_prototype, CONFIGURABLE));
FUNCTION_CLASS(async_generator_function, "AsyncGeneratorFunction", IS_ASYNC | IS_GENERATOR,
    BUILTIN_INTRINSIC("prototype", async_generator_prototype, CONFIGURABLE));
// clang-format on
