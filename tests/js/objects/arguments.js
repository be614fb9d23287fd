// Arguments objects: mapping, unmapping, and storage of every size.
(function (a, b, c) {
    a = "a";
    arguments[1] = "b";
    arguments[2] = "not c";
    assertDeepEqual([arguments[0], b, c, arguments.length], ["a", "b", undefined, 2]);
    Object.defineProperty(arguments, 0, { enumerable: false });
    a = "still mapped";
    assertSame(arguments[0], "still mapped");
    assertDeepEqual(Object.keys(arguments), ["1", "2"]);
    Object.defineProperty(arguments, 0, { writable: false });
    delete arguments[1];
    a = b = "unmapped";
    assertDeepEqual([arguments[0], arguments[1]], ["still mapped", undefined]);
    assertDeepEqual(Reflect.ownKeys(arguments), ["0", "2", "length", "callee", Symbol.iterator]);
})(1, 2);

(function (same, same) {
    same = "changed";
    assertDeepEqual([...arguments], [1, "changed", 3]);
    assertSame(Math.max.apply(null, (same = 9, arguments)), 9);
    Object.freeze(arguments);
    same = 0;
    assertSame(arguments[1], 9);
})(1, 2, 3);

function sloppy() { return arguments; }
function strict() { "use strict"; return arguments; }
assertSame(sloppy().callee, sloppy);
assertThrows(TypeError, () => strict().callee);
assertThrows(TypeError, () => (function (a = 0) { return arguments.callee; })());

for (const count of [0, 1, 56, 57, 58, 5000]) {
    const values = Array.from({ length: count }, (_, index) => ({ index }));
    const object = strict(...values);
    object.first = object.second = "named";
    object[count] = "extra";
    assertSame(object.length, count);
    assert(values.every((value, index) => object[index] === value));
    assertSame(object[count], "extra");
}

// slice sees the arguments as they stand.
{
    const slice = (list, ...range) => Array.prototype.slice.call(list, ...range);
    const strict = function (change) { "use strict"; change(arguments); return slice(arguments, 1); };
    assertDeepEqual(strict(() => {}, 1, 2), [1, 2]);
    assertDeepEqual(strict(list => delete list[1], 1, 2), [, 2]);
    assertDeepEqual(strict(list => { list.length = 5; }, 1, 2), [1, 2, , ,]);
    assertDeepEqual(strict(list => { list.length = 2; }, 1, 2), [1]);
    assertDeepEqual(strict(list => Object.defineProperty(list, 1, { get: () => 7 }), 1, 2), [7, 2]);
    assertDeepEqual(Function("slice, a", "a = 9; return slice(arguments, 1)")(slice, 1, 2), [9, 2]);
}
