// Optimized code calls a generator that is too large to inline, which restores its own registers.
load("../fixtures/warm.js");

function hotPair() {
    const generate = freshFunction("", `return function* (count, step, visit, unused) {
        let value = 0;
        for (let i = 0; i < count; i++) {
            visit(i);
            yield value += step;
            if (count < 0) { ${"yield 0;".repeat(9)} }
        }
        return "ignored";
    };`)();
    const drain = freshFunction("generator", `
        let text = "";
        try {
            for (const item of generator)
                text += item + ",";
        } catch (error) {
            text += error.name;
        }
        return text;`);
    // The handler has run, so it is compiled too.
    drain(generate(1, Symbol(), nothing));
    warm(() => drain(generate(8, 1, nothing)), drain, 6000);
    return [generate, drain];
}
const FINISHED = { value: undefined, done: true };
function nothing() {}

let [generate, drain] = hotPair();
assertSame(drain(generate(3, 2, nothing)), "2,4,6,");
assertSame(drain(generate(2, "x", nothing)), "0x,0xx,", "yields after deoptimizing");
let generator = generate({ valueOf: () => 1 }, 1, nothing);
assertSame(drain(generator), "1,", "returns after deoptimizing");
assertDeepEqual(generator.next(), FINISHED);

[generate, drain] = hotPair();
generator = generate(4, 1, index => { if (index === 2) throw new RangeError(); });
assertSame(drain(generator), "1,2,RangeError");
assertDeepEqual(generator.next(), FINISHED, "finished by a throw");

[generate, drain] = hotPair();
generator = generate(2, 1, () => assertSame(drain(generator), "TypeError", "already running"));
assertSame(drain(generator), "1,2,");

[generate, drain] = hotPair();
assertSame(drain(generate(3, 1, () => gc())), "1,2,3,", "across collections");
generator = generate(3, 1, nothing);
generator.next();
assertThrows(RangeError, () => generator.throw(new RangeError()));
assertSame(drain(generator), "");

// Whatever tells hot code that an object is its own iterator must notice a change.
for (const [key, replacement, expected] of [
    [Symbol.iterator, () => [7].values(), "7,7,"],
    ["next", () => ({ done: true }), ""],
]) {
    const inner = freshFunction("", "return function* () { yield 1; };")();
    const outer = freshFunction("inner", "return function* () { for (const item of inner()) yield item; yield* inner(); };")(inner);
    const join = freshFunction("outer", "let text = ''; for (const item of outer()) text += item + ','; return text;");
    warm(() => assertSame(join(outer), "1,1,"), join, 14000);
    inner.prototype[key] = replacement;
    assertSame(join(outer), expected);
}

// The call that makes a generator is inlined, with its parameters and its `this`.
const host = { base: 5, *items(step = 1) { yield this.base + step; } };
const make = freshFunction("host, step", "return host.items(step);");
warm(round => assertSame(make(host, round).next().value, 5 + round), make);
assertSame(make(host).next().value, 6, "after deoptimizing in its parameters");
assertSame(make({ base: "a", items: host.items }, "b").next().value, "ab");
for (let round = 0; round < 4; round++) {
    host.items.prototype = Object.create(host.items.prototype);
    assertSame(Object.getPrototypeOf(make(host, 1)), host.items.prototype);
    warm(() => assertSame(make(host, 1).next().value, 6), make);
}

// Last, since it spoils array iteration for all optimized code, the caller's included.
[generate, drain] = hotPair();
assertSame(drain(generate(3, 1, index => { if (index === 1) Array.prototype[9] = 0; })), "1,2,3,");
