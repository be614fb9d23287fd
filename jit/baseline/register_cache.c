// Keeps track of which frame registers are mirrored, and what is known of their values.
#include "jit/baseline/register_cache.h"

static int find_owner(const int32_t *owners, int count, int32_t owner)
{
    for (int index = 0; index < count; index++) {
        if (owners[index] == owner)
            return index;
    }
    return -1;
}

int registers_find_value(const RegisterCache *cache, int32_t owner)
{
    return find_owner(cache->mirrors.values, ALLOCATABLE_VALUE_COUNT, owner);
}

int registers_find_float(const RegisterCache *cache, int32_t owner)
{
    return find_owner(cache->mirrors.floats, ALLOCATABLE_FLOAT_COUNT, owner);
}

Fact registers_fact(const RegisterCache *cache, int32_t owner)
{
    for (int index = 0; index < FACT_COUNT; index++) {
        if (cache->facts[index].owner == owner)
            return cache->facts[index];
    }
    int mirror = registers_find_value(cache, owner);
    if (mirror >= 0 && cache->mirrors.is_unboxed[mirror])
        return (Fact) { .owner = owner, .known = KNOWN_INT32 };
    return (Fact) { .owner = owner,
        .known = registers_find_float(cache, owner) >= 0 ? KNOWN_NUMBER : KNOWN_NOTHING };
}

void registers_set_fact(RegisterCache *cache, Fact fact)
{
    if (!fact.known)
        return;
    int replaced = FACT_COUNT - 1;
    for (int index = FACT_COUNT - 1; index >= 0; index--) {
        if (cache->facts[index].owner == fact.owner) {
            replaced = index;
            break;
        }
        if (!cache->facts[index].owner)
            replaced = index;
    }
    memmove(cache->facts + 1, cache->facts, (size_t)replaced * sizeof(Fact));
    cache->facts[0] = fact;
}

static void forget_owner(int32_t *owner, int32_t first, int32_t last)
{
    if (*owner >= first && *owner <= last)
        *owner = 0;
}

void registers_forget(RegisterCache *cache, int32_t first, int32_t last)
{
    for (int index = 0; index < ALLOCATABLE_VALUE_COUNT; index++)
        forget_owner(&cache->mirrors.values[index], first, last);
    for (int index = 0; index < ALLOCATABLE_FLOAT_COUNT; index++)
        forget_owner(&cache->mirrors.floats[index], first, last);
    for (int index = 0; index < FACT_COUNT; index++)
        forget_owner(&cache->facts[index].owner, first, last);
    forget_owner(&cache->dirty_object, first, last);
}

void registers_forget_structures(RegisterCache *cache)
{
    for (int index = 0; index < FACT_COUNT; index++)
        cache->facts[index].structure = NULL;
}

void registers_forget_floats(RegisterCache *cache)
{
    memset(cache->mirrors.floats, 0, sizeof(cache->mirrors.floats));
}

void registers_forget_clobbered_by_c(RegisterCache *cache)
{
    for (unsigned index = 0; index < ALLOCATABLE_VALUE_COUNT; index++) {
        if (!reg_is_preserved_by_c(allocatable_value_regs(index).payload))
            cache->mirrors.values[index] = 0;
    }
    registers_forget_floats(cache);
    cache->dirty_object = 0;
}

void registers_forget_after_call(RegisterCache *cache)
{
    cache->mirrors = (Mirrors) { 0 };
    cache->dirty_object = 0;
    registers_forget_structures(cache);
}

static Known join_known(Known left, Known right)
{
    if (left == right)
        return left;
    if (known_is_number(left) && known_is_number(right))
        return KNOWN_NUMBER;
    if (known_is_object(left) && known_is_object(right))
        return KNOWN_OBJECT;
    return left >= KNOWN_CELL && right >= KNOWN_CELL ? KNOWN_CELL : KNOWN_NOTHING;
}

void registers_join(RegisterCache *cache, const RegisterCache *other)
{
    if (cache->dirty_object != other->dirty_object)
        cache->dirty_object = 0;
    Mirrors *mirrors = &cache->mirrors;
    for (int index = 0; index < ALLOCATABLE_VALUE_COUNT; index++) {
        if (mirrors->values[index] != other->mirrors.values[index]
            || mirrors->is_unboxed[index] != other->mirrors.is_unboxed[index])
            mirrors->values[index] = 0;
    }
    for (int index = 0; index < ALLOCATABLE_FLOAT_COUNT; index++) {
        if (mirrors->floats[index] != other->mirrors.floats[index])
            mirrors->floats[index] = 0;
    }
    for (Fact *fact = cache->facts; fact < cache->facts + FACT_COUNT; fact++) {
        if (!fact->owner)
            continue;
        Fact theirs = registers_fact(other, fact->owner);
        fact->known = join_known(fact->known, theirs.known);
        if (fact->structure != theirs.structure)
            fact->structure = NULL;
        if (!fact->known)
            fact->owner = 0;
    }
}
