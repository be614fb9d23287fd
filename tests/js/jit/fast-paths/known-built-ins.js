// Known built-ins that compiled code calls as C functions give what the interpreter gives.
load("../fixtures/operands.js");

const UNARY = ["acos", "acosh", "asin", "asinh", "atan", "atanh", "cbrt", "cos", "cosh", "exp", "expm1",
    "f16round", "log10", "log1p", "log2", "sign", "sinh", "tan", "tanh", "trunc"];
const warm = [() => [6, 3], () => [0.75, 0.25]];
for (const name of UNARY)
    compareWithCold(`return Math.${name}(a)`, warm, pairs(OPERANDS, [0]));
compareWithCold("return Math.atan2(a, b)", warm, pairs(OPERANDS, [0, -0, -1, NaN, "7"]));
// Too few and too many arguments make an ordinary call.
for (const call of ["tan()", "tan(a, b)", "atan2(a)", "atan2(a, b, 1)"])
    compareWithCold(`return Math.${call}`, warm, pairs(NUMBERS, [2]));

// Every tier shares the C function, so these check that each row names the right one.
const AT_ONE_HALF = { acos: 1.0472, asin: 0.5236, asinh: 0.4812, atan: 0.4636, atanh: 0.5493, cbrt: 0.7937,
    cos: 0.8776, cosh: 1.1276, exp: 1.6487, expm1: 0.6487, log: -0.6931, log10: -0.301, log1p: 0.4055,
    log2: -1, sign: 1, sin: 0.4794, sinh: 0.5211, tan: 0.5463, tanh: 0.4621 };
for (const [name, expected] of Object.entries(AT_ONE_HALF))
    assertSame(Number(Math[name](0.5).toFixed(4)), expected, name);
assertSame(Math.acosh(2).toFixed(4), "1.3170");
assertSame(Math.atan2(1, 2).toFixed(4), "0.4636");

// The loop passes every special number through optimized code.
function compareWhenOptimized(expression) {
    const body = `const results = [];
        for (let i = 0; i < count; i++) {
            const a = values[i % values.length], b = values[(i * 7 + 3) % values.length];
            results[i % values.length] = ${expression};
        }
        return results;`;
    const [subject, reference] = [0, 1].map(() => freshFunction("values, count", body));
    $262.tiers.keepInterpreted(reference);
    const actual = subject(NUMBERS, 30000);
    assertReached("optimized", subject);
    reference(NUMBERS, NUMBERS.length).forEach((expected, index) => {
        assertSame(actual[index], expected, `${expression} of ${NUMBERS[index]}`);
    });
}
for (const name of UNARY)
    compareWhenOptimized(`Math.${name}(a)`);
compareWhenOptimized("Math.atan2(a, b)");

const receivers = [new Map([[1, "one"], ["ab", undefined]]), new Set([1, "ab"]), new WeakMap(), {}];
for (const [method, usual] of [["Map.prototype.get", 0], ["Map.prototype.has", 0], ["Set.prototype.has", 1]]) {
    const holders = receivers.map(receiver => Object.assign(receiver, { find: eval(method) }));
    compareWithCold("return a.find(b)", [() => [holders[usual], 1]], pairs(holders, OPERANDS));
}

// A probe that only reads still sees the stores before it, and one that writes is seen by later loads.
function storeAndSearch(array, value) {
    array[2] = value;
    const found = array.indexOf(value), before = array[0];
    array.fill(0);
    return found + before + array[2];
}
const words = new Int32Array(4);
for (let i = 1; i < 15000; i++)
    assertSame(storeAndSearch(words, i), 2);

function tangent(x) { return Math.tan(x); }
for (let i = 0; i < 100; i++)
    assertSame(tangent(0), 0);
assertRunsIn("baseline", tangent);
Math.tan = Math.cos;
assertSame(tangent(0), 1);
