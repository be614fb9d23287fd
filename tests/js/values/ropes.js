// Ropes, slices and shared append buffers read back as the plain arrays of characters they model.
let seed = 1;
const random = limit => (seed = seed * 48271 % 2147483647) % limit;
const unitsOf = string => Array.from({ length: string.length }, (_, i) => string.charCodeAt(i));

const pool = ["", "a", "\xe9", "\u20ac", "0123456789".repeat(3), "x".repeat(300)]
    .map(string => ({ string, units: unitsOf(string) }));
const check = ({ string, units }) => assertSame(string, String.fromCharCode(...units));
for (let iteration = 0; iteration < 1500; iteration++) {
    const left = pool[random(3) ? pool.length - 1 : random(pool.length)];
    const right = pool[random(random(4) ? 5 : pool.length)];
    const start = random(left.units.length + 1);
    const choice = left.units.length > 1500 ? 0 : random(12);
    if (choice === 0)
        pool.push({ string: left.string.slice(start), units: left.units.slice(start) });
    else if (choice === 1)
        pool.push({ string: `${right.string}-${left.string}`, units: right.units.concat(45, left.units) });
    else if (choice === 2)
        assertSame(Object.keys({ [left.string]: 1 })[0], left.string);
    else
        pool.push({ string: left.string + right.string, units: left.units.concat(right.units) });
    if (random(2))
        check(pool.at(-1));
}
pool.forEach(check);

// Two strings that continue the same buffer do not see each other's characters.
let base = "y".repeat(400);
for (const piece of "abc")
    (base += piece).charCodeAt(0);
const first = base + "1", second = base + "2", wide = base + "\u20ac";
assertSame(first.slice(-4) + second.slice(-4) + wide.slice(-4), "abc1abc2abc\u20ac");
assertSame(first.slice(-4), "abc1");
assertSame(base.slice(-3), "abc");

let long = "ab";
const error = assertThrows(RangeError, () => { for (;;) long += long; });
assertSame(error.message, "A string cannot be longer than 1073741823 characters");
assertSame(long.length, 2 ** 29);
