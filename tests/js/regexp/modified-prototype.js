// A change to RegExp.prototype is seen at once, however often the methods ran before it.
function withProperty(object, key, descriptor, check) {
    for (let i = 0; i < 3; i++) {
        assertSame("aba".replace(/a/g, "x"), "xbx");
        assertSame("aba".split(/b/).length, 2);
    }
    const original = Object.getOwnPropertyDescriptor(object, key);
    Object.defineProperty(object, key, descriptor);
    check();
    Object.defineProperty(object, key, original);
}

withProperty(RegExp.prototype, "exec", { value: () => null }, () => {
    assertSame(/a/.test("a"), false);
    assertSame("a".replace(/a/, "x"), "a");
    assertSame("a".search(/a/), -1);
    assertDeepEqual("aba".split(/b/), ["aba"]);
});
withProperty(RegExp.prototype, "global", { get: () => false }, () => {
    assertSame(/a/gi.flags, "i");
    assertSame("aba".replace(/a/g, "x"), "xba");
});
withProperty(RegExp.prototype, Symbol.replace, { value: RegExp.prototype[Symbol.search] }, () => {
    assertSame("aba".replace(/b/, "x"), 1);
});
withProperty(RegExp, Symbol.species, { get: () => function () { return /a/y; } }, () => {
    assertDeepEqual("aba".split(/b/), ["", "b", ""]);
});

const { exec } = RegExp.prototype;
const patchesExec = {
    toString() {
        RegExp.prototype.exec = () => null;
        return "x";
    },
};
assertSame("a".replace(/a/, patchesExec), "a");
RegExp.prototype.exec = exec;

const recompiled = /a/g;
assertSame("aab".replace(recompiled, () => (recompiled.compile("b", "g"), "x")), "xxb");
