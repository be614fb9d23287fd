// A direct-mapped table of loaded code, which is dropped at each collection.
#include "runtime/execution/script_cache.h"

#include "runtime/realm.h"

enum { CAPACITY = 32, MAX_SOURCE_LENGTH = 1024 };

struct CachedScript {
    Code *code;
    SourceOptions options;
};

static bool options_are_equal(const SourceOptions *left, const SourceOptions *right)
{
    return left->kind == right->kind && left->is_strict == right->is_strict
        && left->eval_site == right->eval_site && left->parameters_end == right->parameters_end
        && left->lines_before == right->lines_before;
}

Code *script_load_cached(
    Vm *vm, String *source, String *url, Script *parent, const SourceOptions *options)
{
    TRY(string_flatten(vm, source));
    Text text = string_text(source);
    // Each evaluation of a tagged template must get a template object of its own.
    if (text.length > MAX_SOURCE_LENGTH
        || text_index_of(text, TEXT_LITERAL("`"), 0) != TEXT_NOT_FOUND)
        return script_load(vm, source, url, parent, options);
    if (!vm->cached_scripts)
        vm->cached_scripts = heap_allocate_bounded(vm, CAPACITY * sizeof(CachedScript));
    CachedScript *cached = &vm->cached_scripts[string_hash(source) % CAPACITY];
    const Script *script = cached->code ? cached->code->script : NULL;
    if (!script || script->parent != parent || script->url != url || script->realm != vm_realm(vm)
        || !options_are_equal(&cached->options, options)
        || !text_equals(string_text(script->source), text))
        *cached = (CachedScript) { TRY(script_load(vm, source, url, parent, options)), *options };
    return cached->code;
}
