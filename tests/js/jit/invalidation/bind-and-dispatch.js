// Optimized code binds a known function in line, and inlines the functions of a dispatch table.
"use strict";
load("../fixtures/warm.js");

for (const [change, check] of [
    [() => {}, bound => assertDeepEqual([bound.name, bound.length, new bound(1, 2).sum], ["bound add", 2, 3])],
    [add => Object.defineProperty(add, "name", { value: "other" }), bound => assertSame(bound.name, "bound other")],
    [add => Object.defineProperty(add, "length", { value: 300 }), bound => assertSame(bound.length, 300)],
    [add => Object.setPrototypeOf(add, Map), bound => assertSame(Object.getPrototypeOf(bound), Map)],
]) {
    const [add, bind] = freshFunction("", `
        const add = function (a, b) { return this.sum = a + b; };
        return [add, function (self) { return add.bind(self); }];`)();
    warm(i => {
        const self = {};
        assertSame(bind(self)(i, 1), i + 1);
        assertSame(self.sum, i + 1);
    }, bind, 14000);
    change(add);
    check(bind({}));
}

for (const [change, key, expected] of [
    [table => table.half = () => "replaced", "half", "replaced"],
    [() => {}, "rare", 0],
    [() => {}, "ha".concat("lf"), 4],
    [() => {}, { toString: () => "twice" }, 16],
    [table => { delete table.twice; Object.setPrototypeOf(table, { twice: () => "inherited" }); }, "twice", "inherited"],
    [table => Object.defineProperty(table, "half", { get: () => () => "computed" }), "half", "computed"],
]) {
    const [table, apply] = freshFunction("", `
        const table = { twice: n => n * 2, half: n => n >> 1, rare: () => 0, own() { return this === table; } };
        return [table, function (key, n) { return table[key](n); }];`)();
    warm(i => assertSame(apply(["twice", "half", "own"][i % 3], 8), [16, 4, true][i % 3]), apply, 14000);
    change(table);
    assertSame(apply(key, 8), expected);
    assertThrows(TypeError, () => apply("absent", 8), "not a function");
}
