// setTimeout and its relatives, queueMicrotask and performance.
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

assert(Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 1000);
const [from, to] = [performance.mark("from"), performance.mark("to")];
assertDeepEqual(performance.measure("span", "from", "to"), {
    name: "span", entryType: "measure", startTime: from.startTime, duration: to.startTime - from.startTime });
assertThrows(SyntaxError, () => performance.measure("span", "absent"), "absent");
