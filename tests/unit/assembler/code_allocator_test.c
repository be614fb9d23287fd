// Checks reuse, accounting and page protection in the allocator of executable memory.
#include "assembler/code_allocator.h"
#include "tests/unit/assembler/random.h"
#include "tests/unit/test.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void check_protection(const void *address, const char *expected)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    REQUIRE(maps);
    uintptr_t start, end;
    char protection[5] = "";
    while (fscanf(maps, "%" SCNxPTR "-%" SCNxPTR " %4s%*[^\n]", &start, &end, protection) == 3
        && (uintptr_t)address - start >= end - start)
        protection[0] = '\0';
    fclose(maps);
    CHECK_STRING(protection, expected);
}

TEST(code_allocator, is_never_writable_and_executable)
{
    CodeAllocator allocator = { 0 };
    MachineCode code;
    REQUIRE(code_allocator_allocate(&allocator, 100, &code));
    check_protection(code.start, "r-xp");
    CHECK(code_allocator_begin_write(&allocator, code));
    check_protection(code.start, "rw-p");
    CHECK(code_allocator_end_write(&allocator, code));
    check_protection(code.start, "r-xp");
    code_allocator_release(&allocator);
}

TEST(code_allocator, reuses_memory_without_overlap)
{
    CodeAllocator allocator = { 0 };
    MachineCode live[64] = { 0 };
    uint64_t seed = 1;
    for (int step = 0; step < 20000; step++) {
        MachineCode *code = &live[random_below(&seed, COUNT_OF(live))];
        code_allocator_free(&allocator, code);
        unsigned size = 1 + random_below(&seed, step % 100 ? 20000 : 600000);
        REQUIRE(code_allocator_allocate(&allocator, size, code));
        code_allocator_shrink(&allocator, code, 1 + random_below(&seed, size));
        REQUIRE((uintptr_t)code->start % CODE_ALIGNMENT == 0);
        size_t used = 0;
        for (MachineCode *other = live; other < live + COUNT_OF(live); other++) {
            used += round_up(other->size, CODE_ALIGNMENT);
            REQUIRE(other == code || (uintptr_t)other->start + other->size <= (uintptr_t)code->start
                || (uintptr_t)other->start >= (uintptr_t)code->start + code->size);
        }
        REQUIRE(allocator.used_bytes == used && allocator.mapped_bytes < 8 << 20);
    }
    for (size_t i = 0; i < COUNT_OF(live); i++)
        code_allocator_free(&allocator, &live[i]);
    CHECK_EQUAL(allocator.used_bytes, 0);
    CHECK(allocator.mapped_bytes <= 256 << 10);
    code_allocator_release(&allocator);
}

TEST(code_allocator, refuses_an_absurd_size)
{
    CodeAllocator allocator = { 0 };
    MachineCode code;
    CHECK(!code_allocator_allocate(&allocator, SIZE_MAX, &code));
    CHECK(!allocator.is_refused && !allocator.mapped_bytes);
}
