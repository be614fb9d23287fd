// A copy of an object with many keys has them all, in order, and shares nothing with it.
let record = {};
for (let count = 1; count <= 1200; count++) {
    const previous = record;
    record = { ...record, [`k${count}`]: count };
    assertDeepEqual([record.k1, record[`k${count}`], `k${count}` in previous], [1, count, false]);
}
assert(Object.entries(record).every(([key, value], index) => key === `k${index + 1}` && value === index + 1), "in order");

const make = () => Object.fromEntries(Object.entries(record).slice(0, 100));
const source = make(), copy = { ...source };
delete copy.k2;
copy.k3 = copy.added = "changed";
assertDeepEqual([source.k2, source.k3, source.added, Object.keys(copy).length], [2, 3, undefined, 100]);
assertSame(Object.keys({ ...copy }).length, 100);
assertSame("k5" in { ...Object.defineProperty(make(), "k5", { enumerable: false }) }, false);
assertSame(Object.getOwnPropertyDescriptor({ ...Object.freeze(make()) }, "k5").writable, true);
assertDeepEqual(Object.keys({ first: 0, ...source }).slice(0, 2), ["first", "k1"]);

class Stamp extends function (object) { return object; } {
    #mark;
    static has = object => #mark in object;
}
assertSame(Stamp.has({ ...new Stamp(make()) }), false);
