// A WeakMap's value lives while its key and the map do, and no longer.
const nextJob = () => new Promise(resolve => setTimeout(resolve, 0));
const COUNT = 300;

async function countSurvivors(make) {
    const references = Array.from({ length: COUNT }, () => new WeakRef(make()));
    await nextJob();
    gc();
    return references.filter(reference => reference.deref()).length;
}

function churn() {
    gc();
    for (let index = 0; index < 20000; index++)
        churn.last = { next: [index] };
}

function makeChain(map, length) {
    let key = { isEnd: true };
    for (let link = 0; link < length; link++) {
        const earlier = {};
        map.set(earlier, { next: key });
        key = earlier;
    }
    return key;
}

function makeNestedMaps(key, depth) {
    let inner = "innermost".repeat(depth);
    for (let level = 0; level < depth; level++)
        inner = new WeakMap().set(key, inner);
    return inner;
}

asyncTest(async () => {
    const map = new WeakMap(), liveKey = {};
    const selfReferring = () => {
        const key = {};
        map.set(key, { key });
        return key;
    };
    assert(await countSurvivors(selfReferring) < COUNT / 4, "a value that refers to its key");
    assert(await countSurvivors(() => new WeakMap().getOrInsert(liveKey, {})) < COUNT / 4, "a dead map");
    assert(await countSurvivors(() => map.getOrInsert(Symbol(), {})) < COUNT / 4, "a dead symbol");
    const keys = [];
    assertSame(await countSurvivors(() => map.getOrInsert(keys[keys.push({}) - 1], {})), COUNT);
    assertSame(keys.length, COUNT);

    let key = makeChain(map, 20000), nested = makeNestedMaps(liveKey, 2000);
    churn();
    for (let link = 0; link < 20000; link++)
        key = map.get(key).next;
    assertSame(key.isEnd, true);
    for (let level = 0; level < 2000; level++)
        nested = nested.get(liveKey);
    assertSame(nested, "innermost".repeat(2000));
});

// Until their first minor collection, tables are all that leads to their young values and to each other.
function churn() {
    let garbage;
    for (let index = 0; index < 200000; index++)
        garbage = [index, { index }];
    return garbage;
}
for (const length of [1, 3, 50]) {
    const key = {}, maps = Array.from({ length }, () => new WeakMap([[key, 0]]));
    let chain = { text: `end of ${length}` };
    while (maps.length)
        chain = maps.shift().set(key, chain);
    churn();
    chain.set(churn, [length]);
    churn();
    assertDeepEqual(chain.get(churn), [length]);
    for (let link = 0; link < length; link++)
        chain = chain.get(key);
    assertSame(chain.text, `end of ${length}`);
}
