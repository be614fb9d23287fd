// What an error says about where it came from. The expectations name lines of this file.
const lines = error => error.stack.replace(/@.*stack-traces\.js/g, "@here").split("\n");
function make() { return new Error("made"); }

const error = [0].map(make)[0];
assertDeepEqual(lines(error), ["make@here:3:35", "map@[native code]", "global code@here:5:22"]);
assertDeepEqual([error.line, error.column], [3, 35]);
assert(error.sourceURL.endsWith("stack-traces.js"));
assertDeepEqual(lines(make.bind(null)()), ["make@here:3:35", "global code@here:9:38"]);
assertDeepEqual(lines((0, eval)("make()")),
    ["make@here:3:35", "eval code@", "eval@[native code]", "global code@here:10:32"]);

// An error from a built-in points at the script that called it.
const thrown = assertThrows(SyntaxError, () => BigInt("?"));
assertDeepEqual(lines(thrown).slice(0, 2), ["BigInt@[native code]", "@here:14:54"]);
assertSame(thrown.line, 14);

// CRLF is one line break, like each of the others.
for (const newline of ["\n", "\r", "\r\n", "\u2028", "\u2029"]) {
    const made = eval(`${newline}${newline} new Error()`);
    assertDeepEqual([made.line, made.column], [3, 11]);
    const syntax = assertThrows(SyntaxError, () => eval(`${newline}${newline}a b`));
    assertDeepEqual([syntax.line, syntax.column], [3, 3]);
}

// The properties behave as plain data, whatever touches them first.
const extended = Object.assign(make(), { extra: 1 });
assertDeepEqual(Reflect.ownKeys(extended), ["message", "line", "column", "sourceURL", "stack", "extra"]);
assertDeepEqual(Object.keys(make()), []);
assertSame(Object.freeze(make()).line, 3);
assertSame(Object.preventExtensions(make()).column, 35);
assertSame(lines(Object.create(make()))[0], "make@here:3:35");
assertSame(lines(new Proxy(make(), {}))[0], "make@here:3:35");
for (let i = 0; i < 50; i++) {
    const changed = make();
    changed.stack = "mine";
    delete changed.column;
    assertDeepEqual([changed.line, changed.column, changed.stack], [3, undefined, "mine"]);
}

function nest(depth) { return depth ? [nest(depth - 1)][0] : make(); }
assertSame(lines(nest(300)).length, 100);
Error.stackTraceLimit = Infinity;
assertSame(lines(nest(300)).length, 303);
Error.stackTraceLimit = 2;
assertSame(lines(nest(300)).length, 2);
for (Error.stackTraceLimit of [0, -1, NaN, "5"])
    assertDeepEqual(Reflect.ownKeys(make()), ["message"]);
Error.stackTraceLimit = 10;

function Failure(hidden) { Error.captureStackTrace(this, hidden); }
assertDeepEqual(lines(new Failure()), ["Failure@here:51:51", "global code@here:52:34"]);
assertDeepEqual(lines(new Failure(Failure)), ["global code@here:53:34"]);
assertSame(new Failure(make).stack, "");
assertThrows(TypeError, () => Error.captureStackTrace(Object.freeze({})));

const overflow = assertThrows(RangeError, function deep() { deep(); deep(); }, "call stack size");
assertDeepEqual(lines(overflow).map(line => line.split(":")[0]), Array(10).fill("deep@here"));
