// Element access specialised for one kind of base meets holes, frozen, sparse and detached ones.
load("../fixtures/operands.js");

const bases = [() => [1, 2, 3], () => [1, , 3], () => Object.freeze([1, 2]), () => Object.seal([1, 2]),
    () => Object.assign([1], { 100000: 2 }), () => Object.setPrototypeOf([, , 3], [7, 8]),
    () => Object.defineProperty([1, 2], "length", { writable: false }),
    () => Object.defineProperty([1], 1, { get: () => 9 }), () => new Proxy([4, 5], {}),
    () => "abc", () => "a\u0100c", () => "a".repeat(30) + String(Math.PI), () => ({ 1: 5, length: 2 }),
    () => (function (x, y) { y = 8; return arguments; })(1, 2), () => Uint32Array.of(1, -1),
    () => Float32Array.of(0.1, NaN), () => new Uint8ClampedArray(2), () => new BigInt64Array(2),
    () => { const array = new Int8Array(4); array.buffer.transfer(); return array; }, () => 5, () => null];
const cases = bases.flatMap(base => [1, -1, 3, 0.5, -0].map(key => () => [base(), key]));
const warm = [() => [[1, 2], 1], () => [[1], 1], () => ["ab", 1], () => [new Uint32Array(2), 1],
    () => [{ x: 1 }, "x"]];
for (const body of ["return a[b]", "return b in a", "'use strict'; a[b] = -2.5; return a[b] + ':' + a.length"])
    compareWithCold(body, warm, cases);
for (const body of ["return a.push(b) + ':' + a.pop()", "return a.pop()", "return Math.max(...a)",
    "let all = ''; for (const x of a) all += x; return all", "const [x, y] = a; return y"])
    compareWithCold(body, warm.slice(0, 1), bases.filter((_, i) => i !== 4).map(base => () => [base(), 1]));

for (const Type of [Int8Array, Uint8ClampedArray, Uint16Array, Uint32Array, Float32Array, Float64Array])
    compareWithCold("a[0] = b; return a[0]", [() => [new Type(1), 1], () => [new Type(1), 1.5]],
        OPERANDS.map(value => () => [new Type(1), value]));
