// `instanceof` on direct instances, on all else, and after a prototype has changed.
load("../fixtures/warm.js");

class Base {}
class Derived extends Base {}
const cases = [[new Base, true], [new Derived, true], [new Proxy(new Base, {}), true], [Base.prototype, false],
    [new Proxy(new Base, { getPrototypeOf: () => null }), false], [Object.create(null), false], [{}, false],
    ["text", false], [Symbol(), false], [1n, false], [1, false], [null, false]];

const isBase = value => value instanceof Base;
warm(iteration => {
    const [value, expected] = cases[iteration % cases.length];
    assertSame(isBase(value), expected, `case ${iteration % cases.length}`);
}, isBase);

function acrossChange(prototype) {
    const object = new Base;
    object.field = 1;
    const before = object instanceof Base;
    Object.setPrototypeOf(object, prototype);
    return `${before} ${object instanceof Base} ${object instanceof Derived}`;
}
warm(() => assertSame(acrossChange(Derived.prototype), "true true true", "to a subclass"), acrossChange);
assertSame(acrossChange(null), "true false false", "to null");
