// Operators and conversions on booleans, BigInts and mixed strings give what the interpreter gives.
load("../fixtures/recompiling.js");

const SOME = [0, -0, -3, 2 ** 31 - 1, 0.5, NaN, true, false, undefined, "", "7", 3n, { valueOf: () => 3 }];
const mixed = pairs(SOME, SOME);
for (const [body, warm] of [["a + b", [1, true]], ["a - b", [true, false]], ["a * b", [-2, true]],
    ["(a > b) - (a < b)", [1, 2]], ["+b", [0, true]], ["a + b", ["n", 12]], ["a + b", [1.5, "px"]],
    ["`${a}:${b}`", [12, 0.5]], ["+a", ["12.5", 0]], ["parseInt(a, b)", ["12", 10]]])
    compareThroughRecompilations(`return ${body}`, () => warm, mixed);

const TEXTS = ["12", "-0", "1.5", "1.", ".5", "-", "1e3", " 4 ", "0x1f", "12px", "1.2.3", "-0.9"];
const ANY = pairs([...OPERANDS, ...TEXTS, -2.5, 0.49999999999999994, 2 ** 53, -Infinity], [3]);
for (const call of ["String(a)", "Number(a)", "BigInt(a)", "parseFloat(a)", "parseInt(a)", "isNaN(a)", "isFinite(a)",
    "Number.isNaN(a)", "Number.isFinite(a)", "Number.isInteger(a)", "Number.isSafeInteger(a)", "Math.clz32(a)",
    "Math.hypot(a, b)", "Math.sign(a)", "[1, , 3].at(a)", "[1, 2, 3].at(a)"])
    compareThroughRecompilations(`return ${call}`, () => [-1, 3], ANY);
for (const call of ["Math.round(a)", "Math.trunc(a)", "Math.sign(a)", "isNaN(a * b)"])
    compareThroughRecompilations(`return ${call}`, () => [7.25, 3], ANY);

assertSame(TEXTS.map(Number).join(), "12,0,1.5,1,0.5,NaN,1000,4,31,NaN,NaN,-0.9");
assertSame(TEXTS.map(text => parseInt(text)).join(), "12,0,1,1,NaN,NaN,1,4,31,12,1,0");
assertSame(Number("-0"), -0);
assertSame(parseInt("-0.9"), -0);
assertSame(parseInt("9.9999999999999"), 9);
assertSame([0.5, 2.5, -1.5, 0.125].map(number => number.toFixed(0)).join(), "1,3,-2,0");
assertSame([1.005, 0.125, 99.995, 9.999, -0.004, 42949672.96].map(number => number.toFixed(2)).join(),
    "1.00,0.13,100.00,10.00,-0.00,42949672.96");
for (let power = 10; power < 1e15; power *= 10)
    assertSame(`${power - 1} ${power}`, `${"9".repeat(Math.log10(power))} 1${"0".repeat(Math.log10(power))}`);

const MAGNITUDES = [0n, 1n, 63n, 64n, 2n ** 32n + 7n, 2n ** 63n, 2n ** 64n - 1n, 2n ** 64n + 5n, 3n ** 700n];
const BIGINTS = MAGNITUDES.flatMap(magnitude => [magnitude, -magnitude]);
const big = [...pairs(BIGINTS, BIGINTS), ...pairs([1, "1", 1n], [1, 1n])];
for (const body of ["a + b", "a - b", "a * b", "a / b", "a % b", "a & b", "a | b", "a ^ b", "a >> b % 2000n",
    "a << b % 2000n", "a < b", "a === b", "a != b", "a++, a", "--a", "BigInt.asIntN(64, a)"])
    compareThroughRecompilations(`return ${body}`, () => [77n, 5n], big);
compareThroughRecompilations("return BigInt.asUintN(b, a)", () => [77n, 5], pairs(BIGINTS, [0, 1, 64, 65, -1, 5000]));

// Operands that fit a word have routines of their own. Widening them reaches the general ones.
const WIDE = 2n ** 200n;
for (const a of BIGINTS) {
    for (const b of BIGINTS) {
        assertSame(a + b, (a + WIDE) + (b + WIDE) - 2n * WIDE);
        assertSame(a - b, (a + WIDE) - (b + WIDE));
        assertSame(a * b, a * WIDE * b / WIDE);
        assertSame(a & b, (a * WIDE & b * WIDE) / WIDE);
        assertSame(a | b, (a * WIDE | b * WIDE) / WIDE);
        assertSame(a ^ b, (a * WIDE ^ b * WIDE) / WIDE);
        if (b) {
            assertSame(a / b, a * WIDE / (b * WIDE));
            assertSame(a % b, a * WIDE % (b * WIDE) / WIDE);
        }
    }
    for (const bits of [1n, 7n, 32n, 63n, 64n]) {
        assertSame(a << bits, a * 2n ** bits);
        assertSame(a >> bits, a * WIDE >> bits + 200n);
        assertSame(BigInt.asUintN(Number(bits), a), BigInt.asUintN(Number(bits) + 200, a * WIDE) / WIDE);
        assertSame(BigInt.asIntN(Number(bits), a), BigInt.asIntN(Number(bits) + 200, a * WIDE) / WIDE);
    }
}
