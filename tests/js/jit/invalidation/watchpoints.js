// A change discards the optimized code that relied on it, and no other.
load("../fixtures/warm.js");

class Base { get(key) { return key + 1; } }
class Middle extends Base {}
class Leaf extends Middle { get size() { return 2; } }
class Unrelated { other() {} }
const leaf = new Leaf(), unrelated = new Unrelated(), items = [1, 2];
var counter = 0;
globalThis.scale = 10;

function work() {
    let total = leaf.get(1) + leaf.size + (leaf.absent ?? 0) + +(leaf instanceof Base);
    for (const item of items)
        total += item;
    counter++;
    return total * scale + "a".charCodeAt(0) - 97;
}
const optimize = () => warm(work);

optimize();
unrelated.other();
for (const key in unrelated);
const unrelatedChanges = [
    () => { Unrelated.prototype.get = () => 0; },
    () => { Unrelated.prototype.next = Unrelated.prototype.return = () => 0; },
    () => Object.defineProperty(Unrelated.prototype, "absent", { get() {} }),
    () => Object.defineProperty(Unrelated, Symbol.hasInstance, { value: () => false }),
    () => Object.setPrototypeOf(Unrelated.prototype, Map.prototype),
    () => Object.freeze(Unrelated.prototype),
    () => { Middle.prototype.another = Array.prototype.another = String.prototype.another = 1; },
    () => delete Middle.prototype.another,
    () => { Object.prototype.get = 1; delete Object.prototype.get; },
    () => { Base.prototype.scale = 1; },
    () => { for (let i = 0; i < 1000; i++) globalThis[`global${i}`] = i; },
    () => { for (let i = 0; i < 1000; i++) delete globalThis[`global${i}`]; },
    () => $262.evalScript(Array.from({ length: 200 }, (_, i) => `let lexical${i};`).join("")),
];
for (const change of unrelatedChanges) {
    const before = counter;
    change();
    assert(runsIn("optimized", work), `${change} discarded the code`);
    assertSame(work(), 80, change);
    assertSame(counter, before + 1, change);
}

const relatedChanges = [
    [() => { Middle.prototype.get = () => 3; }, 90],
    [() => delete Middle.prototype.get, 80],
    [() => { Object.prototype.absent = 1; }, 90],
    [() => Object.defineProperty(Leaf.prototype, "size", { value: 3 }), 100],
    [() => Object.setPrototypeOf(Middle.prototype, { get: () => 0 }), 70],
    [() => $262.evalScript("let scale = 100"), 700],
    [() => { Object.getPrototypeOf([].values()).next = () => ({ done: true }); }, 400],
];
for (let index = 0; index < relatedChanges.length; index++) {
    optimize();
    relatedChanges[index][0]();
    assertSame(work(), relatedChanges[index][1], relatedChanges[index][0]);
}

// However often its assumptions fail, a function is optimized again.
for (let round = 0; round < 50; round++) {
    Object.defineProperty(Leaf.prototype, "size", { get: () => round });
    assertSame(work(), 100 * (round + 1));
    warm(work, work, 20);
}
