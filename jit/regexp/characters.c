// Emits the tests of whether a character belongs to a set.
#include "assembler/target.h"

#if SKIPJACK_HAS_JIT

#include "jit/regexp/emitter.h"
#include "runtime/regexp/input.h"

enum { LATIN1_COUNT = 256, COLUMNS_PER_TABLE = 8, MAX_INLINE_BOUNDS = 6 };

// Returns the table, and in `mask` the bit of its entries that tells membership.
static const uint8_t *find_table(RegExpEmitter *jit, const uint32_t *bits, uint32_t *mask)
{
    uint32_t index = 0;
    while (index < jit->columns.count && memcmp(jit->columns.items[index].bits, bits, 32))
        index++;
    *mask = 1 << (index % COLUMNS_PER_TABLE);
    if (index < jit->columns.count)
        return jit->columns.items[index].table;
    bool is_first = *mask == 1;
    uint8_t *table = is_first ? arena_allocate(&jit->tables, LATIN1_COUNT)
                              : jit->columns.items[index - 1].table;
    if (!table || !vector_push(&jit->columns, (RegExpTableColumn) { bits, table })) {
        masm_fail(&jit->masm);
        return NULL;
    }
    for (uint32_t unit = 0; unit < LATIN1_COUNT; unit++)
        table[unit] = (is_first ? 0 : table[unit]) | (regexp_bit_test(bits, unit) ? *mask : 0);
    return table;
}

static Jump emit_range_test(RegExpEmitter *jit, uint32_t start, uint32_t end, bool when)
{
    MacroAssembler *masm = &jit->masm;
    if (end - start == 1)
        return masm_branch32(masm, when ? IF_EQUAL : IF_NOT_EQUAL, REG_UNIT, immediate(start));
    masm_sub32(masm, REG_SPARE, REG_UNIT, immediate(start));
    return masm_branch32(
        masm, when ? IF_BELOW : IF_ABOVE_OR_EQUAL, REG_SPARE, immediate(end - start));
}

static Jump emit_latin1_test(RegExpEmitter *jit, const uint32_t *bits, bool when)
{
    // The places at which membership changes.
    uint32_t edges[3] = { LATIN1_COUNT, LATIN1_COUNT }, edge_count = 0;
    for (uint32_t unit = 1; unit < LATIN1_COUNT && edge_count < COUNT_OF(edges); unit++) {
        if (regexp_bit_test(bits, unit) != regexp_bit_test(bits, unit - 1))
            edges[edge_count++] = unit;
    }
    bool jumps_outside = regexp_bit_test(bits, 0) == when;
    if (edge_count == 0)
        return jumps_outside ? masm_jump(&jit->masm) : (Jump) { 0 };
    if (edge_count <= 2)
        return emit_range_test(jit, edges[0], edges[1], !jumps_outside);
    uint32_t mask;
    masm_move(&jit->masm, REG_SPARE, immediate_pointer(find_table(jit, bits, &mask)));
    return masm_branch_test8(&jit->masm, when ? IF_NOT_ZERO : IF_ZERO,
        address_indexed(REG_SPARE, REG_UNIT, TIMES_1, 0), immediate(mask));
}

static Jump emit_branch_if_wide(RegExpEmitter *jit)
{
    return jit->is_wide ? masm_branch32(&jit->masm, IF_ABOVE, REG_UNIT, immediate(0xFF))
                        : (Jump) { 0 };
}

// For sets that have either every character past Latin-1 or none.
static Jump emit_uniform_test(RegExpEmitter *jit, const uint32_t *bits, bool has_wide, bool when)
{
    Jump wide = emit_branch_if_wide(jit);
    Jump taken = emit_latin1_test(jit, bits, when);
    if (has_wide == when)
        return jump_join(wide, taken);
    masm_link_here(&jit->masm, wide);
    return taken;
}

Jump emit_guard_test(RegExpEmitter *jit, const uint32_t *guard, bool when)
{
    return emit_uniform_test(jit, guard, regexp_bit_test(guard, REGEXP_NEXT_IS_WIDE), when);
}

static bool tells_wide_characters_apart(const RegExpGuard *guard)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < REGEXP_LATIN1_WORDS; i++)
        count += (uint32_t)__builtin_popcount(guard->wide_low_bytes[i]);
    return count && count <= LATIN1_COUNT / 4;
}

Jump emit_branch_if_low_byte_fails(RegExpEmitter *jit, const RegExpGuard *guard)
{
    MacroAssembler *masm = &jit->masm;
    if (!jit->is_wide || !tells_wide_characters_apart(guard))
        return (Jump) { 0 };
    Jump is_latin1 = masm_branch32(masm, IF_BELOW, REG_UNIT, immediate(LATIN1_COUNT));
    emit_load_last_unit(jit);
    masm_and32(masm, REG_UNIT, REG_UNIT, immediate(0xFF));
    Jump fails = emit_latin1_test(jit, guard->wide_low_bytes, false);
    emit_load_unit(jit, 0);
    masm_link_here(masm, is_latin1);
    return fails;
}

Jump emit_word_test(RegExpEmitter *jit, bool folds_case, bool when)
{
    Jump folds = { 0 };
    if (folds_case && jit->is_wide) {
        folds = emit_range_test(jit, LONG_S, LONG_S + 1, true);
        folds = jump_join(folds, emit_range_test(jit, KELVIN_SIGN, KELVIN_SIGN + 1, true));
    }
    Jump taken = emit_uniform_test(jit, regexp_word_bits, false, when);
    if (when)
        return jump_join(folds, taken);
    masm_link_here(&jit->masm, folds);
    return taken;
}

Jump emit_line_terminator_test(RegExpEmitter *jit, bool when)
{
    Jump found = emit_range_test(jit, '\n', '\n' + 1, true);
    if (jit->is_wide)
        found = jump_join(found, emit_range_test(jit, 0x2028, 0x202A, true));
    Jump last = emit_range_test(jit, '\r', '\r' + 1, when);
    if (when)
        return jump_join(found, last);
    masm_link_here(&jit->masm, found);
    return last;
}

static uint32_t count_reachable_bounds(const RegExpEmitter *jit, const RegExpSet *set)
{
    uint32_t count = 0;
    while (count < set->bound_count && set->bounds[count] <= largest_character(jit))
        count++;
    return count;
}

// A binary search, which ends in a jump to outcomes[is member]. It recurses at most 21 deep.
static void emit_bounds_search(
    RegExpEmitter *jit, const RegExpSet *set, uint32_t low, uint32_t high, JumpList outcomes[2])
{
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        Jump above = masm_branch32(
            &jit->masm, IF_ABOVE_OR_EQUAL, REG_UNIT, immediate(set->bounds[middle]));
        emit_bounds_search(jit, set, low, middle, outcomes);
        masm_link_here(&jit->masm, above);
        low = middle + 1;
    }
    jump_list_add(&outcomes[low % 2], masm_jump(&jit->masm));
}

static void emit_routine_call(RegExpEmitter *jit, const RegExpSet *set)
{
    uint32_t index = 0;
    while (index < jit->routines.count && jit->routines.items[index].set != set)
        index++;
    if (index == jit->routines.count
        && !vector_push(&jit->routines, (RegExpSetRoutine) { .set = set }))
        masm_fail(&jit->masm);
    else
        jump_list_add(&jit->routines.items[index].calls, masm_call(&jit->masm));
}

void emit_set_routines(RegExpEmitter *jit)
{
    for (uint32_t i = 0; i < jit->routines.count; i++) {
        RegExpSetRoutine *routine = &jit->routines.items[i];
        JumpList outcomes[2] = { 0 };
        masm_link_list_here(&jit->masm, &routine->calls);
        emit_bounds_search(
            jit, routine->set, 0, count_reachable_bounds(jit, routine->set), outcomes);
        for (int is_member = 0; is_member < 2; is_member++) {
            masm_link_list_here(&jit->masm, &outcomes[is_member]);
            masm_move32(&jit->masm, REG_SPARE, immediate(is_member));
            masm_return(&jit->masm);
        }
    }
}

// Whether its members past Latin-1 lie so close together that a table can tell them.
static bool has_narrow_span(const RegExpSet *set, uint32_t bound_count)
{
    return bound_count > 2 && bound_count % 2 == 0
        && set->bounds[bound_count - 1] - set->bounds[0] <= LATIN1_COUNT;
}

static void emit_span_test(
    RegExpEmitter *jit, const RegExpSet *set, uint32_t bound_count, JumpList outcomes[2])
{
    MacroAssembler *masm = &jit->masm;
    uint32_t start = set->bounds[0], mask;
    uint32_t *bits = arena_allocate(&jit->tables, sizeof(set->latin1));
    if (!bits)
        return masm_fail(masm);
    memset(bits, 0, sizeof(set->latin1));
    for (uint32_t index = 0; index < bound_count; index += 2) {
        for (uint32_t member = set->bounds[index]; member < set->bounds[index + 1]; member++)
            regexp_bit_set(bits, member - start);
    }
    jump_list_add(&outcomes[false], emit_range_test(jit, start, start + LATIN1_COUNT, false));
    masm_move(masm, REG_SPARE, immediate_pointer(find_table(jit, bits, &mask)));
    BaseIndex entry = address_indexed(REG_SPARE, REG_UNIT, TIMES_1, -(int32_t)start);
    jump_list_add(&outcomes[true], masm_branch_test8(masm, IF_NOT_ZERO, entry, immediate(mask)));
    jump_list_add(&outcomes[false], masm_jump(masm));
}

bool set_test_is_slow(const RegExpEmitter *jit, const RegExpSet *set)
{
    uint32_t bound_count = count_reachable_bounds(jit, set);
    return bound_count > MAX_INLINE_BOUNDS && !has_narrow_span(set, bound_count);
}

Jump emit_set_test(RegExpEmitter *jit, const RegExpSet *set, bool when)
{
    MacroAssembler *masm = &jit->masm;
    if (!jit->is_wide || !set->bound_count)
        return emit_uniform_test(jit, set->latin1, false, when);
    uint32_t bound_count = count_reachable_bounds(jit, set);
    if (bound_count == 1 && set->bounds[0] == LATIN1_COUNT)
        return emit_uniform_test(jit, set->latin1, true, when);

    JumpList outcomes[2] = { 0 };
    Jump is_latin1 = masm_branch32(masm, IF_BELOW, REG_UNIT, immediate(LATIN1_COUNT));
    if (has_narrow_span(set, bound_count)) {
        emit_span_test(jit, set, bound_count, outcomes);
    } else if (bound_count <= MAX_INLINE_BOUNDS) {
        emit_bounds_search(jit, set, 0, bound_count, outcomes);
    } else {
        emit_routine_call(jit, set);
        jump_list_add(&outcomes[true], masm_branch32(masm, IF_EQUAL, REG_SPARE, immediate(1)));
        jump_list_add(&outcomes[false], masm_jump(masm));
    }
    masm_link_here(masm, is_latin1);
    jump_list_add(&outcomes[when], emit_latin1_test(jit, set->latin1, when));
    masm_link_list_here(masm, &outcomes[!when]);
    return outcomes[when].jumps;
}

#endif
