// A call of a generator's `next` inlines the generator, wherever that then stops.
"use strict";
load("../fixtures/warm.js");

function* summing(log) {
    let total = 0;
    try {
        for (;;) {
            const sent = yield total;
            if (sent === "stop")
                return total;
            total += typeof sent === "function" ? sent() : sent;
        }
    } finally {
        log.push(total);
    }
}

function started(log = []) {
    const generator = summing(log);
    generator.next();
    return generator;
}

const FINISHED = { value: undefined, done: true };
const CASES = [
    (step, generator) => assertDeepEqual(step(generator, "text"), { value: "0text", done: false }),
    (step, generator, log) => {
        step(generator, 2);
        assertDeepEqual([step(generator, "stop"), step(generator, 1), log], [{ value: 2, done: true }, FINISHED, [2]]);
    },
    (step, generator, log) => {
        assertThrows(RangeError, () => step(generator, () => { throw new RangeError(); }));
        assertDeepEqual([step(generator, 1), log], [FINISHED, [0]]);
    },
    (step, generator) => {
        assertThrows(TypeError, () => step(generator, () => step(generator, 1)), "already running");
        assertDeepEqual(generator.next(), FINISHED);
    },
    (step, generator) => {
        const { value } = step(generator, function trace() { return new Error().stack; });
        assertDeepEqual(value.split("\n").slice(0, 3).map(line => line.split("@")[0]), ["0trace", "summing", "next"]);
    },
    (step, generator) => {
        step(generator, 3);
        generator.next(4);
        assertSame(step(generator, 5).value, 12);
        assertDeepEqual([generator.return(1), step(generator, 1)], [{ value: 1, done: true }, FINISHED]);
    },
    step => assertDeepEqual(step(summing([]), "ignored"), { value: 0, done: false }),
    step => {
        function* delegating() { yield* [8]; }
        delegating.prototype = summing.prototype;
        assertDeepEqual(step(delegating(), 1), { value: 8, done: false });
    },
    step => assertThrows(TypeError, () => step(Object.create(summing.prototype), 1), "cannot be used"),
    (step, generator) => {
        summing.prototype.next = sent => ({ value: sent, done: "own" });
        assertDeepEqual(step(generator, 1), { value: 1, done: "own" });
        delete summing.prototype.next;
    },
];

const BODIES = ["const { value, done } = generator.next(sent); return { value, done };", "'use strict'; return generator.next(sent);"];
for (const body of BODIES) {
    for (const check of CASES) {
        const step = freshFunction("generator, sent", body), busy = started(), log = [];
        let total = 0;
        warm(() => assertSame(step(busy, 1).value, ++total), step, 14000);
        check(step, started(log), log);
    }
}

// One that ends often does so in optimized code.
function* once(value) { return yield value; }
function drain(value) {
    const generator = once(value), first = generator.next(), second = generator.next(value + 1);
    return [first.value, first.done, second.value, second.done].join();
}
warm(i => assertSame(drain(i), `${i},false,${i + 1},true`), drain);
