// Values go out to C through a call and come back through a callback, in seeded random signatures.
let seed = 1;
const random = limit => (seed = seed * 48271 % 2147483647) % limit;
const pick = list => list[random(list.length)];

const wordBits = BigInt(8 * FFI.pointerSize);
const samples = {
    i8: [-128, -1, 127], u8: [0, 128, 255],
    i16: [-32768, -1, 32767], u16: [1, 32768, 65535],
    i32: [-(2 ** 31), -1, 2 ** 31 - 1], u32: [0, 2 ** 31, 2 ** 32 - 1],
    i64: [-(2n ** 63n), -1n, 2n ** 63n - 1n], u64: [0n, 2n ** 63n, 2n ** 64n - 1n],
    isize: [-(2n ** (wordBits - 1n)), -1n, 5n], usize: [0n, 2n ** wordBits - 1n],
    f32: [-0, 1.5, Infinity, NaN, 2 ** -149], f64: [-0, 0.1, NaN, Number.MAX_VALUE],
    bool: [true, false],
    pointer: [null, 1n, 2n ** wordBits - 1n],
    cstring: [null, "", "naïve 😀"],
};
const types = Object.keys(samples);

function roundTrip(signature, values, body) {
    using callback = FFI.callback(signature, body);
    return FFI.function(callback.pointer, signature)(...values);
}

for (let round = 0; round < 300; round++) {
    const choices = round % 3 ? types : [pick(types), pick(["f32", "f64"])];
    const parameters = Array.from({ length: random(18) }, () => pick(choices));
    const result = pick(types);
    const values = parameters.map(type => pick(samples[type]));
    const expected = pick(samples[result]);
    const actual = roundTrip({ parameters, result }, values, (...received) => {
        assertDeepEqual(received, values, `(${parameters})`);
        return expected;
    });
    assertSame(actual, expected, `${result}(${parameters})`);
}

// Structs arrive as bytes, and may leave as bytes or as fields.
const mixed = { struct: ["u8", { struct: ["i16", "f32"] }, "i32"] };
const bytes = roundTrip({ parameters: ["i8", mixed], result: mixed }, [1, [200, [-2, 0.5], -9]],
    (first, struct) => struct);
const view = new DataView(bytes.buffer);
assertDeepEqual(
    [bytes.length, bytes[0], view.getInt16(4, true), view.getFloat32(8, true), view.getInt32(12, true)],
    [16, 200, -2, 0.5, -9]);

for (const length of [1, 2, 3, 4, 5, 40]) {
    for (const [type, List] of [["f32", Float32Array], ["f64", Float64Array], ["u8", Uint8Array]]) {
        const struct = { struct: Array(length).fill(type) };
        const fields = List.from({ length }, (_, index) => index + 1);
        const reversed = roundTrip({ parameters: [struct], result: struct }, [fields],
            given => [...new List(given.buffer)].reverse());
        assertDeepEqual(new List(reversed.buffer), fields.toReversed(), `${length} of ${type}`);
    }
}

// Small structs of mixed kinds, wherever the registers run out.
for (const fields of [["i64", "f64"], ["i32", "i32", "f32"], ["f64", "i64"], ["f32", "i32", "f32"]]) {
    for (let integers = 0; integers < 9; integers++) {
        for (const floats of [1, 7, 8]) {
            for (const result of ["void", { struct: Array(5).fill("f64") }]) {
                const struct = { struct: fields };
                const parameters = [...Array(floats).fill("f64"), ...Array(integers).fill("i32"), struct, "f64"];
                const expected = roundTrip({ parameters: [struct], result: struct },
                    [fields.map((_, index) => index + 40)], given => given);
                const values = parameters.map((type, index) => type === struct ? expected : index + 1);
                roundTrip({ parameters, result }, values, (...received) => {
                    assertDeepEqual(received, values, `{${fields}} after ${integers} and ${floats}`);
                    return new Float64Array(5);
                });
            }
        }
    }
}

const named = { struct: ["cstring", "buffer"] };
assertSame(roundTrip({ parameters: [named], result: "cstring" }, [["a" + seed, Uint8Array.of(98, 0)]], given => {
    gc();
    const addresses = FFI.pointerSize === 8 ? new BigUint64Array(given.buffer) : new Uint32Array(given.buffer);
    return [...addresses].map(address => FFI.string(BigInt(address))).join();
}), `a${seed},b`);
