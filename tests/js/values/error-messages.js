// The wording of the errors that programmers meet most.
const obj = { list: [{}] }, nothing = undefined, symbol = Symbol("s");
function assertMessage(ErrorType, action, message) {
    assertSame(assertThrows(ErrorType, action).message, message);
}

assertMessage(TypeError, () => obj.foo(), "obj.foo is not a function");
assertMessage(TypeError, () => obj.list[0].run(1, 2), "obj.list[0].run is not a function");
assertMessage(TypeError, () => obj
    .list
    .flatten(), "obj.list.flatten is not a function");
assertMessage(TypeError, () => new obj.list(), "obj.list is not a constructor");
assertMessage(TypeError, () => [...obj], "obj is not iterable");
assertMessage(TypeError, () => obj.a.b, "Cannot read property 'b' of obj.a, which is undefined");
assertMessage(TypeError, () => obj.a.b = 1, "Cannot set property 'b' of obj.a, which is undefined");
assertMessage(TypeError, () => nothing[symbol], "Cannot read property 'Symbol(s)' of nothing, which is undefined");
assertMessage(TypeError, () => { const { a } = nothing; }, "Cannot read property 'a' of nothing, which is undefined");
assertMessage(ReferenceError, () => missing, "missing is not defined");
assertMessage(TypeError, () => `${symbol}`, "Cannot convert Symbol(s) to a string");
assertMessage(TypeError, () => 1n + 2, "Cannot mix a BigInt and a number in arithmetic: 1n and 2");
assertMessage(TypeError, () => obj instanceof "A", 'The right side of instanceof is "A", not an object');
assertMessage(RangeError, () => BigInt(1.5), "Cannot convert 1.5 to a BigInt because it is not an integer");

// A built-in has no source to quote, so it describes the value, and runs no script to do so.
assertMessage(TypeError, () => [].map(3), "3 is not a function");
const hostile = new Proxy({}, new Proxy({}, { get() { throw new Error("a trap ran"); } }));
assertThrows(TypeError, () => [].map(hostile), /^\[object \w+\] is not a function$/);

// Messages stay short, however large what they describe.
for (const large of ["x".repeat(1e6), "x".repeat(1e6) + "y".repeat(1e6), 1n << 100000n, Symbol("x".repeat(1e6))])
    assert(assertThrows(TypeError, () => [].map(large)).message.length < 120);
assertThrows(TypeError, () => eval(`[${"0,".repeat(5000)}].last()`), /^\.\.\.[0,]{70,80}\]\.last is not a function$/);

// Shortening never leaves half of a surrogate pair.
const faces = "\u{1F600}".repeat(100);
for (const odd of ["", "a"]) {
    assert(assertThrows(TypeError, () => [].map(odd + faces)).message.isWellFormed());
    assert(assertThrows(TypeError, () => eval(`"${faces}${odd}".f()`)).message.isWellFormed());
}
assertMessage(TypeError, () => (({ a }) => a)(), "Cannot read property 'a' of undefined");
assertMessage(TypeError, () => null.a, "Cannot read property 'a' of null");
