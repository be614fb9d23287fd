// Loops that call helpers are vectorised, and give the bits that the calls would.
// variants: --useAVX512=1 --useAVX2=0
load("fixtures/data.js");
load("fixtures/helpers.js");

function clamp(x, low = 0, high = 255) {
    if (x < low)
        return low;
    if (x > high)
        return high;
    return x;
}
const square = x => x * x;
const lerp = (from, to, position = 0.5) => from + (to - from) * position;
const isOdd = x => (x & 1) === 1;
const GAIN = 1.5;
const CURVE = Float32Array.from({ length: 256 }, (_, index) => Math.sqrt(index));
const scaler = factor => x => x * factor;
const tripled = scaler(3), halved = scaler(0.5);
const tools = { limit: x => Math.max(-1, Math.min(1, x)) };
function round(x) { return x + 0.25; }
function neverCalledWhileWarming(x) { return Math.trunc(x) % 7; }

class Fader {
    #level = 0.3;
    offset = 2;
    apply(x) { return x * this.#level + this.offset; }
}
const fader = new Fader();

const HELPERS = [
    x => clamp(x),
    (x, y) => clamp(x, y),
    (x, y) => clamp(x, undefined, y),
    (x, y) => square(x) + square(y),
    (x, y) => x + y,
    (x, y) => -x * y,
    (x, y) => (x * y) | 0,
    (x, y) => (x >>> y) + ~y,
    (x, y) => x % y,
    (x, y) => lerp(x, y) - lerp(y, x, x),
    (x, y) => isOdd(x) ? y : isOdd(y) + x,
    (x, y) => x > 0 && y > 0 ? 1 : x < -5 || y !== y ? -0 : x / y,
    (x, y) => (x || y) + (x && y) + (x ?? y),
    (x, y) => !(x >= y),
    x => Math.round(x * GAIN) + Math.abs(x) + Math.fround(x) ** 2,
    x => CURVE[x & 255],
    x => tripled(x) + halved(x),
    x => tools.limit(x),
    x => fader.apply(x),
    x => round(x),
    x => x < -1 ? neverCalledWhileWarming(x) : x,
    (x, y, doubles = false) => doubles ? 2 * x : y,
    function (x, y) {
        let result = x;
        if (x < 0) {
            if (y < 0)
                return x * y;
            result = -x;
        } else if (y > 100) {
            result++;
            if (result > 1000)
                return 1000;
        }
        return result - y;
    },
];

const loopThatCalls = helper => freshFunction("helper", `return (output, xs, ys) => {
    for (let i = 0; i < output.length; i++) output[i] = helper(xs[i], ys[i]);
}; // ${JSON.stringify(`${helper}`)}`)(helper);

function everyKindOfHelper() {
    const random = randomSource(1);
    for (const helper of HELPERS) {
        const run = loopThatCalls(helper);
        const small = ramp(Uint8Array).map(number => 1 + number % 5);
        runVectorised(run, ramp(), small, small);
        for (const [Output, Input] of [[Float64Array, Float64Array], [Float32Array, Float32Array],
            [Float64Array, Int32Array], [Uint8ClampedArray, Int16Array]]) {
            const [xs, ys] = [0, 1].map(() => fillRandomly(new Input(LENGTH), random));
            const output = new Output(LENGTH);
            runVectorised(run, output, xs, ys);
            assertSameElements(output, Output.from(xs, (x, index) => helper(x, ys[index])), `${helper}`);
        }
    }
}

var replaceable = x => x + 1;

function redefinedHelper() {
    const output = ramp(), input = ramp(), outer = x => replaceable(x);
    const run = () => { for (let i = 0; i < LENGTH; i++) output[i] = outer(input[i]); };
    runVectorised(run);
    replaceable = x => x / 3;
    runVectorised(run);
    assertSameElements(output, input.map(x => x / 3), "compiled again");
    for (const helper of [x => x - 1, Math.sqrt, square.bind(null, 3), new Proxy(square, {})]) {
        replaceable = helper;
        run();
        assertSameElements(output, input.map(x => helper(x)), "a new helper");
    }
    replaceable = 1;
    assertThrows(TypeError, run);
    replaceable = class { };
    assertThrows(TypeError, run);
}

// The code of a later helper may be given the address of one that has died.
function helpersThatDie() {
    const output = ramp(), input = ramp();
    const run = helper => { for (let i = 0; i < LENGTH; i++) output[i] = helper(input[i]); };
    runVectorised(run, freshFunction("x", "return x - 1"));
    for (let offset = 0; offset < 8; offset++) {
        run(freshFunction("x", `return x + ${offset}`));
        assertSameElements(output, input.map(x => x + offset), `plus ${offset}`);
        $262.gc();
    }
}

function firstIterationOutOfBounds() {
    const input = Float64Array.from({ length: 1000 }, (_, index) => index * index), output = input.slice();
    runVectorised(() => { for (let i = 0; i < 1000; i++) output[i] = lerp(input[i - 1], input[i]); });
    assertSameElements(output, input.map((x, index) => lerp(input[index - 1], x)), "a filter");
}

function otherClosures() {
    const output = ramp(), input = ramp();
    const run = scale => { for (let i = 0; i < LENGTH; i++) output[i] = scale(input[i]); };
    runVectorised(run, tripled);
    for (const factor of [2, -0, NaN, 2 ** 31, 0.1]) {
        runVectorised(run, scaler(factor));
        assertSameElements(output, input.map(x => x * factor), `times ${factor}`);
    }
    let calls = 0;
    run(scaler({ valueOf: () => calls++ }));
    assertSameElements(output, input.map(square), "a factor that runs a script");
}

function variablesThatChange() {
    const output = ramp(), input = ramp();
    let offset = 0;
    const shifted = x => x + offset;
    const run = () => { for (let i = 0; i < LENGTH; i++) output[i] = shifted(input[i]); };
    runVectorised(run);
    offset = 0.5;
    runVectorised(run);
    assertSameElements(output, input.map(x => x + 0.5), "between loops");
    const count = () => { for (offset = 0; offset < LENGTH; offset++) output[offset] = shifted(input[offset]); };
    repeat(count);
    assertSameElements(output, input.map(x => 2 * x), "in the loop");
}

function missingArguments() {
    const output = ramp(), isMissing = x => x === undefined ? 1 : 2;
    const pass = high => { for (let i = 0; i < LENGTH; i++) output[i] = clamp(2 * i, 0, high); };
    runVectorised(pass, 9);
    runVectorised(pass, undefined);
    assertSameElements(output, ramp().map(x => Math.min(2 * x, 255)), "an undefined argument");
    const read = input => { for (let i = 0; i < LENGTH; i++) output[i] = isMissing(input[i]); };
    runVectorised(read, ramp());
    for (const length of [0, 3, 150]) {
        read(new Float64Array(length));
        assertSameElements(output, ramp().map(x => x < length ? 2 : 1), "past the end");
    }
}

function totals() {
    const greater = (a, b) => a > b ? a : b, input = ramp().map(x => x * 37 % 101);
    const run = () => {
        let most = 0, sum = 0;
        for (let i = 0; i < LENGTH; i++) {
            most = greater(input[i], most);
            sum += square(input[i]);
        }
        return `${most} ${sum}`;
    };
    runVectorised(run);
    assertSame(run(), `100 ${input.reduce((sum, x) => sum + x * x, 0)}`);
}

function functionsThatAreNotHelpers() {
    let calls = 0;
    const factorial = x => x < 2 ? 1 : x * factorial(x - 1);
    const input = ramp().map(x => x % 5);
    for (const helper of [x => (calls++, x), factorial, x => { while (x > 1) x -= 2; return x; },
        x => { if (x) return x; }, x => `${x}1`, function () { return arguments[0]; }]) {
        const output = ramp();
        repeat(loopThatCalls(helper), output, input, input);
        assertSameElements(output, input.map(x => helper(x)), `${helper}`);
    }
    assertSame(calls, (WARMING_ROUNDS + 1) * LENGTH);
    const checked = x => { if (x < 0) throw new RangeError(); return x; }, output = ramp();
    const run = () => { for (let i = 0; i < LENGTH; i++) output[i] = checked(input[i]); };
    repeat(run);
    input[100] = -1;
    output.fill(9);
    assertThrows(RangeError, run);
    assertSameElements(output, input.map((x, index) => index < 100 ? x : 9), "up to the throw");
}

function helperWithTheNameOfABuiltIn() {
    const output = ramp(), input = ramp();
    runVectorised(() => { for (let i = 0; i < LENGTH; i++) output[i] = round(input[i]); });
    assertSameElements(output, input.map(x => x + 0.25), "not Math.round");
}

async function importedHelpers() {
    const { apply } = await import("./fixtures/imports-helpers.js");
    const { setLimit, setShape } = await import("./fixtures/exported-helpers.js");
    const output = ramp(), input = ramp();
    for (const limit of [100, 7.5]) {
        setLimit(limit);
        runVectorised(apply, output, input);
        assertSameElements(output, input.map(x => 3 * Math.min(x, limit)), `up to ${limit}`);
    }
    setShape(square);
    apply(output, input);
    assertSameElements(output, input.map(x => 3 * x * x), "another export");
}

everyKindOfHelper();
redefinedHelper();
helpersThatDie();
firstIterationOutOfBounds();
otherClosures();
variablesThatChange();
missingArguments();
totals();
functionsThatAreNotHelpers();
helperWithTheNameOfABuiltIn();
asyncTest(importedHelpers);
