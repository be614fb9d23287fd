// Hot array literals with spreads, and Array.from, given what they have not seen before.
load("../fixtures/warm.js");

const upTo = length => Array.from({ length }, (_, index) => index);
const join = (left, item, right) => [...left, item, , ...right];
warm(round => join([1, 2, 3], round, [4, 5]), join);
assertDeepEqual(join([1, , 3], 4, []), [1, undefined, 3, 4, ,], "holes");
for (let length = 0; length < 80; length++)
    assertDeepEqual(join(upTo(length), 0, upTo(3)), upTo(length).concat([0, ,], upTo(3)));
assertDeepEqual(join("ab", 0, new Set([1])), ["a", "b", 0, , 1]);
assertDeepEqual(join(Object.assign([], { length: 2 }), 0, []), [undefined, undefined, 0, ,]);
assertThrows(TypeError, () => join(1, 0, []), "not iterable");

const from = (items, mapper) => Array.from(items, mapper);
const pair = (value, index) => `${value}${index}`;
warm(round => from(round & 1 ? { length: 2 } : [1, 2], pair), from);
assertDeepEqual(from({ length: 2, 1: "b", __proto__: { 0: "a" } }, pair), ["a0", "b1"]);
const growing = { length: 2 }, array = [1];
assertDeepEqual(from(growing, value => (growing[1] = 7, value)), [undefined, 7], "an added element");
assertDeepEqual(from(array, value => (value < 3 && array.push(value + 1), value)), [1, 2, 3]);
assertDeepEqual(from(new Map([[1, 2]]), pair), ["1,20"]);
assertThrows(TypeError, () => from([], 1), "not a function");
assertDeepEqual(Array.from.call(Object, { length: 0 }).length, 0, "another class is given a length");

Array.prototype[1] = "inherited";
assertSame(join([0, , 2], 0, [])[1], "inherited");
delete Array.prototype[1];
Object.prototype[0] = "inherited";
assertSame(from({ length: 1 }, pair)[0], "inherited0");
delete Object.prototype[0];
