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
distinct(() => eval("() => () => tag`a`")()());
distinct(() => new Function("tag", "return tag`a`")(tag));

// Many texts, of which each is both code and a pattern, recur across collections.
for (let round = 0; round < 3; round++) {
    for (let i = 0; i < 200; i++) {
        const text = `${i}+round`;
        assertSame(eval(text), i + round);
        assertSame(eval("`${round}-" + i + "`"), `${round}-${i}`);
        assertSame(new Function("round", `return ${text}`)(1), i + 1);
        assertSame(new RegExp(text, "i").test(`${i}ROUND`), true);
        assertSame(new RegExp(text).test(`${i}ROUND`), false);
    }
    gc();
}

// A long text is compiled where it lies, even if its string then becomes a property name.
{
    const text = `(function (a) { /*${" ".repeat(9000)}*/ return () => a.first; })`, keys = { [[...text].join("")]: 1 };
    const make = (0, eval)(text);
    assertSame(keys[text], 1);
    gc();
    for (let i = 0; i < 100; i++)
        assertSame(`${i}${"x".repeat(9040)}`.at(-1), "x");
    assertSame(make({ first: 7 })(), 7);
}
