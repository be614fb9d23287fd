// Recovers a function's constants and the names of its sites from their heap values.
#include "runtime/profiling/unlinking.h"

#include "runtime/objects/array.h"
#include "runtime/slow_paths/slow_paths.h"
#include "support/index_table.h"

static ConstantKind keyword_kind(Value value)
{
    if (value == VALUE_UNDEFINED || value == VALUE_NULL)
        return value == VALUE_NULL ? CONSTANT_NULL : CONSTANT_UNDEFINED;
    return value == VALUE_TRUE ? CONSTANT_TRUE : value ? CONSTANT_FALSE : CONSTANT_EMPTY;
}

static Constant unlink_constant(Arena *arena, Value value)
{
    if (value_is_number(value))
        return (Constant) { CONSTANT_NUMBER, .number = value_as_number(value) };
    if (!value || !value_is_cell(value))
        return (Constant) { .kind = keyword_kind(value) };
    if (value_is_string(value))
        return (Constant) { CONSTANT_STRING, .text = string_text(value_as_string(value)) };
    if (value_is_bigint(value))
        return (Constant) { CONSTANT_BIGINT, .text = TEXT_LITERAL("...") };
    const Array *array = value_as_cell(value);
    Constant *items = arena_allocate(arena, (array->elements.length + 1) * sizeof(Constant));
    uint32_t count = items ? array->elements.length : 0;
    for (uint32_t index = 0; index < count; index++)
        items[index] = unlink_constant(arena, array->elements.values[index]);
    return (Constant) { CONSTANT_LIST, .list = { items, count } };
}

bool code_unlink(const Code *code, Arena *arena, Bytecode *bytecode)
{
    const CodeTables *tables = code->tables;
    Constant *constants = arena_allocate(arena, (tables->constant_count + 1) * sizeof(Constant));
    int32_t *sites = arena_allocate(arena, (tables->site_count + 1) * sizeof(int32_t));
    bool has_memory = constants && sites;
    IndexTable by_value = { 0 };
    for (uint32_t index = 0; has_memory && index < tables->constant_count; index++) {
        Value value = code->data[~(int32_t)index];
        constants[index] = unlink_constant(arena, value);
        if (value && index_table_find(&by_value, value) == INDEX_NOT_FOUND)
            has_memory = index_table_add(&by_value, value, index);
    }
    for (uint32_t site = 0; has_memory && site < tables->site_count; site++) {
        uint32_t index = index_table_find(&by_value, code_cache(code, (int32_t)site)->key.bits);
        sites[site] = index == INDEX_NOT_FOUND ? SITE_HAS_NO_NAME : ~(int32_t)index;
    }
    index_table_release(&by_value);
    *bytecode
        = (Bytecode) { .constants = constants, .sites = sites, .jump_tables = tables->jump_tables };
    return has_memory;
}
