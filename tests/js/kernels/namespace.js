// Kernels.copy, put and roll, and every kernel's errors, from interpreted and compiled callers.
load("fixtures/data.js");

const random = randomSource(2), types = [...NUMBER_ARRAYS, Float16Array];

function chooseRun(length, count, strides) {
    const stride = random.pick(strides), span = Math.abs(stride) * Math.max(count - 1, 0);
    return [random.below(length - span) + (stride < 0 ? span : 0), stride];
}

for (let round = 0; round < 200; round++) {
    const Type = random.pick(types), target = fillRandomly(new Type(48), random);
    const source = random.below(2) ? target : fillRandomly(new Type(48), random);
    let before = source.slice(), expected = target.slice();

    const count = random.below(16), [to, toStride] = chooseRun(48, count, [1, -1, 2, -3]);
    const [from, fromStride] = chooseRun(48, count, [0, 1, -1, 3, -2]);
    for (let index = 0; index < count; index++)
        expected[to + index * toStride] = before[from + index * fromStride];
    assertSame(Kernels.copy(target, to, toStride, source, from, fromStride, count), target);
    assertSameElements(target, expected, "copy");

    const block = source.subarray(3, 3 + random.pick([0, 1, 6, 12])), place = random.below(4);
    expected.set(block.slice(), place * block.length);
    assertSame(Kernels.put(target, place, block), target);
    assertSameElements(target, expected, "put");

    const start = random.pick([0, 1, 47, 48, 100, 2 ** 40 + 5]);
    before = source.slice();
    assertSame(Kernels.roll(target, source, start), target);
    assertSameElements(target, before.map((_, index) => before[(start + index) % 48]), "roll");
}

const four = Int16Array.of(1, 2, 3, 4), other = new Int16Array(4), detached = new Int16Array(4);
detached.buffer.transfer();
const { convert, truth, copy, put, roll } = Kernels;
const refusals = [
    [TypeError, "dst must be a typed array", () => convert([1, 2, 3, 4], other)],
    [TypeError, "src must be a typed array", () => truth(four)],
    [TypeError, "of numbers", () => convert(four, new BigInt64Array(4))],
    [TypeError, "src is detached", () => convert(four, detached)],
    [TypeError, "dst is detached", () => put(detached, 0, other)],
    [RangeError, "not 4 and 5", () => convert(four, new Float32Array(5))],
    [TypeError, "not Int16Array and Uint16Array", () => copy(four, 0, 1, new Uint16Array(4), 0, 1, 4)],
    [TypeError, "count must be a number", () => copy(four, 0, 1, other, 0, 1, "4")],
    [RangeError, "count must not be negative", () => copy(four, 0, 1, other, 0, 1, -1)],
    [RangeError, "srcStride must be an integer", () => copy(four, 0, 1, other, 0, 0.5, 2)],
    [RangeError, "dstStride must not be zero", () => copy(four, 0, 0, other, 0, 1, 2)],
    [RangeError, "do not fit in dst", () => copy(four, 0, 2, other, 0, 1, 3)],
    [RangeError, "do not fit in dst", () => copy(four, 0, 2 ** 62, other, 0, 0, 5)],
    [RangeError, "do not fit in src", () => copy(four, 0, 1, other, 2, -1, 4)],
    [RangeError, "block 2 of 2 elements", () => put(four, 2, new Int16Array(2))],
    [RangeError, "index must not be negative", () => put(four, -1, new Int16Array(2))],
    [TypeError, "one type", () => roll(four, new Int8Array(4), 1)],
    [RangeError, "one length", () => roll(four, new Int16Array(3), 1)],
    [RangeError, "start must be an integer", () => roll(four, other, NaN)],
];
for (let round = 0; round < 70; round++) {
    for (const [Type, message, action] of refusals)
        assertThrows(Type, action, message);
}
assertReached("baseline", ...refusals.map(([, , action]) => action));
assertSameElements(four, [1, 2, 3, 4], "a refusal writes nothing");
assertSame(roll(new Int8Array(0), new Int8Array(0), 3).length, 0);
assertSame(String(Kernels), "[object Kernels]");
