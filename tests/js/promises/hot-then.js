// Hot code adds handlers and awaits by short cuts, which must notice when promises or values change.
const chain = freshFunction("promise, first, second", "return promise.then(first).catch(second);");
const relay = freshFunction("", "return async function (value) { await null; return [await value]; };")();
const produce = freshFunction("", "return async function* (value) { for (;;) yield value; };")();
const identity = value => value;
noInline(chain);

asyncTest(async () => {
    const items = produce({ plain: true });
    for (let round = 0; round < 15000; round++) {
        assertSame(await chain(Promise.resolve(round), value => Promise.resolve(value), identity), round);
        assert((await relay({ plain: true }))[0].plain && (await items.next()).value.plain);
    }
    assertReached("optimized", chain, relay);

    assertSame(await chain(Promise.reject(1), () => 2, reason => reason + 2), 3);
    assertSame(await chain(Promise.resolve(), () => Promise.reject(4), identity), 4);
    class Derived extends Promise {}
    assert(chain(Derived.resolve(), identity, identity) instanceof Derived);
    const circular = Promise.resolve().then(() => circular);
    assert(await circular.catch(identity) instanceof TypeError);

    // The same job waits for each `await`, and must forget that an earlier one was rejected.
    try {
        await Promise.reject(5);
    } catch {
        queueMicrotask(() => {});
        assertSame(await 6, 6);
    }

    // `then` is read when a promise is resolved, and `constructor` only when that is called.
    const log = [], inner = Promise.resolve(7);
    const outer = Promise.resolve().then(() => {
        queueMicrotask(() => {
            inner.then = () => log.push("late then");
            Object.defineProperty(inner, "constructor", { get: () => void log.push("constructor") });
        });
        return inner;
    });
    assertSame(await outer, 7);
    assertDeepEqual(log, ["constructor"]);

    Object.defineProperty(Object.prototype, "then", {
        configurable: true,
        get() { return this.plain ? resolve => resolve("adopted") : undefined; },
    });
    assertDeepEqual(await relay({ plain: true }), ["adopted"]);
    assertSame((await items.next()).value, "adopted");
    assertSame(await chain(Promise.resolve(), () => ({ plain: true }), identity), "adopted");
    delete Object.prototype.then;
});
