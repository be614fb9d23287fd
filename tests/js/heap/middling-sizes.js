// Blocks of every size that a nursery serves keep their contents while the heap grows.
// megabytes: 256
let seed = 2;
const random = bound => (seed = seed * 48271 % 2147483647) % bound;
const kept = Array.from({ length: 60000 }, (_, number) => new Array(20 + random(230)).fill({ number }));
const damaged = kept.filter((array, number) => array[0]?.number !== number || array.at(-1) !== array[0]);
assertSame(damaged.length, 0, "damaged arrays");
