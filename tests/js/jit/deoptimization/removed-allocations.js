// An object that was never made appears, once and whole, when something needs it.
load("../fixtures/warm.js");

let seen;
function pair(left, right, addend) {
    const inner = { left, right }, outer = { inner, again: inner, items: [left, right] };
    if (left > right)
        inner.left = -1;
    const sum = left + addend;
    if (typeof sum === "string")
        seen = outer;
    return sum + outer.inner.left;
}
warm(iteration => pair(iteration & 3, 2, 1), pair);
assertSame(pair(3, 2, "x"), "3x-1");
assertDeepEqual(seen.inner, { left: -1, right: 2 });
assertSame(seen.inner, seen.again, "identity");
seen.items.push(7, 8, 9);
assertDeepEqual(seen.items, [3, 2, 7, 8, 9]);

function accumulate(values) {
    let sum = 0;
    values.forEach(value => { sum += value; });
    return sum;
}
warm(() => accumulate([1, 2, 3]), accumulate);
assertSame(accumulate([1, 2, "3", 4]), "334", "a closure and its scope");

function walk(steps, step) {
    const position = { x: 0, y: 0.5 };
    for (let iteration = 0; iteration < steps; iteration++) {
        position.x += step;
        position.y *= 2;
    }
    return `${position.x} ${position.y}`;
}
warm(() => walk(3, 1), walk);
assertSame(walk(4, 1e9), "4000000000 8", "fields that a loop changes");

function fail(value) { if (value < 0) throw new RangeError(); }
noInline(fail);
function guarded(value) {
    const box = { value };
    try {
        box.value++;
        fail(value);
        box.value++;
    } catch {
        return box;
    }
    return box.value;
}
warm(guarded);
assertDeepEqual(guarded(-5), { value: -4 }, "a handler");

// Only spill slots hold these while the collector runs.
function collect(isDue) { if (isDue) gc(); }
noInline(collect);
function hold(iteration, isDue) {
    const box = { text: `t${iteration}`, list: new Array(40).fill(iteration) };
    collect(isDue);
    const litter = new Array(40).fill(-1);
    return box.text + box.list[39] + litter[0];
}
warm(iteration => assertSame(hold(iteration, iteration % 3000 === 0), `t${iteration}${iteration}-1`), hold);
