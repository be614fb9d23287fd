// Resources are disposed of once, the latest first, and no error is lost.
const log = [];
const resource = name => ({ [Symbol.dispose]() { log.push(name); } });

const stack = new DisposableStack();
stack.use(resource("used"));
stack.use(null);
stack.defer(() => { throw "earlier"; });
stack.adopt("adopted", value => log.push(value));
stack.defer(() => { throw "later"; });
assertThrows(TypeError, () => stack.use({}), "Symbol.dispose");
const moved = stack.move();
assertThrows(ReferenceError, () => stack.defer(() => {}), "already disposed");
stack.dispose();
assertDeepEqual(log, []);
const error = assertThrows(SuppressedError, () => moved.dispose());
assertDeepEqual([error.error, error.suppressed], ["earlier", "later"]);
moved.dispose();
assertDeepEqual(log.splice(0), ["adopted", "used"]);

asyncTest(async () => {
    {
        await using outer = new AsyncDisposableStack();
        outer.use(resource("synchronous"));
        outer.use({ [Symbol.dispose]: () => new Promise(() => {}) });
        outer.defer(async () => { await 0; log.push("slow"); });
        using inner = resource("inner");
    }
    assertDeepEqual(log, ["inner", "slow", "synchronous"]);

    const failing = new AsyncDisposableStack();
    failing.defer(() => { throw "thrown"; });
    failing.defer(() => Promise.reject("rejected"));
    const error = await failing.disposeAsync().catch(reason => reason);
    assertDeepEqual([error.error, error.suppressed], ["thrown", "rejected"]);
});
