// yield* steps a built-in iterator directly, which a script cannot tell from calling its `next`.
function* over(iterable) {
    try {
        yield `result ${yield* iterable}`;
    } catch (error) {
        yield `caught ${error.message}`;
    }
}
function* nested(iterable) { yield* over(iterable); }

for (const delegate of [over, nested]) {
    for (let turn = 0; turn < 300; turn++) {
        for (const iterable of [[1, 2], [], "ab", new Set([1]), new Map([[1, 2]]), new Uint8Array(2)])
            assertDeepEqual([...delegate(iterable)], [...iterable, "result undefined"]);
    }
    assertDeepEqual([...delegate([1, 2].values().map(value => value * 2))], [2, 4, "result undefined"]);

    const throwing = Object.defineProperty([1], 1, { get() { throw new Error("getter"); } });
    assertDeepEqual([...delegate(throwing)], [1, "caught getter"]);

    const reentrant = delegate(Object.defineProperty([1], 1, { get: () => reentrant.next() }));
    assertDeepEqual([...reentrant], [1, "caught Generator is already running"]);

    const growing = [1], steps = delegate(growing);
    assertDeepEqual(steps.next(), { value: 1, done: false });
    growing.push(2);
    assertDeepEqual(steps.next(), { value: 2, done: false });
    assertSame(steps.throw(new Error).value, "caught The iterator has no 'throw' method");

    const closed = delegate(Object.assign([1, 2].values(), { return: () => ({ value: "closed", done: true }) }));
    closed.next();
    assertDeepEqual(closed.return(), { value: "closed", done: true });

    for (const receiver of [{}, over([])]) {
        const borrowed = Object.assign(receiver, { next: [].values().next, [Symbol.iterator]: () => receiver });
        assert(delegate(borrowed).next().value.startsWith("caught"), "next refuses another receiver");
    }
}

// A hot loop takes an array's elements from the delegating generator with no call.
function gather(iterable, limit) {
    const items = [];
    for (const item of over(iterable)) {
        if (items.push(item) === limit)
            break;
    }
    return items;
}
for (let turn = 0; turn < 8000; turn++)
    gather([1, 2, 3, 4], 9);
assertReached("optimized", gather);
assertDeepEqual(gather([1, , 3], 9), [1, undefined, 3, "result undefined"]);
assertDeepEqual(gather([1, 2, 3], 2), [1, 2]);
assertDeepEqual(gather([7, 8].keys(), 9), [0, 1, "result undefined"]);
assertDeepEqual(gather(new Int8Array([7, 8]), 9), [7, 8, "result undefined"]);
assertDeepEqual(gather(over([7]), 9), [7, "result undefined", "result undefined"]);
