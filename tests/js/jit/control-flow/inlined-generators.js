// A generator that is inlined into the loop that drains it deoptimizes, throws and ends as ever.
load("../fixtures/warm.js");

// Both functions are new, so that each case finds the generator inlined.
function hotPair(generatorBody, sample = [3, 1]) {
    const generate = freshFunction("", `return function* (count, step, visit) { ${generatorBody} };`)();
    const drain = freshFunction("generator, limit", `
        let text = "", item = "none";
        for (item of generator) {
            text += item + ",";
            if (--limit === 0)
                break;
        }
        return text + item;`);
    warm(() => drain(generate(...sample, () => {}), 100), drain, 3000);
    return [generate, drain];
}
const COUNT = "for (let i = 0, value = 0; i < count; i++) { visit(i); yield value += step; }";
const FINISHED = { value: undefined, done: true };
const nothing = () => {};

let [generate, drain] = hotPair(COUNT);
assertSame(drain(generate(2, "x", nothing), 9), "0x,0xx,0xx", "yields after deoptimizing");
assertSame(drain(generate(0, 1, nothing), 9), "none", "the variable is left alone at the end");

[generate, drain] = hotPair(COUNT);
let generator = generate({ valueOf: () => 0 }, 1, nothing);
assertSame(drain(generator, 9), "none", "returns after deoptimizing");
assertDeepEqual(generator.next(), FINISHED);

[generate, drain] = hotPair(COUNT);
generator = generate(4, 1, nothing);
generator.next();
assertSame(drain(generator, 9), "2,3,4,4", "started by hand");
assertDeepEqual(generator.next(), FINISHED);
assertSame(drain(generator, 9), "none", "drained twice");

[generate, drain] = hotPair(COUNT);
generator = generate(4, 1, function thrower(index) { if (index === 2) throw new RangeError(); });
const { stack } = assertThrows(RangeError, () => drain(generator, 9));
assert(stack.includes("thrower"), stack);
assertDeepEqual(generator.next(), FINISHED, "finished by a callee's throw");

[generate, drain] = hotPair(COUNT);
generator = generate(4, Symbol(), nothing);
assertThrows(TypeError, () => drain(generator, 9));
assertDeepEqual(generator.next(), FINISHED, "finished by its own throw");

[generate, drain] = hotPair(COUNT);
generator = generate(3, 1, () => assertThrows(TypeError, () => drain(generator, 9), "running"));
assertSame(drain(generator, 9), "1,2,3,3", "it is running while inlined");

[generate, drain] = hotPair(`
    try {
        for (let i = 0; i < count; i++) {
            try { visit(i); yield i; } catch { yield "caught"; }
        }
        yield "last";
    } finally {
        visit("finally");
    }`);
assertSame(drain(generate(2, 1, index => { if (index === 0) throw 0; }), 9), "caught,1,last,last");
const log = [];
assertSame(drain(generate(5, 1, event => log.push(event)), 2), "0,1,1");
assertDeepEqual(log, [0, 1, "finally"], "closed by a break");

[generate, drain] = hotPair(`
    function* inner() { for (const [key, value] of new Map([[1, step], [2, step]])) yield key * value; }
    for (let i = 0; i < count; i++)
        for (const value of inner())
            yield visit(value) ?? value;`);
assertSame(drain(generate(2, 0.5, nothing), 9), "0.5,1,0.5,1,1", "nested");
generator = generate(2, 1n, nothing);
assertThrows(TypeError, () => drain(generator, 9));
assertDeepEqual(generator.next(), FINISHED, "both are finished by the inner one's throw");

[generate, drain] = hotPair("let kept = [step]; while (count--) { yield kept[0]; kept = [kept[0] + 1]; visit(); }");
assertSame(drain(generate(3, 1, gc), 9), "1,2,3,3", "its registers outlive a collection");
assertSame(drain((function* () { yield* [7]; })(), 9), "7,7", "another generator");
Object.getPrototypeOf(generate).prototype.next = () => ({ done: true });
assertSame(drain(generate(3, 1, nothing), 9), "none", "a replaced next");
