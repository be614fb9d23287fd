// Lowers reads, writes and `in` on a proxy to a call of its trap, which can then be inlined.
#include "jit/optimizing/builder/continuations.h"
#include "jit/optimizing/builder/library.h"
#include "jit/optimizing/builder/objects.h"

#include "runtime/builtins/reflect/proxy.h"
#include "runtime/caches/site_notes.h"

typedef struct ProxyAccess {
    const PropertyCache *cache;
    Continuation continuation;
    PropertyKey trap_name;
    bool is_computed;
} ProxyAccess;

// The cache is NULL for any other instruction.
static ProxyAccess access_of(const Code *code, const Instruction *pc)
{
    switch (pc->opcode) {
    case OP_get_by_id:
    case OP_get_length:
        return (ProxyAccess) { code_cache(code, pc->c), CONTINUATION_GET_TRAP, KEY(get), false };
    case OP_get_by_value:
        return (ProxyAccess) { code_cache(code, pc->d), CONTINUATION_GET_TRAP, KEY(get), true };
    case OP_put_by_id:
        return (ProxyAccess) { code_cache(code, pc->c), CONTINUATION_SET_TRAP, KEY(set), false };
    case OP_put_by_value:
        return (ProxyAccess) { code_cache(code, pc->d), CONTINUATION_SET_TRAP, KEY(set), true };
    case OP_in:
        return (ProxyAccess) { code_cache(code, pc->d), CONTINUATION_HAS_TRAP, KEY(has), true };
    default:
        return (ProxyAccess) { 0 };
    }
}

// Revoking a proxy empties both of its fields.
static Node *load_unless_revoked(Builder *b, Node *proxy, int32_t offset)
{
    Node *object = load(b, proxy, value_field(offset, REGION_OTHER, TYPE_OBJECT | TYPE_EMPTY));
    guard(b, is_not_type(object, TYPE_EMPTY));
    return object;
}

// As the trap gets it: a string or a symbol.
static Node *trap_key(Builder *b, const ProxyAccess *access)
{
    if (!access->is_computed)
        return VALUE(access->cache->key.bits);
    Node *key = operand(b, b->step.pc->c);
    if (!(b->step.profile & ELEMENT_OTHER))
        return as_cell(b, key, TYPE_STRING | TYPE_SYMBOL);
    Join done = { 0 };
    branch_to(b, is_type(key, TYPE_SYMBOL), &done, key);
    return bind_join(b, &done, string_of_string_or_number(b, key));
}

// What the trap of a constant proxy is now, or else empty.
static Value current_trap(Builder *b, Node *proxy, const CacheEntry *entry)
{
    const Proxy *constant = (const Proxy *)constant_object(b, proxy);
    return constant && constant->handler && constant->handler->structure == entry->structure
        ? cache_entry_read(entry, constant->handler)
        : VALUE_EMPTY;
}

// As a constant, a trap brings its scope with it.
static Node *expect_trap(Builder *b, Node *trap, Value current, Code *code)
{
    if (b->step.deopts || node_is_constant(trap) || !code)
        return as_cell(b, trap, TYPE_FUNCTION);
    if (current) {
        guard(b, is_same(trap, VALUE(current)));
        return as_cell(b, VALUE(current), TYPE_FUNCTION);
    }
    as_cell(b, trap, TYPE_FUNCTION);
    Node *check = guard(b, is_same(load(b, trap, FUNCTION_CODE_FIELD), POINTER(code)));
    learn(b, trap, TYPE_FUNCTION, NULL, check);
    assume_contents(b, trap, FUNCTION_CODE_FIELD, POINTER(code));
    return trap;
}

// With no trap, a read goes to the target. Anything but a plain one takes the slow path.
static void forward_to_target(Builder *b, const ProxyAccess *access, Node *target, Node *key)
{
    Node *result = access->continuation == CONTINUATION_SET_TRAP
        ? NULL
        : reflect_read(b, target, key, access->continuation == CONTINUATION_HAS_TRAP);
    if (result)
        set_register(b, b->step.pc->a, result);
    else
        jump_to(b, &b->step.slow, NULL);
}

static void call_trap(
    Builder *b, const ProxyAccess *access, Node *proxy, const CacheEntry *trap_entry)
{
    const Instruction *pc = b->step.pc;
    const SiteNotes *notes = site_notes(access->cache);
    Node *key = trap_key(b, access);
    Node *handler = load_unless_revoked(b, proxy, offsetof(Proxy, handler));
    Node *target = load_unless_revoked(b, proxy, offsetof(Proxy, target));
    guard(b, has_structure(handler, notes->handler_structure));
    if (!notes->have_targets_varied && !b->step.deopts
        && structure_is_shared_and_ordinary(notes->target_structure))
        guard(b, has_structure(target, notes->target_structure));
    Node *trap = read_data_entry(b, handler, access->trap_name, trap_entry);
    if (!cache_entry_is_present(trap_entry))
        return forward_to_target(b, access, target, key);
    trap = expect_trap(b, trap, current_trap(b, proxy, trap_entry), notes->trap_code);
    if (access->continuation == CONTINUATION_SET_TRAP) {
        CALL_CONTINUATION(CONTINUATION_SET_TRAP, trap, handler, target, key, proxy,
            operand(b, pc->a), VALUE(value_from_boolean(pc->flags & FLAG_STRICT)));
    } else {
        set_register(
            b, pc->a, CALL_CONTINUATION(access->continuation, trap, handler, target, key, proxy));
    }
}

void lower_proxy_case(Builder *b, Join *done)
{
    const ProxyAccess access = access_of(b->activation->code, b->step.pc);
    const SiteNotes *notes = access.cache ? site_notes(access.cache) : NULL;
    CacheEntry trap_entry;
    if (!notes || !notes->handler_structure
        || !describe_data_read(b, notes->handler_structure, access.trap_name, &trap_entry))
        return;
    Node *base = operand(b, b->step.pc->b);
    Join other = { 0 };
    if (b->step.deopts || !b->step.may_deopt || access.cache->first.entry.structure
        || (b->step.profile & (ELEMENT_ARRAY | ELEMENT_STRING)))
        branch_to(b, is_not_type(base, TYPE_OF_CELL(CELL_PROXY)), &other, NULL);
    else
        as_cell(b, base, TYPE_OF_CELL(CELL_PROXY));
    if (b->block)
        call_trap(b, &access, base, &trap_entry);
    jump_to(b, done, NULL);
    bind_join(b, &other, NULL);
}

static bool structure_leaves_trap_free(
    const Structure *structure, PropertyKey name, bool says_absent)
{
    if (!structure_is_shared_and_ordinary(structure)
        || (structure->flags & STRUCTURE_NOT_EXTENSIBLE))
        return false;
    const Property *property = structure_find(structure, name);
    return !property || property_leaves_trap_free(property, says_absent);
}

// The trap has seldom changed its target's structure.
static void guard_trap_is_free(Builder *b, Node *target, Node *key, bool says_absent)
{
    const Structure *earlier = latest_structure_of(b, target);
    PropertyKey name = constant_name(key);
    Join done = { 0 };
    if (earlier && name.bits && structure_leaves_trap_free(earlier, name, says_absent)) {
        branch_to(b, has_structure(target, earlier), &done, NULL);
        make_cold(b);
    }
    Node *is_free = HELPER(probe_trap_is_free, 0, FORM_BOOLEAN, TYPE_BOOLEAN, b->vm_node, target,
        key, VALUE(value_from_boolean(says_absent)));
    guard_slowly(b, int32s_are(IF_NOT_EQUAL, is_free, INT32(0)));
    bind_join(b, &done, NULL);
}

void lower_finish_trap(Builder *b, const Instruction *pc)
{
    Node *target = operand(b, pc->c), *key = operand(b, pc->c + 1), *answer = operand(b, pc->c + 2);
    Predicate is_true = answer->form == FORM_BOOLEAN ? int32s_are(IF_NOT_EQUAL, answer, INT32(0))
                                                     : is_same(answer, VALUE(VALUE_TRUE));
    Join done = { 0 };
    if (pc->b != RUNTIME_finish_get_trap)
        guard(b, is_type(answer, TYPE_BOOLEAN));
    if (pc->b == RUNTIME_finish_set_trap)
        guard(b, is_true);
    else if (pc->b == RUNTIME_finish_has_trap)
        branch_to(b, is_true, &done, NULL);
    guard_trap_is_free(b, target, key, pc->b == RUNTIME_finish_has_trap);
    bind_join(b, &done, NULL);
    set_register(b, pc->a, pc->b == RUNTIME_finish_set_trap ? b->undefined : answer);
}
