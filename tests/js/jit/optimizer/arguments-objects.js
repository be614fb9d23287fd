// Arguments objects that optimized code makes, for its own frame and for inlined ones.
load("../fixtures/warm.js");

function sloppy() { return arguments; }
function strict() { "use strict"; return arguments; }
function withDefault(first = 0) { return arguments; }

function check(object, maker, values) {
    assertSame(object.length, values.length, "length");
    assertSame([...object].join(), values.join(), "elements");
    if (maker === sloppy)
        assertSame(object.callee, sloppy, "callee");
    else
        assertThrows(TypeError, () => object.callee);
}

function inlined(value) {
    return [sloppy(), sloppy(value, { toString: () => "new" }), strict(value), withDefault(undefined, value)];
}
warm(iteration => inlined(iteration), inlined);
const [none, two, one, defaulted] = inlined("x");
check(none, sloppy, []);
check(two, sloppy, ["x", "new"]);
check(one, strict, ["x"]);
check(defaulted, withDefault, [undefined, "x"]);

// Around the count at which the slow path takes over.
for (const maker of [sloppy, strict, withDefault]) {
    warm(iteration => maker(iteration, 1), maker);
    for (let count = 0; count < 300; count++) {
        const values = Array.from({ length: count }, (_, index) => `value ${index}`);
        check(maker(...values), maker, values);
    }
}

// Each has elements of its own, which can grow.
const first = sloppy(1, 2), second = sloppy(1, 2);
first[0] = "changed";
first[2] = first[3] = "added";
check(second, sloppy, [1, 2]);
assertSame(Object.values(first).join(), "changed,2,added,added", "after changes");
