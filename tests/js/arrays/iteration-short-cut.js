// Iterating an array makes no iterator object, which no script may be able to tell.
const arrayIterator = Object.getPrototypeOf([].values());
const spread = array => [...array];
for (let warmUp = 0; warmUp < 200; warmUp++)
    assertDeepEqual(spread([1, , 3]), [1, undefined, 3]);
assertReached("baseline", spread);

// A `return` that appears during the loop gets an iterator at the right place.
for (const holder of [arrayIterator, Iterator.prototype, Object.prototype]) {
    let rest;
    for (const element of [1, 2, 3]) {
        holder.return = function () {
            rest = this.toArray();
            return {};
        };
        break;
    }
    delete holder.return;
    assertDeepEqual(rest, [2, 3]);
}

// A loop keeps the `next` that it started with, and sees the array change.
const { next } = arrayIterator, seen = [], growing = [1, 2];
for (const element of growing) {
    arrayIterator.next = () => ({ done: true });
    if (seen.push(element) === 1)
        Object.defineProperty(growing, 2, { get: () => "late" });
}
const spreadWhileReplaced = spread([1]);
arrayIterator.next = next;
assertDeepEqual(seen, [1, 2, "late"]);
assertDeepEqual(spreadWhileReplaced, []);
assertDeepEqual(spread([1]), [1]);

const own = Object.assign([1], { *[Symbol.iterator]() { yield "own"; } });
assertDeepEqual(spread(own), ["own"]);
assertDeepEqual(Array.from(own), ["own"]);

Array.prototype[1] = "inherited";
assertDeepEqual(spread([1, , 3]), [1, "inherited", 3]);
