// BigInt operators obey their identities on values around the edges of limbs.
let seed = 7;
const random = limit => (seed = seed * 48271 % 2147483647) % limit;
const PIECES = ["00000000", "ffffffff", "80000000", "00000001", "7fffffff", "9e3779b9"];
function sample() {
    const digits = Array.from({ length: random(8) }, () => PIECES[random(PIECES.length)]).join("");
    return random(2) ? BigInt(`0x0${digits}`) : -BigInt(`0x0${digits}`);
}
const magnitude = value => value < 0n ? -value : value;
const floorMod = (value, modulus) => (value % modulus + modulus) % modulus;

for (let iteration = 0; iteration < 1000; iteration++) {
    const a = sample(), b = sample(), bits = random(200), unit = 2n ** BigInt(bits);
    const what = `${a}, ${b}, ${bits}`;
    assertSame(a + b - b, a, what);
    assertSame((a + b) * (a - b), a * a - b * b, what);
    if (b) {
        assertSame(a / b * b + a % b, a, what);
        assert(magnitude(a % b) < magnitude(b) && a % b * a >= 0n, what);
    }
    assertSame((a & b) + (a | b), a + b, what);
    assertSame((a ^ b) + 2n * (a & b), a + b, what);
    assertSame(~(a & b), ~a | ~b, what);
    assertSame(a << BigInt(bits), a * unit, what);
    assertSame(a >> BigInt(bits), (a - floorMod(a, unit)) / unit, what);
    assertSame(a & (unit - 1n), floorMod(a, unit), what);
    assertSame(BigInt.asUintN(bits, a), floorMod(a, unit), what);
    assertSame(BigInt.asIntN(bits + 1, a), floorMod(a + unit, 2n * unit) - unit, what);
    assertSame(BigInt(String(a)), a, what);
    assertSame(Number(a), Number(String(a)), what);
    assertSame(a < Number(b), a < BigInt(Number(b)), what);
    assertSame(a == Number(a), a === BigInt(Number(a)), what);
}

const tie = (2n ** 53n + 1n) << 100n;
assertSame(Number(tie), 2 ** 153, "a tie rounds to even");
assertSame(Number(tie + 1n), 2 ** 153 + 2 ** 101, "a distant bit breaks the tie");
assertSame(Number(2n ** 1024n - 2n ** 970n), Infinity);
assertSame(BigInt(Number.MAX_VALUE), 2n ** 1024n - 2n ** 971n);
assert(0n > -0.5 && 0n < 0.5 && -1n < -0.5 && -1n > -1.5 && 0n == -0 && !(0n < NaN || 0n >= NaN));
assert(10n ** 400n < Infinity && 10n ** 400n > Number.MAX_VALUE && -(10n ** 400n) > -Infinity);
assertSame((-(36n ** 30n) + 1n).toString(36), "-" + "z".repeat(30));
assertSame(BigInt(" \n-00012\u00a0"), -12n);
for (const text of ["-", "0x", "-0x1", "1n", "1_0", "1.0", "0b2"])
    assertThrows(SyntaxError, () => BigInt(text), `Cannot convert "${text}" to a BigInt`);

const LIMIT = 2n ** 24n, largest = BigInt.asUintN(2 ** 24, -1n);
assertSame(largest >> (LIMIT - 1n), 1n);
for (const action of [() => largest + 1n, () => 1n << LIMIT, () => 2n ** LIMIT, () => largest * largest])
    assertThrows(RangeError, action, "A BigInt cannot have more than 16777216 bits");
