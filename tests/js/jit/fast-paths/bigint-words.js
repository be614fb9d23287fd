// Words and pairs of words give the interpreter's results, inside their ranges and out.
load("../fixtures/recompiling.js");

const SMALL = [9n, 2n], SIGNED = [-9n, 2n], UNSIGNED = [2n ** 64n - 5n, 3n], LONG = [2n ** 100n + 7n, 3n];
const SIGNED_WORD = [1n - 2n ** 63n, 3n], SIGNED_LONG = [-(2n ** 100n), 3n];
const FITTING = new Map([
    [SMALL, [0n, 1n, 63n, 2n ** 31n - 1n, 2n ** 31n]],
    [SIGNED, [0n, 1n, -2n, 31n, -(2n ** 31n), -(2n ** 31n) - 1n]],
    [UNSIGNED, [0n, 1n, 63n, 2n ** 32n - 1n, 2n ** 63n, 2n ** 64n - 1n]],
    [LONG, [0n, 1n, 63n, 2n ** 64n - 1n, 2n ** 64n, 2n ** 127n - 1n]],
    [SIGNED_WORD, [0n, -1n, 63n, 1n - 2n ** 63n, 2n ** 63n - 1n, 1n - 2n ** 64n]],
    [SIGNED_LONG, [0n, -1n, 2n ** 64n - 1n, -(2n ** 64n), 2n ** 127n - 1n, 1n - 2n ** 127n]],
]);
const BEYOND = [[-1n, -1n], [1n - 2n ** 63n, -1n], [-(2n ** 63n), -1n], [2n ** 63n - 1n, 1n], [2n ** 63n, 64n],
    [2n ** 128n - 1n, 1n], [2n ** 128n, 1n], [-(2n ** 64n) - 3n, 5n], [1n, 2n ** 64n], [7, 2n]];

function check(body, usual) {
    const reference = freshFunction("a, b", body), values = FITTING.get(usual);
    $262.tiers.keepInterpreted(reference);
    let subject;
    for (const [a, b] of [...values.flatMap(a => values.map(b => [a, b])), ...BEYOND]) {
        if (/<<|>>/.test(body) && (b > 200n || b < -200n) && b < 2n ** 64n)
            continue;
        if (!subject || !runsIn("optimized", subject)) {
            subject = freshFunction("a, b", body);
            noInline(subject);
            for (let call = 0; call < 80; call++)
                subject(...usual);
            $262.tiers.promote(subject);
            subject(...usual);
            assertReached("optimized", subject);
        }
        assertSame(outcome(subject, a, b), outcome(reference, a, b), `${body} of ${a}, ${b}`);
    }
}

const MASK = "0xffffffffffffffffn";
for (const usual of FITTING.keys()) {
    for (const operator of ["+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "<", "==="])
        check(`return a ${operator} b;`, usual);
    for (const expression of [`(a * 0x5851f42d4c957f2dn + b) & ${MASK}`, "a * b >> 64n", "(a - 1n) / b", "a ^ a << 13n",
        "BigInt.asUintN(64, a - b)", "BigInt.asIntN(64, a * b)", "BigInt.asIntN(5, a) * BigInt.asUintN(33, b)",
        "Number(a + b)", "Number(BigInt.asUintN(64, a))", "Number(BigInt.asIntN(64, a))", "255n & a", "--a + -5n",
        "BigInt.asIntN(64, a * 31n + b)", "0xfedcba9876543210n * a - b", "(a * b + 1n) % 7n", "(a * a - b) * 3n", "(a * -3n >> 2n) < b"])
        check(`return ${expression};`, usual);
    for (const type of ["BigInt64Array", "BigUint64Array"]) {
        globalThis[`some${type}`] = new globalThis[type](2);
        check(`const t = some${type}; t[0] = a; t[1] = b; return [t[0], t[1] + 1n, t[b === 63n ? 2 : 1]].join();`, usual);
    }
}
