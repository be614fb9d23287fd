// A bound function's `length` and `name` are those of the time of binding, whenever they are read.
function describe(bound) {
    return [bound.length, bound.name, Reflect.ownKeys(bound).join()];
}

function target(a, b, c) {}
const early = target.bind(null, 1);
Object.defineProperties(target, { name: { value: "renamed" }, length: { value: 9 } });
assertDeepEqual(describe(early), [2, "bound target", "length,name"]);
assertDeepEqual(describe(early.bind(null, 1, 2, 3)), [0, "bound bound target", "length,name"]);

const LONG = "n".repeat(100);
for (const length of [0, 255, 256, Infinity]) {
    for (const [name, expected] of [["0", "0"], ["", ""], [LONG, LONG], [Symbol("s"), ""], [7, ""]]) {
        Object.defineProperties(target, { name: { value: name }, length: { value: length } });
        assertDeepEqual(describe(target.bind()), [length, `bound ${expected}`, "length,name"]);
    }
}

const extended = Math.max.bind();
extended.extra = 1;
assertDeepEqual(describe(extended), [2, "bound max", "length,name,extra"]);
assertSame(String(extended), "function () {\n    [native code]\n}");
assert(Object.isFrozen(Object.freeze(Math.max.bind())));
assertSame(Math.max.bind().prototype, undefined);

let chain = target;
for (let link = 0; link < 50000; link++)
    chain = chain.bind();
assertSame(chain.name.length, 50000 * "bound ".length);
