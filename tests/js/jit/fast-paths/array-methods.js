// The methods that change an array's ends, stores to `length`, short searches, Array.of and Array.from.
load("../fixtures/recompiling.js");

const range = length => Array.from({ length }, (_, i) => i);
const withLength = (array, length) => Object.assign(array, { length });
const fixedLength = array => Object.defineProperty(array, "length", { writable: false });
class Subclass extends Array {}

const RECEIVERS = [
    ...[0, 1, 3, 4, 15, 16, 17, 48, 49, 64, 257, 258].map(length => () => range(length)),
    () => [, 1, , 3], () => withLength([1, 2], 40), () => Object.freeze([1, 2]), () => Object.seal([1, 2]),
    () => fixedLength([1, 2]), () => Object.preventExtensions([1]), () => Subclass.of(1, 2),
    () => ({ __proto__: Array.prototype, length: 2, 0: "x" }), () => new Proxy([1, 2], {}), () => null,
    () => { const shifted = range(40); shifted.shift(); shifted.shift(); return shifted; },
];
const withEach = second => RECEIVERS.map(make => () => [make(), second]);

// The warm array is used again and again, so each body leaves it as long as it was.
const SHOW = "+ '/' + a.length + '/' + (a.length < 300 && Object.entries(a));";
for (const change of ["a.unshift(b) + ',' + a.shift()", "a.shift() + ',' + a.push(b)", "a.unshift(b) + ',' + a.pop()",
    "a.push(b, 1, 2) + ',' + a.splice(1, 3)", "(a.push(b, b), a.length -= 2)"])
    compareThroughRecompilations(`return ${change} ${SHOW}`, () => [[5], 7], withEach("v"));

compareThroughRecompilations(`return (a.length = b) ${SHOW}`, () => [[5], 1], [
    ...[0, 2, 70].flatMap(withEach),
    ...[-1, 1.5, 2 ** 31, 2 ** 32, "1", undefined].map(length => () => [[1, 2, 3], length]),
    () => [range(70000), 1],
]);
compareThroughRecompilations("a.push(b, b, b); return a.pop() + a.pop() + a.pop() + a.length;", () => [[], 1],
    [2 ** 31 - 2, 2 ** 32 - 4, 2 ** 32 - 2].map(length => () => [withLength([], length), 1]));

// Elements that were dropped do not come back with a longer length.
compareThroughRecompilations("a[2] = 5; a.length = b; a.length = 4; return String(a[2]) + (3 in a);", () => [[1, 2, 3, 4], 1],
    [0, 2, 3, 4].map(length => () => [[1, 2, 3, 4], length]));

const OBJECT = {}, FLAT = ["a", "b"].join(""), rope = () => "x".repeat(40) + String(Math.PI);
const SEARCHES = [
    ...range(10).flatMap(length => range(length + 1).map(wanted => () => [range(length), wanted])),
    ...casesOf([[1, 1.5 + 0.5, 2], 2], [[1, -0], 0], [["2", , null, 2], 2], [[{}, , 1, OBJECT], OBJECT], [[{}], OBJECT],
        [["ac", "ab"], FLAT], [[FLAT], "ab"], [["a", "abc", 2, , {}, "ab"], "ab"], [["ac", "ad"], "ab"], [[Symbol.iterator], "ab"]),
    ...[47, 48, 49, 4999, 5000].map(wanted => () => [range(5000), wanted]), () => [range(5000).map(String), "4999"],
    () => [["y", rope()], rope()], ...withEach(2),
];
for (const method of ["indexOf", "includes"]) {
    for (const warm of [[[1, 2, 3], 2], [["a", "bc"], "bc"], [[{}, OBJECT], OBJECT]])
        compareThroughRecompilations(`return a.${method}(b);`, () => warm, SEARCHES);
}

// A store that has only filled holes meets the end of the array.
compareThroughRecompilations("delete a[1]; a[b] = 7; return a.length + String(a[b]);", () => [[1, 2, 3], 1],
    [...[0, 3, 4, 39, -1].map(index => () => [[1, 2, 3], index]), ...withEach(1), ...withEach(39)]);

// A literal has been given room for what its loop usually adds.
for (const fill of ["const made = [b]; if (a > 9) made[3] = 3; for (let i = 0; i < a; i++) made.push([i]);",
    "const made = []; for (let i = 0; i < a; i++) made[i] = b;", "const [, ...made] = Array(a).fill(b);"]) {
    compareThroughRecompilations(`${fill} return made.length + '/' + made[a + 2] + made;`, () => [7, 1],
        [0, 1, 7, 11, 12, 13, 16, 17, 100].map(count => () => [count, 0.5]));
}

// One built-in is inlined inside its own callback, and deoptimizes there.
compareThroughRecompilations("return a.map(row => row.map(cell => [b, 1].map(n => cell + n)).join()).join('/');", () => [[[1, 2], [3]], 1],
    casesOf([[[1, , 2], , [3]], 1], [[[1], ["x"]], 1], [[[1], null], 1], [[Subclass.of(1, 2)], 0.5], [[[1n]], 1], [[range(70)], 2]));

const DESCRIBE = "return made.constructor.name + made.length + Object.entries(made);";
for (const make of ["a.of(b, 2)", "a.from({ length: b }, (_, i) => i)", "a.from({ length: b })"]) {
    compareThroughRecompilations(`const made = ${make}; ${DESCRIBE}`, () => [Array, 1], casesOf([Subclass, 2], [Array, 0]));
    compareThroughRecompilations(`const made = ${make.replace("a.", "Array.")}; ${DESCRIBE}`, () => [0, 1],
        [0, 16, 17, 64, 65, -1, 1.5, "2", undefined].map(length => () => [0, length]));
}

// Each of these assumptions is broken last, since it stays broken.
load("../fixtures/warm.js");
const fromLength = () => Array.from({ length: 2 }, (_, i) => i).join();
const findsHole = array => array.indexOf(9), shiftsHole = () => [, 1].shift();
warm(fromLength);
warm(() => findsHole([1, , 3]), findsHole);
warm(shiftsHole);
Object.prototype[Symbol.iterator] = function* () { yield* "abc"; };
assertSame(fromLength(), "0,1,2");
delete Object.prototype[Symbol.iterator];
Array.prototype[0] = Array.prototype[1] = 9;
const inherited = `${findsHole([1, , 3])} ${shiftsHole()}`;
Array.prototype.length = 0;
assertSame(inherited, "1 9");
