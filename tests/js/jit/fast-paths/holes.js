// Hot code that meets holes, sparse arrays and negative indices still sees what prototypes add.
load("../fixtures/warm.js");

const sparse = () => Object.assign([], { 1000000: "far" });
const read = (array, index) => array[index], write = (array, index, value) => { array[index] = value; };
const has = (array, index) => index in array, remove = (array, index) => delete array[index];
const far = sparse();
warm(turn => assertSame(read(turn & 1 ? far : [1, , 3], (turn & 6) - 1), undefined), read);
warm(turn => write(turn & 1 ? far : [1, , 3], turn & 1 ? 1000000 : 1, "far"), write);
warm(turn => assertSame(has([1, , 3], turn & 3), !(turn & 1)), has);
warm(turn => assert(remove([1, , 3], turn & 3), "deleted"), remove);

assertSame(read(far, 1000000), "far");
assertSame(read(Object.assign([], { "-1": "own" }), -1), "own");
assertSame(read(Object.assign([], { "-2": "own" }), -2), "own");
assertSame(read([], -2), undefined);
assertSame(read([], -123456), undefined);
assertSame(has(Object.assign([], { "-1": "own" }), -1), true);
assertSame(read(new Int8Array(2), -1), undefined);
assertSame(read(Object.defineProperty(sparse(), 5, { get: () => "got" }), 5), "got");
assertSame(read(Object.setPrototypeOf(sparse(), new Proxy({}, { get: () => "trap" })), 5), "trap");
Object.prototype[-1] = "inherited";
assertSame(read([], -1), "inherited");
warm(turn => assertSame(read([1], (turn & 1) - 1), turn & 1 ? 1 : "inherited"), read);
delete Object.prototype[-1];
assertSame(read([], -1), undefined);
warm(turn => read(turn & 1 ? far : [1, , 3], (turn & 6) - 1), read);

for (const array of [sparse(), [1]]) {
    const index = array.length + 1;
    write(array, index, "new");
    assertDeepEqual([array.length, array[index], index - 1 in array], [index + 1, "new", false]);
}
for (const restrict of [Object.freeze, Object.preventExtensions, array => Object.defineProperty(array, "length", { writable: false })]) {
    const array = restrict(sparse());
    try { write(array, 2000000, 1); } catch (error) { assert(error instanceof TypeError, "refused"); }
    assertDeepEqual([array.length, 2000000 in array], [1000001, false]);
}

const sealed = Object.seal([1]), emptied = Array.from({ length: 5000 }, (_, index) => index);
try { remove(sealed, 0); } catch (error) { assert(error instanceof TypeError, "refused"); }
assertSame(sealed[0], 1);
for (let index = 0; index < 4999; index++)
    remove(emptied, index);
assertDeepEqual([emptied.length, Object.keys(emptied)], [5000, ["4999"]]);

let stored;
Object.defineProperty(Array.prototype, 1, { get: () => "filled", set(value) { stored = value; }, configurable: true });
for (const array of [[1, , 3], sparse()]) {
    assertSame(read(array, 1), "filled");
    assertSame(has(array, 1), true);
    write(array, 1, array);
    assertSame(stored, array);
}
delete Array.prototype[1];
