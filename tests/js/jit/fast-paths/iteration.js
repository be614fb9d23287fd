// Loops and patterns that are hot on one kind of iterable stay right when it changes under them.
load("../fixtures/warm.js");

// A loop of its own, which has been optimized for the sample. It calls back after each item.
function hotLoop(makeSample, head = "const item") {
    const loop = freshFunction("iterable, visit", `
        const items = [];
        for (${head} of iterable) {
            items.push(${head.includes("[") ? "key, value" : "item"});
            if (visit !== undefined && visit(items.length))
                break;
        }
        return items;`);
    warm(round => loop(makeSample(), round & 1 ? undefined : () => false), loop, 300);
    return loop;
}
const PAIR = "const [key, value]";
const at = (count, action) => length => { if (length === count) action(); };
const numbered = count => new Map(Array.from({ length: count }, (_, index) => [index, -index - 1]));
const upTo = count => Array.from({ length: count }, (_, index) => index);

function counted(limit, log = []) {
    let count = 0;
    return {
        [Symbol.iterator]() { return this; },
        next: () => count < limit ? { value: count++, done: false } : { done: true },
        return() { log.push("return"); return {}; },
    };
}

const samples = [
    [() => [1, , 3], [1, undefined, 3]],
    [() => "abc", ["a", "b", "c"]],
    [() => "aя😀\ud800b\udc00", ["a", "я", "😀", "\ud800", "b", "\udc00"]],
    [() => "", []],
    [() => Uint8Array.of(1, 200), [1, 200]],
    [() => Uint32Array.of(1, 2 ** 32 - 1), [1, 2 ** 32 - 1]],
    [() => Float32Array.of(0.5, NaN), [0.5, NaN]],
    [() => BigInt64Array.of(-1n), [-1n]],
    [() => new Int16Array(0), []],
    [() => [5, 6].values(), [5, 6]],
    [() => [5, , 7].keys(), [0, 1, 2]],
    [() => [5, , 7].entries(), [[0, 5], [1, undefined], [2, 7]]],
    [() => Int8Array.of(-1).entries(), [[0, -1]]],
    [() => Array.prototype.values.call({ length: 1, 0: "x" }), ["x"]],
    [() => numbered(2), [[0, -1], [1, -2]]],
    [() => numbered(2).keys(), [0, 1]],
    [() => numbered(2).values(), [-1, -2]],
    [() => new Map(), []],
    [() => new Set("ab"), ["a", "b"]],
    [() => new Set("a").entries(), [["a", "a"]]],
    [() => Iterator.from("ab"), ["a", "b"]],
    [() => counted(2), [0, 1]],
    [function* () { yield 1; yield 2; }, [1, 2]],
    [() => [1, 2].values().map(item => item * 2), [2, 4]],
];
for (const [make] of samples) {
    const loop = hotLoop(make);
    for (const [makeOther, items] of samples)
        assertDeepEqual(loop(makeOther()), items, `${makeOther} after ${make}`);
}

{
    const loop = hotLoop(() => numbered(8), PAIR);
    const keysWith = (map, visit) => loop(map, visit).filter((_, index) => index % 2 === 0);
    let map = numbered(4);
    assertDeepEqual(keysWith(map, at(2, () => { map.delete(1); map.delete(2); })), [0, 3], "deleted");
    map = numbered(4);
    assertDeepEqual(keysWith(map, at(8, () => map.set(9, 0))), [0, 1, 2, 3, 9], "grown at the end");
    map = numbered(4);
    assertDeepEqual(keysWith(map, at(4, () => { map.clear(); map.set(7, 0); })), [0, 1, 7], "cleared");
    map = numbered(100);
    const dropMost = () => upTo(98).forEach(key => key !== 50 && map.delete(key));
    assertDeepEqual(keysWith(map, at(6, dropMost)), [0, 1, 2, 50, 98, 99], "compacted");
    map.set(100, 0).set(101, 0).set(102, 0);
    const churn = () => upTo(50).forEach(key => { map.set(-1, key); map.delete(-1); map.delete(50); });
    assertDeepEqual(keysWith(map, at(8, churn)), [50, 98, 99, 100, 101, 102], "compacted again");

    const iterator = (map = numbered(3)).entries();
    assertDeepEqual(keysWith(iterator, () => true), [0], "left early");
    assertDeepEqual(iterator.next().value, [1, -2], "stepped by hand");
    assertDeepEqual(keysWith(iterator), [2], "taken up again");
    map.set(3, 0);
    assertDeepEqual(keysWith(iterator), [], "a finished iterator stays so");
    const impostor = { [Symbol.iterator]() { return this; }, next: iterator.next };
    assertThrows(TypeError, () => loop(impostor));
}

{
    const loop = hotLoop(() => [1, 2, 3].entries(), PAIR);
    const array = [7, 8, 9], iterator = array.entries();
    assertDeepEqual(loop(iterator, at(2, () => array.pop())), [0, 7, 1, 8], "shortened");
    array.push(1, 2);
    assertDeepEqual(loop(iterator), [], "a finished iterator stays so");
    assertDeepEqual(loop(array.entries(), at(8, () => array.push(3))).slice(8), [4, 3], "lengthened");
}

{
    const loop = hotLoop(() => Int32Array.of(1, 2, 3));
    let buffer = new ArrayBuffer(12, { maxByteLength: 32 });
    assertSame(loop(new Int32Array(buffer), at(3, () => buffer.resize(20))).length, 5, "grown");
    assertSame(loop(new Int32Array(buffer), at(1, () => buffer.resize(8))).length, 2, "shrunk");
    assertThrows(TypeError, () => loop(new Int32Array(buffer, 0, 2), at(1, () => buffer.resize(4))));
    const view = new Int32Array(buffer = new ArrayBuffer(8));
    assertThrows(TypeError, () => loop(view, at(2, () => buffer.transfer())));
    assertThrows(TypeError, () => loop(view));
    buffer = new SharedArrayBuffer(4, { maxByteLength: 16 });
    assertSame(loop(new Int32Array(buffer), at(1, () => buffer.grow(12))).length, 3, "shared");
    const own = Object.assign(Int32Array.of(1), { [Symbol.iterator]: () => counted(2) });
    assertDeepEqual(loop(own), [0, 1], "its own iterator");
}

{
    const loop = hotLoop(() => counted(5)), log = [];
    assertDeepEqual(loop(counted(5, log), length => length === 2), [0, 1]);
    assertThrows(RangeError, () => loop(counted(5, log), () => { throw new RangeError(); }));
    assertSame(log.length, 2, "closed by a break and by a throw");
    const withNext = next => ({ ...counted(0, log), next });
    assertThrows(TypeError, () => loop(withNext(() => 1)), "not an object");
    assertThrows(TypeError, () => loop(withNext(class {})));
    assertThrows(RangeError, () => loop(withNext(() => { throw new RangeError(); })));
    assertThrows(RangeError, () => loop(withNext(() => ({ get value() { throw new RangeError(); } }))));
    assertDeepEqual(loop(withNext(() => ({ done: 1, get value() { throw new RangeError(); } }))), []);
    assertSame(log.length, 2, "not closed by its own faults");
}

// Results from several literals become one, which a deoptimization has to make.
{
    const choose = (which, value) => which ? { value, extra: 1, more: 2 } : { done: true, value: 0.5 };
    function add(which, value, other) {
        const result = choose(which, value);
        result.value += other;
        return result.value + (other === 1 ? "" : Object.keys(result).join());
    }
    warm(round => add(round & 1, round, 1), add);
    assertSame(add(1, 2, "x"), "2xvalue,extra,more");
    assertSame(add(0, 2, "x"), "0.5xdone,value");
}

// These change what every later loop does.
{
    const loop = hotLoop(() => "abc"), typedLoop = hotLoop(() => Uint8Array.of(1, 2));
    const stringIterator = Object.getPrototypeOf(""[Symbol.iterator]());
    let rest;
    function takeRest() {
        rest = this.next().value;
        return {};
    }
    loop("a😀c", () => (stringIterator.return = takeRest));
    assertSame(rest, "😀", "a string's iterator is closed where it stood");
    String.prototype[Symbol.iterator] = () => counted(1);
    assertDeepEqual(loop("abc"), [0]);
    typedLoop(Uint8Array.of(4, 5), () => (Object.getPrototypeOf([].values()).return = takeRest));
    assertSame(rest, 5, "and so is a typed array's");
}
