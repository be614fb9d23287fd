// yield* passes result objects on as they are, and a loop reads from them only what it needs.
const reads = [];
let step = 0;
const inner = {
    [Symbol.iterator]() { return this; },
    next() {
        const number = ++step;
        return this.last = {
            get done() { reads.push("done"); return number > 2; },
            get value() { reads.push("value"); return number; },
        };
    },
};
function* outer() { yield yield* inner; }

assertSame(outer().next(), inner.last);
reads.length = 0;
assertDeepEqual([...outer()], [2, 3]);
assertDeepEqual(reads, ["done", "done", "value", "done", "value"]);

reads.length = step = 0;
outer().drop(1).next();
assertDeepEqual(reads, ["done", "done", "done", "done", "value"], "a dropped value is not read");
