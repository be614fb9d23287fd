// The frontend's contract: source text in, function descriptions and bytecode out.
#pragma once

#include "frontend/bytecode.h"
#include "support/arena.h"
#include "support/text.h"

// What stays of one source text after loading: every function's description, and enough about
// scopes to compile each one later. It borrows the text, and an eval's unit borrows its caller's.
typedef struct SourceUnit SourceUnit;

// The bindings and the syntactic context that a direct eval sees. Owned by a unit.
typedef struct EvalSite EvalSite;

// See debug_info.h.
typedef struct DebugInfo DebugInfo;
typedef struct PausedFunction PausedFunction;

typedef enum SourceKind {
    SOURCE_SCRIPT,
    SOURCE_MODULE,
    SOURCE_EVAL,
    // The text is "function anonymous(PARAMETERS\n) {\nBODY\n}" or a generator or async form of it.
    // The top level returns that function, whose name is not bound inside it.
    SOURCE_DYNAMIC_FUNCTION,
    // Like strict indirect eval, plus special forms: $name(...) for a runtime call,
    // $call(function, this, arguments...), $construct(constructor, new target, array of arguments),
    // $define(object, key, value) and $is_object(value).
    SOURCE_BUILTIN,
} SourceKind;

typedef enum FunctionKind {
    FUNCTION_NORMAL, // Declared with `function`; a constructor unless async or a generator.
    FUNCTION_ARROW,
    FUNCTION_METHOD, // Accessors, field initialisers and static blocks too.
    FUNCTION_BASE_CONSTRUCTOR,
    FUNCTION_DERIVED_CONSTRUCTOR,
    FUNCTION_TOP_LEVEL, // Called with no arguments and the right `this`; returns the completion.
} FunctionKind;

// Owned by its unit. Home objects, field initialisers, private names and an arrow's `this` are
// hidden variables, so a closure is only this description and a scope.
typedef struct FunctionInfo {
    Text name; // Inferred where the standard says so; otherwise empty.
    uint32_t source_start, source_end; // What toString shows; for a constructor, the whole class.
    uint32_t length; // The `length` property.
    uint32_t parameter_count; // Registers from FRAME_FIRST_ARGUMENT that `enter` fills.
    uint8_t kind;
    bool is_strict;
    bool is_async; // A module with top-level await too.
    bool is_generator;
    bool has_simple_parameters;
    bool keeps_arguments; // All arguments stay readable; valid once the function is compiled.
} FunctionInfo;

typedef enum ConstantKind {
    CONSTANT_UNDEFINED,
    CONSTANT_NULL,
    CONSTANT_FALSE,
    CONSTANT_TRUE,
    CONSTANT_EMPTY,
    CONSTANT_NUMBER,
    CONSTANT_STRING,
    CONSTANT_BIGINT, // Text: digits after an optional 0x, 0o or 0b; no separators or suffix.
    CONSTANT_LIST, // Never shared between sites.
    CONSTANT_TABLE, // A list in a compact form.
} ConstantKind;

typedef struct NumberTable {
    const double *items; // NaN stands for null.
    uint32_t count;
} NumberTable;

typedef struct Constant {
    ConstantKind kind;
    union {
        double number;
        Text text;
        struct {
            const struct Constant *items;
            uint32_t count;
        } list;
        NumberTable table;
    };
} Constant;

// Offsets are in words. The ranges are in order and never overlap: each has its innermost handler.
typedef struct Handler {
    uint32_t start, end, target;
} Handler;

// As a site's name.
enum { SITE_HAS_NO_NAME = 0 };

typedef struct Bytecode {
    const int32_t *words;
    const Constant *constants;
    const int32_t *sites; // Each site's name, as a constant operand.
    const int32_t *jump_tables; // In words from the switch; a gap leads to the next instruction.
    const Handler *handlers;
    const uint8_t *positions; // Pointer-free, for source_position_find.
    FunctionInfo *const *functions;
    const EvalSite *const *eval_sites;
    uint32_t word_count, constant_count, site_count, jump_table_size, handler_count;
    uint32_t positions_size, function_count, eval_site_count;
    uint32_t register_count; // The header and all outgoing frames included.
} Bytecode;

// Offsets into the source text.
typedef struct SourcePosition {
    uint32_t point; // What a stack trace shows: for a call, its opening parenthesis.
    uint32_t start, end; // What a message quotes: the callee, base or iterable. May be empty.
} SourcePosition;

// For the instruction at `word_offset`, which can throw or call. Takes logarithmic time.
SourcePosition source_position_find(const uint8_t *positions, uint32_t size, uint32_t word_offset);

typedef struct ImportAttribute {
    Text key, value;
} ImportAttribute;

typedef struct ModuleRequest {
    Text specifier;
    const ImportAttribute *attributes;
    uint32_t attribute_count;
} ModuleRequest;

// Linking fills the slot: with the namespace itself, or with a binding for get_import.
typedef struct ModuleImport {
    Text name;
    uint32_t request, slot;
    bool is_namespace;
} ModuleImport;

typedef enum ExportKind {
    EXPORT_LOCAL, // name, slot
    EXPORT_INDIRECT, // name, request, imported_name; also a re-exported import
    EXPORT_NAMESPACE, // name, request; also a re-exported namespace import
    EXPORT_STAR, // request
} ExportKind;

typedef struct ModuleExport {
    ExportKind kind;
    Text name, imported_name;
    uint32_t request, slot;
} ModuleExport;

// Linking makes the closure; `function` indexes the top level's Bytecode.functions.
typedef struct HoistedFunction {
    uint32_t slot, function;
} HoistedFunction;

// Linking makes the module's scope, as new_scope would; the top level is closed over it.
typedef struct ModuleInfo {
    const ModuleRequest *requests; // In source order.
    const ModuleImport *imports;
    const ModuleExport *exports;
    const HoistedFunction *hoisted;
    uint32_t request_count, import_count, export_count, hoisted_count;
    uint32_t slot_count, undefined_slot_count;
} ModuleInfo;

typedef enum CompileErrorKind {
    COMPILE_SYNTAX_ERROR,
    COMPILE_TOO_DEEP,
    COMPILE_OUT_OF_MEMORY,
} CompileErrorKind;

typedef struct CompileError {
    CompileErrorKind kind;
    uint32_t position;
    char message[200]; // UTF-8
    bool needs_more_text; // The text ended too soon.
} CompileError;

typedef struct CompileContext {
    // Holds the Bytecode and may hold scratch data; the caller releases it. If its supervisor stops
    // the work, the error is COMPILE_OUT_OF_MEMORY.
    Arena *arena;
    uintptr_t stack_limit;
    // What is first loaded or compiled with this set hides less from a debugger: closures keep all
    // the variables around them, every `var` starts as undefined, and every `break` has code.
    bool is_for_debugger;
    // U+FFFD then stands for malformed input, and is a syntax error anywhere but in a comment.
    bool refuses_replacement_character;
    DebugInfo *debug_info; // Filled in, unless NULL.
    CompileError error;
} CompileContext;

typedef struct SourceOptions {
    SourceKind kind;
    bool is_strict;
    bool may_await; // For a script. If it does, its top level is an async function.
    const EvalSite *eval_site; // For direct eval, whose top level is closed over the site's scope.
    const PausedFunction *paused; // For a debugger's eval. Only loading reads it.
    uint32_t parameters_end; // For a dynamic function: where its ")" must be.
    uint32_t lines_before; // In the file that the text was cut from.
} SourceOptions;

// Checks the whole text and compiles its top level. On failure returns NULL and sets the error.
SourceUnit *source_unit_load(
    CompileContext *context, Text text, const SourceOptions *options, Bytecode *top_level);

// Compiles a function that an earlier Bytecode of this unit listed, as often as asked.
bool source_unit_compile(
    CompileContext *context, SourceUnit *unit, FunctionInfo *function, Bytecode *bytecode);

FunctionInfo *source_unit_top_level(const SourceUnit *unit);
const ModuleInfo *source_unit_module(const SourceUnit *unit); // NULL unless it is one.
bool source_unit_has_tagged_template(const SourceUnit *unit); // In any function.
size_t source_unit_size(const SourceUnit *unit); // Bytes held.
void source_unit_release(SourceUnit *unit);
