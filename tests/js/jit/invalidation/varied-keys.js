// Sites with many keys search the megamorphic table in line, and take strings that are not atoms.
"use strict";
load("../fixtures/warm.js");

const NAMES = ["a", "bb", "ccc", "dddd", "eeeeeee", "ffffffff", "g".repeat(13), "h".repeat(16), "i".repeat(17), "ключ"];
const copyOf = text => text.split("").join("");
const filled = () => Object.fromEntries(NAMES.map((name, i) => [name, i]));

for (const spell of [name => name, copyOf]) {
    const get = freshFunction("o, k", "return o[k]"), has = freshFunction("o, k", "return k in o");
    const hasOwn = freshFunction("o, k", "return Object.hasOwn(o, k)");
    const object = filled(), keys = NAMES.map(spell);
    warm(i => assertSame(get(object, keys[i % 10]), i % 10), get);
    warm(i => assert(has(object, keys[i % 10])), has);
    warm(i => assert(hasOwn(object, keys[i % 10])), hasOwn);
    for (const name of NAMES) {
        for (let at = 0; at < name.length; at++) {
            const other = copyOf(`${name.slice(0, at)}#${name.slice(at + 1)}`);
            assertDeepEqual([get(object, other), has(object, other), hasOwn(object, other)], [undefined, false, false]);
        }
    }
    assertDeepEqual([has(object, "toString"), hasOwn(object, "toString")], [true, false]);
    assertDeepEqual([get([5, 6], copyOf("1")), get({ 12: 7 }, copyOf("12")), get({ 4e9: 8 }, copyOf("4000000000"))], [6, 7, 8]);
    assertDeepEqual([hasOwn([1, , 3], 1), hasOwn([1], "length"), hasOwn("ab", 1), hasOwn(() => {}, "name")], [false, true, true, true]);
    assertSame(get(object, { toString: () => "bb" }), 1);
    assertThrows(TypeError, () => has("text", "length"));
    assertThrows(TypeError, () => hasOwn(null, "a"));
    Object.defineProperty(object, "bb", { get: () => "getter" });
    delete object.ccc;
    assertDeepEqual([get(object, spell("bb")), get(object, spell("ccc")), hasOwn(object, spell("ccc"))], ["getter", undefined, false]);
}

// Stores that add a property rely on the prototypes. Definitions do not.
const parent = {};
function put(object, key, value) { object[key] = value; return object; }
const literal = (key, value) => ({ __proto__: parent, a: -1, [key]: value });
warm(i => {
    const object = Object.create(parent);
    for (let index = 0; index < 3; index++)
        put(put(object, NAMES[index], 0), NAMES[index], [i]);
    assertSame(object.ccc[0], i);
}, put);
warm(i => assertSame(literal(NAMES[i & 3], i)[NAMES[i & 3]], i), literal);
let seen;
Object.defineProperty(parent, "a", { set(value) { seen = value; } });
Object.defineProperty(parent, "bb", { value: "fixed" });
assertDeepEqual([Object.keys(put(Object.create(parent), "a", 9)), seen], [[], 9]);
assertThrows(TypeError, () => put(Object.create(parent), "bb", 1), /read-only/);
assertThrows(TypeError, () => put(Object.freeze(filled()), "ccc", 1), /read-only/);
assertDeepEqual(Object.entries(literal("bb", 2)), [["a", -1], ["bb", 2]]);
assertDeepEqual(Object.entries(literal(copyOf("__proto__"), 2)), [["a", -1], ["__proto__", 2]]);
assertDeepEqual(Object.entries(literal(copyOf("10"), 2)), [["10", 2], ["a", -1]]);

// A store under a computed key reaches a named load that follows it.
function storeBetweenLoads(object, key) {
    const before = object.a;
    object[key] = before + 1;
    return object.a - before;
}
const shared = filled();
warm(i => assertSame(storeBetweenLoads(shared, NAMES[i % 10]), i % 10 ? 0 : 1), storeBetweenLoads);

// Objects that lose the same property go on sharing a structure.
const lose = (object, key) => delete object[key];
for (const key of NAMES) {
    for (let round = 0; round < 3; round++) {
        const object = round < 2 ? filled() : Object.preventExtensions(filled());
        assert(lose(object, key));
        assertDeepEqual(Object.entries(object), Object.entries(filled()).filter(([name]) => name !== key));
        assertSame(Reflect.set(object, key, "back"), round < 2);
        assertSame(Object.values(object).at(-1), round < 2 ? "back" : key === "ключ" ? 8 : 9);
    }
}
class Account { first = 1; #secret = 2; last = 3; get secret() { return this.#secret; } }
for (let round = 0; round < 3; round++) {
    const account = new Account(), visited = [];
    lose(account, "first");
    assertDeepEqual([account.first, account.secret, account.last], [undefined, 2, 3]);
    const object = { a: 1, b: 2, c: 3, d: 4 };
    for (const key in object) {
        visited.push(key, object[key]);
        lose(object, "b");
    }
    assertDeepEqual(visited, ["a", 1, "c", 3, "d", 4]);
    assertThrows(TypeError, () => lose(Object.seal(filled()), "bb"), /Cannot delete/);
}

// Named reads of many structures search the same table.
{
    class Base { kind() { return "base"; } }
    const items = NAMES.map((name, i) => Object.assign(new (class extends Base {})(), { [name]: 0, own: i }));
    const describe = item => item.kind() + item.own;
    warm(i => assertSame(describe(items[i % 10]), `base${i % 10}`), describe);
    Object.getPrototypeOf(items[9]).kind = () => "derived";
    assertDeepEqual([describe(items[9]), describe(items[8])], ["derived9", "base8"]);
    Base.prototype.kind = () => "changed";
    assertSame(describe(items[8]), "changed8");
    assertThrows(TypeError, () => describe(5));
}

class Branded { #brand; static has(value) { return #brand in value; } }
const branded = [new Branded(), {}];
warm(i => assertSame(Branded.has(branded[i & 1]), !(i & 1)), Branded.has);
assert(!Branded.has(new Proxy(branded[0], {})) && !Branded.has(Object.create(branded[0])));
assertThrows(TypeError, () => Branded.has("text"), /not an object/);
