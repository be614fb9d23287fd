// Objects used as hash tables: compiled code adds to them, and for...in trusts their structure.
"use strict";
load("../fixtures/warm.js");

const NAMES = Array.from({ length: 100 }, (_, i) => `name${i}`);
const fill = (table, keys) => { for (const key of keys) table[key] = key; return table; };
const get = (table, key) => table[key];
const KINDS = [NAMES, NAMES.map((_, i) => i), NAMES.map((_, i) => i * 100003)];

for (const keys of KINDS) {
    const parent = {}, last = keys.at(-1), most = keys.slice(0, -1);
    warm(i => i % 50 || fill(Object.create(parent), keys), fill);
    const sample = fill(Object.create(parent), most);
    warm(i => assertSame(get(sample, keys[i % 100]), i % 100 < 99 ? keys[i % 100] : undefined), get);

    assertThrows(TypeError, () => fill(Object.preventExtensions(fill({}, most)), keys), /not extensible/);
    assertThrows(TypeError, () => fill(Object.freeze(fill({}, most)), keys), /read-only/);
    let seen;
    Object.defineProperty(parent, last, { get: () => "inherited", set(value) { seen = value; } });
    assertSame(get(sample, last), "inherited");
    assertSame(Object.keys(fill(Object.create(parent), keys)).length, 99);
    assertSame(seen, last);

    // A table that is a prototype tells its heirs' caches of a new key.
    const table = fill({}, most), heir = Object.create(table);
    const read = freshFunction("o", `return o[${JSON.stringify(last)}]`);
    warm(() => assertSame(read(heir), undefined), read);
    fill(table, keys);
    assertSame(read(heir), last);
}

// So does one in which a cache has found a key absent.
{
    const table = fill({}, NAMES), read = object => object.late;
    warm(() => assertSame(read(table), undefined), read);
    assertSame(read(fill(table, ["late"])), "late");
}

function visit(table, action) {
    const visited = [];
    for (const key in table) {
        visited.push(key);
        action(table, key);
    }
    return visited;
}
const table = fill({}, NAMES), nothing = () => {};
warm(i => i % 100 || assertSame(visit(table, nothing).length, 100), visit);
// More often than a dictionary's structure is renewed.
for (let round = 1; round <= 20; round++) {
    const visited = visit(table, (object, key) => key === "name0" && delete object[NAMES[round]]);
    assertDeepEqual(visited, ["name0", ...NAMES.slice(round + 1)]);
}

const symbol = Symbol("s");
Object.defineProperty(table, "hidden", { value: 1 });
table[symbol] = 2;
const left = ["name0", ...NAMES.slice(21)], copy = { name99: 0, first: 1, ...table };
assertDeepEqual(Object.values(table), left);
assertDeepEqual(Object.entries(table), left.map(name => [name, name]));
assertDeepEqual(Reflect.ownKeys(copy), ["name99", "first", ...left.slice(0, -1), symbol]);
assertSame(copy.name99, "name99");
assertDeepEqual(Object.keys(JSON.parse(JSON.stringify(table))), left);
