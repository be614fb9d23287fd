// Spread, rest and Object.assign copy by a plan for two structures. Each case breaks what a hot
// plan assumes.
load("../fixtures/warm.js");

const symbol = Symbol("s");
class Private { #hidden = 1; a = 1; b = 2; }
const wide = count => Object.fromEntries(Array.from({ length: count }, (_, i) => [`k${i}`, { i }]));
const SOURCES = [
    () => ({ a: 1, b: 2 }),
    () => Object.assign({ a: 1, b: 2 }, ["element"]),
    () => ({ [symbol]: 0, b: 2, a: 1 }),
    () => ({ a: 1, get b() { delete this.c; return 5; }, c: 3 }),
    () => Object.defineProperty({ a: 1, b: 2 }, "a", { enumerable: false }),
    () => Object.freeze({ a: 1, b: 2 }),
    () => JSON.parse('{"__proto__": {"inherited": 1}, "a": 1}'),
    () => Object.create({ inherited: 1 }),
    () => new Private(), () => [1, , 3], () => new Proxy({ a: 1, b: 2 }, {}), () => "text", () => 5, () => true,
    () => wide(7), () => Object.assign(wide(7), [1]), () => wide(30), () => wide(63), () => wide(70),
];

function define(target, source, ...excluded) {
    for (const key of Reflect.ownKeys(Object(source))) {
        if (!excluded.includes(key) && Object.getOwnPropertyDescriptor(source, key)?.enumerable)
            Object.defineProperty(target, key, { value: source[key], writable: true, enumerable: true, configurable: true });
    }
    return target;
}

function assertAlike(actual, expected, what) {
    assertDeepEqual(Reflect.ownKeys(actual), Reflect.ownKeys(expected), what);
    assertSame(Object.getPrototypeOf(actual), Object.getPrototypeOf(expected), what);
    for (const key of Reflect.ownKeys(expected))
        assertDeepEqual(Object.getOwnPropertyDescriptor(actual, key), Object.getOwnPropertyDescriptor(expected, key), what);
}

const FORMS = {
    "return { ...s }": s => define({}, s),
    "return { ...s, b: 7 }": s => define(define({}, s), { b: 7 }),
    "return { b: 0, z: 9, ...s, ...null, ...{ y: 1 } }": s => define(define({ b: 0, z: 9 }, s), { y: 1 }),
    "return { get a() { return 0; }, ...s }": s => Object.hasOwn(define({}, s), "a") ? define({ a: 0 }, s) : null,
    "return { __proto__: null, ...s }": s => define(Object.create(null), s),
    "const { a, ...rest } = s; return rest": s => define({}, s, "a"),
    "const { ['k' + 1]: a, 0: b, ...rest } = s; return rest": s => define({}, s, "k1", "0"),
};
for (const [body, reference] of Object.entries(FORMS)) {
    for (const warmSources of [[SOURCES[0]()], [wide(7)], [SOURCES[0](), wide(5), 0]]) {
        const subject = freshFunction("s", body);
        warm(i => subject(warmSources[i % warmSources.length]), subject, 13000);
        for (const make of [...SOURCES, ...SOURCES]) {
            const expected = reference(make());
            if (expected)
                assertAlike(subject(make()), expected, `${body} of ${make}`);
        }
    }
}

// A copy that is never allocated is made when the code deoptimizes.
function updated(source, keeps) {
    const copy = { ...source, b: source.b + 1 };
    return keeps ? copy : copy.a + copy.b;
}
warm(i => assertSame(updated({ a: i, b: 1 }, false), i + 2), updated);
assertAlike(updated({ a: 4, b: 1 }, true), { a: 4, b: 2 });

// Assigning heeds the target's attributes and its prototypes; defining does not.
const parent = {};
const assign = (target, source) => Object.assign(target, source);
const warmAssign = () => warm(i => assertSame(assign(Object.create(parent), { p: i, q: 2 }).p, i), assign);
warmAssign();
let seen;
Object.defineProperty(parent, "q", { set(value) { seen = value; }, configurable: true });
assertDeepEqual(Object.keys(assign(Object.create(parent), { p: 1, q: 2 })), ["p"]);
assertSame(seen, 2);
delete parent.q;
parent.p = 0;
warmAssign();
Object.freeze(parent);
assertThrows(TypeError, () => assign(Object.create(parent), { p: 1, q: 2 }), /read-only/);
for (let round = 0; round < 2; round++) {
    assertThrows(TypeError, () => assign(Object.freeze({ p: 0 }), { p: 1 }), /read-only/);
    assertThrows(TypeError, () => assign(Object.preventExtensions({ p: 0 }), { q: 1 }), /not extensible/);
    assertSame(assign({}, JSON.parse('{"__proto__": {"inherited": 1}}')).inherited, 1);
    const source = { p: 1, q: 2 };
    assertDeepEqual(Object.entries(assign(Object.create(source), source)), [["p", 1], ["q", 2]]);
    const hidden = assign(Object.defineProperty({}, "p", { value: 0, writable: true }), { p: 3 });
    assertDeepEqual([hidden.p, Object.keys(hidden)], [3, []]);
}
