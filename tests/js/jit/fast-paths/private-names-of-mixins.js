// Each evaluation of a class has private names of its own, and all share one site.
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
