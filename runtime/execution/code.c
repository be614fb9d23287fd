// Loads scripts, and links the frontend's bytecode to heap values.
#include "runtime/execution/code.h"

#include "runtime/caches/cache.h"
#include "runtime/errors.h"
#include "runtime/execution/profile.h"
#include "runtime/execution/script_cache.h"
#include "runtime/objects/array.h"
#include "runtime/operations/bigint.h"
#include "runtime/tool_hooks.h"

#include <stdlib.h>

static Value link_string(Vm *vm, Text text)
{
    PropertyKey key = TRY(key_from_text(vm, text));
    return key_to_value(vm, key);
}

static Value link_table(Vm *vm, NumberTable table)
{
    Array *list = TRY(array_create(vm, table.count));
    for (const double *item = table.items; item < table.items + table.count; item++)
        array_push(vm, list, __builtin_isnan(*item) ? VALUE_NULL : value_from_number(*item));
    return value_from_cell(list);
}

static Value link_constant(Vm *vm, const Constant *constant)
{
    switch (constant->kind) {
    case CONSTANT_UNDEFINED:
        return VALUE_UNDEFINED;
    case CONSTANT_NULL:
        return VALUE_NULL;
    case CONSTANT_FALSE:
        return VALUE_FALSE;
    case CONSTANT_TRUE:
        return VALUE_TRUE;
    case CONSTANT_EMPTY:
        return VALUE_EMPTY;
    case CONSTANT_NUMBER:
        return value_from_number(constant->number);
    case CONSTANT_STRING:
        return link_string(vm, constant->text);
    case CONSTANT_BIGINT:
        return value_from_cell(bigint_from_text(vm, constant->text));
    case CONSTANT_TABLE:
        return link_table(vm, constant->table);
    case CONSTANT_LIST:
        break;
    }
    Array *list = TRY(array_create(vm, constant->list.count));
    for (uint32_t index = 0; index < constant->list.count; index++)
        array_push(vm, list, TRY(link_constant(vm, &constant->list.items[index])));
    return value_from_cell(list);
}

static Value *link_data(Vm *vm, const Bytecode *bytecode, CodeTables *tables)
{
    // Never empty, or `data` could be the start of the next block, and would keep that alive.
    uint64_t caches_size = MAX((uint64_t)bytecode->site_count * sizeof(PropertyCache), 1);
    uint64_t constants_size = (uint64_t)bytecode->constant_count * sizeof(Value);
    HEAP_SET(tables->data_block, TRY(heap_try_allocate(vm, constants_size + caches_size)));
    Value *data = (Value *)tables->data_block + bytecode->constant_count;
    for (int32_t index = 0; index < (int32_t)bytecode->constant_count; index++)
        HEAP_SET(data[~index], TRY(link_constant(vm, &bytecode->constants[index])));
    for (uint32_t index = 0; index < bytecode->site_count; index++) {
        if (bytecode->sites[index] != SITE_HAS_NO_NAME)
            HEAP_SET(((PropertyCache *)data)[index].key,
                key_from_cell(value_as_cell(data[bytecode->sites[index]])));
    }
    return data;
}

// The instructions come first, so their address keeps the whole block alive.
static Instruction *copy_plain_parts(Vm *vm, const Bytecode *bytecode, CodeTables *tables)
{
    const void *instructions;
    const struct {
        const void *source;
        void *destination;
        size_t size;
    } parts[] = {
        { bytecode->words, &instructions, bytecode->word_count * sizeof(int32_t) },
        { bytecode->jump_tables, &tables->jump_tables,
            bytecode->jump_table_size * sizeof(int32_t) },
        { bytecode->handlers, &tables->handlers, bytecode->handler_count * sizeof(Handler) },
        { bytecode->functions, &tables->function_infos, bytecode->function_count * sizeof(void *) },
        { bytecode->eval_sites, &tables->eval_sites, bytecode->eval_site_count * sizeof(void *) },
        { bytecode->positions, &tables->positions, bytecode->positions_size },
    };
    uint64_t size = 0;
    for (size_t index = 0; index < COUNT_OF(parts); index++)
        size += round_up(parts[index].size, sizeof(void *));
    char *block = TRY(heap_try_allocate_bytes(vm, size));
    char *next = block;
    for (size_t index = 0; index < COUNT_OF(parts); index++) {
        if (parts[index].size)
            *(void **)parts[index].destination
                = memcpy(next, parts[index].source, parts[index].size);
        next += round_up(parts[index].size, sizeof(void *));
    }
    return (Instruction *)block;
}

static bool link_bytecode(Vm *vm, Code *code, const Bytecode *bytecode)
{
    TRY(CHECK_LIMIT(FRAME_SIZE, bytecode->register_count));
    TRY(CHECK_LIMIT(CONSTANT_COUNT, bytecode->constant_count));
    CodeTables *tables = TRY(heap_try_allocate(
        vm, sizeof(CodeTables) + (uint64_t)bytecode->function_count * sizeof(Code *)));
    tables->word_count = bytecode->word_count;
    tables->constant_count = bytecode->constant_count;
    tables->site_count = bytecode->site_count;
    tables->handler_count = bytecode->handler_count;
    tables->positions_size = bytecode->positions_size;
    Value *data = TRY(link_data(vm, bytecode, tables));
    HEAP_SET(code->instructions, TRY(copy_plain_parts(vm, bytecode, tables)));
    HEAP_SET(code->data, data);
    HEAP_SET(code->tables, tables);
    code->register_count = bytecode->register_count + ACCESSOR_FRAME_SIZE;
    code->parameter_count = code->info->parameter_count;
    code->keeps_arguments = code->info->keeps_arguments;
    bool is_large = code->script->source->length >= LARGE_SCRIPT_LENGTH;
    code->countdown = vm->options.force_eager_compilation ? 0
        : is_large                                        ? LARGE_SCRIPT_HOT_THRESHOLD
                                                          : HOT_THRESHOLD;
    if (vm->options.dump_bytecode)
        vm->tools->log_bytecode(vm, code, bytecode);
    return true;
}

static ConstructKind construct_kind_of(const FunctionInfo *info)
{
    if (info->kind == FUNCTION_DERIVED_CONSTRUCTOR)
        return CONSTRUCT_DERIVED;
    bool is_plain = info->kind == FUNCTION_NORMAL && !info->is_async && !info->is_generator;
    return is_plain || info->kind == FUNCTION_BASE_CONSTRUCTOR ? CONSTRUCT_BASE : CONSTRUCT_NEVER;
}

static Code *code_create(Vm *vm, Script *script, FunctionInfo *info)
{
    Code *code = HEAP_NEW(Code);
    code->entry = vm->tiers.interpreter_entry;
    code->realm = script->realm;
    code->construct_kind = construct_kind_of(info);
    code->info = info;
    code->script = script;
    return code;
}

Code *code_inner_function(Vm *vm, Code *code, uint32_t index)
{
    Code **inner = &code->tables->functions[index];
    if (!*inner)
        HEAP_SET(*inner, code_create(vm, code->script, code->tables->function_infos[index]));
    return *inner;
}

const Handler *code_find_handler(const Code *code, uint32_t site)
{
    const Handler *handlers = code->tables->handlers;
    for (uint32_t low = 0, high = code->tables->handler_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (site < handlers[middle].start)
            high = middle;
        else if (site >= handlers[middle].end)
            low = middle + 1;
        else
            return &handlers[middle];
    }
    return NULL;
}

CompileContext script_compile_context(const Vm *vm, const Script *script, Arena *arena)
{
    return (CompileContext) { .arena = arena,
        .stack_limit = vm->stack_limit,
        .is_for_debugger = vm->debugger && script->kind != SOURCE_BUILTIN };
}

bool code_compile(Vm *vm, Code *code)
{
    Arena arena = { .supervisor = &vm->supervisor };
    CompileContext context = script_compile_context(vm, code->script, &arena);
    Bytecode bytecode;
    vm->is_compiling = true;
    bool is_linked = source_unit_compile(&context, code->script->unit, code->info, &bytecode)
        ? link_bytecode(vm, code, &bytecode)
        : throw_compile_error(vm, code->script, &context.error);
    vm->is_compiling = false;
    arena_release(&arena);
    if (is_linked && code->script->cached)
        script_cache_count_code(code);
    return is_linked;
}

static void release_unit(Vm *vm, void *unit)
{
    source_unit_release(unit);
}

static size_t unit_size(void *unit)
{
    return source_unit_size(unit);
}

static const WeakMethods script_methods
    = { .finalize = release_unit, .size = unit_size, .is_plain = true };

bool scripts_list(Vm *vm, ScriptList *scripts)
{
    for (uint32_t index = 0; index < vm->scripts.count; index++) {
        Script *script = weak_list_cell(&vm->scripts, index);
        if (script)
            TRY(heap_vector_push(vm, scripts, script));
    }
    return true;
}

static Code *link_top_level(Vm *vm, Script *script, const Bytecode *bytecode)
{
    if (!weak_list_add(vm, &vm->scripts, script, &script_methods, script->unit)) {
        source_unit_release(script->unit);
        return NULL;
    }
    heap_report_external(vm, source_unit_size(script->unit));
    Code *code = code_create(vm, script, source_unit_top_level(script->unit));
    return link_bytecode(vm, code, bytecode) ? code : NULL;
}

Code *script_load(Vm *vm, String *source, String *url, Script *parent, const SourceOptions *options)
{
    TRY(string_flatten(vm, source));
    Script *script = HEAP_NEW(Script);
    // A short slice would keep much more alive than a copy does.
    bool is_dependent = source->bits & STRING_DEPENDENT;
    script->source = is_dependent && source->length < MIN_CUT_LENGTH
        ? TRY(string_from_text(vm, string_text(source)))
        : source;
    // A dependent string may later trade its characters for an atom's.
    if (script->source->bits & STRING_DEPENDENT)
        script->source_owner = ((const DependentString *)source)->owner;
    script->url = url;
    script->parent = parent;
    // Compiling an eval walks the scopes of all those around it.
    script->eval_depth = options->eval_site && parent ? parent->eval_depth + 1 : 0;
    TRY(CHECK_LIMIT(EVAL_DEPTH, script->eval_depth));
    script->realm = vm_realm(vm);
    script->kind = options->kind;
    script->lines_before = options->lines_before;

    Arena arena = { .supervisor = &vm->supervisor };
    CompileContext context = script_compile_context(vm, script, &arena);
    Bytecode bytecode;
    vm->is_compiling = true;
    script->unit = source_unit_load(&context, string_text(script->source), options, &bytecode);
    Code *code = NULL;
    if (script->unit)
        code = link_top_level(vm, script, &bytecode);
    else
        throw_compile_error(vm, script, &context.error);
    vm->is_compiling = false;
    arena_release(&arena);
    if (UNLIKELY(vm->debugger) && code)
        TRY(vm->tools->debug_new_script(vm, script));
    return code;
}

Value script_evaluate(Vm *vm, String *source, String *url, Script *parent, SourceKind kind)
{
    SourceOptions options = { .kind = kind };
    Code *code = TRY((kind == SOURCE_EVAL ? script_load_cached : script_load)(
        vm, source, url, parent, &options));
    return CALL(
        value_from_cell(closure_create(vm, code, NULL)), value_from_cell(code->realm->global));
}
