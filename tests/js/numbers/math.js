// Math and the parsing functions at their edges.
assertDeepEqual([-0.5, -0.2, 0.49999999999999994, 2.5, -2.5, 2 ** 52 + 1].map(Math.round),
    [-0, -0, 0, 3, -2, 2 ** 52 + 1]);
assertSame(Math.abs(-(2 ** 31)), 2 ** 31);
assertSame(Math.max(-0, 0, -0), 0);
assertSame(Math.min(0, -0, 0), -0);
assertSame(Math.max(1, NaN, 2), NaN);
assertSame(Math.hypot(NaN, 1, -Infinity), Infinity);
assertSame(Math.hypot(2, 3, 6), 7);
assertSame(Math.f16round(65519.9), 65504);
for (let root = -2000; root <= 2000; root++)
    assertSame(Math.cbrt(root * root * root), root);
assert(Number.isFinite(Math.cbrt(Number.MAX_VALUE)));

const { MAX_VALUE, MIN_VALUE } = Number;
assertSame(Math.sumPrecise([]), -0);
assertSame(Math.sumPrecise([1, -1]), 0);
assertSame(Math.sumPrecise([MAX_VALUE, MAX_VALUE, MIN_VALUE, -MAX_VALUE, -MAX_VALUE]), MIN_VALUE);
assertSame(Math.sumPrecise([2 ** 53, 1]), 2 ** 53);
assertSame(Math.sumPrecise([-(2 ** 53), -1, -MIN_VALUE]), -(2 ** 53) - 2);
assertThrows(TypeError, () => Math.sumPrecise([NaN, "1"]));

// One addition rounds once, so the exact sum of two numbers must agree with it.
let seed = 1;
const next = () => (seed = seed * 48271 % 2147483647) / 2147483647;
for (let i = 0; i < 3000; i++) {
    const scale = 2 ** Math.floor(next() * 2090 - 1074);
    const left = (next() - 0.5) * scale, right = (next() - 0.5) * scale * 2 ** (next() * -60);
    assertSame(Math.sumPrecise([left, right]), left + right);
}

const draws = Array.from({ length: 1000 }, Math.random);
assert(draws.every(draw => draw >= 0 && draw < 1) && new Set(draws).size > 990);

assertDeepEqual([1e21, 5e-7, -0.5, -0, -7.9].map(number => parseInt(number)), [1, 5, -0, 0, -7]);
assertSame(parseFloat(-0), 0);
assertThrows(RangeError, () => (1).toFixed(101), "toFixed");
assertSame(NaN.toPrecision(0), "NaN");
