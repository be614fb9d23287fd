// for...in sees every change to an object and its prototypes, however its keys were cached.
function keysOf(object) {
    const keys = [];
    for (const key in object)
        keys.push(key);
    return keys.join();
}

const base = {}, middle = Object.create(base);
const make = () => Object.assign(Object.create(middle), { a: 1, b: 2 });
const changes = [
    [() => {}, "a,b"],
    [() => { base.c = 1; }, "a,b,c"],
    [() => { base.a = 1; }, "a,b,c"],
    [() => Object.defineProperty(middle, "c", { configurable: true }), "a,b"],
    [() => { delete middle.c; }, "a,b,c"],
    [() => Object.defineProperty(base, "c", { enumerable: false }), "a,b"],
    [() => { middle[3] = 1; }, "a,b,3"],
    [() => { middle[0] = 1; }, "a,b,0,3"],
    [() => { delete middle[3]; }, "a,b,0"],
    [() => { delete middle[0]; }, "a,b"],
    [() => Object.setPrototypeOf(middle, { z: 1 }), "a,b,z"],
];
for (const [change, expected] of changes) {
    change();
    for (let iteration = 0; iteration < 3; iteration++)
        assertSame(keysOf(make()), expected, change);
}

assertSame(keysOf({ x: 1 }), "x");
assertSame(keysOf(Object.assign({ x: 1 }, [7, 8])), "0,1,x", "elements beside a cached structure");
assertSame(keysOf({ b: 1, 4294967294: 1, 4294967295: 1, 2: 1, [Symbol()]: 1 }), "2,4294967294,b,4294967295");
assertSame(keysOf("ab"), "0,1");
assertSame(keysOf(null) + keysOf(undefined) + keysOf(5), "");
assertSame(keysOf(Object.setPrototypeOf([1], { length: 1, other: 1 })), "0,other");

for (const object of [{ a: 1, b: 2, c: 3 }, [1, 2, 3]]) {
    const [first, second, third] = Object.keys(object), seen = [];
    for (const key in object) {
        seen.push(key);
        delete object[second];
        object.added = 1;
    }
    assertDeepEqual(seen, [first, third]);
}
