// Checks that every write of code is flushed before it can run, since emulators hide a miss.
//
// The linker sends the engine's calls of mprotect, and of the system's function that flushes,
// through this file. It keeps what a real instruction cache might hold.
#include "assembler/target.h"

// The cache of an x86 follows writes by itself, and the built-in does nothing.
#if SKIPJACK_HAS_JIT && !SKIPJACK_TARGET_X86_64

#include "api/engine.h"
#include "assembler/code_allocator.h"
#include "runtime/builtins/builtin.h"
#include "tests/unit/test.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef struct CacheModel {
    const uint8_t *pages; // Those that are writable now.
    size_t size;
    uint8_t *cached; // Their contents before the write, but for what has been flushed since.
    unsigned write_count;
    unsigned stale_count;
} CacheModel;

static _Thread_local CacheModel *model;

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
int __real_mprotect(void *pages, size_t size, int protection);

int __wrap_mprotect(void *pages, size_t size, int protection)
{
    int result = __real_mprotect(pages, size, protection);
    if (model && protection == (PROT_READ | PROT_WRITE)) {
        model->pages = pages;
        model->size = size;
        model->cached = memcpy(realloc(model->cached, size), pages, size);
    } else if (model && protection == (PROT_READ | PROT_EXEC)) {
        model->write_count++;
        model->stale_count += pages != model->pages || size != model->size
            || memcmp(model->cached, pages, size) != 0;
    }
    return result;
}

static void note_flush(const uint8_t *start, const uint8_t *end)
{
    if (model && start >= model->pages && end <= model->pages + model->size)
        memcpy(model->cached + (start - model->pages), start, (size_t)(end - start));
}

#if SKIPJACK_TARGET_RISCV64
int __real___riscv_flush_icache(void *start, void *end, unsigned long flags);

int __wrap___riscv_flush_icache(void *start, void *end, unsigned long flags)
{
    note_flush(start, end);
    return __real___riscv_flush_icache(start, end, flags);
}
#else
void __real___clear_cache(void *start, void *end);

void __wrap___clear_cache(void *start, void *end)
{
    note_flush(start, end);
    __real___clear_cache(start, end);
}
#endif
// NOLINTEND(bugprone-reserved-identifier)

TEST(instruction_cache, the_model_notices_a_byte_that_is_not_flushed)
{
    CodeAllocator allocator = { 0 };
    MachineCode code;
    REQUIRE(code_allocator_allocate(&allocator, 64, &code));
    CacheModel cache = { 0 };
    model = &cache;
    CHECK(code_allocator_begin_write(&allocator, code));
    memset(code.start, 1, code.size);
    CHECK(code_allocator_end_write(&allocator, code));
    CHECK_EQUAL(cache.stale_count, 0);

    CHECK(code_allocator_begin_write(&allocator, code));
    memset(code.start, 2, code.size);
    CHECK(code_allocator_end_write(&allocator, (MachineCode) { code.start + 1, code.size - 1 }));
    CHECK_EQUAL(cache.stale_count, 1);
    model = NULL;
    free(cache.cached);
    code_allocator_release(&allocator);
}

TEST(instruction_cache, both_compilers_flush_all_that_they_write)
{
    static const char *const scripts[] = {
        "var add = (a, b) => a + b; for (const x of [1, 0.5, 'a', {}]) add(x, x), add(x, x)",
        "for (let i = 0; i < 20; i++) Function('a', 'a.x++;'.repeat(i * i))({ x: 0 })",
        "for (let i = 0; i < 20; i++) pattern.test('xaab'), pattern.test('\\u0100aab')",
    };
    Options options = options_default();
    options.force_eager_compilation = true;
    Vm *vm = engine_create(&options);
    Realm *realm = vm ? realm_create(vm) : NULL;
    VmEntry entry;
    REQUIRE(realm && vm_enter(vm, realm, &entry));
    script_evaluate(
        vm, string_from_ascii(vm, "var pattern = /a+[b-y]/"), NULL, NULL, SOURCE_SCRIPT);
    CacheModel cache = { 0 };
    model = &cache;
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        cache.write_count = 0;
        script_evaluate(vm, string_from_ascii(vm, scripts[i]), NULL, NULL, SOURCE_SCRIPT);
        CHECK(!vm_has_exception(vm));
        CHECK(cache.write_count >= 3); // More than the script's own code.
    }
    CHECK_EQUAL(cache.stale_count, 0);
    model = NULL;
    free(cache.cached);
    vm_leave(vm, &entry);
    engine_destroy(vm);
}

#endif
