// Extending a chain takes constant time: walking it at each step would outlast the time limit.
// megabytes: 256
const DEPTH = 100000;
let Derived = class { static root = 1; }, heir = { root: 2 };
for (let i = 0; i < DEPTH; i++) {
    Derived = class extends Derived {};
    heir = { __proto__: heir };
}
assertSame(Derived.root, 1);
assertSame(heir.root, 2);
