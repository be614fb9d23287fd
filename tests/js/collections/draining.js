// Spreading and copying a Map, a Set, a typed array or a string skip the steps only if nothing can tell.
const entries = [[1, "a"], [2, "b"], [3, "c"]];
const map = new Map(entries), set = new Set([1, 2, 3]);

assertDeepEqual([[0, ...set, 4], [...map], [...map.keys()], [...map.values()], [...set.entries()]],
    [[0, 1, 2, 3, 4], entries, [1, 2, 3], ["a", "b", "c"], [[1, 1], [2, 2], [3, 3]]]);
assertDeepEqual([[...new Map(map)], [...new Set(map)], [...new Set(map.values())], [...new Map(set.entries())]],
    [entries, entries, ["a", "b", "c"], [[1, 1], [2, 2], [3, 3]]]);
assertThrows(TypeError, () => new Map(set));
assertThrows(TypeError, () => new Map(map.keys()));
assertDeepEqual([...new Map([[1, 2], [3], [, 4], { 0: 5, 1: 6 }, [7, 8]])], [[1, 2], [3, undefined], [undefined, 4], [5, 6], [7, 8]]);

// A copy is a table of its own, whatever had been deleted from the original.
for (const size of [0, 3, 4, 100]) {
    for (const deleted of [0, 1, size]) {
        const keys = [...Array(size).keys()], original = new Set(keys);
        keys.splice(0, deleted).forEach(key => original.delete(key));
        const copy = new Set(original).add("new");
        assertDeepEqual([[...original], [...copy], keys.every(key => copy.has(key))], [keys, [...keys, "new"], true]);
    }
}

// An iterator goes on from where it was, and is finished afterwards.
for (const drain of [iterator => [...iterator], iterator => Array.from(iterator), iterator => [...new Set(iterator)]]) {
    for (const taken of [0, 1]) {
        const growing = new Set(set), iterator = growing.values();
        if (taken)
            iterator.next();
        assertDeepEqual(drain(iterator), [1, 2, 3].slice(taken));
        growing.add(4);
        assertSame(iterator.next().done, true);
    }
}
const cleared = new Set(set), started = cleared.values();
started.next();
cleared.clear();
cleared.add(5);
assertDeepEqual([...started], [5]);

for (const Type of [Int8Array, Uint8ClampedArray, Uint16Array, Int32Array, Uint32Array, Float16Array, Float32Array, Float64Array]) {
    const source = [1, -1, 300, 70000, 2.5, -0, NaN, 3], typed = new Type(source), stored = new Type(source.length);
    source.forEach((number, index) => { stored[index] = number; });
    assertDeepEqual([...typed], source.map((_, index) => stored[index]));
}
assertDeepEqual([0, ...new BigInt64Array([-1n, 2n])], [0, -1n, 2n]);
assertDeepEqual([..."a\u{1F600}\ud800\u0100"], ["a", "\u{1F600}", "\ud800", "\u0100"]);
assertDeepEqual(Array.from(new Uint8Array(70000).fill(7)).slice(69999), [7]);

// The iterator method is read once, and an iterator is closed when the mapper throws.
let reads = 0, closings = 0;
const counted = { get [Symbol.iterator]() { reads++; return () => set.values(); } };
assertDeepEqual([Array.from(counted), Array.from(counted, n => -n), reads], [[1, 2, 3], [-1, -2, -3], 2]);
const endless = { [Symbol.iterator]: () => ({ next: () => ({ done: false }), return: () => ({ closings: closings++ }) }) };
assertThrows(RangeError, () => Array.from(endless, () => { throw new RangeError(); }));
assertSame(closings, 1);

function whileReplaced(object, key, value, action) {
    const original = object[key];
    object[key] = value;
    try {
        return action();
    } finally {
        object[key] = original;
    }
}
const drainEveryWay = () => [[...set], Array.from(set), [...new Set(set).keys()]].join(" ");
const iteratorPrototype = Object.getPrototypeOf(set.values());
assertSame(whileReplaced(Set.prototype, Symbol.iterator, () => [7].values(), drainEveryWay), "7 7 7");
assertSame(drainEveryWay(), "1,2,3 1,2,3 1,2,3");
assertSame(whileReplaced(iteratorPrototype, "next", () => ({ done: true }), drainEveryWay), "  ");
assertSame(whileReplaced(Iterator.prototype, Symbol.iterator, () => [8].values(), drainEveryWay), "1,2,3 1,2,3 8");
assertDeepEqual(whileReplaced(Map.prototype, Symbol.iterator, Map.prototype.keys, () => [...map]), [1, 2, 3]);
assertSame(whileReplaced(Set.prototype, "add", () => {}, () => new Set(set).size), 0);
assertSame(whileReplaced(Set.prototype, "has", () => false, () => set.intersection(set).size), 0);
assertDeepEqual([...Object.assign(new Set(set), { [Symbol.iterator]: () => [9].values() })], [9]);
