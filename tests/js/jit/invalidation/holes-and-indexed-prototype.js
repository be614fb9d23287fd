// Holes and out-of-range reads in hot code see indexed properties added to the prototypes later.
const read = (a, i) => a[i], has = (a, i) => i in a, write = (a, i, v) => { a[i] = v; };
[read, has, write].forEach(noInline);
const ints = [1, , 3], doubles = [1.5, , 3.5];
for (let i = 0; i < 1e5; i++) { read(ints, i & 3); read(doubles, i & 3); has(ints, i & 3); write([1, , 3], 1, i); }
for (const subject of [read, has, write]) assertRunsIn("optimized", subject);
assertSame(read(ints, 1), undefined, "hole before");
Array.prototype[1] = "array";
Object.prototype[3] = "object";
const results = [read(ints, 1), read(doubles, 1), read(ints, 3), has(ints, 1), [...ints][1]].join();
delete Object.prototype[3];
let seen;
Object.defineProperty(Array.prototype, 1, { set(v) { seen = v; }, configurable: true });
write(ints, 1, 8);
delete Array.prototype[1];
assertSame(results, "array,array,object,true,array", "inherited elements");
assertSame(seen, 8, "inherited setter");
assertSame(has(ints, 1), false, "still a hole");
