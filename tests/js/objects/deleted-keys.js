// Tables give back the space of deleted keys, and keep the rest as they were.
function growth(work) {
    const before = (gc(), gc());
    const kept = work();
    const after = (gc(), gc());
    assert(kept);
    return after - before;
}
const COUNT = 200000, LITTLE = 400000;

for (const make of [() => ({}), () => [], function () { return arguments; }]) {
    assert(growth(() => {
        const pending = make();
        for (let id = 0; id < COUNT; id++) {
            pending[id] = id;
            delete pending[id - 3];
        }
        assertDeepEqual(Object.values(pending), [COUNT - 3, COUNT - 2, COUNT - 1]);
        return pending;
    }) < LITTLE, "rising ids");
}

assert(growth(() => {
    const tables = [{}, []];
    for (let id = 0; id < COUNT; id++) tables[0][id] = tables[1][id] = id;
    for (let id = 0; id < COUNT; id++) {
        if (id % 50000 !== 7) delete tables[0][id], delete tables[1][id];
    }
    for (const table of tables) assertDeepEqual(Object.keys(table), ["7", "50007", "100007", "150007"]);
    assertSame(tables[1].length, COUNT);
    return tables;
}) < LITTLE, "two tables that are emptied in turn");

assert(growth(() => {
    const truncated = Array(COUNT).fill(1), drained = Array.from(truncated.keys());
    truncated.length = 2;
    while (drained.length > 20) drained.shift();
    assertDeepEqual(truncated, [1, 1]);
    assertSame(drained[0] + drained[19], 2 * COUNT - 21);
    return [truncated, drained];
}) < LITTLE, "arrays that became short");

const keys = Array.from({ length: COUNT / 4 }, () => ({}));
assert(growth(() => {
    const map = new WeakMap;
    keys.forEach((key, index) => map.set(key, index));
    for (let index = 1; index < keys.length; index++) assert(map.delete(keys[index]));
    assertSame(map.get(keys[0]), 0);
    return map;
}) < LITTLE, "a WeakMap");

// Values move when a dictionary shrinks, under code that has cached where they were.
for (const holder of [{}, function () {}, globalThis]) {
    const prototype = holder.prototype, heir = Object.create(holder);
    for (let i = 0; i < 2000; i++) holder[`key${i}`] = i;
    const read = Function("holder", "heir", "return holder.key1999 + heir.key1998 + (globalThis.key1997 ?? 1997)");
    for (let i = 0; i < 1990; i++) {
        assertSame(read(holder, heir), 5994);
        delete holder[`key${i}`];
    }
    for (let i = 0; i < 100; i++) holder[`later${i}`] = -i;
    for (let i = 1990; i < 2000; i++) assertSame(holder[`key${i}`], i);
    for (let i = 0; i < 100; i++) assertSame(heir[`later${i}`], -i);
    assertSame(holder.prototype, prototype);
}

// A seeded walk that fills and empties an array, against a Map.
let seed = 1;
const random = limit => (seed = seed * 48271 % 2147483647) % limit;
const array = [], model = new Map;
for (let round = 0; round < 6; round++) {
    for (let step = 0; step < 12000; step++) {
        const index = random(2000);
        if (round % 2 ? step % 200 : !(step % 20)) delete array[index], model.delete(index);
        else array[index] = step, model.set(index, step);
    }
    assertDeepEqual(Object.entries(array), [...model].sort((a, b) => a[0] - b[0]).map(([key, value]) => [`${key}`, value]));
}
