// Allocates 120 million objects beside 4 million live ones. One new tree in 50 replaces an old one.
function tree(depth) {
    return depth ? { left: tree(depth - 1), right: tree(depth - 1), depth } : null;
}

const live = Array.from({ length: 4e6 / 15 }, () => tree(4));
const recent = Array(64).fill(null);
let seed = 1, longest = 0;

function batch() {
    for (let index = 0; index < 500; index++) {
        recent[index & 63] = tree(4);
        seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
        if (index % 50 === 0)
            live[seed % live.length] = recent[index & 63];
    }
}

const start = performance.now();
for (let turn = 0, last = start; turn < 16000; turn++) {
    batch();
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
}
print(`figure time ${performance.now() - start}`);
print(`figure longest-pause ${longest}`);
if (live.some(each => each.left.right.left.depth !== 1))
    throw new Error("A live tree has been damaged");
print("finished");
