// Caches patterns, compiles them when they are first used and again when hot, and runs them.
#include "runtime/builtins/regexp/pattern.h"

#include "runtime/limits/deferral.h"
#include "runtime/regexp/compiler.h"

#include <stdlib.h>

// The cache

typedef struct PatternKey {
    Text source;
    RegExpFlags flags;
} PatternKey;

static COLD bool throw_pattern_error(Vm *vm, String *source, const char *error)
{
    if (error == regexp_error_out_of_memory)
        return throw_out_of_memory(vm);
    if (error == regexp_error_too_deep)
        return vm_stack_is_low(vm)
            ? throw_stack_overflow(vm)
            : throw_exhaustion(vm, "The regular expression is nested too deeply");
    enum { MAX_QUOTED_LENGTH = 200 };
    String *quoted = string_slice(vm, source, 0, MIN(source->length, MAX_QUOTED_LENGTH));
    THROW(SYNTAX, "Invalid regular expression /%S%s/: %s", quoted,
        source->length > MAX_QUOTED_LENGTH ? "..." : "", error);
}

static Pattern *pattern_create(Vm *vm, String *source, RegExpFlags flags, bool is_checked)
{
    const char *error = is_checked
        ? NULL
        : regexp_check_syntax(string_text(source), flags, vm->stack_limit, &vm->supervisor);
    if (error) {
        throw_pattern_error(vm, source, error);
        return NULL;
    }
    // A cached slice would keep all of its owner alive.
    if (source->bits & STRING_DEPENDENT)
        source = TRY(string_from_text(vm, string_text(source)));
    Pattern *pattern = HEAP_NEW(Pattern);
    pattern->cached.list = &SUBSYSTEM_STATE(patterns, NULL)->retained;
    pattern->cached.size = sizeof(Pattern) + 2 * source->length;
    pattern->source = source;
    pattern->flags = flags;
    return pattern;
}

static bool pattern_has_key(const void *cell, const void *wanted)
{
    const Pattern *pattern = cell;
    const PatternKey *key = wanted;
    return pattern->flags == key->flags && text_equals(string_text(pattern->source), key->source);
}

Pattern *pattern_get(Vm *vm, String *source, RegExpFlags flags, bool is_checked)
{
    TRY(string_flatten(vm, source));
    uint32_t hash = string_hash(source) + flags;
    Pattern *pattern = compile_cache_find(
        vm, CACHED_PATTERN, hash, pattern_has_key, &(PatternKey) { string_text(source), flags });
    if (pattern)
        return pattern;
    pattern = TRY(pattern_create(vm, source, flags, is_checked));
    compile_cache_add(vm, CACHED_PATTERN, hash, &pattern->cached);
    return pattern;
}

// Compiling

static PropertyKey *make_name_keys(Vm *vm, const RegExpProgram *program)
{
    PropertyKey *keys
        = TRY(heap_try_allocate(vm, (uint64_t)program->name_count * sizeof(PropertyKey)));
    for (uint32_t index = 0, group; index < program->name_count; index++)
        HEAP_SET(keys[index], TRY(key_from_text(vm, regexp_program_name(program, index, &group))));
    return keys;
}

static NEVER_INLINE bool compile_program(Vm *vm, Pattern *pattern)
{
    RegExpProgram *compiled;
    const char *error = regexp_compile(
        string_text(pattern->source), pattern->flags, vm->stack_limit, &vm->supervisor, &compiled);
    if (error)
        return throw_pattern_error(vm, pattern->source, error);
    RegExpProgram *program = heap_try_allocate_bytes(vm, compiled->size);
    if (program)
        memcpy(program, compiled, compiled->size);
    free(compiled);
    if (!program)
        return false;
    if (program->name_count)
        HEAP_SET(pattern->names, TRY(make_name_keys(vm, program)));
    HEAP_SET(pattern->program, program);
    pattern->cached.size += program->size;
    return true;
}

static void release_machine_code(Vm *vm, void *resource)
{
    RegExpMachineCode *code = resource;
    code->release(code);
}

static size_t machine_code_size(void *resource)
{
    return ((const RegExpMachineCode *)resource)->size;
}

static const WeakMethods machine_code_methods
    = { .finalize = release_machine_code, .size = machine_code_size };

void patterns_discard_machine_code(Vm *vm)
{
    for (uint32_t index = 0; vm->patterns && index < vm->patterns->with_machine_code.count;
         index++) {
        Pattern *pattern = weak_list_cell(&vm->patterns->with_machine_code, index);
        if (!pattern)
            continue;
        pattern->machine_code[0] = pattern->machine_code[1] = NULL;
        pattern->heat[0] = pattern->heat[1] = 0;
    }
}

static bool compile_machine_code(Vm *vm, Pattern *pattern, bool is_wide)
{
    RegExpMachineCode *code
        = vm->tiers.compile_regexp(vm, pattern->program, string_text(pattern->source), is_wide);
    if (!code)
        return true;
    if (!weak_list_add(
            vm, &vm->patterns->with_machine_code, pattern, &machine_code_methods, code)) {
        code->release(code);
        return false;
    }
    pattern->machine_code[is_wide] = code;
    pattern->cached.size += (uint32_t)code->size;
    heap_report_external(vm, code->size);
    return true;
}

// Heat estimates the work that the matcher has been given, by calls and by input to scan.
enum { HEAT_PER_CALL = 32, CHARACTERS_PER_HEAT = 4, HOT = 16 * 1024 };

static void compile_deferred(Vm *vm, void *cell)
{
    Pattern *pattern = cell;
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        if (pattern->heat[is_wide] < HOT / 2 || pattern->heat[is_wide] >= HOT)
            continue;
        pattern->heat[is_wide] = HOT;
        if (!compile_machine_code(vm, pattern, is_wide))
            vm_catch(vm);
    }
}

static bool warm_up(Vm *vm, Pattern *pattern, Text input, uint32_t start)
{
    uint32_t *heat = &pattern->heat[input.is_wide];
    if (*heat >= HOT || !vm->tiers.compile_regexp)
        return true;
    *heat += vm->options.force_eager_compilation ? HOT : HEAT_PER_CALL;
    if (regexp_program_scans(pattern->program))
        *heat += (input.length - start) / CHARACTERS_PER_HEAT;
    if (*heat < HOT)
        return true;
    if (!vm->deferral_depth)
        return compile_machine_code(vm, pattern, input.is_wide);
    *heat = HOT / 2;
    deferral_add_compilation(vm, compile_deferred, pattern);
    return true;
}

// Matching

bool match_prepare_slowly(Vm *vm, Match *match)
{
    Pattern *pattern = match->pattern;
    if (!pattern->program && !compile_program(vm, pattern))
        return false;
    uint32_t count = pattern->program->register_count;
    if (count > COUNT_OF(match->inline_registers))
        match->registers = heap_try_allocate_bytes(vm, (uint64_t)count * sizeof(uint32_t));
    return match->registers;
}

bool throw_match_failure(Vm *vm, RegExpResult result)
{
    if (result == REGEXP_TOO_COMPLEX)
        THROW(RANGE, "The regular expression has too many choices to remember for this input");
    return result == REGEXP_OUT_OF_MEMORY && throw_out_of_memory(vm);
}

bool match_find_without_code(Vm *vm, Match *match, uint32_t start)
{
    Pattern *pattern = match->pattern;
    Text input = string_text(match->input);
    if (!warm_up(vm, pattern, input, start))
        return false;
    if (pattern->machine_code[input.is_wide])
        return match_find(vm, match, start);
    RegExpResult result
        = regexp_match(pattern->program, input, start, match->registers, &vm->supervisor);
    return LIKELY(result <= REGEXP_MATCHED) ? result : throw_match_failure(vm, result);
}

bool match_find(Vm *vm, Match *match, uint32_t start)
{
    return match_find_inline(vm, match, start);
}

bool match_read_groups(Vm *vm, const Match *match, Value *values)
{
    for (uint32_t group = 0; group < match_group_count(match); group++) {
        if (!HEAP_SET(values[group], match_group(vm, match, group)))
            return false;
    }
    return true;
}

Value pattern_name_groups(Vm *vm, const Pattern *pattern, const Value *values)
{
    Object *groups = object_allocate(vm, pattern->groups_structure);
    for (uint32_t index = 0, group; index < pattern->program->name_count; index++) {
        regexp_program_name(pattern->program, index, &group);
        HEAP_SET(*object_slot(groups, structure_property(groups->structure, index)->offset),
            values[group]);
    }
    return value_from_cell(groups);
}

Value match_name_groups(Vm *vm, const Match *match, const Value *values)
{
    Pattern *pattern = match->pattern;
    if (!pattern->names)
        return VALUE_UNDEFINED;
    if (pattern->groups_structure)
        return pattern_name_groups(vm, pattern, values);
    Object *groups = object_create(vm, NULL);
    for (uint32_t index = 0, group; index < pattern->program->name_count; index++) {
        regexp_program_name(pattern->program, index, &group);
        // Of the groups that share a name, the first decides its place and the set one its value.
        PropertyKey key = pattern->names[index];
        if (match_has_group(match, group) || !object_find_own(vm, groups, key))
            TRY(object_put_direct(vm, groups, key, values[group], PROPERTY_DEFAULT));
    }
    if (!(groups->structure->flags & STRUCTURE_DICTIONARY)
        && groups->structure->property_count == pattern->program->name_count)
        HEAP_SET(pattern->groups_structure, groups->structure);
    return value_from_cell(groups);
}
