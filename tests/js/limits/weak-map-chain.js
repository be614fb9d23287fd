// flags: --memoryLimit=4
// One entry is alive at a time, so the table has no need to grow.
function walk(count) {
    const next = new WeakMap;
    let key = { index: 0 };
    for (let index = 1; index <= count; index++) {
        const value = { index };
        next.set(key, value);
        key = value;
    }
    return key.index;
}
assertSame(walk(300000), 300000);
