// Optimized code folds the members of namespaces and functions, until they change in any way.
load("../fixtures/warm.js");

const changes = {
    assigned: space => { space.inner.size = () => 2; },
    "outer assigned": space => { space.inner = { size: () => 2 }; },
    defined: space => Object.defineProperty(space.inner, "size", { value: () => 2 }),
    "made a getter": space => Object.defineProperty(space.inner, "size", { get: () => () => 2 }),
    "deleted and inherited": space => {
        delete space.inner.size;
        Object.setPrototypeOf(space.inner, { size: () => 2 });
    },
    copied: space => Object.assign(space.inner, { size: () => 2 }),
    "written by hot code": space => {
        const write = (target, size) => { target.size = size; };
        warm(() => write({ size: null }, null), write);
        write(space.inner, () => 2);
    },
};
let serial = 0;
for (const [name, change] of Object.entries(changes)) {
    const space = globalThis[`space${++serial}`] = { inner: { size: () => 1 } };
    const read = freshFunction("", `return space${serial}.inner.size();`);
    warm(() => assertSame(read(), 1, name), read);
    change(space);
    assertSame(read(), 2, name);
}

// Data beside the functions is read and written as before.
const store = { total: 0, add(amount) { this.total += amount; } };
const addAndRead = () => (store.add(1), store.total);
let calls = 0;
warm(() => assertSame(addAndRead(), ++calls, "a namespace's counter"), addAndRead);
store[0] = "element";
assertDeepEqual(Object.keys(store), ["0", "total", "add"]);

function Shape() {}
const make = () => new Shape, isShape = value => value instanceof Shape, early = make();
const passOn = () => Shape.call(null);
const subjects = [make, isShape, passOn];
subjects.forEach(subject => noInline(subject));
for (const subject of subjects)
    warm(() => assertSame(isShape(make()) && passOn(), undefined, "a shape"), subject);
Shape.prototype = { isNew: true };
assertDeepEqual([isShape(early), isShape(make()), make().isNew], [false, true, true]);
warm(() => assertSame(isShape(early), false, "an early shape"), isShape);
Object.defineProperty(Shape, Symbol.hasInstance, { value: () => true });
assertSame(isShape(early), true, "with its own hasInstance");
Shape.call = () => "hidden";
assertSame(passOn(), "hidden", "an inherited method that is hidden");

// A built-in's accessors that are yet to be made survive its becoming a namespace.
const wrap = value => Array.of(value);
warm(wrap);
assertSame(Array[Symbol.species], Array, "the species of arrays");

// Enums, with and without names for their numbers, and wide tables of objects.
const tables = {
    enum: () => ({ First: 0, Second: 1 }),
    "enum with names": () => ({ First: 0, 0: "First", Second: 1, 1: "Second" }),
    wide: () => Object.fromEntries([...Array.from({ length: 40 }, (_, i) => [`key${i}`, {}]), ["Second", 1]]),
};
for (const [name, makeTable] of Object.entries(tables)) {
    const table = globalThis[`table${++serial}`] = makeTable();
    const keys = Object.keys(table), first = table[0], member = table.key7;
    const read = freshFunction("", `return [table${serial}.Second, table${serial}[0], table${serial}.key7];`);
    warm(() => assert(read().every((each, i) => each === [1, first, member][i]), name), read, 13000);
    assertDeepEqual(Object.keys(table), keys, name);
    table.key7 = "other";
    assertDeepEqual(read(), [1, first, "other"], name);
    table[0] = "renamed";
    for (let count = 2; count < 50; count++) {
        table.Second++;
        assertDeepEqual(read(), [count, "renamed", "other"], name);
    }
}
