// Reflect's calls, known keys and super(...args), when what hot code expects stops holding.
"use strict";
load("../fixtures/warm.js");

class Point {
    constructor(x, y) {
        this.x = x + 1;
        this.y = y;
        if (x === -1)
            return { replaced: true };
    }
    sum(more) { return this.x + this.y + more; }
}

const construct = x => [Reflect.construct(Point, [x, 2])][0];
warm(i => assertSame(construct(i).x, i + 1), construct);
assertDeepEqual(construct("a"), { x: "a1", y: 2 }, "a deoptimization inside the constructor");
assertDeepEqual(construct(-1), { replaced: true });
assertThrows(TypeError, () => construct(1n));

class Other {}
const constructAs = (target, list, newTarget) => [Reflect.construct(target, list, newTarget)][0];
warm(i => assertSame(constructAs(Point, [i, 2], Point).y, 2), constructAs);
assertSame(Object.getPrototypeOf(constructAs(Point, [1], Other)), Other.prototype);
assertSame(constructAs(Point, { length: 2, 0: 1, 1: 5 }, Point).y, 5);
assertSame(constructAs(Date, [7], Date).getTime(), 7);
for (const refused of [[() => {}, [], Point], [Point, [], undefined], [Point, 1, Point], [Point, [], Math.abs]])
    assertThrows(TypeError, () => constructAs(...refused));
assertDeepEqual([Reflect.construct.length, Reflect.construct.name], [2, "construct"]);
assertThrows(TypeError, () => new Reflect.construct(Point, []));

// The arguments are taken before `prototype` is read.
function emptying(list) {
    return new Proxy(Other, { get(target, key) { list.length = 0; return target[key]; } });
}
const list = [1, 2];
assertSame(constructAs(Point, list, emptying(list)).y, 2);
class Passing extends Point { constructor(values) { super(...values); } }
warm(i => assertSame(new Passing([i, 2]).y, 2), Passing);
list.push(1, 2);
assertSame(constructAs(Passing, [list], emptying(list)).y, 2);
assertDeepEqual(new Passing([, 3]), { x: NaN, y: 3 });
assertDeepEqual(new Passing(new Set([4, 5])), { x: 5, y: 5 });

const apply = (callee, receiver) => [Reflect.apply(callee, receiver, [1])][0];
warm(() => assertSame(apply(Point.prototype.sum, new Point(0, 2)), 4), apply);
assertSame(apply(Point.prototype.sum, { x: "a", y: "b" }), "ab1");
assertSame(apply(String, null), "1");
assertThrows(TypeError, () => apply({}, null));

class Pair { constructor(change) { this.a = 1; this.b = 2; change?.(this); } }
function describe(change) {
    const pair = new Pair(change);
    return pair.a && `${Object.keys(pair)} ${Reflect.ownKeys(pair).length} ${Object.getOwnPropertyNames(pair)} `
        + `${Object.getOwnPropertySymbols(pair).length} ${Reflect.has(pair, "b")} ${Reflect.has(pair, "c")}`;
}
for (const [change, expected] of [
    [pair => { pair[0] = 1; }, "0,a,b 3 0,a,b 0 true false"],
    [pair => { pair[Symbol.iterator] = 1; }, "a,b 3 a,b 1 true false"],
    [pair => Object.defineProperty(pair, "c", { value: 1 }), "a,b 3 a,b,c 0 true true"],
    [pair => delete pair.b, "a 1 a 0 false false"],
]) {
    const subject = eval(`(${describe})`);
    warm(() => assertSame(subject(), "a,b 2 a,b 0 true false"), subject);
    assertSame(subject(change), expected);
}

const freshKeys = () => [Object.keys({ a: 1 }), Reflect.has({ a: 1 }, "inherited")];
warm(() => assertSame(freshKeys()[0].push("b"), 2, "each array is new"), freshKeys);
Object.defineProperty(Object.prototype, "inherited", { value: 1 });
assertSame(freshKeys()[1], true);
