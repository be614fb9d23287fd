// indexOf, includes, squares, min and max of several numbers, Object.is and Array.isArray.
load("../fixtures/recompiling.js");

const rope = text => text + "x".repeat(40);
const NEGATIVE_ZERO = -0, DOUBLE_ZERO = 0.5 - 0.5;

for (const method of ["indexOf", "includes"]) {
    compareThroughRecompilations(`return a.${method}(b);`, () => [[1, 2, 3], 2], [
        ...casesOf([[1, NaN], NaN], [[1, , 3], undefined], [[1n, 2n], 2n], [[1, 2.5], 2.5], [["a", "bc"], "bc"],
            ["abc", "b"], [new Uint8Array([1, 2]), 2], [Array.from({ length: 5000 }, (_, i) => i), 4999], [[null], undefined]),
        () => [[rope("a"), rope("b")], rope("b")],
        () => [[1, "ab", "\u0100b"], ["\u0100", "b"].join("")],
    ]);
}

const ZEROS = [1, NEGATIVE_ZERO, 2, 0, 3, DOUBLE_ZERO, 4, NEGATIVE_ZERO, 5];
for (const zero of [0, NEGATIVE_ZERO]) {
    assertDeepEqual([0, 2, 4, 6, 8].map(from => ZEROS.indexOf(zero, from)), [1, 3, 5, 7, -1]);
    assertDeepEqual([0, 2, 4, 6, 8].map(from => ZEROS.lastIndexOf(zero, from)), [-1, 1, 3, 5, 7]);
}

const UNUSUAL = casesOf([0, NEGATIVE_ZERO], [NEGATIVE_ZERO, 0], [NaN, 1], [1, NaN], [1.5, 2], [2, 1.5], ["3", 1],
    [1, undefined], [2 ** 31 - 1, -(2 ** 31)], [Infinity, 1e200]);
for (const body of ["return Math.min(a);", "return Math.min(a, 0, b);", "return Math.max(a, -0, b);",
    "return Math.max(-7, -8, a, b);", "return a ** 2 + b;", "return Math.pow(a, 2);"]) {
    compareThroughRecompilations(body, () => [3, 2], UNUSUAL);
    compareThroughRecompilations(body, () => [3.5, 2.5], UNUSUAL);
}

for (const warm of [[1, 1], ["a", "b"]]) {
    compareThroughRecompilations("return Object.is(a, b);", () => warm,
        [...pairs(OPERANDS, OPERANDS), () => [rope("a"), rope("a")], () => [2n ** 70n, 2n ** 70n]]);
}

function revoked() {
    const { proxy, revoke } = Proxy.revocable([], {});
    revoke();
    return [proxy];
}
for (const body of ["return Array.isArray(a);", "return Array.isArray(a) ? 1 : 2;", "if (!Array.isArray(a)) return; return a.length;"]) {
    for (const warm of [[1], {}]) {
        compareThroughRecompilations(body, () => [warm], [revoked, ...pairs(OPERANDS, [0]),
            ...casesOf([new Proxy([], {})], [new Proxy({}, {})], [new (class extends Array {})()], [new Uint8Array(1)])]);
    }
}
