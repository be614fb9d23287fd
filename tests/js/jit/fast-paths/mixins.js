// Each evaluation of a class has private names and a parent of its own, and all share its sites.
"use strict";
load("../fixtures/warm.js");

const mixIn = Base => class extends Base {
    #count = 1;
    static read(object) { return object.#count; }
    static write(object, value) { object.#count = value; }
    step() { return ++this.#count; }
};
class Adopter { constructor(object) { return object; } }
const First = mixIn(Adopter), Second = mixIn(Adopter), Both = mixIn(First);

function known(value) {
    const object = new Both();
    First.write(object, value);
    return object.step() + First.read(object);
}
warm(i => assertSame(known(i), 2 + i), known);

function varied(Class, object, value) {
    Class.write(object, value);
    return Class.read(object);
}
const create = (Class, object) => [new Class(object)][0];
warm(i => assertSame(varied(i & 1 ? First : Second, create(i & 1 ? First : Second, {}), i), i), varied);
warm(i => create(i & 1 ? First : Second, {}), create);
for (const stranger of [new Second(), Object.create(new First()), new Proxy(new First(), {}), 1, null]) {
    assertThrows(TypeError, () => varied(First, stranger, 0), "not of that class");
    assertThrows(TypeError, () => First.read(stranger), "not of that class");
}
assertThrows(TypeError, () => create(First, create(First, {})), "twice");
assertSame(varied(First, Object.freeze(new First()), 5), 5);
assertSame(varied(Second, create(Second, create(First, [])), 6), 6);

// A parent can be replaced.
const extend = Base => class extends Base {
    constructor() { super(); }
    label() { return `${super.label()}!`; }
};
const Left = extend(class { kind = "left"; label() { return this.kind; } });
class Other { kind = "other"; label() { return "relabelled"; } }
new (extend(Other))().label();
const labelOfLeft = () => [new Left().label()][0];
warm(() => assertSame(labelOfLeft(), "left!"), labelOfLeft);
Object.setPrototypeOf(Left, Other);
assertSame(labelOfLeft(), "other!");
Object.setPrototypeOf(Left.prototype, Other.prototype);
assertSame(labelOfLeft(), "relabelled!");
Object.setPrototypeOf(Left.prototype, null);
assertThrows(TypeError, labelOfLeft, "super");
