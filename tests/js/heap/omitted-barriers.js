// A store whose barrier a compiler could leave out is still seen when a collection comes before it.
// flags: --verifyHeap=1 --forceCollections=1
// variants: --useOptimizingJIT=0 --useOptimizingJIT=1
load("../jit/fixtures/warm.js");

// Enough for several collections to start inside each case.
const CALL_COUNT = 200;

// More live values than registers, so that the object being filled waits in a spill slot.
const NAMES = Array.from({ length: 20 }, (_, index) => `n${index}`);
const source = Object.fromEntries([...NAMES, "sink"].map((name, index) => [name, index]));
const ALLOCATION = NAMES.map(name => `const ${name} = source.${name};`).join("")
    + `source.sink = [[[[]]]]; const value = { ${NAMES.join()}, id };`;

globalThis.allocate = freshFunction("source, id", `${ALLOCATION} return value;`);
noInline(allocate);
Object.defineProperty(source, "fresh", { get() { return allocate(this, 0); } });

// A neighbour's barrier would hide a missing one, so the targets that are used lie cards apart.
const SPACING = 48;
const makeTarget = () => ({ first: null, value: null });
const targets = Array.from({ length: CALL_COUNT * SPACING }, makeTarget);

// The body returns an object whose `value` has the id.
function check(what, body) {
    const subject = freshFunction("target, source, id", body);
    noInline(subject);
    for (let id = 0; id < 100; id++)
        subject(makeTarget(), source, id);
    $262.tiers.promote(subject);
    warm(id => subject(makeTarget(), source, id), subject, 100);

    const results = [];
    for (let id = 0; id < CALL_COUNT; id++)
        results.push(subject(targets[id * SPACING], source, id));
    assertRunsIn("optimized", subject);
    gc();
    results.forEach((result, id) => assertSame(result.value.id, id, what));
}

const OBJECTS = {
    "a new object": "const filled = { value: null, a: 0, b: 0, c: 0, d: 0, e: 0, f: 0, g: 0 };",
    "an old object": "const filled = target; filled.first = source;",
};
const INTERLUDES = {
    "an allocation": ALLOCATION,
    "a call": "const value = allocate(source, id);",
    "a call on one path": "const value = id % 8 ? allocate(source, id) : { id };",
    "a getter": "const value = source.fresh; value.id = id;",
    "a loop": "let value; for (let turn = 0; turn < 1; turn++) value = allocate(source, id);",
};
for (const [object, start] of Object.entries(OBJECTS)) {
    for (const [interlude, middle] of Object.entries(INTERLUDES))
        check(`${object}, after ${interlude}`, `${start} ${middle} filled.value = value; return filled;`);
}
