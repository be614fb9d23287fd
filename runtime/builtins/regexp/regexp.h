// RegExp objects, and the algorithms that the files of this folder share.
#pragma once

#include "runtime/builtins/regexp/pattern.h"

typedef struct RegExp {
    Object object;
    Pattern *pattern;
    Realm *legacy_realm; // Whose `compile` accepts it; NULL for an instance of a subclass.
} RegExp;

extern const ObjectClass regexp_class;

// Enough to find the last match again, should a script ask for RegExp.$1 or the like.
typedef struct LastMatch {
    Pattern *pattern;
    String *input;
    String *assigned_input; // What RegExp.input has been set to since, or NULL.
    Match *details; // NULL until found again.
    uint32_t start;
} LastMatch;

struct RegExpRealm {
    Structure *instance_structure;
    Structure *result_structure; // Of what `exec` gives.
    ValidityCell pristine; // Whether RegExp.prototype is untouched.
    LastMatch last_match;
};

// regexp.c

RegExpRealm *regexp_realm_create(Vm *vm, Realm *realm);

static inline RegExpRealm *regexp_realm(Vm *vm)
{
    Realm *realm = vm_realm(vm);
    return LIKELY(realm->regexps) ? realm->regexps : regexp_realm_create(vm, realm);
}

// `lastIndex` cannot be deleted, so it stays in the first inline slot.
static inline Value *regexp_last_index(RegExp *regexp)
{
    return (Value *)((char *)regexp + round_up(sizeof(RegExp), sizeof(Value)));
}

// ECMA-262 #sec-regexpalloc. The caller stores a pattern before any script sees the object.
RegExp *regexp_allocate(Vm *vm, Value new_target);
// The steps of #sec-regexpinitialize that come before it changes the object.
Pattern *pattern_from_values(Vm *vm, Value source, Value flags);
// ECMA-262 #sec-regexpcreate
Value regexp_create(Vm *vm, Value source, Value flags);

// exec.c. Every input is flat.

static inline void regexp_remember_match(
    Vm *vm, RegExpRealm *state, Pattern *pattern, String *input, uint32_t start)
{
    state->last_match = (LastMatch) { pattern, input, .start = start };
    heap_write_barrier(vm, state);
}

// Like match_find, and remembers a match for the legacy static properties.
static inline bool regexp_find(Vm *vm, RegExpRealm *state, Match *match, uint32_t start)
{
    if (!match_find(vm, match, start))
        return false;
    regexp_remember_match(vm, state, match->pattern, match->input, match_start(match));
    return true;
}

// ECMA-262 #sec-regexpbuiltinexec, up to the making of the result. Prepares the match itself.
bool regexp_builtin_find(Vm *vm, RegExp *regexp, String *input, Match *match);
// ECMA-262 #sec-regexpexec
Value regexp_exec(Vm *vm, Object *regexp, String *input);
Value regexp_prototype_exec(Vm *vm, const Arguments *args);
Value regexp_prototype_test(Vm *vm, const Arguments *args);

// ECMA-262 #sec-advancestringindex
uint64_t advance_string_index(const String *input, uint64_t index, bool is_unicode);

// Where a global search goes on after a match; past the input's length when it is over.
static inline uint32_t match_next_start(const Match *match)
{
    if (match_end(match) > match_start(match))
        return match_end(match);
    return (uint32_t)advance_string_index(
        match->input, match_end(match), match->pattern->flags & REGEXP_EITHER_UNICODE);
}

// Returns a result's matched text, after moving `lastIndex` on if that is empty.
String *regexp_step_past_result(
    Vm *vm, Object *regexp, String *input, Value result, bool is_unicode);

// Gets `flags` as a flat string, and stores the flags that it mentions.
String *regexp_get_flags(Vm *vm, Object *regexp, RegExpFlags *mentioned);

// prototype.c

bool regexp_realm_check_prototype(Vm *vm, RegExpRealm *state, Object *instance);

// Whether no script can observe how the methods of RegExp.prototype use this value: it is a RegExp
// of the running realm with nothing added or replaced. That holds until a script next runs.
static inline bool regexp_is_pristine(Vm *vm, Value value)
{
    RegExpRealm *state = vm_realm(vm)->regexps;
    return state && value_is_cell(value)
        && value_as_object(value)->structure == state->instance_structure
        && value_is_number(*regexp_last_index(value_as_cell(value)))
        && (LIKELY(state->pristine.state == VALIDITY_HOLDS)
            || regexp_realm_check_prototype(vm, state, value_as_object(value)));
}

// The methods with a symbol for a name. `extra` is the second argument, where there is one.
#define FOR_EACH_REGEXP_METHOD(X) \
    X(match, match, 1) \
    X(matchAll, match_all, 1) \
    X(replace, replace, 2) \
    X(search, search, 1) \
    X(split, split, 2)

#define AS_DECLARATION(symbol, name, length) \
    Value regexp_symbol_##name(Vm *vm, Object *regexp, String *input, Value extra);
FOR_EACH_REGEXP_METHOD(AS_DECLARATION)
#undef AS_DECLARATION

// Symbol.replace, where regexp_is_pristine holds.
Value regexp_replace_pristine(Vm *vm, RegExp *regexp, String *input, Value replacement);

// Runs the built-in method that the symbol names.
Value regexp_run_method(Vm *vm, WellKnownSymbol symbol, Object *regexp, Value string, Value extra);

// escape.c

// ECMA-262 #sec-escaperegexppattern
String *regexp_escape_source(Vm *vm, String *source);
Value regexp_escape(Vm *vm, const Arguments *args);
