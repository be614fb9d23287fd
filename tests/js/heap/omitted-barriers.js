// A store whose barrier a compiler could leave out is still seen when a collection comes before it.
// flags: --verifyHeap=1
// variants: --useOptimizingJIT=0 --useOptimizingJIT=1
load("../jit/fixtures/warm.js");

// Each case allocates enough for several minor collections, all of which start inside it.
const CALL_COUNT = 20000;

// More live values than registers, so that the object being filled waits in a spill slot.
const NAMES = Array.from({ length: 20 }, (_, index) => `n${index}`);
const source = Object.fromEntries(NAMES.map((name, index) => [name, index]));
const LOADS = NAMES.map(name => `const ${name} = source.${name};`).join("");
const YOUNG = `{ ${NAMES.join()}, id }`;

globalThis.allocate = freshFunction("source, id", `${LOADS} return ${YOUNG};`);
noInline(allocate);
Object.defineProperty(source, "fresh", { get() { return allocate(this, 0); } });

// The body returns an object whose `value` has the id.
function check(what, body) {
    const subject = freshFunction("target, source, id", body);
    warm(id => subject({ first: null, value: null }, source, id), subject);
    const results = Array.from({ length: CALL_COUNT }, () => ({ first: null, value: null }));
    gc();
    for (let id = 0; id < CALL_COUNT; id++)
        results[id] = subject(results[id], source, id);
    assertRunsIn("optimized", subject);
    results.forEach((result, id) => assertSame(result.value.id, id, what));
}

const NEW_OBJECT = "const filled = { value: null };";
const OLD_OBJECT = "const filled = target; filled.first = source;";
for (const [kind, start] of [["a new", NEW_OBJECT], ["an old", OLD_OBJECT]]) {
    check(`${kind} object, after an allocation`, `${start} ${LOADS} filled.value = ${YOUNG}; return filled;`);
    check(`${kind} object, after a call`, `${start} filled.value = allocate(source, id); return filled;`);
    check(`${kind} object, after a call on one path`,
        `${start} let value = { id }; if (id % 8) value = allocate(source, id);
        filled.value = value; return filled;`);
    check(`${kind} object, after a getter`,
        `${start} const value = source.fresh; value.id = id; filled.value = value; return filled;`);
    check(`${kind} object, in a loop`,
        `${start} for (let turn = 0; turn < 2; turn++) { filled.value = { id }; allocate(source, id); }
        return filled;`);
}
