// The typed array methods that use kernels, against Array's, from callers that get hot.
load("fixtures/data.js");

const random = randomSource(3);
const methods = [
    (array, value, start, end) => array.fill(value, start, end),
    (array, value) => array.fill(value),
    (array, value, start, end) => array.copyWithin(end, start),
    (array, value, start, end) => array.copyWithin(3, start, end),
    array => array.reverse(),
    (array, value, start) => array.indexOf(value, start),
    (array, value, start) => array.lastIndexOf(value, start),
    (array, value, start) => array.includes(value, start),
    (array, value) => array.includes(value),
];
// Each call site must see only typed arrays, to be compiled as a known built-in.
const arrayMethods = methods.map(method => eval(`(${method})`));

for (const Type of [...NUMBER_ARRAYS, Float16Array]) {
    const pool = fillRandomly(new Type(120), random);
    for (let round = 0; round < 10; round++) {
        methods.forEach((method, index) => {
            const array = pool.slice(random.below(120)).subarray(random.below(3)), list = [...array];
            const value = random.below(3) ? random.pick(pool) : random.pick([NaN, 0, -0, 0.1]);
            const start = random.below(array.length + 9) - 4, end = random.below(array.length + 9) - 4;
            const actual = method(array, value, start, end);
            const expected = arrayMethods[index](list, value, start, end);
            assertSame(actual, expected === list ? array : expected, `${Type.name}: ${method}`);
            assertSameElements(array, new Type(list), `${Type.name}: ${method}`);
        });
    }
}
assertReached("baseline", ...methods);

const set = (target, source, offset) => target.set(source, offset);
for (let round = 0; round < 100; round++) {
    const bytes = Uint8Array.of(1, 0, 2, 0, 0, 0);
    set(bytes, new Uint16Array(bytes.buffer, 0, 2), 2);
    set(bytes, Float32Array.of(257.5), 5);
    assertSameElements(bytes, [1, 0, 1, 2, 0, 1], "set");
    assertThrows(RangeError, () => set(bytes, bytes, 1));
}
assertReached("baseline", set);

const nans = [NaN, Infinity / Infinity, -(Infinity / Infinity), Math.sqrt(-1)];
for (const Type of [Float16Array, Float32Array, Float64Array]) {
    const blank = () => new Type(nans.length), bytesOf = array => new Uint8Array(array.buffer);
    const ways = [array => array.set(nans), array => nans.forEach((nan, index) => array[index] = nan),
        array => nans.forEach((nan, index) => array.fill(nan, index))];
    for (const array of [new Type(nans), Type.from(nans), Type.of(...nans), ...ways.map(store => {
        const filled = blank();
        store(filled);
        return filled;
    })])
        assertSameElements(bytesOf(array), bytesOf(blank().fill(NaN)), `every NaN in a ${Type.name}`);
}

const odd = Uint8Array.of(1, 2);
odd[Symbol.iterator] = function* () { yield 9; };
assertSameElements(Float32Array.from(odd), [9], "from heeds an iterator");
Object.getPrototypeOf([].values()).next = () => ({ done: true });
assertSame(Float32Array.from(Uint8Array.of(1)).length, 0, "from heeds next");
