// Compact output of plain data puts off its search for cycles, and remembers what has no toJSON.

// No getter or toJSON runs more often because a cycle is found late.
for (const length of [1, 2, 40, 400]) {
    let calls = 0;
    const first = { counted: { toJSON: () => ++calls } };
    let last = first;
    for (let i = 1; i < length; i++)
        last = last.next = i & 1 ? { 0: i } : { i };
    last.next = [first];
    assertThrows(TypeError, () => JSON.stringify(first), "circular");
    assertSame(calls, 1);
}
const selfish = [], wordy = { text: "x".repeat(1e6) }, bare = {};
selfish[0] = selfish;
wordy.self = wordy;
bare.self = bare;
for (const value of [selfish, wordy, bare, [[1, bare]]])
    assertThrows(TypeError, () => JSON.stringify(value), "circular");

// One object may appear often, checked or not.
const twice = { a: [1], b: undefined };
assertSame(JSON.stringify(Array(2000).fill([twice, twice])), `[${Array(2000).fill('[{"a":[1]},{"a":[1]}]')}]`);

// Objects of one structure may differ in their elements.
const indexed = { a: 2 };
indexed[0] = 0;
assertSame(JSON.stringify([{ a: 1 }, { a: 1 }, indexed, {}, {}, [, 1], []]), '[{"a":1},{"a":1},{"0":0,"a":2},{},{},[null,1],[]]');
assertThrows(RangeError, () => JSON.stringify([[], [], Object.assign([], { length: 2 ** 31 })]));

// A script that runs deep inside changes what the containers around it go on to write.
for (let round = 0; round < 3; round++) {
    class Point { x = 1; }
    const outer = { points: [new Point(), new Point()], inner: [[{ toJSON: change }]], gone: 1, later: [new Point(), [2]] };
    function change() {
        delete outer.gone;
        Point.prototype.toJSON = () => "point";
        Array.prototype.toJSON = function () { return this.length === 1 ? "one" : this; };
        return 0;
    }
    assertSame(JSON.stringify(outer), '{"points":[{"x":1},{"x":1}],"inner":[[0]],"later":["point","one"]}');
    delete Array.prototype.toJSON;
}

// It agrees with the standard's steps, which a replacer forces, on seeded trees.
let seed = 1;
const pick = count => (seed = seed * 48271 % 2147483647) % count;
const LEAVES = [0, -7, 1e21, 0.25, NaN, "", "a", "q\"", "\u2603", "w".repeat(256), null, true, undefined, Symbol(), () => 0, new Date(0)];
const KEYS = ["a", "b", "c", "k".repeat(29), "k".repeat(30), "\n", "7"];
function tree(depth) {
    if (!depth || !pick(4))
        return LEAVES[pick(LEAVES.length)];
    const members = Array.from({ length: pick(6) }, () => tree(depth - 1));
    return pick(2) ? members : Object.fromEntries(members.map(member => [KEYS[pick(KEYS.length)], member]));
}
for (let i = 0; i < 100; i++) {
    const value = tree(7);
    assertSame(JSON.stringify(value), JSON.stringify(value, (key, member) => member));
}
