// Emitters for named and private properties, specialised on each site's cache.
#include "jit/baseline/compiler.h"
#include "runtime/caches/probes.h"
#include "runtime/objects/array.h"
#include "runtime/objects/typed_array.h"

// One access being emitted: a chain of tests of the base's structure, one for each entry.
typedef struct Access {
    CacheEntry *entries[MAX_CACHE_CASES];
    unsigned count;
    int32_t base_operand;
    Reg base;
    JumpList done;
    bool has_other_paths; // Code outside the chain joins it at `done`.
    bool calls;
} Access;

static Access collect_entries(PropertyCache *cache, int32_t base_operand)
{
    Access access = { .base_operand = base_operand };
    for (CacheCase *each = &cache->first; each; each = each->next) {
        if (each->entry.structure)
            access.entries[access.count++] = &each->entry;
    }
    return access;
}

static bool is_monomorphic(const Access *access)
{
    return access->count == 1 && !access->has_other_paths;
}

// A watched entry is read as the code runs, and is left in T1.
static Jump branch_unless_entry_applies(Baseline *jit, const Access *access, CacheEntry *entry)
{
    MacroAssembler *masm = &jit->masm;
    Address structure = FIELD(access->base, Cell, structure);
    if (!cache_entry_is_watched(entry)) {
        if (baseline_fact(jit, access->base_operand).structure == entry->structure)
            return (Jump) { 0 };
        return masm_branch_pointer(
            masm, IF_NOT_EQUAL, structure, baseline_embed(jit, entry->structure));
    }
    entry->is_pinned = true;
    masm_move(masm, REG_T1, immediate_pointer(entry));
    masm_load_pointer(masm, REG_T0, structure);
    return masm_branch_pointer(masm, IF_NOT_EQUAL, REG_T0, FIELD(REG_T1, CacheEntry, structure));
}

typedef void (*EntryEmitter)(
    Baseline *jit, Access *access, const CacheEntry *entry, ValueRegs value);

static void emit_chain(Baseline *jit, Access *access, EntryEmitter emit, ValueRegs value)
{
    MacroAssembler *masm = &jit->masm;
    for (unsigned index = 0; index < access->count; index++) {
        CacheEntry *entry = access->entries[index];
        Jump mismatch = branch_unless_entry_applies(jit, access, entry);
        bool is_last = index + 1 == access->count;
        if (is_monomorphic(access) && jit->may_deopt) {
            baseline_guard(jit, mismatch);
            if (!cache_entry_is_watched(entry))
                baseline_learn(jit, access->base_operand, KNOWN_TYPE(entry->structure->type),
                    entry->structure);
        } else if (is_last) {
            baseline_slow_case(jit, SLOW_UNFORESEEN, mismatch);
        }
        emit(jit, access, entry, value);
        if (!is_last) {
            jump_list_add(&access->done, masm_jump(masm));
            masm_link_here(masm, mismatch);
        }
    }
    masm_link_list_here(masm, &access->done);
    if (access->calls)
        registers_forget_after_call(&jit->registers);
}

// Clobbers T0.
static Address slot_address(MacroAssembler *masm, Reg object, PropertyOffset offset)
{
    if (offset >= 0)
        return address_at(object, offset);
    masm_load_pointer(masm, REG_T0, FIELD(object, Object, overflow));
    return address_at(REG_T0, -offset);
}

// The entry's pointer: a watched one's is read as the code runs, and a stable one's is embedded.
static MasmOperand entry_pointer(Baseline *jit, const CacheEntry *entry)
{
    return cache_entry_is_watched(entry) ? MASM_OPERAND(FIELD(REG_T1, CacheEntry, location))
                                         : MASM_OPERAND(baseline_embed(jit, entry->location));
}

// Where the entry's value or Accessor is. Clobbers T0.
static Address place_address(Baseline *jit, const Access *access, const CacheEntry *entry)
{
    MacroAssembler *masm = &jit->masm;
    switch (cache_entry_place(entry)) {
    case PLACE_RECEIVER:
        return slot_address(masm, access->base, entry->offset);
    case PLACE_HOLDER:
    case PLACE_EXPORT:
        masm_move(masm, REG_T0, entry_pointer(jit, entry));
        return slot_address(masm, REG_T0, entry->offset);
    case PLACE_CELL:
        masm_move(masm, REG_T0, entry_pointer(jit, entry));
        return address_at(REG_T0, 0);
    case PLACE_ENTRY:
        ASSERT(cache_entry_is_watched(entry));
        return FIELD(REG_T1, CacheEntry, value);
    }
    UNREACHABLE();
}

static int32_t accessor_frame(const Baseline *jit)
{
    return (int32_t)jit->code->register_count - ACCESSOR_FRAME_SIZE;
}

// A setter's argument is already in place.
static void call_accessor(Baseline *jit, Access *access, const CacheEntry *entry, bool is_setter)
{
    MacroAssembler *masm = &jit->masm;
    const Instruction *pc = jit->pc;
    masm_load_pointer(masm, REG_T1, place_address(jit, access, entry));
    masm_load_value(masm, VALUE_T1,
        is_setter ? FIELD(REG_T1, Accessor, setter) : FIELD(REG_T1, Accessor, getter));
    baseline_guard(jit, masm_branch_if_not_cell(masm, VALUE_T1));
    masm_store_value(masm, frame_address(accessor_frame(jit) + FRAME_THIS),
        baseline_peek(jit, pc->opcode == OP_get_super ? pc->d : pc->b, VALUE_T0));
    baseline_call(jit, accessor_frame(jit), is_setter, VALUE_T1);
    access->calls = true;
}

// Under `super`, the getter's receiver is not the object whose structure was checked.
static bool reads_typed_array_length(const Baseline *jit, const CacheEntry *entry)
{
    return cache_entry_action(entry) == ACTION_TYPED_ARRAY_LENGTH
        && jit->pc->opcode != OP_get_super;
}

static void emit_read(Baseline *jit, Access *access, const CacheEntry *entry, ValueRegs result)
{
    MacroAssembler *masm = &jit->masm;
    if (jit->pc->opcode == OP_in) {
        masm_move_value(masm, result, CONSTANT(value_from_boolean(cache_entry_is_present(entry))));
    } else if (reads_typed_array_length(jit, entry)) {
        baseline_guard(jit,
            masm_branch32(masm, IF_EQUAL, FIELD(access->base, TypedArray, fixed_length),
                immediate(TRACKS_BUFFER_LENGTH)));
        masm_load32(masm, result.payload, FIELD(access->base, TypedArray, length));
        masm_box_int32(masm, result, result.payload);
    } else if (cache_entry_is_accessor(entry)) {
        call_accessor(jit, access, entry, false);
        masm_move_value(masm, result, VALUE_RESULT);
    } else {
        masm_load_value(masm, result, place_address(jit, access, entry));
    }
}

// One barrier does for the structure and the inline slots, until something can collect. The
// verifier's probes can, between any two instructions.
static void dirty_receiver(Baseline *jit, const Access *access)
{
    if (jit->registers.dirty_object != access->base_operand)
        write_barrier_emit_for_field(&jit->masm, address_at(access->base, 0));
    if (is_monomorphic(access) && !jit->verifier)
        jit->registers.dirty_object = access->base_operand;
}

static void emit_write(Baseline *jit, Access *access, const CacheEntry *entry, ValueRegs unused)
{
    MacroAssembler *masm = &jit->masm;
    if (cache_entry_is_accessor(entry)) {
        masm_store_value(masm, frame_address(accessor_frame(jit) + FRAME_FIRST_ARGUMENT),
            baseline_peek(jit, jit->pc->a, VALUE_T0));
        call_accessor(jit, access, entry, true);
        return;
    }
    if (entry->grows_overflow) {
        baseline_slow_case(jit, SLOW_EXPECTED, masm_jump(masm));
        return;
    }
    Address structure = FIELD(access->base, Cell, structure);
    bool adds = cache_entry_action(entry) == ACTION_ADD;
    if (adds) {
        verifier_emit_store(jit, MASM_OPERAND(structure), STORE_STRUCTURE);
        masm_store_pointer(masm, structure, entry_pointer(jit, entry));
    }
    Address slot = place_address(jit, access, entry);
    baseline_store_in_heap(jit, MASM_OPERAND(slot), baseline_peek(jit, jit->pc->a, VALUE_T1));
    bool needs_barrier = baseline_needs_barrier(jit, jit->pc->a);
    bool is_inline = slot.base == access->base && write_barrier_reaches(slot.offset);
    if (needs_barrier && !is_inline)
        write_barrier_emit_for_field(masm, slot);
    if (adds || (needs_barrier && is_inline))
        dirty_receiver(jit, access);
}

static void probe_named_get(Baseline *jit, MacroAssembler *masm, const PropertyCache *cache)
{
    ValueRegs base = baseline_value(jit, jit->pc->b, VALUE_T1);
    CALL_HELPER(probe_get_named, MASM_OPERAND(REG_VM), MASM_VALUE_OPERAND(base),
        MASM_OPERAND(CONSTANT(cache->key.bits)));
    ValueRegs result = baseline_new_value(jit);
    baseline_slow_case(jit, SLOW_EXPECTED, masm_branch_if_empty(masm, VALUE_RESULT));
    masm_move_value(masm, result, VALUE_RESULT);
    baseline_set(jit, jit->pc->a, result, KNOWN_NOTHING);
}

static Known known_result(const Baseline *jit, const Access *access)
{
    if (jit->pc->opcode == OP_in)
        return KNOWN_BOOLEAN;
    if (!is_monomorphic(access) || jit->slow.kind)
        return KNOWN_NOTHING;
    const CacheEntry *entry = access->entries[0];
    if (reads_typed_array_length(jit, entry))
        return KNOWN_INT32;
    return entry->kind == CACHE_CONSTANT ? KNOWN_OBJECT : KNOWN_NOTHING;
}

static void emit_get(Baseline *jit, const PropertyCache *cache, Access *access)
{
    if (!access->count) {
        baseline_call_slow_path(
            jit, cache->is_megamorphic || jit->profile ? SLOW_EXPECTED : SLOW_UNFORESEEN);
        return;
    }
    jit->may_deopt &= !(jit->profile & ELEMENT_OTHER);
    access->base = baseline_cell(jit, jit->pc->b, VALUE_T2);
    ValueRegs result = baseline_new_value(jit);
    emit_chain(jit, access, emit_read, result);
    baseline_set(jit, jit->pc->a, result, known_result(jit, access));
}

EMITTER(get_by_id)
{
    PropertyCache *cache = code_cache(jit->code, pc->c);
    Access access = collect_entries(cache, pc->b);
    if (cache->is_megamorphic)
        probe_named_get(jit, masm, cache);
    else
        emit_get(jit, cache, &access);
}

EMITTER(get_super)
{
    PropertyCache *cache = code_cache(jit->code, pc->c);
    Access access = collect_entries(cache, pc->b);
    emit_get(jit, cache, &access);
}

static void load_length(Baseline *jit, Reg to, Reg cell, CellType type)
{
    masm_load32(&jit->masm, to,
        type == CELL_STRING ? FIELD(cell, String, length) : FIELD(cell, Array, elements.length));
    if (type == CELL_ARRAY)
        baseline_guard(jit, masm_branch_test32(&jit->masm, IF_NEGATIVE, to, immediate(-1)));
}

EMITTER(get_length)
{
    if (jit->profile == ELEMENT_ARRAY || jit->profile == ELEMENT_STRING) {
        CellType type = jit->profile == ELEMENT_ARRAY ? CELL_ARRAY : CELL_STRING;
        Reg cell = baseline_cell_of_type(jit, pc->b, type, VALUE_T2);
        ValueRegs result = baseline_new_value(jit);
        load_length(jit, result.payload, cell, type);
        baseline_set_int32(jit, pc->a, result);
        return;
    }
    if (!(jit->profile & (ELEMENT_ARRAY | ELEMENT_STRING))) {
        baseline_emit_get_by_id(jit, masm, pc);
        return;
    }
    PropertyCache *cache = code_cache(jit->code, pc->c);
    Access access = collect_entries(cache, pc->b);
    access.has_other_paths = true;
    jit->may_deopt = false;
    access.base = baseline_cell(jit, pc->b, VALUE_T2);
    ValueRegs result = baseline_new_value(jit);
    static const CellType types[] = { CELL_ARRAY, CELL_STRING };
    for (size_t index = 0; index < COUNT_OF(types); index++) {
        Jump other_type
            = baseline_branch_on_cell_type(masm, IF_NOT_EQUAL, access.base, types[index]);
        load_length(jit, result.payload, access.base, types[index]);
        masm_box_int32(masm, result, result.payload);
        jump_list_add(&access.done, masm_jump(masm));
        masm_link_here(masm, other_type);
    }
    if (!access.count)
        baseline_slow_case(jit, SLOW_UNFORESEEN, masm_jump(masm));
    emit_chain(jit, &access, emit_read, result);
    baseline_set(jit, pc->a, result, KNOWN_NOTHING);
}

static void emit_put(Baseline *jit, const PropertyCache *cache, Access *access)
{
    if (!access->count) {
        baseline_call_slow_path(jit, cache->is_megamorphic ? SLOW_EXPECTED : SLOW_UNFORESEEN);
        return;
    }
    access->base = baseline_cell(jit, jit->pc->b, VALUE_T2);
    emit_chain(jit, access, emit_write, VALUE_T0);
    // Any register might hold the object that has just changed its structure.
    for (unsigned index = 0; index < access->count; index++) {
        if (cache_entry_action(access->entries[index]) != ACTION_VALUE)
            registers_forget_structures(&jit->registers);
    }
    const CacheEntry *only = access->entries[0];
    if (is_monomorphic(access) && cache_entry_action(only) == ACTION_ADD
        && !cache_entry_is_watched(only))
        baseline_learn(jit, jit->pc->b, KNOWN_TYPE(only->structure->type), only->next_structure);
}

EMITTER(put_by_id)
{
    PropertyCache *cache = code_cache(jit->code, pc->c);
    Access access = collect_entries(cache, pc->b);
    if (!cache->is_megamorphic || pc->opcode != OP_put_by_id) {
        emit_put(jit, cache, &access);
        return;
    }
    ValueRegs base = baseline_value(jit, pc->b, VALUE_T1),
              value = baseline_value(jit, pc->a, VALUE_T2);
    CALL_HELPER(probe_put_named, MASM_OPERAND(REG_VM), MASM_VALUE_OPERAND(base),
        MASM_OPERAND(CONSTANT(cache->key.bits)), MASM_VALUE_OPERAND(value));
    baseline_slow_case(
        jit, SLOW_EXPECTED, masm_branch_test8(masm, IF_ZERO, REG_RESULT, immediate(1)));
}

static Access guard_key(Baseline *jit, MacroAssembler *masm, PropertyCache *cache)
{
    Access access = collect_entries(cache, jit->pc->b);
    jit->may_deopt &= !cache->is_megamorphic;
    if (access.count)
        baseline_guard(jit,
            masm_branch_value(masm, IF_NOT_EQUAL, baseline_value(jit, jit->pc->c, VALUE_T0),
                CONSTANT(cache->key.bits)));
    return access;
}

EMITTER(get_private)
{
    PropertyCache *cache = code_cache(jit->code, pc->d);
    Access access = guard_key(jit, masm, cache);
    emit_get(jit, cache, &access);
}

EMITTER(put_private)
{
    PropertyCache *cache = code_cache(jit->code, pc->d);
    Access access = guard_key(jit, masm, cache);
    emit_put(jit, cache, &access);
}

bool baseline_try_constant_key(Baseline *jit)
{
    const Instruction *pc = jit->pc;
    if (jit->profile != ELEMENT_NAMED || pc->opcode == OP_define_by_value)
        return false;
    const PropertyCache *cache = code_cache(jit->code, pc->d);
    if (cache->is_megamorphic || !cache->first.entry.structure)
        return false;
    if (pc->opcode == OP_put_by_value)
        baseline_emit_put_private(jit, &jit->masm, jit->pc);
    else
        baseline_emit_get_private(jit, &jit->masm, jit->pc);
    return true;
}

// A home object or a constructor is never a proxy.
EMITTER(get_prototype)
{
    Reg object = baseline_value(jit, pc->b, VALUE_T1).payload;
    ValueRegs result = baseline_new_value(jit);
    masm_load_pointer(masm, REG_T0, FIELD(object, Cell, structure));
    masm_load_pointer(masm, result.payload, FIELD(REG_T0, Structure, prototype));
    baseline_guard(jit, masm_branch_test_pointer(masm, IF_ZERO, result.payload, immediate(-1)));
    masm_box_cell(masm, result, result.payload);
    baseline_set(jit, pc->a, result, jit->slow.kind ? KNOWN_NOTHING : KNOWN_OBJECT);
}
