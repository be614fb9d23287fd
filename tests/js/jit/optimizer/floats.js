// One operation between floats runs in single precision, and must round as the doubles would.
load("../fixtures/warm.js");

const edges = [
    0, -0, 1, -1, 0.1, 1 / 3, 16777216, 16777217, 1e-45, 1.1754942e-38, 3.4028235e38, 1e30, 1e-30,
    Infinity, -Infinity, NaN,
];
const left = Float32Array.from(edges.flatMap((edge) => edges.map(() => edge)));
const right = Float32Array.from(edges.flatMap(() => edges));

const expressions = [
    "a", "a + b", "a - b", "a * b", "a / b", "Math.sqrt(a)", "a * 0.5", "3 - a", "a / 3", "a / 4",
    "a * 0.1", "a + 16777217", "a * b + b", "Math.fround(a * b) + b", "Math.fround(a / b) * Math.fround(0.1)",
    "Math.sqrt(a * b)", "-a", "Math.abs(a)", "1 / 3", "NaN",
];

for (const expression of expressions) {
    // Going backwards by a step that varies keeps the loop scalar.
    const fill = freshFunction("out, left, right, step", `
        for (let i = out.length - 1; i >= 0; i -= step) {
            const a = left[i], b = right[i];
            out[i] = ${expression};
        }`);
    const model = freshFunction("a, b", `return ${expression}`);
    $262.tiers.keepInterpreted(model);
    const expected = left.map((a, index) => model(a, right[index]));
    const actual = new Float32Array(left.length);
    warm(() => fill(actual, left, right, 1), fill, 400);
    assertDeepEqual(new Uint32Array(actual.buffer), new Uint32Array(expected.buffer), expression);
}

// A NaN with other bits is stored as the usual one, in either byte order.
function copy(view, isLittle) {
    view.setFloat32(4, view.getFloat32(0, isLittle), isLittle);
    return view.getUint32(4, isLittle);
}
const view = new DataView(new ArrayBuffer(8));
for (let round = 0; round < 30000; round++) {
    const isLittle = round % 2 === 0;
    view.setUint32(0, 0xff812345, isLittle);
    assertSame(copy(view, isLittle), 0x7fc00000);
    view.setUint32(0, 0x3dcccccd, isLittle);
    assertSame(copy(view, isLittle), 0x3dcccccd);
}

// A deoptimization finds the product as a double.
function scaled(values, extra) {
    const product = Math.fround(values[0] * values[1]);
    return extra + 1 + product;
}
const pair = Float32Array.of(0.1, 3);
for (let round = 0; round < 30000; round++)
    scaled(pair, round);
assertSame(scaled(pair, "x"), "x10.30000001192092896");
