// Dead zones, hoisting and closures, including the cases whose checks the compiler leaves out.
for (const run of [
    () => { a; let a; },
    () => { let a = a; },
    () => { let [a = b, b] = []; },
    () => { f(); let a; function f() { return a; } },
    () => { const a = (() => a)(); },
    () => { for (const a of [a]); },
    () => { for (const a of [() => a].map(f => f())); },
    () => { switch (1) { case 0: let a; case 1: a; } },
    () => { switch (1) { case 0: let a; case 1: (() => a)(); } },
    () => { for (let i = 0; i < 2; i++) switch (i) { case 0: let a = 1; break; case 1: a = 2; } },
    () => ((a = b, b) => {})(),
    () => { class A { [A.name]() {} } },
    () => { class A { [(() => A)()]() {} } },
    () => new class extends Object { constructor() { if (false) super(); this; } },
])
    assertThrows(ReferenceError, run);

// A var is undefined wherever its initialiser may not have run.
for (const run of [
    () => { if (false) { var a = 1; } return a; },
    () => { if (false) var a = 1; return a; },
    () => { skip: { break skip; var a = 1; } return a; },
    () => { try { var a = null.x; } catch {} return a; },
    () => { switch (1) { case 0: var a = 1; case 1: return a; } },
    () => { var a = a; return a; },
    () => { do { continue; var a = 1; } while (a); return a; },
    () => { for (let i = 0; i < 2; i++) { let a; if (i) return a; a = 1; } },
])
    assertSame(run(), undefined, run);

{
    const closures = [];
    for (let i = 0, first = () => i; i < 2; i++)
        closures.push(first, () => i);
    for (const key in { a: 1, b: 2 })
        closures.push(() => key);
    assertDeepEqual(closures.map(read => read()), [0, 0, 0, 1, "a", "b"]);
}

// An arrow's parameters are read before it is known to be an arrow.
{
    const x = "outer";
    assertSame(((x, read = () => x) => read())("inner"), "inner");
    assertSame(((read = () => x) => { var x = "body"; return read(); })(), "outer");
    assertSame(((a = eval("var x = 'eval'"), read = () => x) => read())(), "eval");
}

assertDeepEqual((function () {
    const before = f;
    { function f() {} }
    { let g; { function g() {} } }
    return [before, typeof f, typeof g];
})(), [undefined, "function", "undefined"]);

assertSame((function self() { self = 1; return typeof self; })(), "function");
assertSame((function self() { eval("var self = 1"); return self; })(), 1);
assertThrows(SyntaxError, () => { let a; eval("var a"); }, "'a' has already been declared");
assertThrows(TypeError, () => { const a = 1; a++; }, "'a'");

with ({ found: 1, hidden: 2, self() { return this.found; }, [Symbol.unscopables]: { hidden: true } }) {
    assertSame((() => eval("self()"))(), 1);
    assertSame(typeof hidden, "undefined");
}
