// A global's value is in a cell, which every way of reaching the property must follow.
var variable = 1;
const heir = Object.create(globalThis);
let stored;
Object.defineProperty(globalThis, "accessor", {
    get: () => stored, set(value) { stored = value; }, configurable: true,
});

function touch(value) {
    globalThis.variable = value;
    globalThis.accessor = value + 1;
    return [variable++, heir.variable, globalThis.variable, accessor, heir.accessor, "variable" in heir];
}
for (let i = 0; i < 30000; i++) {
    if (i % 100 === 0)
        globalThis[`added${i}`] = i;
    assertSame(touch(i).join(), [i, i + 1, i + 1, i + 1, i + 1, true].join());
}

variable = { kept: true };
gc();
assertSame(Object.getOwnPropertyDescriptor(globalThis, "variable").value, variable);
assertSame({ ...globalThis }.variable, variable);
assertSame(new Map(Object.entries(globalThis)).get("added100"), 100);
assertSame(JSON.stringify(globalThis, ["variable", "kept"]), '{"variable":{"kept":true}}');

for (let i = 0; i < 30000; i += 100)
    delete globalThis[`added${i}`];
assertSame(typeof added100, "undefined");
assertSame(touch(5).join(), "5,6,6,6,6,true");

class Stamp extends function (object) { return object; } {
    #mark = 1;
    static bump(object) { return ++object.#mark; }
}
new Stamp(globalThis);
for (let i = 0; i < 30000; i++)
    assertSame(Stamp.bump(globalThis), i + 2);
