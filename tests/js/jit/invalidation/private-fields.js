// A private field of a prototype can be folded as a constant, so each write must be seen.
load("../fixtures/warm.js");

class Entity {
    static #next = 0;
    static #rare = "first";
    static newId() { return Entity.#next++; }
    static get rare() { return Entity.#rare; }
    static set rare(value) { [Entity.#rare] = [value]; }
}
class User extends Entity {}
let issued = 0;
warm(() => assertSame(User.newId(), issued++));

const readRare = () => User.rare;
for (const value of ["second", { third: true }, 4]) {
    warm(readRare);
    Entity.rare = value;
    assertSame(readRare(), value);
}

// One site writes an ordinary instance, and then the same one once it is a prototype.
class Counter {
    #count = 0;
    static add(counter) { counter.#count++; }
    static read(counter) { return counter.#count; }
}
const counter = new Counter(), readCount = () => Counter.read(counter);
warm(() => Counter.add(counter));
const before = readCount();
Object.create(counter).toString();
warm(readCount);
Counter.add(counter);
assertSame(readCount(), before + 1);
