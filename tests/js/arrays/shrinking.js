// An array that loses most of its elements gives back their storage, and keeps the rest.
const COUNT = 600000, KEPT = 3, ARRAYS = 3;

function popAll(array) {
    let total = 0;
    while (array.length > KEPT)
        total += array.pop();
    return total;
}
const spliceAll = array => array.splice(KEPT).reduce((total, each) => total + each);

for (const shorten of [popAll, spliceAll]) {
    const before = (gc(), gc()), arrays = [];
    for (let round = 0; round < ARRAYS; round++) {
        const array = [];
        for (let i = 0; i < COUNT; i++)
            array.push(i);
        assertSame(shorten(array), COUNT * (COUNT - 1) / 2 - 3);
        array.push("more");
        assertDeepEqual(array, [0, 1, 2, "more"]);
        arrays.push(array);
    }
    const growth = (gc(), gc()) - before;
    assert(growth < arrays.length * COUNT * 4, `${shorten.name} left ${growth} bytes`);
}
