// A young value survives when a built-in has put it, or moved it, where only an old block holds it.
// flags: --verifyHeap=1
let sink;
function collectYoung() {
    for (let count = 0; count < 1500; count++)
        sink = new Array(200);
}

const LENGTH = 600;
const zeros = () => new Array(LENGTH).fill(0);
const findObject = values => [...values].find(each => typeof each === "object");

function check(what, holder, store, read) {
    gc();
    collectYoung();
    (() => void store(holder, { what: [what] }))();
    collectYoung();
    assertDeepEqual(read(holder), { what: [what] }, what);
}

// Each of these leaves the value on another card than the one that it was stored to.
const moves = {
    fill: (array, value) => array.fill(value, 500, 501),
    reverse: (array, value) => (array[0] = value, array.reverse()),
    copyWithin: (array, value) => (array[0] = value, array.copyWithin(500, 0, 1), array[0] = 0),
    spliceTail: (array, value) => (array[599] = value, array.splice(400, 150)),
    spliceHead: (array, value) => (array[0] = value, array.splice(10, 150)),
    sort: (array, value) => (array[0] = value, array.sort()),
};
for (const [what, move] of Object.entries(moves))
    check(what, zeros(), move, findObject);

const fullMap = () => new Map(zeros().map((_, index) => [index, 0]));
check("map value", fullMap(), (map, value) => map.set(500, value), map => map.get(500));
check("map key", fullMap(), (map, value) => map.set(value, 0), map => findObject(map.keys()));
check("getOrInsert", fullMap(), (map, value) => map.getOrInsert(-1, value), map => map.get(-1));
check("first set key", new Set(), (set, value) => set.add(value), findObject);
check("disposable stack", { stack: new DisposableStack() },
    (holder, value) => holder.stack.adopt(value, adopted => holder.adopted = adopted),
    holder => (holder.stack.dispose(), holder.adopted));
check("compile", /old/, (regexp, value) => regexp.compile(JSON.stringify(value).replace("[", "\\[")),
    regexp => JSON.parse(regexp.source.replace("\\", "")));
check("last match", /\{.*/, (regexp, value) => regexp.test(JSON.stringify(value)),
    () => JSON.parse(RegExp.lastMatch));

// These fill a large block while their callbacks collect.
function collectNowAndThen(index) {
    if (index % 200 === 100)
        collectYoung();
}
const indices = zeros().map((_, index) => index);
const makingObjects = new Proxy(zeros(), {
    get: (target, key) => key === "length" ? LENGTH : (collectNowAndThen(key), { index: +key }),
});
let comparisons = 0;
const copies = {
    toReversed: () => Array.prototype.toReversed.call(makingObjects).reverse(),
    toSpliced: () => Array.prototype.toSpliced.call(makingObjects, 0, 0),
    toSorted: () => Array.prototype.toSorted.call(makingObjects,
        (left, right) => (collectNowAndThen(comparisons++), left.index - right.index)),
};
for (const [what, copy] of Object.entries(copies)) {
    const result = copy();
    collectYoung();
    assertDeepEqual(result.map(each => each.index), indices, what);
}

asyncTest(async () => {
    const resolvers = indices.map(() => Promise.withResolvers());
    const all = Promise.all(resolvers.map(each => each.promise));
    const generator = (async function* () {
        await all;
        return yield;
    })();
    generator.next();
    gc();
    collectYoung();
    const echo = generator.next({ sent: ["late"] });
    const timer = new Promise(resolve => setTimeout(resolve, 0, { passed: ["argument"] }));
    for (const index of indices) {
        resolvers[index].resolve({ index });
        await collectNowAndThen(index);
    }
    collectYoung();
    assertDeepEqual((await all).map(each => each.index), indices, "Promise.all");
    assertDeepEqual((await echo).value, { sent: ["late"] }, "async generator");
    assertDeepEqual(await timer, { passed: ["argument"] }, "timer");
});
