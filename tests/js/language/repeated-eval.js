// The same text, evaluated again, sees its own scope and makes its own objects.
function evaluateIn(x) {
    return eval("x + 1");
}
function evaluateElsewhere(y, x) {
    return eval("x + 1");
}
var x = 100;
for (let round = 0; round < 100; round++) {
    assertSame(evaluateIn(round), round + 1);
    assertSame(evaluateElsewhere(0, "a"), "a1");
    assertSame((0, eval)("x + 1"), 101);
}

const tag = strings => strings;
const distinct = make => assert(make() !== make());
distinct(() => eval("tag`a`"));
distinct(() => eval("/a/"));
distinct(() => eval("(class { #a; })"));
distinct(() => new Function("return 1"));

const Private = () => eval("(class { #a; static has(object) { return #a in object; } })");
assertSame(Private().has(new (Private())), false);

const isStrict = "(function () { return this === undefined; })()";
assertSame(eval(isStrict), false);
assertSame((function () { "use strict"; return eval(isStrict); })(), true);
