// WeakRef holds its target to the end of the job; FinalizationRegistry reports each loss once.
const nextJob = () => new Promise(resolve => setTimeout(resolve, 0));
const COUNT = 400;

asyncTest(async () => {
    const references = Array.from({ length: COUNT }, (_, index) => new WeakRef({ index }));
    gc();
    assert(references.every((reference, index) => reference.deref().index === index));
    await nextJob();
    gc();
    assert(references.filter(reference => reference.deref()).length < COUNT / 4);

    const reported = [], registry = new FinalizationRegistry(held => reported.push(held.name));
    const survivor = {}, before = {}, after = {};
    registry.register(survivor, { name: "survivor" }, survivor);
    for (let index = 0; index < COUNT; index++) {
        const target = {};
        registry.register(target, { name: index }, target);
        registry.register({}, { name: "unregistered before" }, before);
        registry.register({}, { name: "unregistered after" }, after);
    }
    assertSame(registry.unregister(before), true);
    gc();
    assertSame(registry.unregister(after), true);
    assertSame(reported.length, 0, "callbacks wait for a job of their own");
    await nextJob();
    gc();
    await nextJob();
    assert(reported.length > COUNT * 3 / 4);
    assert(reported.every(name => typeof name === "number"));
    assertSame(new Set(reported).size, reported.length);
    assertSame(registry.unregister(before), false);
    assertSame(registry.unregister(survivor), true);
});
