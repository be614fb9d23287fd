// Spread, assign and entries take the keys first, then heed what getters do to the rest.
const copiers = [
    source => ({ ...source }),
    source => Object.assign({}, source),
    source => Object.fromEntries(Object.entries(source)),
];
for (const copy of copiers) {
    assertDeepEqual(copy({ get a() { delete this.b; return 1; }, b: 2, c: 3 }), { a: 1, c: 3 });
    assertDeepEqual(copy({ get a() { this.b = 5; this.d = 4; return 1; }, b: 2 }), { a: 1, b: 5 });
    assertDeepEqual(copy({
        get a() { Object.defineProperty(this, "b", { enumerable: false }); return 1; },
        b: 2,
    }), { a: 1 });
}

const symbol = Symbol();
class Secretive { #hidden = 1; [symbol] = 2; shown = 3; }
assertDeepEqual(Reflect.ownKeys({ ...new Secretive() }), ["shown", symbol]);

const { 1: one, a, ...rest } = { 1: "x", 2: "y", a: "z", b: "w" };
assertDeepEqual([one, a, rest], ["x", "z", { 2: "y", b: "w" }]);

const large = {};
for (let index = 0; index < 300; index++)
    large[`key${index}`] = index;
delete large.key0;
assertSame(Object.keys(large).length, 299);
assertDeepEqual(Object.values({ ...large }), Array.from({ length: 299 }, (_, index) => index + 1));
