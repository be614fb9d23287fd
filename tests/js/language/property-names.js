// Loading steps over the names after dots in inner functions, and reads them again at the first call.
const names = ["a", "if", "a1$_", "x".repeat(15), "x".repeat(16), "x".repeat(33), "caf\xe9", "a\u0100", "\xe9"];
for (const padding of ["", " ".repeat(40), `/*\u2603${" ".repeat(40)}*/`]) {
    const read = (access, object) => (0, eval)(`(o => o${access})${padding}`)(object);
    for (const name of names)
        assertSame(read(`.${name}`, { [name]: 1 }), 1, name);
    assertSame(read(".a\\u0062", { ab: 2 }), 2);
    assertSame(read(". /**/ a.b\n.c", { a: { b: { c: 3 } } }), 3);
    assertSame(read(".a / 2 / o.a", { a: 4 }), 0.5);
    for (const access of [".", ".1", ".a\\", ".a b", ".#a", ".a\u2603"])
        assertThrows(SyntaxError, () => (0, eval)(`(function () { o${access}; })${padding}`));
}
assertSame((function () { return Math.max.apply(null, arguments) + arguments.length; })(1, 5), 7);
