// A long-running frame does not keep alive what its variables held when it was compiled.
function collect() {
    $262.clearKeptObjects();
    gc();
}
noInline(collect);

// Each node leads to all later ones, so one stale pointer would keep most of those watched.
function follow(count, watched) {
    let node = { next: null }, kept = { turns: 0 };
    for (let turn = 1; turn <= count; turn++) {
        node = node.next = { next: null };
        kept = { turns: kept.turns + 1 };
        if (turn % 2000 === 0)
            watched.push(new WeakRef(node));
        if (turn % 10000 === 0)
            collect();
    }
    collect();
    return [kept.turns, watched.filter(each => each.deref()).length];
}

const [turns, alive] = follow(200000, []);
assertReached("optimized", follow);
assertSame(turns, 200000);
assert(alive < 50, `${alive} of 100 nodes are alive`);
