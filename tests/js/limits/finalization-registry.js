// flags: --memoryLimit=2
// Registrations whose targets have died must be cleaned up before they fill the limit.
asyncTest(async () => {
    const COUNT = 100000;
    let cleaned = 0;
    const registry = globalThis.registry = new FinalizationRegistry(() => cleaned++);
    for (let i = 0; i < COUNT; i++) {
        const target = {};
        registry.register(target, [i, i], i % 2 ? target : undefined);
        if (i % 100 === 0)
            await null;
    }
    assert(cleaned > COUNT / 2);
});
