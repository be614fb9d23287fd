// Threads share memory, see it grow, and wake each other.
const AGENTS = 2, ITERATIONS = 2000;
const [COUNTER, STARTED, FINISHED] = [0, 1, 2];
for (let index = 0; index < AGENTS; index++) {
    $262.agent.start(`$262.agent.receiveBroadcast(buffer => {
        const cells = new Int32Array(buffer);
        Atomics.wait(cells, ${STARTED}, 0);
        for (let iteration = 0; iteration < ${ITERATIONS}; iteration++)
            Atomics.add(cells, ${COUNTER}, 1);
        if (Atomics.add(cells, ${FINISHED}, 1) === ${AGENTS - 1}) {
            buffer.grow(64);
            cells[15] = 99;
            Atomics.notify(cells, 3);
        }
    })`);
}

asyncTest(async () => {
    const cells = new Int32Array(new SharedArrayBuffer(16, { maxByteLength: 64 }));
    const lengthOf = array => array.length;
    for (let iteration = 0; iteration < 100; iteration++)
        assertSame(lengthOf(iteration % 2 ? cells : new Int32Array(4)), 4);

    assertSame(Atomics.wait(cells, 0, 1), "not-equal");
    assertSame(Atomics.wait(cells, 0, 0, 1), "timed-out");
    assertSame(await Atomics.waitAsync(cells, 0, 0, 1).value, "timed-out");
    const first = Atomics.waitAsync(cells, 0, 0).value, second = Atomics.waitAsync(cells, 0, 0, 5).value;
    assertSame(Atomics.notify(cells, 0, 1), 1);
    assertDeepEqual([await first, await second], ["ok", "timed-out"]);

    const done = Atomics.waitAsync(cells, 3, 0).value;
    $262.agent.broadcast(cells.buffer);
    Atomics.store(cells, STARTED, 1);
    Atomics.notify(cells, STARTED);
    assertSame(await done, "ok");
    assertDeepEqual([lengthOf(cells), cells[15], cells[COUNTER]], [16, 99, AGENTS * ITERATIONS]);
});
