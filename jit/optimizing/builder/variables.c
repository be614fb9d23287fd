// Lowers `this`, scopes, globals and the checks that built-in scripts make.
#include "jit/optimizing/builder/continuations.h"
#include "jit/optimizing/builder/library.h"
#include "jit/optimizing/builder/objects.h"

#include "runtime/caches/probes.h"
#include "runtime/modules/module.h"
#include "runtime/realm.h"

LOWER(to_this)
{
    Node *value = operand(b, FRAME_THIS);
    if (has_types(b, value, TYPE_NULLISH))
        return set_register(
            b, FRAME_THIS, VALUE(value_from_cell(b->activation->code->realm->global)));
    b->step.may_deopt &= !b->step.profile;
    as_cell(b, value, TYPE_OBJECT);
}

LOWER(check_defined)
{
    guard(b, is_not_type(operand(b, pc->a), TYPE_EMPTY));
    b->step.slow_case_throws = true;
}

LOWER(get_scope)
{
    Node *callee = b->activation->callee;
    if (node_is_constant(callee))
        return set_register(b, pc->a, POINTER(((const Function *)callee->bits)->scope));
    Node *scope = load(b, callee, POINTER_FIELD(Function, scope, REGION_CONSTANT));
    set_register(b, pc->a, specialize_scope(b, scope));
}

static Node *scope_of(Builder *b, const Instruction *pc)
{
    Node *scope = operand(b, pc->b);
    for (int32_t depth = 0; depth < pc->c; depth++)
        scope = node_is_constant(scope) ? POINTER(((const Scope *)scope->bits)->parent)
                                        : load(b, scope, SCOPE_PARENT);
    return scope;
}

LOWER(get_scoped)
{
    Node *scope = scope_of(b, pc);
    bool is_fixed = node_is_constant(scope) && (pc->flags & FLAG_SET_ONCE) && !b->vm->was_debugged;
    Value value = is_fixed ? ((const Scope *)scope->bits)->slots[pc->d] : VALUE_EMPTY;
    set_register(b, pc->a,
        value && value != VALUE_UNDEFINED ? VALUE(value) : load(b, scope, scope_slot_field(pc->d)));
}

static int32_t scope_slot_at(int64_t offset)
{
    return (int32_t)((offset - (int64_t)offsetof(Scope, slots)) / (int64_t)sizeof(Value));
}

// A module's record never changes its namespace, so any region will do for that.
Node *load_export(Builder *b, ExportPlace place)
{
    Node *value = load(b, POINTER(place.block), scope_slot_field(scope_slot_at(place.offset)));
    // An exported function is seldom replaced, and as a constant it brings its scope with it.
    Value current = *(const Value *)((char *)place.block + place.offset);
    if (!b->block || value->kind != NODE_load || !b->step.may_deopt || b->step.deopts || !current
        || !value_is_callable(current))
        return value;
    guard(b, is_same(value, VALUE(current)));
    return VALUE(current);
}

// Every closure of a module's code sees the same imports, even where its scope is not a constant.
static const Binding *known_binding(const Builder *b, const Node *binding)
{
    if (node_is_constant(binding))
        return (const Binding *)binding->bits;
    const Script *script = b->activation->code->script;
    bool is_from_scope = binding->kind == NODE_load && binding->region >= REGION_FIRST_SCOPE_SLOT
        && binding->region < REGION_FIRST_NAME;
    return is_from_scope && script->kind == SOURCE_MODULE && script->module
        ? value_as_cell(script->module->scope->slots[scope_slot_at(binding->bits)])
        : NULL;
}

LOWER(get_import)
{
    const Binding *binding = known_binding(b, operand(b, pc->b));
    if (binding)
        return set_register(b, pc->a, load_export(b, binding_place(binding)));
    // Which region the exporter writes is not known here, so the load is made each time.
    Node *location = load(b, operand(b, pc->b), POINTER_FIELD(Binding, location, REGION_CONSTANT));
    set_register(b, pc->a, load_pinned(b, location, value_field(0, REGION_OTHER, TYPE_ANY)));
}

LOWER(put_scoped)
{
    store(b, scope_of(b, pc), NULL, scope_slot_field(pc->d), operand(b, pc->a));
}

// Returns NULL, having lowered the instruction some other way, if the site has no location.
static Node *global_location(Builder *b, const PropertyCache *cache)
{
    if (!cache->first.entry.location) {
        lower_unseen(b);
        return NULL;
    }
    assume_global(b, cache->key);
    return POINTER(cache->first.entry.location);
}

LOWER(get_global)
{
    const Realm *realm = b->activation->code->realm;
    const PropertyCache *cache = code_cache(b->activation->code, pc->b);
    bool is_lexical = structure_find(realm->lexicals->structure, cache->key);
    Value value = constant_property(b, is_lexical ? realm->lexicals : realm->global, cache->key);
    if (value) {
        assume_global(b, cache->key);
        return set_register(b, pc->a, VALUE(value));
    }
    Node *location = global_location(b, cache);
    if (location)
        set_register(
            b, pc->a, load(b, location, value_field(0, name_region(cache->key), TYPE_VALUE)));
}

LOWER(put_global)
{
    const PropertyCache *cache = code_cache(b->activation->code, pc->b);
    Node *location = global_location(b, cache);
    if (location)
        store(b, location, NULL, value_field(0, name_region(cache->key), TYPE_VALUE),
            operand(b, pc->a));
}

static void lower_has_with_binding(Builder *b, const Instruction *pc)
{
    Node *object = as_cell(b, operand(b, pc->c), TYPE_OBJECT);
    // Most direct evals declare nothing, which leaves their variable objects empty.
    const Structure *empty = structure_root(b->vm, &ordinary_class, NULL, DEFAULT_INLINE_CAPACITY);
    Join done = { 0 };
    branch_to(b, has_structure(object, empty), &done, VALUE(VALUE_FALSE));
    Node *has = HELPER(probe_has_with_binding, 0, FORM_TAGGED, TYPE_BOOLEAN | TYPE_EMPTY,
        b->vm_node, object, operand(b, pc->c + 1));
    guard_slowly(b, is_not_type(has, TYPE_EMPTY));
    set_register(b, pc->a, bind_join(b, &done, has));
}

static void lower_get_with_binding(Builder *b, const Instruction *pc)
{
    Node *value = HELPER(
        probe_get, 0, FORM_TAGGED, TYPE_ANY, b->vm_node, operand(b, pc->c), operand(b, pc->c + 1));
    guard_slowly(b, is_not_type(value, TYPE_EMPTY));
    // A binding that has gone reads as undefined too, which strict code must not see.
    guard_slowly(b, is_not_type(value, TYPE_UNDEFINED));
    set_register(b, pc->a, value);
}

LOWER(call_runtime)
{
    Node *value = pc->d ? operand(b, pc->c) : NULL;
    if (try_continuation_runtime_call(b, pc))
        return;
    if (pc->b == RUNTIME_to_object) {
        set_register(b, pc->a, as_cell(b, value, TYPE_OBJECT));
    } else if (pc->b == RUNTIME_to_length) {
        value = as_int32(b, value);
        guard(b, int32s_are(IF_GREATER_OR_EQUAL, value, INT32(0)));
        set_register(b, pc->a, value);
    } else if (pc->b == RUNTIME_require_coercible) {
        guard(b, is_not_type(value, TYPE_NULLISH));
        b->step.slow_case_throws = true;
        set_register(b, pc->a, b->undefined);
    } else if (!b->step.profile) {
        lower_unseen(b);
    } else if (pc->b == RUNTIME_copy_data_properties) {
        lower_copy_data_properties(b, pc);
    } else if (pc->b == RUNTIME_lacks_elements) {
        lower_lacks_elements(b, pc);
    } else if (pc->b == RUNTIME_get_dispose_method) {
        lower_get_dispose_method(b, pc);
    } else if (pc->b == RUNTIME_async_resolve) {
        lower_async_resolve(b, pc);
    } else if (pc->b == RUNTIME_has_with_binding) {
        lower_has_with_binding(b, pc);
    } else if (pc->b == RUNTIME_get_with_binding) {
        lower_get_with_binding(b, pc);
    } else if (pc->b == RUNTIME_get_iterator || pc->b == RUNTIME_get_async_iterator) {
        lower_get_iterator(b, pc);
    } else if (pc->b == RUNTIME_begin_delegation) {
        lower_begin_delegation(b, pc);
    } else if (pc->b == RUNTIME_has_private) {
        set_register(b, pc->a,
            HELPER(probe_has_private, 0, FORM_BOOLEAN, TYPE_BOOLEAN, as_cell(b, value, TYPE_OBJECT),
                operand(b, pc->c + 1)));
    } else if (runtime_call_always_throws(pc->b)) {
        lower_throw(b, pc);
    } else if (!try_array_runtime_call(b, pc) && !try_cursor_runtime_call(b, pc)
        && !try_reflect_runtime_call(b, pc)) {
        call_slow_path(b);
    }
}
