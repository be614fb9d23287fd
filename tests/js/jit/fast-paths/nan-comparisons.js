// Comparisons trained on ordinary numbers treat NaN as unordered.
load("../fixtures/warm.js");

const rows = [
    [(a, b) => a < b, false], [(a, b) => a >= b, false], [(a, b) => !(a > b), true],
    [(a, b) => a <= b ? "then" : "else", "else"], [a => a === a, false], [a => a !== a, true],
    [a => a ? "then" : "else", "else"], [a => a - a, NaN], [a => a * 0, NaN], [a => a | 0, 0],
    [(a, b) => Math.max(b, a), NaN], [(a, b) => Math.min(a, b), NaN],
    [(a, b) => [b, a].indexOf(a), -1], [(a, b) => [b, a].includes(a), true],
];
for (const [f, want] of rows) {
    warm(i => f(i + 0.5, 500.25), f);
    assertSame(f(NaN, 1.5), want, `${f}`);
}
const bytes = new Uint8Array(16), doubles = new Float64Array(bytes.buffer);
const read = i => doubles[i];
warm(i => read(i & 1), read);
bytes.fill(255);
assertSame(read(1), NaN, "NaN with every bit set");
