// Range analysis removes a check only where it cannot fail.
load("../fixtures/recompiling.js");

const MAX = 2 ** 31 - 1, MIN = -(2 ** 31);
const EDGES = casesOf([MAX, MAX], [MIN, MIN], [MAX, MIN], [-1, -1], [0, -1], [-1, 0], [0, 0], [MAX - 1, MAX]);

// Each is just inside or just outside what an int32 holds, or may be negative zero.
for (const body of [
    "return (a & 0x3fffffff) + (b & 0x40000000);", "return (a & 0x7fffffff) + (b & 1);",
    "return (a & 0xffff) * (b & 0x7fff);", "return (a & 0xffff) * (b & 0xffff);",
    "return (a >> 16) * (b >> 16);", "return (a & 7) * (b >> 28);", "return ((a & 7) + 1) * (b >> 28);",
    "return (a >>> 1) - (b >>> 1);", "return (a >> 1) - (b >>> 1);", "return ((a & 1) << 30) + ((b & 1) << 30);",
    "return ((a & 3) << 30) - 1;", "return ((a >> 1) ^ (b >> 1)) * 2;", "return ((a >> 1) | 1) * 2 + 2;",
    "return (a >>> (b & 1)) + 1;", "return Math.min(a, 5) - 1;", "return Math.max(Math.min(a, 5), -5) * b;",
    "return a > b ? a - 1 : a - 1;", "return a !== 2147483647 ? a + 1 : a + 1;", "return a >= 0 ? a % 5 : a % 5;",
])
    compareThroughRecompilations(body, () => [1, 2], EDGES);

// A loop's variable may leave the range in which it starts.
for (const body of [
    "let i = 2; for (let n = 0; n < 4; n++) i += a; return i * 0;",
    "let i = 0; for (let n = 0; n < 4; n++) i = (i + a) & 255; return i * 0x1000000;",
    "let i = 0, j = 0, k = 0, l = 0, m = 0; for (let n = 0; n < 7; n++) { m = l; l = k; k = j; j = i; i = a; } return m * 0;",
])
    compareThroughRecompilations(body, () => [0, 0], EDGES);

// An index that the loop's test bounds, or seems to.
for (const body of [
    "for (let i = b; i < a.length; i++) sum += a[i];", "for (let i = 0; i <= a.length - b; i++) sum += a[i];",
    "for (let i = 0; i < a.length; i += b) { sum += a[i]; if (i < -3 || !b) break; }",
    "for (let i = 0; i < a.length; i++) sum += a[i + (1 - b)];",
    "let i = 0; if (i < a.length) do sum += a[i]; while (++i < 4 - b);",
    "for (let i = 0; i < a.length; i++) { if (b < 1 && i === 1) a.buffer.transfer(); sum += a[i]; }",
]) {
    compareThroughRecompilations(`a = new Int32Array(a).fill(3); let sum = 0; ${body} return sum;`, () => [3, 1],
        casesOf([3, 0], [3, -1], [0, 1], [1, 1]));
}
