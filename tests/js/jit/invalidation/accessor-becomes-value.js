// A site still lists the accessor that a property used to be, and the code before it stores a value.
load("../fixtures/warm.js");

Object.defineProperty(globalThis, "level", { get: () => 9, set(value) {}, configurable: true });
function touch(value) {
    level = 3;
    const first = globalThis.level;
    level = value;
    globalThis.level = first + 1;
    return first * 10 + level;
}
for (let i = 0; i < 3; i++)
    assertSame(touch(i), 99);

Object.defineProperty(globalThis, "level", { value: 1, writable: true });
warm(turn => assertSame(touch(turn), 34), touch);
