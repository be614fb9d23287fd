// Compiled code caches where an export is, and expects an exported function to stay the same.
import * as mutable from "./fixtures/mutable.js";
import * as other from "./fixtures/counter.js";
import * as own from "./hot-imports.mjs";
import { action, bump, count, replace } from "./fixtures/mutable.js";

const ROUNDS = 40000;

// Each call makes a closure, so that its scope is not a constant.
const makeCounter = () => () => {
    const before = [count, mutable.count];
    bump();
    return count - before[0] + mutable.self.count - before[1];
};
for (let i = 0; i < ROUNDS; i++)
    assertSame(makeCounter()(), 2);

function callBoth(replacement) {
    let last;
    for (let i = 0; i < ROUNDS; i++) {
        if (i === ROUNDS - 1)
            replace(replacement);
        last = action() + mutable.action();
    }
    return last;
}
assertSame(callBoth(() => "a"), "aa");
assertSame(callBoth(() => "b"), "bb");
assertThrows(TypeError, () => callBoth(5), /not a function/);

const read = namespace => namespace.count, has = namespace => "count" in namespace;
for (let i = 0; i < ROUNDS; i++)
    assert(read(mutable) === ROUNDS && has(mutable));
assertDeepEqual([read(other), read(own), has(own)], [0, undefined, false]);
assertSame(read(Object.create(mutable)), ROUNDS);
assertSame(read(mutable), ROUNDS);
assertThrows(TypeError, () => { mutable.count = 1; });

const readLate = () => own.late;
for (let i = 0; i < 100; i++)
    assertThrows(ReferenceError, readLate, /before initialization/);
export const late = 7;
assertSame(readLate(), 7);
