// Settling a long chain uses no stack, and pending reactions survive a collection.
asyncTest(async () => {
    const { promise, resolve } = Promise.withResolvers();
    let chained = promise;
    let nested = promise;
    for (let index = 0; index < 20000; index++) {
        chained = chained.then(value => value + 1);
        nested = new Promise(adopt => adopt(nested));
    }
    gc();
    resolve(0);
    assertSame(await chained, 20000);
    assertSame(await nested, 0);
});
