// Lowers regular expression literals, and calls of `test`, `exec` and String's `match`.
#include "jit/optimizing/builder/library.h"

#include "runtime/builtins/regexp/probes.h"

#define PATTERN_FIELD POINTER_FIELD(RegExp, pattern, REGION_OTHER)

static Field last_index_field(const Structure *structure)
{
    return value_field(
        structure_property(structure, 0)->offset, name_region(KEY(lastIndex)), TYPE_VALUE);
}

// As regexp_create_from_literal does, once the site has its pattern.
LOWER(new_regexp)
{
    const void *pattern = code_cache(b->activation->code, pc->d)->first.entry.holder;
    const Realm *realm = b->activation->code->realm;
    if (!pattern || !realm->regexps)
        return call_slow_path(b);
    const Structure *structure = realm->regexps->instance_structure;
    b->graph->allocation_count++;
    Node *regexp = add_node(b,
        &(Node) { .kind = NODE_allocate,
            .form = FORM_TAGGED,
            .types = TYPE_OF_CELL(structure->type),
            .bits = (int64_t)round_up(object_size(structure), HEAP_GRANULE) });
    initialize(b, regexp, POINTER_FIELD(Cell, structure, REGION_OTHER), POINTER(structure));
    learn(b, regexp, TYPE_OBJECT, structure, NULL);
    initialize(b, regexp, PATTERN_FIELD, POINTER(pattern));
    initialize(b, regexp, POINTER_FIELD(RegExp, legacy_realm, REGION_OTHER), POINTER(realm));
    initialize(b, regexp, last_index_field(structure), INT32(0));
    set_register(b, pc->a, regexp);
}

typedef struct Search {
    KnownBuiltin which;
    const RegExpRealm *state;
    Node *regexp, *string;
    const Pattern *pattern; // NULL unless it is a constant.
} Search;

// A constant, or what a variable of a known scope holds now. Otherwise empty.
static Value likely_value(const Node *node)
{
    if (node_is_constant(node))
        return constant_as_value(node);
    bool is_variable = node->kind == NODE_load && node->region >= REGION_FIRST_SCOPE_SLOT
        && node->region < REGION_FIRST_NAME && node_is_constant(node->inputs[0]);
    return is_variable ? *(const Value *)(intptr_t)(node->inputs[0]->bits + node->bits)
                       : VALUE_EMPTY;
}

static const Pattern *find_pattern(Builder *b, const Search *search)
{
    Node *loaded = load(b, search->regexp, PATTERN_FIELD);
    if (node_is_constant(loaded))
        return (const Pattern *)loaded->bits;
    Value likely = likely_value(search->regexp);
    if (!likely || !value_is_cell(likely)
        || value_as_object(likely)->structure != search->state->instance_structure)
        return NULL;
    const Pattern *pattern = ((const RegExp *)value_as_cell(likely))->pattern;
    // Only then is there anything to gain from a guard.
    if (!pattern->program || regexp_program_scans(pattern->program))
        return NULL;
    guard(b, is_same(loaded, POINTER(pattern)));
    return pattern;
}

// As regexp_program_rules_out does. Jumps to `done` with the result if the search must fail.
static void answer_by_first_character(Builder *b, const Search *search, Join *done)
{
    const RegExpProgram *program = search->pattern->program;
    const Field field = last_index_field(search->state->instance_structure);
    Join open = { 0 };
    // The other two look up `exec`, which a script may have replaced.
    if (search->which != BUILTIN_regexp_exec) {
        Node *validity = load_pinned(b, POINTER(search->state),
            FIELD_OF(RegExpRealm, pristine.state, MEMORY_UINT8, REGION_OTHER, TYPE_INT32));
        branch_to(b, int32s_are(IF_NOT_EQUAL, validity, INT32(VALIDITY_HOLDS)), &open, NULL);
    }
    Node *last_index = load(b, search->regexp, field);
    branch_to(b, is_not_type(last_index, TYPE_INT32), &open, NULL);
    branch_to(b, is_not_type(search->string, TYPE_STRING), &open, NULL);
    if (b->block) {
        bool uses_last_index = pattern_uses_last_index(search->pattern);
        Node *unit = try_load_narrow_character(
            b, search->string, uses_last_index ? as_int32(b, last_index) : INT32(0), &open);
        Node *word = load_guarded(b, POINTER(program),
            shifted(b, MASM_SHIFT_RIGHT_UNSIGNED, unit, INT32(5)),
            INT32_FIELD(RegExpProgram, opening_guard.bits, REGION_CONSTANT), guard_here(b));
        branch_to(b,
            int32s_are(IF_NOT_ZERO, shifted(b, MASM_SHIFT_RIGHT_UNSIGNED, word, unit), INT32(1)),
            &open, NULL);
        if (uses_last_index)
            store(b, search->regexp, NULL, field, INT32(0));
        jump_to(b, done, VALUE(search->which == BUILTIN_regexp_test ? VALUE_FALSE : VALUE_NULL));
    }
    bind_join(b, &open, NULL);
}

// Then nothing needs the object, and the probe is sure to have machine code to run.
static bool is_of_hot_literal(Builder *b, const Search *search)
{
    const Pattern *pattern = search->pattern;
    if (!pattern || search->regexp->kind != NODE_allocate || pattern_uses_last_index(pattern))
        return false;
    Node *last_index = load(b, search->regexp, last_index_field(search->state->instance_structure));
    return has_types(b, last_index, TYPE_INT32)
        && (pattern->machine_code[0] || pattern->machine_code[1]);
}

static Node *call_probe(Builder *b, const Search *search, bool spares_object)
{
    bool is_test = search->which == BUILTIN_regexp_test;
    bool is_match = search->which == BUILTIN_string_match;
    Types types = (is_test ? TYPE_BOOLEAN : TYPE_ARRAY | TYPE_NULL) | TYPE_EMPTY;
    Regions writes = ONLY_REGION(REGION_STRINGS);
    if (spares_object) {
        PatternProbe *probe = is_test ? pattern_try_test
            : is_match                ? pattern_try_match
                                      : pattern_try_exec;
        Node *result = HELPER(probe, writes, FORM_TAGGED, types, b->vm_node, POINTER(search->state),
            POINTER(search->pattern), search->string);
        guard(b, is_not_type(result, TYPE_EMPTY));
        return result;
    }
    RegExpProbe *probe = is_test ? regexp_try_test : is_match ? regexp_try_match : regexp_try_exec;
    Node *result = HELPER(probe, writes | ONLY_REGION(name_region(KEY(lastIndex))), FORM_TAGGED,
        types, b->vm_node, POINTER(search->state), search->regexp, search->string);
    guard_slowly(b, is_not_type(result, TYPE_EMPTY));
    note_effect(b);
    return result;
}

Node *try_regexp_search(Builder *b, const Call *call, KnownBuiltin which)
{
    bool is_match = which == BUILTIN_string_match;
    Search search = { which, call->code->realm->regexps,
        .regexp = is_match ? call->arguments[0] : call->this_value,
        .string = is_match ? call->this_value : call->arguments[0] };
    if (!b->block || !b->step.may_deopt || b->step.deopts || !search.state)
        return NULL;
    guard(b, has_structure(as_cell(b, search.regexp, TYPE_CELL), search.state->instance_structure));
    if (!b->block)
        return b->undefined;
    const Pattern *pattern = search.pattern = find_pattern(b, &search);
    bool spares_object = is_of_hot_literal(b, &search);
    Join done = { 0 };
    if (pattern && pattern->program && !regexp_program_scans(pattern->program)
        && !(is_match && (pattern->flags & REGEXP_GLOBAL)))
        answer_by_first_character(b, &search, &done);
    return bind_join(b, &done, call_probe(b, &search, spares_object)) ?: b->undefined;
}
