// Many waits on one buffer: each address wakes its oldest first, and timeouts come in their order.
asyncTest(async () => {
    const cells = new Int32Array(new SharedArrayBuffer(4 * 300));
    const queues = Array.from(cells, () => []), expected = [], woken = [];
    let seed = 7;
    const random = limit => (seed = seed * 48271 % 2147483647) % limit;
    for (let id = 0; id < 6000; id++) {
        const index = random(cells.length);
        if (random(3)) {
            queues[index].push(id);
            Atomics.waitAsync(cells, index, 0, random(2) ? 1e6 + random(1e6) : Infinity).value
                .then(outcome => woken.push(`${id} ${outcome}`));
        } else {
            const count = random(4), oldest = queues[index].splice(0, count);
            assertSame(Atomics.notify(cells, index, count), oldest.length);
            expected.push(...oldest);
        }
    }
    queues.forEach((queue, index) => {
        assertSame(Atomics.notify(cells, index), queue.length);
        expected.push(...queue);
    });
    await null;
    assertDeepEqual(woken, expected.map(id => `${id} ok`));

    // The later a wait starts, the longer it lasts, so a pause between them changes nothing.
    const ended = [], forever = Atomics.waitAsync(cells, 0, 0).value;
    await Promise.all([1, 2, 3, 4].map(id => Atomics.waitAsync(cells, id % 2, 0, id).value
        .then(outcome => ended.push(`${id} ${outcome}`))));
    assertDeepEqual(ended, [1, 2, 3, 4].map(id => `${id} timed-out`));
    assertSame(Atomics.notify(cells, 0), 1);
    assertSame(await forever, "ok");
});
