// BigInts that fit 64 bits are plain words in optimized code, until one does not.
load("../fixtures/recompiling.js");

const EDGES = [0n, 1n, 3n, 63n, 64n, 2n ** 31n, 3037000499n, 3037000500n, 2n ** 62n, 2n ** 63n - 1n, 2n ** 63n, 2n ** 64n + 1n, -1n, 5];
const SHIFTS = EDGES.slice(0, 5);

// Eight failed guards discard the code, so a new subject takes over before that.
function check(body, cases) {
    compareThroughRecompilations(body, () => [9n, 2n], cases);
    const reference = freshFunction("a, b", body);
    $262.tiers.keepInterpreted(reference);
    let subject, uses;
    for (const each of cases) {
        if (!subject || uses++ % 6 === 0) {
            subject = freshFunction("a, b", body);
            noInline(subject);
            for (let call = 0; call < 80; call++)
                subject(9n, 2n);
            $262.tiers.promote(subject);
            subject(9n, 2n);
            uses = 1;
        }
        assertSame(outcome(subject, ...each()), outcome(reference, ...each()), `${body} of ${each()}`);
    }
    assertReached("optimized", subject);
}

for (const operator of ["+", "-", "*", "/", "%", "&", "|", "^", "<", ">=", "==="])
    check(`return a ${operator} b;`, pairs(EDGES, EDGES));
check("return a >> b;", pairs(EDGES, [...SHIFTS, -1n]));
check("let c = a; c++; b--; return `${c} ${b}`;", pairs(EDGES, [0n, 1n]));
// A result that was never allocated is made when a later guard fails, with no limb if it is zero.
check("const c = a % 3n, d = c * 7n, e = a * b; return [c, d, e, c === 0n, !c, BigInt(new Set([c, 0n]).size)].join();", pairs(EDGES, EDGES));
compareThroughRecompilations("return BigInt(a) * 3n;", () => [7], pairs(OPERANDS, [0]));

function power(base, exponent, modulus) {
    let result = 1n;
    for (; exponent > 0n; exponent >>= 1n, base = base * base % modulus) {
        if ((exponent & 1n) === 1n)
            result = result * base % modulus;
    }
    return result;
}
for (let base = 2; base < 1500; base++)
    assertSame(power(BigInt(base), 1000000006n, 1000000007n), 1n);
assertReached("optimized", power);
assertSame(power(3n, 2n ** 61n - 2n, 2n ** 61n - 1n), 1n);
