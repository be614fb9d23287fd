// Hot code stores young values in old objects, in every way that it can, and they survive.
// flags: --verifyHeap=1
// variants: --useOptimizingJIT=0 --useOptimizingJIT=1
load("../jit/fixtures/warm.js");

// Enough that most targets share no card with something that is dirty for another reason.
const TARGET_COUNT = 300;

let garbage;
function fillNursery() {
    for (let count = 0; count < 3000; count++)
        garbage = new Array(200).fill(count);
}

// `make` gives a target, `store` puts a value in it, and `read` gets that back.
function check(what, make, store, read, subject = store) {
    const sample = { id: -1 };
    noInline(store);
    noInline(subject);
    $262.tiers.keepInterpreted(make);
    for (let count = 0; count < 100; count++)
        store(make(), sample);
    $262.tiers.promote(subject);
    warm(() => store(make(), sample), subject, 100);

    const targets = Array.from({ length: TARGET_COUNT }, make);
    const compilations = $262.tiers.count(subject, "optimized");
    gc();
    targets.forEach((target, id) => store(target, { id }));
    assertRunsIn("optimized", subject);
    assertSame($262.tiers.count(subject, "optimized"), compilations, `${what}: compilations`);
    fillNursery();
    targets.forEach((target, id) => assertSame(read(target).id, id, what));
}

function withProperties(count) {
    const object = {};
    for (let index = 0; index < count; index++)
        object["p" + index] = index;
    return object;
}

class Secret {
    #value = null;
    static store = (target, value) => { target.#value = value; };
    static read = target => target.#value;
}

check("an inline slot", () => ({ a: null }), (t, v) => { t.a = v; }, t => t.a);
check("a private field", () => new Secret(), Secret.store, Secret.read);
check("an overflow slot", () => withProperties(10), (t, v) => { t.p9 = v; }, t => t.p9);
check("a new inline slot", () => ({}), (t, v) => { t.added = v; }, t => t.added);
check("a new overflow slot", () => withProperties(5), (t, v) => { t.added = v; }, t => t.added);
check("a new overflow block", () => withProperties(4), (t, v) => { t.added = v; }, t => t.added);
check("a structure alone", () => ({}), (t, v) => { t.id = v.id | 0; }, t => t);

let turn = 0;
check("one of several structures", () => turn++ % 2 ? { a: null } : { b: null, a: null },
    (t, v) => { t.a = v; }, t => t.a);
check("a slot after a number", () => ({ n: 0, a: null }), (t, v) => { t.n = 1; t.a = v; }, t => t.a);
check("a slot after a branch", () => ({ a: null, b: null }),
    (t, v) => { if (turn++ % 2) t.a = t; t.b = v; }, t => t.b);
check("a variable's second object", () => ({ a: null, inner: withProperties(1) }),
    (t, v) => { t.a = v; t = t.inner; t.p0 = v; }, t => t.inner.p0);

check("an element", () => [null], (t, v) => { t[0] = v; }, t => t[0]);
check("a far element", () => new Array(300).fill(null), (t, v) => { t[299] = v; }, t => t[299]);
check("a computed index", () => new Array(300).fill(null),
    (t, v) => { t[t.length - 1] = v; }, t => t[299]);
check("an element known to be a cell", () => [null], (t, v) => { t[0] = { id: v.id }; }, t => t[0]);
check("a hole", () => [], (t, v) => { t[0] = v; }, t => t[0]);
check("an array among other things", () => turn++ % 8 ? [null] : { 0: null },
    (t, v) => { t[0] = v; }, t => t[0]);
check("push", () => [], (t, v) => { t.push(v); }, t => t[0]);

// A scope's slot is near its start, or too far for the scope's own card.
for (const before of [0, 200]) {
    const names = Array.from({ length: before }, (_, index) => `v${index}`);
    const make = freshFunction("", `let ${[...names, "kept"].join()};
        return { set(value) { kept = value; }, get: () => [${[...names, "kept"].join()}].at(-1) };`);
    $262.tiers.keepInterpreted(make);
    check(`a variable after ${before} others`, make, (t, v) => { t.set(v); }, t => t.get(), make().set);
}

// Each global has a cell, and a function that stores in it.
{
    const names = Array.from({ length: TARGET_COUNT }, (_, index) => `global${index}`);
    (0, eval)(`var ${names.join()}`);
    const store = freshFunction("values", names.map((name, id) => `${name} = values[${id}];`).join(""));
    const numbers = names.map(() => 0);
    for (let count = 0; count < 100; count++)
        store(numbers.fill(count));
    $262.tiers.promote(store);
    warm(() => store(numbers), store, 100);
    gc();
    store(names.map((_, id) => ({ id })));
    assertRunsIn("optimized", store);
    fillNursery();
    names.forEach((name, id) => assertSame(globalThis[name].id, id, name));
}

// The profile of a construction holds the constructor.
{
    const construct = Type => new Type();
    noInline(construct);
    const makeType = () => function () {};
    for (let count = 0; count < 100; count++)
        construct(makeType());
    assertRunsIn("baseline", construct);
    for (let round = 0; round < 4; round++) {
        gc();
        const Type = makeType();
        assert(construct(Type) instanceof Type, "an instance of the young constructor");
        fillNursery();
    }
}
