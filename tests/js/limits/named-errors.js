// Past each limit comes a RangeError that names it, and just below it things work.
// megabytes: 512
const refuses = (action, message) => assertThrows(RangeError, action, message);
const list = (count, text, separator) => Array.from({ length: count }, (_, i) => text(i)).join(separator);

refuses(() => eval("(".repeat(1e6)), "code is nested too deeply");
refuses(() => new RegExp("(".repeat(1e6)), "regular expression is nested too deeply");
refuses(() => JSON.parse("[".repeat(1e6)), "JSON is nested too deeply");
refuses(() => JSON.stringify({ get next() { return Object.create(null, Object.getOwnPropertyDescriptors(this)); } }), /nested|stack/);

// Code that first compiles at the bottom of a runaway recursion is not to blame.
refuses(function descend() { return [0].sort.call([1, 2], descend) + 1; }, "call stack size");

refuses(() => Math.max.apply(null, { length: 500001 }), "A call cannot have more than 500000 arguments");
assertSame(Math.max.apply(null, Array(500000).fill(3)), 3);

refuses(() => Array.from({ length: 2 ** 32 - 1 }), "An array cannot have more than 120000000 elements");
refuses(() => [...Array(2 ** 32 - 1)], "elements");
refuses(() => Object.keys(new Uint8Array(2 ** 27 + 1)), "A list of keys");
refuses(() => new Uint8Array(2 ** 20).join("x".repeat(2 ** 11)), "A string cannot be longer");
refuses(() => "\ufdfa".repeat(6e7).normalize("NFKD"), "A string cannot be longer");
const piece = "b".repeat(2 ** 16);
refuses(() => "a".repeat(2 ** 15).replace(/a/g, () => piece), "A string cannot be longer");

var depth = 0, again = "++depth < limit ? eval(again) : depth", limit = 100;
assertSame(eval(again), 100);
limit = Infinity;
refuses(() => eval(again), /direct eval|stack/);

assertSame(eval(`${list(1000, i => `l${i}:`, "")} for (;;) { (() => { l7: for (;;) break l7; })(); 5; break l7; }`), 5);
assertThrows(SyntaxError, () => eval("a: { () => { a: ; }; a: ; }"), "already in use");
assertThrows(SyntaxError, () => eval("a: { () => { break a; } }"), "Undefined label");
