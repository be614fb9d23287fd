// Spread, rest, `arguments`, `apply` and bound functions, when what hot code expects stops holding.
load("../fixtures/warm.js");

function show() { "use strict"; return `${this}:${Array.prototype.map.call([...arguments], String)}`; }
class Shown { constructor(first, second) { this.text = `undefined:${first},${second}`; } }
const withOwnIterator = Object.assign([1, 2], { *[Symbol.iterator]() { yield 8; yield 9; } });

for (const body of ["return f(...list) + '';", "'use strict'; return f(...list);",
    "return ((...rest) => f(...rest))(...list);", "return ((...rest) => f.apply(undefined, rest))(...list);",
    "return (function () { return f.apply(undefined, arguments); })(...list);"]) {
    for (const [list, expected] of [[[1], "1"], [[1, 2, 3], "1,2,3"], [[, 2], "undefined,2"], [[], ""],
        ["ab", "a,b"], [new Set([4, 5]), "4,5"], [withOwnIterator, "8,9"], [Object.freeze([6, 7]), "6,7"]]) {
        const spread = freshFunction("f, list", body);
        warm(() => assertSame(spread(show, [1, 2]), "undefined:1,2", body), spread);
        assertSame(spread(show, list), `undefined:${expected}`, body);
        assertThrows(TypeError, () => spread(show, 1));
        assertThrows(TypeError, () => spread({}, [1, 2]));
    }
}

const construct = list => new Shown(...list).text;
warm(() => assertSame(construct([1, 2]), "undefined:1,2", "new"), construct);
assertSame(construct([3]), "undefined:3,undefined", "new with fewer");

// The callee sees the values as they were, and the array is not its rest parameter.
const emptied = list => ((...rest) => { list.length = 0; return rest.join(); })(...list);
warm(() => assertSame(emptied([1, 2]), "1,2", "an array that the callee empties"), emptied);

const gather = (first, ...rest) => rest;
warm(() => assertDeepEqual(gather(1, 2, 3), [2, 3]), gather);
assertDeepEqual([gather(), gather(1), gather(1, 2, 3, 4)], [[], [], [2, 3, 4]]);

function pick(index) { "use strict"; return arguments[index]; }
const pickOfThree = index => [pick(index, "a", "b")];
warm(iteration => assertSame(pickOfThree(1 + iteration % 2)[0], "ab"[iteration % 2], "pick"), pickOfThree);
assertDeepEqual([3, -1, 1.5, "length", "1"].flatMap(pickOfThree), [undefined, undefined, undefined, 3, "a"]);

const boundTwice = show.bind("this", 1).bind("ignored", 2), callConstant = () => [boundTwice(3)];
warm(() => assertSame(callConstant()[0], "this:1,2,3", "a constant bound function"), callConstant);
const callees = [[show.bind("a"), "a:9"], [show.bind("b", 1), "b:1,9"], [show.bind("c", 1, 2), "c:1,2,9"],
    [show.bind("d", 1, 2, 3), "d:1,2,3,9"], [boundTwice, "this:1,2,9"], [new Proxy(show, {}), "undefined:9"],
    [String.bind(null), "9"]];
const callAny = callee => [callee(9)];
warm(iteration => {
    const [callee, expected] = callees[iteration % callees.length];
    assertSame(callAny(callee)[0], expected, "any bound function");
}, callAny);
assertThrows(TypeError, () => callAny(Shown.bind(null)));

// Last, since they change every array.
const spreadHot = list => [show(...list)];
warm(() => assertSame(spreadHot([1, 2])[0], "undefined:1,2", "before the changes"), spreadHot);
Array.prototype[0] = "inherited";
assertSame(spreadHot([, 2])[0], "undefined:inherited,2", "a hole that is filled by the prototype");
delete Array.prototype[0];
Object.prototype[3] = "beyond";
assertSame(pickOfThree(3)[0], "beyond", "an argument that is inherited");

// A rest parameter is spread after other values, and between them.
{
    const list = (...values) => values;
    const after = (first, ...rest) => list(first + 1, ...rest);
    const between = (first, ...rest) => [first, ...rest, first, ...rest];
    const withHoles = (...rest) => [, ...rest, ...[1, , 3]];
    const all = (a, b) => [after(a, b, "c"), between(a, b), after(a), withHoles(b)];
    const check = (a, b) => assertSame(JSON.stringify(all(a, b)) + Object.keys(withHoles(b)),
        `[[${a + 1},${b},"c"],[${a},${b},${a},${b}],[${a + 1}],[null,${b},1,null,3]]1,2,3,4`);
    warm(i => check(i, 2), all, 14000);
    check(0.5, 2 ** 40);
}
