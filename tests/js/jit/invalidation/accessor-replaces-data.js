// Once a data property becomes an accessor, hot code calls it for every read and write.
load("../fixtures/warm.js");

const config = { step: 1 };
let reads = 0, sum = 0;
function run() {
    for (let i = 0; i < 100004; i++) {
        if (i === 100000) Object.defineProperty(config, "step", { get: () => ++reads });
        sum += config.step + config.step;
    }
}
run();
assertReached("optimized", run);
assertSame(reads, 8, "getter calls");
assertSame(sum, 200036, "sum");
function Item(v) { this.size = v; }
const make = size => new Item(size);
warm(make);
let seen;
Object.defineProperty(Item.prototype, "size", { set(v) { seen = v; } });
assertSame(Object.hasOwn(make(42), "size"), false, "no own property behind a setter");
assertSame(seen, 42, "setter argument");
