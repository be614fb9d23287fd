// BigInts of a few limbs have arithmetic of their own. Scaled up, the same operands go to GMP.
load("../kernels/fixtures/data.js");

const { below, pick } = randomSource(7);
const SCALE = 1024n;
const HALVES = [0n, 0n, 1n, 2n, 0x7fffffffn, 0x80000000n, 0xfffffffen, 0xffffffffn, 0xffffffffn];

// Runs of zeros and of ones bring out the rare carries and corrections.
function randomBigInt(halves) {
    const awkwardShare = below(5);
    let result = 0n;
    while (halves--)
        result = result << 32n | (below(4) < awkwardShare ? pick(HALVES) : BigInt(below(2 ** 31) * 2 + below(2)));
    return below(3) ? result : -result;
}

function check(left, right) {
    const largeLeft = left << SCALE, largeRight = right << SCALE;
    const isRight = left + right === largeLeft + largeRight >> SCALE
        && left - right === largeLeft - largeRight >> SCALE
        && left * right === largeLeft * largeRight >> 2n * SCALE
        && (!right || (left / right === largeLeft / largeRight && left % right === largeLeft % largeRight >> SCALE));
    if (!isRight)
        throw new Error(`wrong result for ${left} and ${right}`);
}

for (let round = 0; round < 6000; round++) {
    const right = randomBigInt(1 + below(10)), multiple = right * randomBigInt(below(10));
    check(randomBigInt(below(21)), right);
    check(right, randomBigInt(below(21)));
    check(multiple + BigInt(below(3) - 1), right);
    check((right << BigInt(32 * below(8))) - randomBigInt(below(4)), right);
}
assertSame(-(2n ** 200n) % 2n ** 100n, 0n);
assertSame((2n ** 255n - 20n) ** 2n % (2n ** 255n - 19n), 1n);
