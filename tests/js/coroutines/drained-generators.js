// A generator that is gathered into an array appends to it without suspending.
"use strict";
load("../jit/fixtures/warm.js");

const GATHERERS = [iterator => [...iterator], iterator => Array.from(iterator), iterator => iterator.toArray()];
const upTo = count => Array.from({ length: count }, (_, index) => index);

function* counting(count, action) {
    for (let index = 0; index < count; index++) {
        if ((yield index) !== undefined)
            yield "was sent a value";
        action?.(index);
    }
    return "not an element";
}

// It gets hot in a loop first, where it has no array.
warm(() => { for (const value of counting(3)); });
for (const gather of GATHERERS) {
    for (let round = 0; round < 300; round++)
        assertSame(gather(counting(round)).join(), upTo(round).join());
    assertDeepEqual(gather((function* () { yield 0.5; yield {}; yield* counting(9); yield; yield* [1]; yield 2; })()),
        [0.5, {}, ...upTo(9), undefined, 1, 2]);

    const failing = counting(100, index => { if (index === 50) throw new RangeError(); });
    assertThrows(RangeError, () => gather(failing));
    assertDeepEqual(failing.next(), { value: undefined, done: true });

    const reentered = counting(100, index => {
        if (index === 50)
            assertThrows(TypeError, () => gather(reentered), "already running");
    });
    assertDeepEqual(gather(reentered), upTo(100));

    // A step that a getter takes, between two of the gathering's own, is the getter's.
    let taken, isDone = false;
    const inner = { [Symbol.iterator]: () => inner, next: () => isDone ? { done: true } : result };
    const result = { done: false, get value() { isDone = true; taken = outer.next().value; return "inner"; } };
    const outer = (function* () { yield "first"; yield* inner; yield "taken"; yield "last"; })();
    assertDeepEqual([gather(outer), taken], [["first", "inner", "last"], "taken"]);
}
assertDeepEqual(["a", ...counting(2), "b", ...counting(1)], ["a", 0, 1, "b", 0]);
assertReached("optimized", counting);

// One that is left early is resumed only if it has something to close.
const closed = [];
const closable = name => ({ [Symbol.iterator]() { return this; }, next: () => ({}), return: () => (closed.push(name), {}) });
for (const body of [
    function* () { yield; closed.push("ran on"); },
    function* () { try { yield; } catch { closed.push("caught"); } },
    function* () { try { throw 1; } catch { yield; } finally { closed.push("finally"); } },
    function* () { for (const each of closable("loop")) yield; },
    function* () { const [first = yield] = closable("pattern"); },
    function* () { using resource = { [Symbol.dispose]() { closed.push("using"); } }; yield; },
]) {
    const generator = body();
    generator.next();
    assertDeepEqual([generator.return(5), generator.next()], [{ value: 5, done: true }, { value: undefined, done: true }]);
}
assertDeepEqual(closed, ["finally", "loop", "pattern", "using"]);
