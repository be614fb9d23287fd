// Methods pass over long runs of holes instead of visiting each one.
const last = 2 ** 32 - 2;
function sparse() {
    const array = [];
    array[1] = "b";
    array[2 ** 31] = "c";
    array[last] = "a";
    return array;
}
const entries = object => Object.entries(object).join(" ");

assertSame(sparse().indexOf("a"), last);
assertSame(sparse().lastIndexOf("b"), 1);
assertSame(sparse().includes("z"), false);
assertSame(sparse().includes(undefined, 2 ** 31), true);
assertSame(sparse().join(""), "bca");
assertThrows(RangeError, () => sparse().join());
assertSame(sparse().reduce((text, letter) => text + letter), "bca");
assertSame(sparse().reduceRight((text, letter) => text + letter), "acb");
assertSame(sparse().every(letter => letter < "d"), true);
assertSame(sparse().some(letter => letter === "a"), true);
assertDeepEqual(sparse().filter(() => true), ["b", "c", "a"]);
assertDeepEqual([sparse()].flat(), ["b", "c", "a"]);
assertDeepEqual([0].flatMap(sparse), ["b", "c", "a"]);
assertSame(entries(sparse().map(letter => letter + letter)), `1,bb 2147483648,cc ${last},aa`);
assertSame(entries(sparse().sort()), "0,a 1,b 2,c");
assertSame(entries(sparse().reverse()), `0,a 2147483646,c ${last - 1},b`);
assertSame(entries(sparse().slice(2)), `2147483646,c ${last - 2},a`);
assertSame(entries([].concat(sparse())), entries(sparse()));
assertSame(entries(sparse().copyWithin(0, 2)), `2147483646,c ${last - 2},a ${last},a`);

const queue = sparse();
queue.shift();
assertSame(entries(queue), `0,b 2147483647,c ${last - 1},a`);
queue.unshift("z");
assertSame(entries(queue), "0,z " + entries(sparse()));
assertSame(entries(queue.splice(1, 2 ** 31)), "0,b 2147483647,c");
assertSame(entries(queue), `0,z ${last - 2 ** 31},a`);

// Elements that are inherited, that lie past the last array index, or that appear on the way.
const lookalike = { __proto__: { 5000: "inherited" }, length: 2 ** 53 - 1, [2 ** 50]: "far" };
const seen = [];
Array.prototype.forEach.call(lookalike, element => {
    seen.push(element);
    lookalike[2 ** 40] = "added";
});
assertDeepEqual(seen, ["inherited", "added", "far"]);

// A proxy is asked about every index.
let asked = 0;
const watched = new Array(2000);
Object.setPrototypeOf(watched, new Proxy({}, { has: () => (asked++, false) }));
Array.prototype.indexOf.call(watched, 1);
assertSame(asked, 2000);

// Many elements, far apart, some of them added and removed while the loop runs.
const scattered = [], GAP = 4000037;
for (let step = 1; step <= 400; step++)
    scattered[step * GAP] = step;
const visited = [];
scattered.forEach((step, index) => {
    visited.push(step);
    if (step % 2 === 1) {
        delete scattered[index + GAP];
        scattered[index + 1000] = step + 1;
    }
});
assertDeepEqual(visited, Array.from({ length: 400 }, (_, index) => index + 1));
assertDeepEqual(scattered.reduceRight((steps, step) => (steps.unshift(step), steps), []), visited);
assertDeepEqual(Object.values(scattered.reverse()), visited.reverse());
