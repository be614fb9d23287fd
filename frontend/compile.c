// Loads a source text, and compiles its functions on demand.
#include "frontend/compile.h"

#include "frontend/generator/generator.h"
#include "frontend/parser/parser.h"

#include <stdlib.h>

// Compiles `function`, or with none loads the unit.
static NEVER_INLINE void run_stages(Workspace *workspace, FunctionRecord *function,
    const SourceOptions *options, Bytecode *bytecode)
{
    Parser parser = { 0 };
    parser_initialize(&parser, workspace);
    const FunctionTree *tree
        = function ? parse_recorded_function(&parser, function) : parse_top_level(&parser, options);
    generate_function(&parser.scopes, tree, bytecode);
}

static bool compile(CompileContext *context, SourceUnit *unit, FunctionRecord *function,
    const SourceOptions *options, Bytecode *bytecode)
{
    Workspace workspace = { .context = context,
        .unit = unit,
        .stack_limit = context->stack_limit,
        .supervisor = context->arena->supervisor };
    if (setjmp(workspace.failure))
        return false;
    run_stages(&workspace, function, options, bytecode);
    return true;
}

SourceUnit *source_unit_load(
    CompileContext *context, Text text, const SourceOptions *options, Bytecode *top_level)
{
    SourceUnit *unit = malloc(sizeof(SourceUnit));
    if (!unit) {
        context->error = (CompileError) { COMPILE_OUT_OF_MEMORY, .message = "Out of memory" };
        return NULL;
    }
    *unit = (SourceUnit) { .text = text, .kind = options->kind };
    // From then on it grows only a little, as functions are first called.
    unit->arena.supervisor = context->arena->supervisor;
    bool is_loaded = compile(context, unit, NULL, options, top_level);
    unit->arena.supervisor = NULL;
    if (is_loaded)
        return unit;
    source_unit_release(unit);
    return NULL;
}

bool source_unit_compile(
    CompileContext *context, SourceUnit *unit, FunctionInfo *function, Bytecode *bytecode)
{
    ASSERT(function->kind != FUNCTION_TOP_LEVEL);
    return compile(context, unit, (FunctionRecord *)function, NULL, bytecode);
}

FunctionInfo *source_unit_top_level(const SourceUnit *unit)
{
    return &unit->top_level->info;
}

const ModuleInfo *source_unit_module(const SourceUnit *unit)
{
    return unit->module;
}

bool source_unit_has_tagged_template(const SourceUnit *unit)
{
    return unit->has_tagged_template;
}

size_t source_unit_size(const SourceUnit *unit)
{
    return sizeof(SourceUnit) + unit->arena.reserved_bytes;
}

void source_unit_release(SourceUnit *unit)
{
    arena_release(&unit->arena);
    free(unit);
}
