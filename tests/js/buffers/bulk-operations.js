// Sorting, searching, filling and converting agree with doing the same element by element.
let seed = 1;
const random = limit => (seed = seed * 48271 % 2147483647) % limit;
const special = [0, -0, NaN, -NaN, Infinity, -Infinity, 0.5, 254.5, -1, 2 ** 31, -(2 ** 40)];
const sample = () => random(4) ? (random(2e9) - 1e9) / 2 ** random(30) : special[random(special.length)];
const numberTypes = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array,
    Uint32Array, Float16Array, Float32Array, Float64Array];

function assertElements(actual, expected, what) {
    assertSame(actual.length, expected.length, what);
    for (let index = 0; index < expected.length; index++)
        assertSame(actual[index], expected[index], what);
}

function ascending(a, b) {
    if (a !== a || b !== b)
        return (a !== a) - (b !== b);
    return a < b ? -1 : a > b ? 1 : Object.is(b, -0) - Object.is(a, -0);
}

for (const Type of [...numberTypes, BigInt64Array, BigUint64Array]) {
    const next = numberTypes.includes(Type) ? sample : () => BigInt(random(2e9) - 1e9) << BigInt(random(40));
    for (const [length, Buffer] of [[1, ArrayBuffer], [64, ArrayBuffer], [65, SharedArrayBuffer], [150, ArrayBuffer]]) {
        const array = new Type(new Buffer(length * Type.BYTES_PER_ELEMENT));
        array.set(Array.from({ length }, next));
        const plain = [...array];
        for (const wanted of [plain[random(length)], next(), 0, NaN, 0n]) {
            for (const method of ["indexOf", "lastIndexOf", "includes"])
                assertSame(array[method](wanted), plain[method](wanted), `${Type.name} ${method}`);
        }
        assertElements(array.toReversed(), plain.toReversed(), `${Type.name} reverse`);
        assertElements(array.sort(), plain.sort(ascending), `${Type.name} sort`);
    }
}

for (const Source of numberTypes) {
    for (const Target of numberTypes) {
        const buffer = new ArrayBuffer(512), source = new Source(buffer, 8, 20), target = new Target(buffer);
        source.set(Array.from({ length: 20 }, sample));
        const expected = new Target(20);
        source.forEach((value, index) => { expected[index] = value; });
        target.set(source, 2);
        assertElements(target.subarray(2, 22), expected, `${Source.name} onto ${Target.name}`);
    }
}

const filled = new Float64Array(3001).fill(-0, 1, -1);
assertSame(filled.findLastIndex(value => Object.is(value, -0)), 2999);
assert(filled.subarray(1, -1).every(value => Object.is(value, -0)));

const mixed = Array.from({ length: 600 }, (_, index) => index === 300 ? "300" : index);
assertElements(new Int16Array(mixed), mixed.map(Number), "a string among numbers");

const negativeNaN = new Float64Array(new BigUint64Array([0xFFFE00000000002An, 0n]).buffer);
assertSame(negativeNaN[0], NaN);
assertElements(negativeNaN.sort(), [0, NaN]);
