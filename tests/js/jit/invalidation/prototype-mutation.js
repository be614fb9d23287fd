// A hot method call sees each change to the prototype chain on the very next iteration.
class Base { value() { return 1; } }
class Middle extends Base {}
class Leaf extends Middle {}
const leaf = new Leaf();
function run(change) {
    const loop = freshFunction("change", `let sum = 0;
        for (let i = 0; i < 100010; i++) { if (i === 100000) change(); sum += leaf.value(); }
        return sum;`);
    const sum = loop(change);
    assertReached("optimized", loop);
    return sum;
}
assertSame(run(() => { Base.prototype.value = () => 2; }), 100020, "replaced");
assertSame(run(() => { Middle.prototype.value = () => 3; }), 200030, "shadowed");
assertSame(run(() => { delete Middle.prototype.value; }), 300020, "unshadowed");
assertSame(run(() => Object.setPrototypeOf(Leaf.prototype, { value: () => 5 })), 200050, "relinked");
assertSame(run(() => { leaf.value = () => 6; }), 500060, "own property");
