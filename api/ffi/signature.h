// C types and prototypes, as scripts and hosts spell them and as libffi needs them.
#pragma once

#include "api/ffi/libffi.h"
#include "runtime/objects/object.h"

// Kind, name, libffi's type, and what a script must pass.
// clang-format off
#define FOR_EACH_FOREIGN_KIND(X) \
    X(I8,        "i8",        sint8,   "an integer") \
    X(U8,        "u8",        uint8,   "an integer") \
    X(I16,       "i16",       sint16,  "an integer") \
    X(U16,       "u16",       uint16,  "an integer") \
    X(I32,       "i32",       sint32,  "an integer") \
    X(U32,       "u32",       uint32,  "an integer") \
    X(I64,       "i64",       sint64,  "a BigInt or a safe integer") \
    X(U64,       "u64",       uint64,  "a BigInt or a safe integer") \
    X(ISIZE,     "isize",     slong,   "a BigInt or a safe integer") \
    X(USIZE,     "usize",     ulong,   "a BigInt or a safe integer") \
    X(BOOL,      "bool",      uint8,   "a boolean") \
    X(F32,       "f32",       float,   "a number") \
    X(F64,       "f64",       double,  "a number") \
    X(POINTER,   "pointer",   pointer, "a BigInt, a buffer, a callback or null") \
    X(BUFFER,    "buffer",    pointer, "an ArrayBuffer, a view of one or null") \
    X(FUNCTION,  "function",  pointer, "a callback, a BigInt or null") \
    X(CSTRING,   "cstring",   pointer, "a string without NUL characters, or null") \
    X(VOID,      "void",      void,    "") \
    X(VALUE,     "value",     pointer, "") \
    X(DATA,      "data",      pointer, "") \
    X(CONTEXT,   "context",   pointer, "") \
    X(THIS,      "this",      pointer, "") \
    X(EXCEPTION, "exception", pointer, "") \
    X(STRUCT,    "struct",    void,    "an array of its fields or a buffer of its bytes")
// clang-format on

#define AS_FOREIGN_KIND(kind, ...) FOREIGN_##kind,
typedef enum ForeignKind {
    FOR_EACH_FOREIGN_KIND(AS_FOREIGN_KIND) FOREIGN_LAST_INTEGER = FOREIGN_USIZE,
    FOREIGN_LAST_FOR_SCRIPTS = FOREIGN_VOID,
    FOREIGN_FIRST_IMPLICIT = FOREIGN_DATA, // These parameters take no argument.
    FOREIGN_LAST_IMPLICIT = FOREIGN_EXCEPTION,
} ForeignKind;
#undef AS_FOREIGN_KIND

// They bound the C stack that a call takes.
enum {
    MAX_FOREIGN_PARAMETERS = 127,
    MAX_FOREIGN_FIELDS = 1024, // In all of a signature's structs.
    MAX_FOREIGN_DEPTH = 16,
};

typedef struct ForeignStruct ForeignStruct;

typedef struct ForeignType {
    ForeignKind kind;
    ForeignStruct *structure;
} ForeignType;

typedef HEAP_VECTOR(ForeignType) ForeignTypeList;

struct ForeignStruct {
    ffi_type layout; // First, so that libffi's pointers to it keep the whole alive.
    ForeignTypeList fields;
    size_t *offsets;
};

// On the collected heap, like all that it points to.
typedef struct Signature {
    ffi_cif interface;
    String *name; // Of the function, for messages.
    ForeignType result;
    ForeignTypeList parameters;
    uint32_t fixed_count; // Of the parameters before "...".
    uint32_t argument_count; // Of the parameters that are not implicit.
    uint32_t field_count;
    uint32_t split_position; // From one: a struct that `interface` lists as two halves. Or zero.
    bool is_variadic;
} Signature;

const char *foreign_kind_name(ForeignKind kind);
const char *foreign_kind_expectation(ForeignKind kind);
ffi_type *foreign_type_layout(ForeignType type);

static inline bool foreign_kind_is_implicit(ForeignKind kind)
{
    return kind >= FOREIGN_FIRST_IMPLICIT && kind <= FOREIGN_LAST_IMPLICIT;
}

// The steps of making a signature. Each throws an error that names it, and returns zero.
Signature *signature_create(Vm *vm, String *name);
bool signature_find_type(
    Vm *vm, const Signature *signature, String *name, ForeignKind last, ForeignType *type);
bool signature_begin_struct(Vm *vm, const Signature *signature, int depth, ForeignType *type);
bool signature_add_field(Vm *vm, Signature *signature, ForeignStruct *structure, ForeignType field);
bool signature_end_struct(Vm *vm, const Signature *signature, ForeignStruct *structure);
bool signature_add_parameter(Vm *vm, Signature *signature, ForeignType type);
bool signature_add_ellipsis(Vm *vm, Signature *signature);
Signature *signature_finish(Vm *vm, Signature *signature);

// From "f64(f64, i32)", and from { parameters: ["f64", "i32"], result: "f64" }.
Signature *signature_from_text(Vm *vm, String *name, const char *text);
Signature *signature_from_object(Vm *vm, String *name, Value description);
