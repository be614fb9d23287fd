// The methods that assume an array's default species notice when that changes, even while hot.
const OPERATIONS = ["a.slice(1)", "a.concat(a, 1)", "a.map(x => x)", "a.filter(x => x)", "a.flat()", "a.flatMap(x => [x])"];
const CHANGES = [
    "Array.prototype.constructor = { [Symbol.species]: Marked }",
    "Object.defineProperty(Array, Symbol.species, { get: () => Marked })",
    "Object.defineProperty(Array, Symbol.species, { value: Marked })",
    "delete Array[Symbol.species]; Function.prototype[Symbol.species] = Marked",
    "a.constructor = { [Symbol.species]: Marked }",
    "Object.setPrototypeOf(a, Marked.prototype)",
];
const inNewRealm = source => $262.createRealm().evalScript(`(() => { ${source} })()`);
const hot = body => `const run = ${body}; for (let i = 0; i < 14000; i++) run();`;
for (const change of CHANGES) {
    assertSame(inNewRealm(`
        function Marked() { this.isMarked = true; }
        Object.setPrototypeOf(Marked.prototype, Array.prototype);
        Marked[Symbol.species] = Marked;
        const a = [1, 2, 3];
        ${hot(`() => [${OPERATIONS}]`)}
        const before = run().some(result => result.isMarked);
        ${change};
        let after = true;
        for (const result of run())
            after &&= result.isMarked;
        return !before && after;`), true, change);
}
for (const holder of ["Array.prototype", "Object.prototype", "a"]) {
    assertSame(inNewRealm(`const a = [1, 2]; ${hot("() => [0].concat(a).length")}
        ${holder}[Symbol.isConcatSpreadable] = false;
        return run();`), 2, holder);
}
for (const change of ["Uint8Array.prototype.constructor = Int16Array", "a.constructor = Int16Array",
    "Object.defineProperty(Uint8Array, Symbol.species, { value: Int16Array })",
    "Object.defineProperty(Object.getPrototypeOf(Uint8Array), Symbol.species, { get: () => Int16Array })"]) {
    assertSame(inNewRealm(`const a = new Uint8Array(8);
        ${hot("() => a.subarray(0, 2).BYTES_PER_ELEMENT + a.slice(0, 2).BYTES_PER_ELEMENT")}
        ${change};
        return run();`), 4, change);
}

// Holes stay holes, or become undefined, as each method says.
const keysOf = array => `${Object.keys(array)}/${array.length}`, holey = [1, , 3, , ];
assertSame(keysOf(holey.slice(1)), "1/3");
assertSame(keysOf(holey.concat(holey, 5)), "0,2,4,6,8/9");
assertSame(keysOf([holey, [holey]].flat()), "0,1,2/3");
assertSame([[1, [2]], [3]].flat(2).join("|"), "1|2|3");
for (const copy of [holey.toReversed(), holey.with(0, 0), holey.toSpliced(0, 1, 2), holey.toSorted()])
    assertSame(keysOf(copy), "0,1,2,3/4");
assertSame(keysOf([3, , 1, undefined, , 2].sort()), "0,1,2,3/6");
const shrinking = [1, 2, 3, 4];
assertSame(keysOf(shrinking.slice({ valueOf: () => (shrinking.length = 2, 1) })), "0/3");
for (let at = 0; at < 20; at++) {
    const values = Array.from({ length: 20 }, (_, index) => index === at ? 7 : index + 0.5);
    assertSame(values.indexOf(7), at);
    assertSame(values.includes(7, at + 1), false);
}
assertSame([1, "a", -0.5, 1e21].join("--"), "1--a---0.5--1e+21");
assertSame(Array(100).fill(123456.5).join().length, 899);
