// Instances of a subclass of Array take the paths of plain arrays, and still heed their prototypes.
load("../fixtures/warm.js");

class Base extends Array {}
class Row extends Base {
    *[Symbol.iterator]() { yield "own"; }
}

function fill(length) {
    const row = new Row(length);
    for (let index = 0; index < length - 1; index++)
        row[index] = index;
    row.push(length);
    return row;
}
const holeOf = row => row[row.length - 2];
const itemsOf = row => { const items = [...row]; for (const item of row) items.push(item); return items.join(); };
warm(() => assertSame(fill(4).join(), "0,1,2,,4"), fill);
warm(() => assertSame(holeOf(fill(4)), undefined), holeOf);
warm(() => assertSame(itemsOf([1, 2]) + itemsOf(fill(2)), "1,2,1,2own,own"), itemsOf);
assert(fill(3).map(item => item) instanceof Row && fill(3).slice() instanceof Row && fill(3).concat() instanceof Row);

// A prototype that has elements from the start leaves other arrays alone.
class Padded extends Array {}
Padded.prototype[1] = "pad";
assertSame(holeOf(new Padded(3)), "pad");

const stored = [];
Object.defineProperty(Base.prototype, 1, { set(value) { stored.push(value); }, get: () => "inherited" });
assertSame(fill(4).join(), "0,inherited,2,,4");
assertDeepEqual(stored, [1]);
assertSame(holeOf(fill(2)), "inherited");
