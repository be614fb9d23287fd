// flags: --memoryLimit=2
// The census runs in the middle of hot code, and must neither misread its frames nor change them.
function tree(depth) {
    return depth ? { left: tree(depth - 1), right: tree(depth - 1) } : null;
}
const size = node => node ? 1 + size(node.left) + size(node.right) : 0;

function grow(count) {
    const items = [];
    for (let i = 0; i < count; i++)
        items.push({ index: i });
    return items;
}

class Pair {
    constructor(...halves) { this.halves = halves; }
    get total() { return this.halves.reduce((sum, half) => sum + size(half), 0); }
}

for (let round = 0; round < 3000; round++) {
    const kept = tree(3), label = `round ${round}`;
    assertSame(new Pair(tree(5), tree(4), ...[kept]).total, 31 + 15 + 7);
    assertSame(grow(round % 100 ? 10 : 5000).at(-1).index, round % 100 ? 9 : 4999);
    assertSame(size(kept) + label.length, 13 + String(round).length);
}
