// Shortcuts for untouched promises end as soon as a script could tell the difference.
asyncTest(async () => {
    const use = () => Promise.all([new Promise(resolve => resolve(Promise.resolve(1)))]);
    for (let iteration = 0; iteration < 50; iteration++)
        await use();

    const { then } = Promise.prototype;
    let calls = 0;
    Promise.prototype.then = function (...handlers) {
        calls++;
        return then.apply(this, handlers);
    };
    assertDeepEqual(await use(), [1]);
    assertSame(calls, 2, "calls of then");
    Promise.prototype.then = then;

    let reads = 0;
    Object.defineProperty(Promise, Symbol.species, { get() { reads++; return Promise; } });
    assertDeepEqual(await use(), [1]);
    assertSame(reads, 2, "reads of Symbol.species");
});
