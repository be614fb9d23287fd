// The properties of the global object.
#include "runtime/builtins/builtin.h"

static Value compute_undefined(Vm *vm, Realm *realm, int variant)
{
    return VALUE_UNDEFINED;
}

#define CLASS_ROW(name, intrinsic) BUILTIN_INTRINSIC(name, intrinsic##_constructor)
#define AS_ERROR_ROW(type, intrinsic, name) CLASS_ROW(#name, intrinsic),
#define AS_TYPED_ARRAY_ROW(type, c_type, name) CLASS_ROW(#name "Array", type##_array),

// clang-format off
static const BuiltinProperty global_rows[] = {
    BUILTIN_INTRINSIC("globalThis", global),
    BUILTIN_CONSTANT("Infinity", __builtin_inf()),
    BUILTIN_CONSTANT("NaN", __builtin_nan("")),
    BUILTIN_COMPUTED("undefined", compute_undefined, PERMANENT),

    BUILTIN_INTRINSIC("eval", eval),
    BUILTIN_INTRINSIC("isFinite", is_finite),
    BUILTIN_INTRINSIC("isNaN", is_nan),
    BUILTIN_INTRINSIC("parseFloat", parse_float),
    BUILTIN_INTRINSIC("parseInt", parse_int),
    BUILTIN_INTRINSIC("decodeURI", decode_uri),
    BUILTIN_INTRINSIC("decodeURIComponent", decode_uri_component),
    BUILTIN_INTRINSIC("encodeURI", encode_uri),
    BUILTIN_INTRINSIC("encodeURIComponent", encode_uri_component),
    BUILTIN_INTRINSIC("escape", escape),
    BUILTIN_INTRINSIC("unescape", unescape),

    CLASS_ROW("Object", object),
    CLASS_ROW("Function", function),
    CLASS_ROW("Array", array),
    CLASS_ROW("Boolean", boolean),
    CLASS_ROW("Number", number),
    CLASS_ROW("BigInt", bigint),
    CLASS_ROW("String", string),
    CLASS_ROW("Symbol", symbol),
    CLASS_ROW("Date", date),
    CLASS_ROW("RegExp", regexp),
    FOR_EACH_ERROR_TYPE(AS_ERROR_ROW)
    CLASS_ROW("Map", map),
    CLASS_ROW("Set", set),
    CLASS_ROW("WeakMap", weak_map),
    CLASS_ROW("WeakSet", weak_set),
    CLASS_ROW("WeakRef", weak_ref),
    CLASS_ROW("FinalizationRegistry", finalization_registry),
    CLASS_ROW("ArrayBuffer", array_buffer),
    CLASS_ROW("SharedArrayBuffer", shared_array_buffer),
    CLASS_ROW("DataView", data_view),
    FOR_EACH_TYPED_ARRAY(AS_TYPED_ARRAY_ROW)
    CLASS_ROW("Iterator", iterator),
    CLASS_ROW("Promise", promise),
    CLASS_ROW("DisposableStack", disposable_stack),
    CLASS_ROW("AsyncDisposableStack", async_disposable_stack),
    CLASS_ROW("Proxy", proxy),

    BUILTIN_INTRINSIC("Atomics", atomics),
    BUILTIN_INTRINSIC("JSON", json),
    BUILTIN_INTRINSIC("Kernels", kernels),
    BUILTIN_INTRINSIC("Math", math),
    BUILTIN_INTRINSIC("Reflect", reflect),
};
// clang-format on

const BuiltinObject builtin_global = { BUILTIN_PROPERTIES(global_rows) };
