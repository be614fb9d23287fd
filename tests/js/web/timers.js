// setTimeout and its relatives, and queueMicrotask.
const delay = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

assertThrows(TypeError, () => setTimeout("code"), "not a function");
assertThrows(TypeError, () => setInterval(), "not a function");
assertThrows(TypeError, () => queueMicrotask({}), "not a function");
for (const unknown of [undefined, null, 0, -1, 1e9, "text", {}])
    assertSame(clearTimeout(unknown), undefined);

asyncTest(async () => {
    const log = [];
    const note = (...values) => log.push(values.join(""));
    const first = setTimeout(note, undefined, "a", 1);
    assertSame(setTimeout(note, -5, "b"), first + 1);
    setTimeout(() => { queueMicrotask(() => note("job")); clearInterval(String(doomed)); }, NaN);
    const doomed = setTimeout(note, 0, "cleared");
    setTimeout(note, 0, "c");
    queueMicrotask(function () { "use strict"; note(this, arguments.length); });
    Promise.resolve("then").then(note);
    await delay(0);
    assertDeepEqual(log, ["0", "then", "a1", "b", "job", "c"]);
});

asyncTest(async () => {
    let turns = 0;
    const start = performance.now();
    await new Promise(resolve => {
        const id = setInterval(step => (turns += step) === 3 && resolve(clearTimeout(id)), 2, 1);
    });
    assert(performance.now() - start >= 6, "no turn comes early");
    await delay(10);
    assertSame(turns, 3);
});

// Among many that are set and cleared, the survivors all run, and none overtakes an earlier one
// whose delay was no longer.
asyncTest(async () => {
    let seed = 1;
    const random = limit => (seed = seed * 48271 % 2147483647) % limit;
    const timers = [], fired = [];
    for (let index = 0; index < 300; index++) {
        const timer = { index, wait: random(8) };
        timer.id = setTimeout(() => fired.push(timer), timer.wait);
        timers.push(timer);
        if (!random(3))
            clearTimeout(timers.splice(random(timers.length), 1)[0].id);
    }
    await delay(8);
    assertDeepEqual(fired.toSorted((a, b) => a.index - b.index), timers);
    fired.forEach((timer, place) => assert(
        !fired.slice(place).some(later => later.index < timer.index && later.wait <= timer.wait)));
});

// One realm cannot clear another's timers.
asyncTest(() => new Promise(resolve => $262.createRealm().global.clearTimeout(setTimeout(resolve))));

// A delay is a WebIDL `long`: it loses its fraction and wraps, and then a negative one is zero.
asyncTest(async () => {
    const zeros = [0.9, 0, 2 ** 31, Infinity, 2 ** 32, -1, "0.5", null, 2 ** 53, { valueOf: () => 0.1 }];
    for (const set of [setTimeout, setInterval]) {
        const order = [];
        const ids = zeros.map((wait, index) => set(() => { order.push(index); clearTimeout(ids[index]); }, wait));
        const wrapped = set(() => order.push("wrapped to a day"), 864e5 - 2 ** 32);
        await delay(0);
        ids.concat(wrapped).forEach(clearTimeout);
        assertDeepEqual(order, [...zeros.keys()]);
    }
});
assertThrows(TypeError, () => setTimeout(Object, 1n));
assertThrows(TypeError, () => clearTimeout(Symbol()));

// So is an id.
asyncTest(async () => {
    const ran = [];
    for (const disguise of [id => id + 0.5, id => id + 2 ** 32, id => [id]])
        clearTimeout(disguise(setTimeout(() => ran.push(disguise))));
    await delay(0);
    assertDeepEqual(ran, []);
});

// An interval starts again after its callback, so it comes after a timer of equal delay set there.
asyncTest(async () => {
    const log = [];
    await new Promise(resolve => {
        const id = setInterval(() => {
            if (log.push("turn") > 4)
                resolve(clearInterval(id));
            else
                setTimeout(() => log.push("timeout"), 3);
        }, 3);
    });
    assertDeepEqual(log, ["turn", "timeout", "turn", "timeout", "turn"]);
});
