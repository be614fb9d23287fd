// DataView accesses in compiled code give what the interpreter gives.
load("../fixtures/recompiling.js");

function filled(buffer) {
    new Uint8Array(buffer).forEach((_, index, bytes) => bytes[index] = index * 37 + 0x81);
    return buffer;
}
const plain = () => new DataView(filled(new ArrayBuffer(24)), 3, 17);
function resized(length, ...range) {
    const buffer = filled(new ArrayBuffer(24, { maxByteLength: 40 })), view = new DataView(buffer, ...range);
    buffer.resize(length);
    return view;
}
function detached() {
    const view = plain();
    view.buffer.transfer();
    return view;
}
const VIEWS = [plain, () => new DataView(filled(new SharedArrayBuffer(17))), () => new DataView(new ArrayBuffer(1)),
    () => new DataView(new Uint8Array(17).fill(255).buffer), () => resized(32, 2), () => resized(10, 2, 12),
    () => resized(1, 2), detached, () => Object.create(DataView.prototype)];
const cases = seconds => VIEWS.flatMap(view => seconds.map(second => () => [view(), second]));
const OFFSETS = [0, 1, 9, 10, 13, 14, 15, 16, 17, -1, 1.5, 2 ** 31, "2"];
const VALUES = [0, -1, 0x1234, 0x89abcdef, -(2 ** 31), 1.5, -0, NaN, 1e40, true, "7", 1n];
const bytes = "new Uint8Array(a.buffer).join()";

for (const type of ["Int8", "Uint8", "Int16", "Uint16", "Int32", "Uint32", "Float16", "Float32", "Float64", "BigInt64"]) {
    const one = type === "BigInt64" ? "1n" : "0x01020304";
    for (const order of ["", ", true"]) {
        compareThroughRecompilations(`return a.get${type}(b${order})`, () => [plain(), 1], cases(OFFSETS));
        compareThroughRecompilations(`a.set${type}(1, b${order}); return b === ${one} || ${bytes}`,
            () => [plain(), eval(one)], VALUES.map(value => () => [plain(), value]));
    }
    compareThroughRecompilations(`a.set${type}(b, ${one}); return b === 2 || ${bytes}`, () => [plain(), 2], cases(OFFSETS));
}
const orders = [true, false, undefined, 1, null].map(order => () => [plain(), order]);
compareThroughRecompilations("a.setInt32(2, 0x01020384, b); return a.getInt16(2, b) + a.getFloat32(2, b)",
    () => [plain(), true], orders);
compareThroughRecompilations("return a.byteLength", () => [plain(), 0], cases([0]));

// A typed array over the same bytes sees each store, and a loop sees its buffer go.
function roundTrips(view, words, count, detachAt) {
    let sum = 0;
    for (let i = 0; i < count; i++) {
        if (i === detachAt)
            view.buffer.transfer();
        view.setUint16(0, i & 0xff);
        sum += words[0] >> 8;
        words[0] = 1;
        sum += view.getUint8(0);
    }
    return sum;
}
const words = new Uint16Array(2);
assertSame(roundTrips(new DataView(words.buffer), words, 256 * 200, -1), 200 * (255 * 128 + 256));
assertReached("optimized", roundTrips);
assertSame(outcome(() => roundTrips(new DataView(words.buffer), words, 60000, 50000)), "TypeError");
