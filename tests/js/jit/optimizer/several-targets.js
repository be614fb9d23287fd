// A call that has reached two functions inlines both, and can still call anything else.
load("../fixtures/warm.js");

const adding = amount => number => number + amount;
const scaling = factor => number => number * factor;

for (const body of ["return step(number) + 0", "'use strict'; return step(number)"]) {
    // In turn, in runs, and with one of them rare.
    for (const choose of [index => index & 1, index => index >> 4 & 1, index => +(index % 97 === 0)]) {
        const apply = freshFunction("step, number", body);
        const steps = [adding(3), scaling(3), adding(4), scaling(4)];
        const expected = [13, 30, 14, 40];
        warm(index => {
            const which = choose(index) + (index & 2);
            assertSame(apply(steps[which], 10), expected[which]);
        }, apply);

        const compilations = $262.tiers.count(apply, "optimized");
        for (let count = 0; count < 100; count++) {
            assertSame(apply(number => -number, 10), -10);
            assertSame(apply(steps[1].bind(null), 10), 30);
            assertSame(apply(new Proxy(steps[0], {}), 10), 13);
        }
        assertSame(apply(Math.abs, -10), 10);
        assertSame(apply(adding(0.5), 10), 10.5);
        assertSame(apply(scaling("2"), 10), 20);
        assertThrows(TypeError, () => apply({}, 10));
        assertThrows(TypeError, () => apply(scaling(1n), 10));
        assert($262.tiers.count(apply, "optimized") <= compilations + 3, "it settled");
    }
}
