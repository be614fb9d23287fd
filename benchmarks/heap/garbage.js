// Times short-lived garbage in an empty heap, and then beside about 300 MB of live objects.
function tree(depth) {
    return depth ? { left: tree(depth - 1), right: tree(depth - 1), depth } : null;
}

const recent = Array(64).fill(null);

function timeGarbage(count) {
    const start = performance.now();
    for (let index = 0; index < count; index++)
        recent[index & 63] = tree(4);
    return performance.now() - start;
}

timeGarbage(4e5);
const alone = timeGarbage(8e6);
const live = Array.from({ length: 6400 }, () => tree(10));
const beside = timeGarbage(8e6);
print(`figure alone ${alone}`);
print(`figure beside-300-MB ${beside}`);
print(`figure ratio ${beside / alone}`);
if (live.some(each => each.left.right.depth !== 8))
    throw new Error("A live tree has been damaged");
print("finished");
