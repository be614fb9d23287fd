// Iterators keep their place through deletion, rebuilding and clearing, as a list with gaps would.
let seed = 3;
function random(limit) {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return (seed >>> 8) % limit;
}

const map = new Map(), list = [], places = new Array(200).fill(-1);
const open = () => ({ iterator: map.entries(), place: 0 });
const readers = [open(), open(), open(), open()];

function read(which) {
    const reader = readers[which], { value, done } = reader.iterator.next();
    while (reader.place < list.length && list[reader.place] === undefined)
        reader.place++;
    assertSame(done, reader.place === list.length);
    if (done)
        readers[which] = open();
    else
        assert(value[0] === list[reader.place] && value[1] === reader.place++);
}

for (let step = 0; step < 20000; step++) {
    const key = random(200), isGrowing = (step & 2048) === 0;
    if (random(40) < (isGrowing ? 36 : 1)) {
        if (places[key] < 0)
            places[key] = list.push(key) - 1;
        map.set(key, places[key]);
    } else {
        assertSame(map.delete(key), places[key] >= 0);
        if (places[key] >= 0)
            list[places[key]] = undefined;
        places[key] = -1;
    }
    if (step % 7000 === 1500) {
        map.clear();
        list.fill(undefined);
        places.fill(-1);
    }
    // Some readers sleep through many rebuilds.
    const which = random(4);
    if (random(8 ** which) === 0)
        read(which);
}
assertDeepEqual([...map.keys()], list.filter(key => key !== undefined));

// A cache that drops its oldest key does not search past all the earlier ones.
const cache = new Set();
for (let key = 0; key < 60000; key++) {
    if (cache.add(key).size > 30000)
        cache.delete(cache.keys().next().value);
}
assertSame(cache.keys().next().value, 30000);
