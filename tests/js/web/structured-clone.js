// structuredClone.
// megabytes: 32
function assertRefused(value, options) {
    let name;
    try {
        structuredClone(value, options);
    } catch (error) {
        name = error.name;
    }
    assertSame(name, "DataCloneError");
}

for (const primitive of [undefined, null, -0, NaN, 1n, "text", true])
    assertSame(structuredClone(primitive), primitive);
assertThrows(TypeError, () => structuredClone());
for (const value of [Symbol(), Object(Symbol()), () => 1, new WeakMap, new Proxy({}, {}), Promise.resolve(), [].values()])
    assertRefused({ within: [value] });

for (const value of [{ a: { b: [1, [2]] } }, new Date(5), /a/giy, new Map([[{}, new Set([[1]])]]), new Float64Array([0.5])]) {
    assertDeepEqual(structuredClone(value), value);
    assert(structuredClone(value) !== value);
}
assertDeepEqual([1, "s", false, 2n].map(value => structuredClone(Object(value)).valueOf()), [1, "s", false, 2n]);

// Identity survives; prototypes, accessors, symbols and hidden properties do not.
class Point { x = 1; #y = 2; [Symbol.iterator] = 3; }
const graph = { point: new Point, get computed() { return 4; }, map: new Map };
graph.again = graph.point;
graph.map.set(graph, graph.map);
Object.defineProperty(graph, "hidden", { value: 5 });
Object.defineProperty(graph, "__proto__", { value: 6, enumerable: true });
const copy = structuredClone(graph);
assertDeepEqual(Reflect.ownKeys(copy), ["point", "computed", "map", "again", "__proto__"]);
assertDeepEqual(Reflect.ownKeys(copy.point), ["x"]);
assertSame(Object.getPrototypeOf(copy.point), Object.prototype);
assertSame(copy.again, copy.point);
assertSame(copy.map.get(copy), copy.map);
assertSame(Object.getOwnPropertyDescriptor(copy, "computed").value, 4);

const sparse = structuredClone(Object.assign([], { 1: "a", 4e9: "b", name: "c" }));
assertDeepEqual([sparse.length, Object.keys(sparse)], [4e9 + 1, ["1", "4000000000", "name"]]);

const error = new RangeError("far", { cause: { why: 1 } }), errorCopy = structuredClone(error);
assert(errorCopy instanceof RangeError && errorCopy.cause !== error.cause);
assertDeepEqual([errorCopy.message, errorCopy.stack, errorCopy.cause], ["far", error.stack, { why: 1 }]);
assertSame(structuredClone(Object.assign(new TypeError, { name: "Custom" })).constructor, Error);

const growing = new Set([{ get grow() { return growing.add({}).size; } }]);
assertDeepEqual([...structuredClone(growing)], [{ grow: 2 }]);

// Views go on sharing their buffer, and following its length.
const buffer = new ArrayBuffer(8, { maxByteLength: 16 });
const [tracking, fixed, view] = structuredClone([new Uint8Array(buffer, 2), new Uint16Array(buffer, 2, 1), new DataView(buffer, 4)]);
assert(tracking.buffer === fixed.buffer && fixed.buffer === view.buffer && view.buffer !== buffer);
view.buffer.resize(16);
assertDeepEqual([tracking.length, fixed.length, view.byteLength], [14, 1, 12]);

const shared = new Int32Array(new SharedArrayBuffer(4));
structuredClone(shared)[0] = 7;
assertSame(shared[0], 7);

const moved = new Uint8Array([1, 2, 3]);
assertRefused([moved, Symbol()], { transfer: [moved.buffer] });
assertRefused(1, { transfer: [moved.buffer, moved.buffer] });
assertRefused(1, { transfer: [moved] });
assertRefused(1, { transfer: [shared.buffer] });
assertSame(moved.length, 3, "a failure detaches nothing");
assertDeepEqual(structuredClone(moved, { transfer: [moved.buffer] }), new Uint8Array([1, 2, 3]));
assert(moved.buffer.detached);
assertRefused(moved);
assertRefused(1, { transfer: [moved.buffer] });

// A getter may change a buffer that is being transferred.
const changing = new Uint8Array(new ArrayBuffer(1, { maxByteLength: 1e6 }));
const changed = structuredClone({ changing, get later() { changing.buffer.resize(1e6); return changing[999999] = 9; } },
    { transfer: [changing.buffer] });
assertSame(changed.changing[999999], 9);
const lost = new ArrayBuffer(1);
assertRefused({ get later() { return lost.transfer(); } }, { transfer: [lost] });

let chain = null;
for (let length = 0; length < 200000; length++)
    chain = { chain };
assertThrows(RangeError, () => structuredClone(chain), "stack");
