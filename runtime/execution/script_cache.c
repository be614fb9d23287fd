// Keeps loaded code in the compile cache, under its text and all else that its meaning depends on.
#include "runtime/execution/script_cache.h"

#include "runtime/caches/compile_cache.h"
#include "runtime/realm.h"

// Inline caches and machine code come later, so their size is judged by the bytecode's.
enum { BYTES_PER_SCRIPT = 1024, BYTES_PER_FUNCTION = 256, BYTES_PER_WORD = 48 };

typedef struct ScriptKey {
    const String *source, *url;
    const Script *parent;
    Realm *realm;
    SourceOptions options;
    bool is_for_debugger;
} ScriptKey;

typedef struct CachedScript {
    CachedItem item;
    ScriptKey key;
    Code *code;
} CachedScript;

static bool options_are_equal(const SourceOptions *left, const SourceOptions *right)
{
    return left->kind == right->kind && left->is_strict == right->is_strict
        && left->eval_site == right->eval_site && left->parameters_end == right->parameters_end
        && left->lines_before == right->lines_before;
}

static bool script_has_key(const void *cached, const void *key)
{
    const ScriptKey *left = &((const CachedScript *)cached)->key, *right = key;
    return left->parent == right->parent && left->url == right->url && left->realm == right->realm
        && left->is_for_debugger == right->is_for_debugger
        && options_are_equal(&left->options, &right->options)
        && text_equals(string_text(left->source), string_text(right->source));
}

// One text may be loaded from very many places.
static uint32_t hash_place(const ScriptKey *key)
{
    const uintptr_t parts[] = { (uintptr_t)key->url, (uintptr_t)key->parent, (uintptr_t)key->realm,
        (uintptr_t)key->options.eval_site, key->options.lines_before };
    uint64_t hash = 0;
    for (size_t index = 0; index < COUNT_OF(parts); index++)
        hash = (hash + parts[index]) * 0x9E3779B97F4A7C15u;
    return (uint32_t)(hash >> 32);
}

void script_cache_count_code(const Code *code)
{
    CachedItem *item = code->script->cached;
    uint64_t size = (uint64_t)item->size + BYTES_PER_FUNCTION
        + (uint64_t)code->tables->word_count * BYTES_PER_WORD;
    item->size = (uint32_t)MIN(size, INT32_MAX);
}

Code *script_load_cached(
    Vm *vm, String *source, String *url, Script *parent, const SourceOptions *options)
{
    TRY(string_flatten(vm, source));
    ScriptKey key = { source, url, parent, vm_realm(vm), *options, vm->debugger != NULL };
    uint32_t hash = string_hash(source) ^ hash_place(&key);
    CachedScript *cached = compile_cache_find(vm, CACHED_SCRIPT, hash, script_has_key, &key);
    if (cached)
        return cached->code;
    Code *code = TRY(script_load(vm, source, url, parent, options));
    Script *script = code->script;
    // Each evaluation of a tagged template must get a template object of its own.
    if (source_unit_has_tagged_template(script->unit))
        return code;
    uint64_t size = BYTES_PER_SCRIPT + ((uint64_t)source->length << string_text(source).is_wide)
        + source_unit_size(script->unit);
    key.source = script->source;
    cached = HEAP_NEW(CachedScript);
    // The realm retains it, since it keeps the realm alive.
    *cached = (CachedScript) {
        { .list = &key.realm->retained_scripts, .size = (uint32_t)MIN(size, INT32_MAX) }, key, code
    };
    HEAP_SET(script->cached, &cached->item);
    script_cache_count_code(code);
    compile_cache_add(vm, CACHED_SCRIPT, hash, &cached->item);
    return code;
}
