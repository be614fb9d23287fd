// Looking up, adding and deleting keys in compiled code, and the methods that call back.
load("../fixtures/recompiling.js");
load("../fixtures/warm.js");

const OBJECT = {}, rope = (length = 40) => "x".repeat(length) + String(Math.PI);
const KEYS = [...OPERANDS.map(key => () => key), () => OBJECT, () => ({}), rope, () => rope(300), () => 1.5 + 5.5, () => 2n + 1n];
const KINDS_OF_KEY = [7, "ab", OBJECT];
const some = count => [7, "ab", OBJECT, 0, NaN, rope(), rope(300), 3n, ...Array(70).keys()].slice(0, count);
const mapOf = keys => new Map(keys.map((key, index) => [key, index]));
const objectsOf = keys => keys.filter(key => typeof key === "object");
const OTHER_RECEIVERS = [null, 1, "ab", {}, Object.create(Map.prototype), Object.create(Set.prototype)];

function check(body, make, makeOther) {
    const cases = [
        ...[0, 4, 8, 64].flatMap(count => KEYS.map(key => () => [make(some(count)), key()])),
        ...OTHER_RECEIVERS.map(receiver => () => [receiver, 7]),
        () => [Object.setPrototypeOf(makeOther(some(4)), Object.getPrototypeOf(make([]))), OBJECT],
    ];
    for (const key of KINDS_OF_KEY)
        compareThroughRecompilations(body, () => [make(some(3)), key], cases);
}

const setOf = keys => new Set(keys);
check("return `${a.has(b)} ${a.get(b)} ${a.set(b, 'v') === a} ${a.size} ${a.get(b)} ${a.delete(b)} ${a.size} ${a.has(b)}`;", mapOf, setOf);
check("return `${a.has(b)} ${a.add(b) === a} ${a.size} ${a.has(b)} ${a.delete(b)} ${a.size} ${a.has(b)}`;", setOf, mapOf);

const weakMapOf = keys => new WeakMap(objectsOf(keys).map(key => [key, 1])), weakSetOf = keys => new WeakSet(objectsOf(keys));
for (const [body, make, makeOther] of [
    ["return `${a.has(b)} ${a.get(b)} ${a.set(b, 'v') === a} ${a.get(b)}`;", weakMapOf, weakSetOf],
    ["return `${a.has(b)} ${a.add(b) === a} ${a.has(b)}`;", weakSetOf, weakMapOf],
]) {
    compareThroughRecompilations(body, () => [make([OBJECT]), OBJECT], [
        ...[0, 3].flatMap(count => KEYS.map(key => () => [make(some(count)), key()])),
        () => [Object.setPrototypeOf(makeOther([OBJECT]), Object.getPrototypeOf(make([]))), OBJECT],
    ]);
}

// What compiled code adds is found by C and keeps its order, through growth, deletion and collections.
for (const keyOf of [i => i, i => `key${i}`, i => ({ i })]) {
    const keys = Array.from({ length: 700 }, (_, i) => keyOf(i));
    const fill = freshFunction("keys", `const map = new Map(), set = new Set();
        for (let i = 0; i < keys.length; i++) {
            map.set(keys[i], [i]);
            set.add(keys[i]);
            if (i % 3 === 2) {
                map.delete(keys[i - 1]);
                set.delete(keys[i - 1]);
                map.set(keys[i - 2], [-i]);
            }
        }
        return [map, set];`);
    warm(() => fill(keys.slice(0, 4)), fill);
    const [map, set] = fill(keys), kept = keys.filter((_, i) => i % 3 !== 1);
    gc();
    assertDeepEqual([[...map.keys()], [...set]], [kept, kept]);
    assertDeepEqual(keys.map(key => Reflect.apply(map.get, map, [key, 0])?.[0]),
        keys.map((_, i) => [i < 699 ? -i - 2 : i, undefined, i][i % 3]));
}

// forEach sees what its callback does to the collection.
for (const make of ["new Map(a.map(n => [n, -n]))", "new Set(a)"]) {
    compareThroughRecompilations(`const all = ${make};
        let seen = "";
        all.forEach((value, key, same) => {
            seen += key + ":" + value + (same === all);
            if (key === 2 && b)
                b(all);
        });
        return seen;`, () => [[1, 2], null], [
        all => all.clear(), all => all.delete(3), all => { all.clear(); (all.set ?? all.add).call(all, 9, 9); },
        all => { for (let n = 0; n < 95; n++) all.delete(n); }, () => { throw new RangeError(); },
        all => { all.delete(1); for (let n = 100; n < 200; n++) (all.set ?? all.add).call(all, n, n); },
    ].map(change => () => [[...Array(100).keys()], change]));
}
assertThrows(TypeError, () => Map.prototype.forEach.call(new Set(), () => {}));
assertThrows(TypeError, () => Set.prototype.forEach.call(new Map(), () => {}));
assertThrows(TypeError, () => new Map().forEach());

for (const owner of ["Object", "Map"]) {
    compareThroughRecompilations(`const groups = ${owner}.groupBy(a, (item, index) => index & 1 ? b : item);
        return (groups instanceof Map ? [...groups] : Object.entries(groups)).map(([key, group]) => typeof key + group.length).join();`,
    () => [[1, 2], "k"], [...pairs([[0, 1, -0, 2, "__proto__", 3]], OPERANDS), ...casesOf([null, 1], ["abcd", 1], [new Set([1, 2]), 1])]);
}
let conversions = 0;
assertDeepEqual(Object.groupBy([1, 2], () => ({ toString: () => `key${conversions++}` })).key1, [2]);
