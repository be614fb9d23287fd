// A large block starts young, and takes the place of a dead one. Those alive keep their contents.
// megabytes: 256
let seed = 5;
const random = bound => (seed = seed * 48271 % 2147483647) % bound;
const makers = [
    (number, size) => Array.from({ length: size }, (_, index) => index % 64 ? number : { number }),
    (number, size) => new Float64Array(size).fill(number),
    (number, size) => `${number},`.repeat(size).split(",", size).join(),
];
const isWhole = (block, number, size) => typeof block === "string"
    ? block.length === size * `${number},`.length - 1 && block.endsWith(`,${number}`)
    : block.length === size && block.every(item => (item.number ?? item) === number);

const kept = [];
for (let number = 0; number < 1200; number++) {
    const size = 300 << random(4), slot = random(24), old = kept[slot];
    assert(!old || isWhole(...old), `block ${old?.[1]}`);
    kept[slot] = [makers[random(makers.length)](number, size), number, size];
    assert(new Float64Array(size).every(item => item === 0), "a new buffer is zeroed");
    assertSame(Object.keys(new Array(size)).length, 0, "elements of a new array");
}
