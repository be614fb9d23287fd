// Numbers the functions that a tool has met, and keeps their labels after they have died.
//
// Functions with the same name and place are one, so evaluating a text again adds nothing.
#pragma once

#include "runtime/profiling/label.h"
#include "support/index_table.h"
#include "support/vector.h"

// Every catalog starts with these. Chrome DevTools knows the first three by name.
// clang-format off
#define FOR_EACH_PSEUDO_FUNCTION(X) \
    X(ROOT,      "(root)") \
    X(PROGRAM,   "(program)") /* The host, outside any script. */ \
    X(COLLECTOR, "(garbage collector)") \
    X(COMPILER,  "(compiler)") \
    X(TRUNCATED, "(truncated)") /* Stands for callers that were not kept. */ \
    X(UNKNOWN,   "(unknown)") /* The stack was between two states. */ \
    X(OTHER,     "(other)") /* Any function met after the catalog has filled. */
// clang-format on

#define AS_ENUM(name, text) FUNCTION_ID_##name,
enum { FOR_EACH_PSEUDO_FUNCTION(AS_ENUM) PSEUDO_FUNCTION_COUNT };
#undef AS_ENUM

typedef uint32_t FunctionId;

enum { MAX_CATALOG_FUNCTIONS = 1 << 16, MAX_CATALOG_TEXT_BYTES = 8 << 20 };

// It holds no heap pointer that the collector needs to see.
typedef struct Catalog {
    VECTOR(FunctionLabel) labels;
    IndexTable by_hash;
    Arena texts;
    struct RecentFunctions *recent;
} Catalog;

// Returns false without memory. Release it either way.
MUST_USE bool catalog_initialize(Catalog *catalog);
void catalog_release(Catalog *catalog);

// None of these fails or throws. The last two may collect.
FunctionId catalog_add_label(Catalog *catalog, const FunctionLabel *label);
FunctionId catalog_add_code(Vm *vm, Catalog *catalog, const Code *code);
FunctionId catalog_add_callee(Vm *vm, Catalog *catalog, const Function *callee);
