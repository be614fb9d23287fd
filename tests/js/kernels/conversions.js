// Every rule, for every pair of element types, against the same conversion spelled out.
// variants: --useAVX512=1 --useAVX512=0 --useAVX2=0
load("fixtures/data.js");

const LIMITS = new Map([[Int8Array, [-128, 127]], [Uint8Array, [0, 255]], [Uint8ClampedArray, [0, 255]],
    [Int16Array, [-32768, 32767]], [Uint16Array, [0, 65535]], [Int32Array, [-(2 ** 31), 2 ** 31 - 1]],
    [Uint32Array, [0, 2 ** 32 - 1]]]);

function saturate(number, Type) {
    const limits = LIMITS.get(Type);
    return limits ? Math.min(Math.max(Math.trunc(number) || 0, limits[0]), limits[1]) : number;
}

const RULES = {
    convert: [Kernels.convert, saturate],
    truth: [Kernels.truth, number => number === 0 ? 0 : 1],
    set: [(target, source) => (target.set(source), target), number => number],
};

// One conversion of this length gets a chain.
const HOT_LENGTH = 1 << 14;

const random = randomSource(1), types = [...NUMBER_ARRAYS, Float16Array], GUARD = 77;
for (const From of types) {
    const all = new From([...AWKWARD_NUMBERS, ...fillRandomly(Array(30), random)]);
    for (const To of types) {
        for (const [name, [run, convert]] of Object.entries(RULES)) {
            const expected = new To(all.length), what = `${name} to ${To.name} from ${From.name}`;
            all.forEach((number, index) => expected[index] = convert(number, To));
            run(new To(HOT_LENGTH), new From(HOT_LENGTH));
            for (const length of [all.length, random.below(5), random.below(50)]) {
                const from = random.below(all.length - length + 1), to = 1 + random.below(16);
                const whole = new To(to + length + 1).fill(GUARD), target = whole.subarray(to, -1);
                assertSame(run(target, all.subarray(from, from + length)), target, what);
                assertSameElements(target, expected.subarray(from, from + length), what);
                assert(whole[to - 1] === GUARD && whole.at(-1) === GUARD, `${what} stays in bounds`);
            }
        }
        assertSameElements(To.from(all), new To([...all]), `${To.name}.from(${From.name})`);

        const buffer = new ArrayBuffer(400), source = new From(buffer, 8, 40);
        source.set(all.subarray(0, 40));
        const expected = Kernels.convert(new To(40), source);
        assertSameElements(Kernels.convert(new To(buffer, 16, 40), source), expected, "overlapping");
    }
}

// Float16Array has no stencils. The standard's rule copies within one type.
if ($262.tiers.has("kernel"))
    assert($262.tiers.countConversionChains() >= 2 * NUMBER_ARRAYS.length ** 2, "the conversions have chains");

// Long enough to be done in several chunks.
const long = new Int32Array(300001).fill(-3), floats = Kernels.convert(new Float32Array(long.length), long);
assertSame(floats.lastIndexOf(-3), long.length - 1);
assertSame(floats.includes(0), false);
