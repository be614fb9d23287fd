// Array, with or without `new`, makes the same arrays in hot code.
load("../fixtures/warm.js");

for (const start of ["new Array", "Array"]) {
    const none = freshFunction("", `return ${start}()`);
    warm(() => assertSame(none().length, 0), none);
    assert(none() !== none(), "each is new");

    const several = freshFunction("a, b", `return ${start}(a, b, a)`);
    warm(index => assertSame(several(index, 0.5)[2], index), several);
    assertDeepEqual(several(undefined, "b"), [undefined, "b", undefined]);

    const one = freshFunction("length", `return ${start}(length)`);
    warm(index => assertSame(one(index & 15).length, index & 15), one);
    assertSame(0 in one(3), false);
    for (const length of [0, 100, 5000, 2 ** 32 - 1])
        assertSame(one(length).length, length);
    assertSame(one(-0).length, 0);
    assertDeepEqual(one("3"), ["3"]);
    assertDeepEqual(one(undefined), [undefined]);
    for (const length of [-1, 1.5, NaN, 2 ** 32])
        assertThrows(RangeError, () => one(length));
}

class List extends Array {}
warm(index => assert(new List(index & 3) instanceof List && new List() instanceof List, "a List"));

const OtherArray = $262.createRealm().global.Array;
warm(() => assertSame(Object.getPrototypeOf(new OtherArray(2)), OtherArray.prototype));

// A constant length gives holes, also when the array is only made at a deoptimization.
function withHoles(value) {
    const list = new Array(3);
    list[1] = value;
    return value + 1 === 2 ? list[0] ?? list.length : list;
}
warm(() => assertSame(withHoles(1), 3), withHoles);
assertDeepEqual(withHoles("text"), [, "text", ,]);
