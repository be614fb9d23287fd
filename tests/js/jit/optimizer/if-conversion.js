// Branches that only choose between int32s become conditional moves.
load("../fixtures/warm.js");

const NUMBERS = [-(2 ** 31), -7, -1, 0, 1, 5, 9, 2 ** 31 - 1];
const cases = NUMBERS.flatMap(a => NUMBERS.map(b => [a, b]));
for (const body of [
    "return a < 0 ? 0 : a > 8 ? 8 : a;",
    "return (a <= b ? 1 : 2) + (a === b ? 10 : 20) + (a >>> 0 < b >>> 0 ? 100 : 200);",
    "a |= 0; b |= 0; if (a > b) { const kept = a; a = b; b = kept; } return `${a} ${b}`;",
    "return a < b ? (a < 0 ? 1 : 2) : (b < 0 ? 3 : 4);",
    "return a < -1 ? 1 : a < 0 ? 2 : a < 1 ? 3 : a < 2 ? 4 : a < 6 ? 5 : 6;",
    "let most = 0; for (let i = 0; i < 6; i++) { const each = (a ^ i * b) | 0; if (each > most) most = each; } return most;",
    "let s = 0; for (let i = 0; i < 6; i++) { if (i < a) continue; s = i < b ? s : i; } return s;",
    "let s = 0.5; if (b) s = a < b ? 3 : 4; return s;",
    "return a < b ? 1 : 'text';",
    "return [Math.min(a, b), Math.max(a, b), Math.abs(a >> 1)].join();",
]) {
    const [subject, reference] = [0, 1].map(() => freshFunction("a, b", body));
    $262.tiers.keepInterpreted(reference);
    const expected = cases.map(each => reference(...each));
    warm(i => assertSame(subject(cases[i % 64][0], cases[i % 64][1]), expected[i % 64], body), subject, 14000);
    for (const each of [[0.5, 1], [NaN, 1], ["3", 2], [-0, 0]])
        assertSame(subject(...each), reference(...each), `${body} on ${each}`);
}
