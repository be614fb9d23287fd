// What a vector loop assumes changes after it is hot. Random loops have a test of their own.
// variants: --useAVX512=1 --useAVX2=0
load("fixtures/data.js");

const LENGTH = 200;
const ramp = (length = LENGTH, Type = Float64Array) => Type.from({ length }, (_, index) => index);
const mapped = (array, change) => Array.from(array, change);

function warm(action, subject = action) {
    for (let round = 0; round < 8; round++)
        action();
    assertReached("kernel", subject);
}

function replacedBuiltIn() {
    const output = ramp(), input = ramp(), root = Math.sqrt;
    const run = () => { for (let i = 0; i < LENGTH; i++) output[i] = Math.sqrt(input[i]); };
    warm(run);
    Math.sqrt = number => number + 1;
    run();
    assertSameElements(output, mapped(input, number => number + 1), "a script's function");
    Math.sqrt = Math.abs;
    run();
    assertSameElements(output, input, "another built-in");
    Math.sqrt = root;
}

function operandsThatRunScripts() {
    const output = ramp(), input = ramp();
    const run = settings => { for (let i = 0; i < LENGTH; i++) output[i] = input[i] + settings.offset; };
    warm(() => run({ offset: 1 }), run);
    let calls = 0;
    for (const settings of [{ get offset() { return calls++; } }, { offset: { valueOf: () => calls++ } },
        new Proxy({}, { get: () => calls++ })]) {
        calls = 0;
        run(settings);
        assertSameElements(output, mapped(input, number => 2 * number), "a changing offset");
    }
    run({ offset: "1" });
    assertSame(output[100], 1001, "a string");
    assertThrows(TypeError, () => run({ offset: 1n }));
}

function otherArrays() {
    const run = (output, input) => { for (let i = 0; i < LENGTH; i++) output[i] = input[i] * 2; };
    const output = ramp(), doubled = mapped(ramp(), number => 2 * number);
    warm(() => run(output, ramp()), run);
    for (const input of [[...ramp()], ramp(LENGTH, Float16Array), ramp(LENGTH, Uint8Array)]) {
        run(output.fill(0), input);
        assertSameElements(output, doubled, input.constructor.name);
    }
    assertThrows(TypeError, () => run(output, new BigInt64Array(LENGTH)));
}

function resizedAndDetached() {
    const buffer = new ArrayBuffer(8 * LENGTH, { maxByteLength: 8 * LENGTH });
    const input = new Float64Array(buffer).fill(1), output = ramp();
    const run = () => { for (let i = 0; i < LENGTH; i++) output[i] = input[i]; };
    warm(run);
    buffer.resize(8 * 150);
    run();
    assertSameElements(output, mapped(output, (_, index) => index < 150 ? 1 : NaN), "resized");
    buffer.transfer();
    run();
    assert(output.every(Number.isNaN), "detached");
}

function shadowedLength() {
    const array = ramp();
    const run = () => { for (let i = 0; i < array.length; i++) array[i] = -1; };
    warm(run);
    Object.defineProperty(array.fill(0), "length", { value: 100 });
    run();
    assertSame(array.lastIndexOf(-1), 99);
}

function invariantInTheOutput() {
    const run = (array, gains) => { for (let i = 0; i < LENGTH; i++) array[i] = array[i] * gains[0]; };
    const array = ramp();
    warm(() => run(array, new Float64Array(1)), run);
    run(array.fill(2), array.subarray(100));
    assertSameElements(array, mapped(array, (_, index) => index <= 100 ? 4 : 8), "a gain that changes");
}

function totalsThatCannotBeSet() {
    const input = ramp(LENGTH, Int16Array), total = LENGTH * (LENGTH - 1) / 2;
    const run = meter => { for (let i = 0; i < LENGTH; i++) meter.sum += input[i]; return meter.sum; };
    warm(() => assertSame(run({ sum: 0 }), total), run);
    assertSame(run(Object.freeze({ sum: 0 })), 0, "frozen");
    assertSame(run({ sum: "" }), input.join(""), "a string");
    const parent = { sum: 1 };
    assertSame(run(Object.create(parent)), total + 1, "inherited");
    assertSame(parent.sum, 1);
}

function variablesAfterwards() {
    const input = ramp();
    let last, found, i;
    const run = () => {
        for (i = 0; i < LENGTH; i++)
            last = input[i] * 2;
    };
    // Only some iterations set this one, so its loop must stay an ordinary one.
    const search = () => { for (let i = 0; i < LENGTH; i++) if (input[i] < 50) found = i; };
    warm(run);
    for (let round = 0; round < 8; round++)
        search();
    assertReached("baseline", search);
    assertDeepEqual([last, found, i], [2 * (LENGTH - 1), 49, LENGTH]);
}

// These run past the point at which a vector loop polls, and past what a lane's int32 holds.
function longLoops() {
    for (const length of [2 ** 15 + 2, 2 ** 16 + 9]) {
        const words = new Int32Array(length).fill(2 ** 31 - 1), shorts = new Uint16Array(length).fill(65534);
        let large = 0, small = 0;
        for (let i = 0; i < length; i++)
            shorts[i]++;
        for (let i = 0; i < length; i++) {
            large += words[i];
            small += shorts[i];
        }
        assertDeepEqual([large, small], [length * (2 ** 31 - 1), length * 65535]);
    }
    assertReached("kernel", longLoops);
}

function oneKindOfNaN() {
    const input = new Float32Array(LENGTH).fill(Infinity), output = new Float32Array(LENGTH);
    warm(() => { for (let i = 0; i < LENGTH; i++) output[i] = i & 1 ? input[i] * 0 : -(input[i] * 0); });
    assert(new Uint32Array(output.buffer).every(bits => bits === 0x7fc00000));
}

for (const test of [replacedBuiltIn, operandsThatRunScripts, otherArrays, resizedAndDetached, shadowedLength,
    invariantInTheOutput, totalsThatCannotBeSet, variablesAfterwards, longLoops, oneKindOfNaN])
    test();
