// Exceptions pass through compiled, interpreted and native frames, and handlers see current values.
const links = [
    next => x => next(x) + 1,
    next => x => [x].map(next)[0] + 1,
    next => x => ({ get value() { return next(x); } }).value + 1,
    next => x => ({ valueOf: () => next(x) }) + 1,
    next => x => new Proxy(next, {})(x) + 1,
    next => x => next.call(null, x) + 1,
    next => x => new (class { value = next(x); })().value + 1,
    next => x => (function* () { yield next(x); })().next().value + 1,
    next => x => (x % 50 ? next(x) : Function("f", "x", "return f(x)")(next, x)) + 1,
];
let finished = 0;
const chain = links.reduce((next, link) => link(x => {
    try {
        return next(x);
    } finally {
        finished++;
    }
}), x => { if (x % 5 === 0) throw x; return x; });

// One call, so that the loop is entered part-way with its variables live.
function callChain() {
    let returned = 0, caught = 0, fraction = 0.5;
    for (let i = 0; i < 700; i++) {
        try {
            fraction += 1;
            returned += chain(i) - i;
        } catch (error) {
            assertSame(error, i);
            assertSame(fraction, i + 1.5);
            caught++;
        }
    }
    assertDeepEqual([returned, caught, finished], [560 * links.length, 140, 700 * links.length]);
}
callChain();
assertReached("baseline", callChain, chain);

function* accumulate(total) {
    for (;;) {
        try {
            total += yield total;
        } catch (reset) {
            total = reset;
        }
    }
}
const generator = accumulate(0);
for (let i = 0; i < 1000; i++)
    assertSame(generator.next(1).value, i);
assertRunsIn("baseline", accumulate);
assertSame(generator.throw(2 ** 31 - 1).value, 2 ** 31 - 1);
assertSame(generator.next(1).value, 2 ** 31);
assertSame(generator.next("!").value, "2147483648!");
