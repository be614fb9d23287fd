// A plain array takes short cuts; an object that only looks like one does not. They must agree.
let seed = 1;
function random(limit) {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return (seed >>> 8) % limit;
}

const pool = [0, -0, 1, 2, 2.5, NaN, "a", "1", "\u20ac", undefined, null, 7n, true];
const value = () => pool[random(pool.length)];
const position = () => random(100) - 40;
const values = limit => Array.from({ length: random(limit) }, value);

const argumentMakers = {
    push: () => values(4),
    pop: () => [],
    shift: () => [],
    unshift: () => values(12),
    splice: () => [position(), random(12), ...values(14)],
    reverse: () => [],
    sort: () => [],
    fill: () => [value(), position(), position()],
    copyWithin: () => [position(), position(), position()],
    slice: () => [position(), position()],
    indexOf: () => [value(), position()],
    lastIndexOf: () => [value(), position()],
    includes: () => [value(), position()],
    join: () => [["", ",", "\u2013"][random(3)]],
    toSpliced: () => [position(), random(5), ...values(3)],
    toSorted: () => [],
    at: () => [position()],
};
const names = Object.keys(argumentMakers);

function assertSameElements(actual, expected, what) {
    assertSame(actual.length, expected.length, what);
    for (let index = 0; index < expected.length + 3; index++) {
        if (index in actual !== index in expected || !Object.is(actual[index], expected[index]))
            assert(false, `${what} differs at ${index}`);
    }
}

const array = [], lookalike = { length: 0 };
for (let step = 0; step < 1200; step++) {
    const name = names[random(names.length)], args = argumentMakers[name](), what = `${name} ${step}`;
    const actual = array[name](...args), expected = Array.prototype[name].apply(lookalike, args);
    if (typeof actual === "object" && actual !== null)
        assertSameElements(actual, expected, what);
    else
        assertSame(actual, expected, what);
    assertSameElements(array, lookalike, what);
    const hole = random(80);
    delete array[hole];
    delete lookalike[hole];
}
