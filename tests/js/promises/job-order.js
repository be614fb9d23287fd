// Each way of waiting takes the number of jobs that the standard gives it, shortcuts or not.
async function ticksUntilSettled(make) {
    let ticks = 0;
    let isSettled = false;
    const mark = () => { isSettled = true; };
    make().then(mark, mark);
    for (; !isSettled && ticks < 100; ticks++)
        await undefined;
    return ticks;
}

class Derived extends Promise {}

asyncTest(async () => {
    const cases = [
        [1, () => Promise.resolve(1)],
        [1, async () => 1],
        [2, async () => { await 1; }],
        [2, async () => { await {}; }],
        [2, async () => { await Promise.resolve(); }],
        [4, async () => { await Derived.resolve(); }],
        [3, async () => Promise.resolve()],
        [3, async () => Promise.reject()],
        [2, async () => ({ then(resolve) { resolve(); } })],
        [2, () => Promise.resolve().then()],
        [4, () => Promise.resolve().finally(() => {})],
        [1, () => Promise.all([])],
        [2, () => Promise.all([1, Promise.resolve()])],
        [2, () => Derived.all([1, Derived.resolve()])],
        [2, () => Promise.any([Promise.reject()])],
        [2, () => Promise.race([1])],
        [2, () => (async function* () { yield 1; })().next()],
        [2, () => (async function* () {})().return(1)],
        [5, async () => { for await (const item of [1]); }],
    ];
    for (const [expected, make] of cases)
        assertSame(await ticksUntilSettled(make), expected, make);

    const order = [];
    const { promise, resolve } = Promise.withResolvers();
    for (let index = 0; index < 5; index++)
        promise.then(() => order.push(index));
    resolve();
    await promise;
    assertDeepEqual(order, [0, 1, 2, 3, 4]);
});
