// Operators trained on numbers convert objects once per use, left to right, even if the result is unused.
load("../fixtures/warm.js");

let log = "";
const spy = (name, v) => ({ valueOf() { log += name; return v; } });
const rows = [
    [(a, b) => a > b, "ab", true],
    [(a, b) => a <= b, "ab", false],
    [(a, b) => b * a, "ba", 12],
    [(a, b) => a * b + a * b, "abab", 24],
    [(a, b) => a + b * 2, "ba", 10],
    [(a, b) => { a - b; return 0; }, "ab", 0],
    [(a, b) => (a & 0) + (b | 0), "ab", 2],
    [(a, b) => Math.max(a, NaN, b), "ab", NaN],
    [(a, b) => { let s = 0; for (let i = 0; i < b; i++) s += a * 1; return s; }, "babab", 12],
];
for (const [f, order, want] of rows) {
    warm(i => f(i, 2), f);
    log = "";
    assertSame(f(spy("a", 6), spy("b", 2)), want, `value of ${f}`);
    assertSame(log, order, `order in ${f}`);
}
