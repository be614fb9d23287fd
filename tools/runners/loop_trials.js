// Runs a random loop on many arrays, and prints a digest of every byte and result that it leaves.
// It needs tests/js/kernels/fixtures/data.js.
const REGION_BYTES = 8192, ARRAY_NAMES = ["a", "b", "c", "x", "y", "table"], TRIALS = 8;
const memory = new ArrayBuffer(REGION_BYTES * ARRAY_NAMES.length);

// For each type, a region of awkward numbers, one of small ones, and one of arbitrary bits.
const samples = (() => {
    const random = randomSource(0), fill = (Type, number) => new Uint8Array(
        Type.from({ length: REGION_BYTES / Type.BYTES_PER_ELEMENT }, number).buffer);
    const noise = fill(Int16Array, () => random.pick([0x7ff8, -1, 0x7f81, random.below(65536)]));
    const small = () => random.pick([0, -0, 1, -1, 0.5, random.below(200) / 8 - 10]);
    return new Map(NUMBER_ARRAYS.map(Type => [Type, [fill(Type, random.number), fill(Type, small), noise]]));
})();

function digestOf(words, digest) {
    for (let index = 0; index < words.length; index++)
        digest = Math.imul(digest ^ digest >>> 15 ^ words[index], 0x01000193);
    return digest;
}

function createArrays(random, types, length) {
    const arrays = [];
    for (const [index, Type] of types.entries()) {
        const size = Type.BYTES_PER_ELEMENT, isTable = ARRAY_NAMES[index] === "table";
        const start = index * REGION_BYTES, bytes = (isTable ? 256 : length) * size + 128;
        const from = 8 * random.below((REGION_BYTES - bytes) / 8 | 0);
        new Uint8Array(memory).set(random.pick(samples.get(Type)).subarray(from, from + bytes), start);
        // Some views overlap an earlier one, and some are too short.
        const region = index && !random.below(14) ? random.below(index) : index;
        const count = (isTable ? 256 : length) - (random.below(25) ? 0 : random.below(length));
        arrays.push(new Type(memory, region * REGION_BYTES + size * random.pick([0, random.below(16)]),
            Math.max(count, 0)));
    }
    return arrays;
}

function tryLoop(seed, isWhole, step, reach, loop) {
    const random = randomSource(seed), results = [];
    const pickType = () => random.pick(isWhole ? NUMBER_ARRAYS.slice(0, 7)
        : [...NUMBER_ARRAYS, ...Array(4).fill(Float32Array), Float64Array, Float64Array]);
    const pickScalar = () => isWhole && random.below(4) ? random.below(600) - 200 : random.number();
    const types = ARRAY_NAMES.map(pickType);
    new Uint8Array(memory).fill(0);
    let digest = 0;
    for (let trial = 0; trial < TRIALS; trial++) {
        if (!random.below(4))
            types[random.below(types.length)] = pickType();
        const iterations = random.pick([random.below(20), random.below(70), 33 + random.below(40)]);
        const start = random.below(4), end = start + iterations * step;
        const arrays = createArrays(random, types, (end + step) * reach + random.below(6));
        const given = { start, end, k: random.below(4), flag: !random.below(2), p: pickScalar(),
            q: pickScalar(), sum: random.below(3) ? 0 : random.number(),
            best: random.pick([0, -0, Infinity, -Infinity, random.number()]) };
        ARRAY_NAMES.forEach((name, index) => given[name] = arrays[index]);
        // A second run finds the same arrays, and little or nothing else changed.
        const change = random.pick([{}, { p: pickScalar() }, { flag: true }, { k: 0 }, { start: start + step },
            { end: end + step }, { a: given.b }, { x: given.y }]);
        for (const each of !iterations || random.below(3) ? [given] : [given, { ...given, ...change }])
            results.push(...loop({ ...each }).map(result => Object.is(result, -0) ? "-0" : result));
        // The bytes on either side of an output must not change.
        for (const { byteOffset, byteLength } of [given.x, given.y])
            digest = digestOf(new Int32Array(memory, byteOffset & -128, byteLength / 4 + 48 | 0), digest);
    }
    print(seed, digest, results.join());
}
