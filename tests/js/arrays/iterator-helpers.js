// Helpers are lazy, and close exactly the sources that are still open.
// megabytes: 96
const log = [];
function* count(name, limit = Infinity) {
    try {
        for (let number = 0; number < limit; number++)
            yield number;
    } finally {
        log.push(name);
    }
}

const odd = count("numbers").filter(number => number % 2).map(number => number * 10);
assertDeepEqual(odd.drop(1).take(2).toArray(), [30, 50]);
assertDeepEqual(log.splice(0), ["numbers"]);

const nested = count("outer").flatMap(() => count("inner"));
nested.next();
nested.return();
assertDeepEqual(log.splice(0), ["inner", "outer"]);

assertThrows(TypeError, () => Iterator.zip([count("a"), count("b", 1), count("c")], { mode: "strict" }).toArray());
assertDeepEqual(log.splice(0), ["b", "c", "a"]);

assertDeepEqual(count("", 5).chunks(2).toArray(), [[0, 1], [2, 3], [4]]);
assertDeepEqual(count("", 40).windows(30).map(window => window[0] + window[29]).toArray(),
    Array.from({ length: 11 }, (_, index) => 29 + 2 * index));
assertDeepEqual(Iterator.concat([1], [], new Set("ab")).toArray(), [1, "a", "b"]);

let tower = [1].values();
for (let depth = 0; depth < 300000; depth++)
    tower = tower.drop(0);
assertThrows(RangeError, () => tower.next());
