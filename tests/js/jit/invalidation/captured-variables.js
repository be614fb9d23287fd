// A captured variable is taken for a constant only if nothing can set it again.
load("../fixtures/warm.js");

// Each body calls `check` with a reader and with something that changes 1 to 2, or with nothing
// before and after it does so itself.
const bodies = [
    "var x = 1; check(() => x); x = 2;",
    "var x = 1; check(() => x); var x = 2;",
    "let x = 1; check(() => x); (() => () => x++)()();",
    "let x = 1; check(() => x); [x] = [2];",
    "let x = 1; check(() => x); ({ x } = { x: 2 });",
    "let x = 1; check(() => x); ({ x = 2 } = {});",
    "let x = 1; check(() => x); (x) = 2;",
    "let x = 1; check(() => x); x &&= 2;",
    "let x = 1; check(() => x); for (x of [2]);",
    "let x = 1; check(() => x); eval('x = 2');",
    "let x = 1; check(() => x); (() => eval('x = 2'))();",
    "let x = 1; check(() => x); with ({}) x = 2;",
    "let x = 1; check(() => x); new class { field = x = 2 };",
    "for (let i = 1; i < 3; i++) { var x = i; if (i < 2) check(() => x); }",
    "let i = 0; do var x = ++i, y = i < 2 && check(() => x); while (i < 2);",
    "for (var x of [1, 2]) if (x < 2) check(() => x);",
    "for (var [x] of [[1], [2]]) if (x < 2) check(() => x);",
    "(function (x) { check(() => x); arguments[0] = 2; })(1);",
    "(function (x) { check(() => x); var x = 2; })(1);",
    "(function (x, y = 0) { check(() => x); var x = 2; })(1);",
    "check(() => typeof x === 'function' ? 1 : x); var x = 2; function x() {}",
    "var x = 1; check(() => x === 1 ? 1 : 2); { function x() {} }",
    "{ function x() { return 1; } } check(() => x()); { function x() { return 2; } }",
    "check(() => x ?? 1); var x = 2;",
];
for (const body of bodies) {
    let reader;
    new Function("check", body)(read => {
        reader = read;
        warm(() => assertSame(read(), 1, body), read);
    });
    assertSame(reader(), 2, body);
}

function closeOver(value) { return () => value; }
const first = closeOver("first");
warm(first);
assertSame(closeOver("second")(), "second", "another closure of the same function");

// A callback that has had only one closure brings its scope to a caller that inlines it.
{
    const adder = amount => value => value + amount;
    const addOne = adder(1), applyTo = (callback, value) => [callback(value)][0];
    for (let i = 0; i < 30000; i++)
        Reflect.apply(addOne, undefined, i & 1 ? [i] : [i, i]);
    warm(i => assertSame(applyTo(addOne, i), i + 1), applyTo);
    assertSame(applyTo(adder(2), 1), 3);
    assertSame(applyTo(addOne, 1), 2);
}

// Each later closure of a hot function sees its own variables, whichever one the code expects.
{
    const make = freshFunction("amount", "return number => number + amount");
    const closures = [];
    for (let amount = 0; amount < 4; amount++) {
        const add = closures[amount] = make(amount);
        warm(index => assertSame(add(index), index + amount), add);
        closures.forEach((each, index) => assertSame(each(10), 10 + index));
    }
}
