// A long-running frame does not keep alive what its variables held when it was compiled.
function collect() {
    $262.clearKeptObjects();
    gc();
}
noInline(collect);

// Each node leads to all later ones, so one stale pointer would keep most of those watched.
function follow(count, watched) {
    let node = { next: null }, kept = { iterations: 0 };
    for (let iteration = 1; iteration <= count; iteration++) {
        node = node.next = { next: null };
        kept = { iterations: kept.iterations + 1 };
        if (iteration % 2000 === 0)
            watched.push(new WeakRef(node));
        if (iteration % 10000 === 0)
            collect();
    }
    collect();
    return [kept.iterations, watched.filter(each => each.deref()).length];
}

const [iterations, alive] = follow(200000, []);
assertReached("optimized", follow);
assertSame(iterations, 200000);
assert(alive < 50, `${alive} of 100 nodes are alive`);
