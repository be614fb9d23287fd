// The functions of Object and Reflect that optimized code runs in line.
"use strict";
load("../fixtures/warm.js");

const prototypeOf = value => [Object.getPrototypeOf(value)][0];
const SAMPLES = [[{}, Object.prototype], [[], Array.prototype], [Object.create(null), null]];
warm(i => assertSame(prototypeOf(SAMPLES[i % 3][0]), SAMPLES[i % 3][1]), prototypeOf);
assertSame(prototypeOf(new Proxy({}, { getPrototypeOf: () => Map.prototype })), Map.prototype);
assertSame(prototypeOf("text"), String.prototype);
assertThrows(TypeError, () => prototypeOf(undefined));

const base = { inherited: 1 };
const create = value => { const child = Object.create(base), bare = Object.create(null); child.own = value; return [child, bare]; };
warm(i => assertSame(create(i)[0].own, i), create);
assertDeepEqual(create(0).map(prototypeOf), [base, null]);
const { create: original } = Object;
Object.create = () => ({ replaced: true });
assert(create(0)[0].replaced);
Object.create = original;

function freeze(object) {
    const value = object.x;
    Object.freeze(object);
    try {
        object.x = value + 1;
    } catch {
        return value;
    }
}
const frozen = value => [Object.freeze({ x: value }), Object.seal({ x: value })];
warm(i => assertSame(frozen(i)[0].x, i), frozen);
assertDeepEqual(frozen(1).map(Object.isFrozen), [true, false]);
assertDeepEqual(frozen(1).map(Object.isSealed), [true, true]);
const freezeKnown = object => [object.x, Object.freeze(object)][1];
warm(i => freezeKnown({ x: i }), freezeKnown);
assert(Object.isFrozen(freezeKnown(Object.assign({ x: 1 }, ["element"]))));
assertSame(freeze({ x: 3 }), 3);

const reflect = (object, key, receiver) => [Reflect.has(object, key), Reflect.get(object, key, receiver)];
warm(i => assertSame(reflect({ a: 1, b: 1 }, i & 1 ? "a" : "b", 0)[1], 1), reflect);
assertDeepEqual(reflect({ get a() { return this; } }, "a", 7), [true, 7]);
assertDeepEqual(reflect({}, "a"), [false, undefined]);
assertThrows(TypeError, () => reflect("text", "length"));

// Object.keys shares the list that for...in keeps, but never its inherited names.
const parent = {}, child = () => Object.assign(Object.create(parent), { own: 1, [Symbol.iterator]: 2 });
assertDeepEqual(Object.keys(child()), ["own"]);
parent.late = 1;
for (const key in child())
    assertDeepEqual(Object.keys(child()), ["own"], key);
assertDeepEqual(Reflect.ownKeys(child()), ["own", Symbol.iterator]);
assertDeepEqual(Object.keys(Object.assign(child(), [0])), ["0", "own"]);
Object.keys({ own: 1 }).push("spoilt");
assertDeepEqual(Object.keys({ own: 1 }), ["own"]);

class Counter { static step() { return 1; } }
const step = () => Counter.step() + 0;
warm(() => assertSame(step(), 1), step);
Counter.step = () => 2;
assertSame(step(), 2);
