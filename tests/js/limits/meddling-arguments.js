// Calls every built-in on seeded arguments whose conversions, getters and callbacks shrink, detach or
// empty the very things that it is working on. It may throw an Error, and must give real values.
// For a longer search: skipjack harness.js meddling-arguments.js -- SEED ROUNDS
let [seed, rounds] = (globalThis.arguments ?? [1, 20]).map(Number);
const random = limit => (seed = Math.imul(seed, 1103515245) + 12345 >>> 0, (seed >>> 8) % limit);
const pick = list => list[random(list.length)];
const { apply, construct, getPrototypeOf, getOwnPropertyDescriptor, ownKeys } = Reflect;

const numbers = [0, 0, 1, 1, 2, 3, 5, 8, 16, 39, 40, 100, -1, -3, 1.5, -0, NaN, Infinity, -Infinity, 2 ** 53, -(2 ** 31)];
const texts = ["", "a", "0", "length", "g", "$1$`$<n>", "a,b\u0100\ud800c".repeat(9), "[1,{\"a\":2}]", "YWJj", "0a1b"];
const typedArrays = [Uint8Array, Uint8ClampedArray, Int16Array, Int32Array, Float16Array, Float64Array, BigInt64Array];

let victims = [], meddlingLeft = 0;
function meddleWith(victim) {
    if (Array.isArray(victim)) {
        pick([() => victim.length = random(3), () => victim.shift(), () => victim.push(...numbers), () => victim[3000] = 1,
            () => delete victim[random(8)], () => Object.freeze(victim), () => victim.unshift({}),
            () => Object.defineProperty(victim, random(8), { get: meddle })])();
    } else if (ArrayBuffer.isView(victim)) {
        meddleWith(victim.buffer);
    } else if (victim instanceof ArrayBuffer) {
        victim.resizable && random(4) ? victim.resize(pick([0, 8, 24, 512])) : victim.transfer(0);
    } else if (victim instanceof Map || victim instanceof Set) {
        random(2) ? victim.clear() : numbers.forEach(each => (victim.add ?? victim.set).call(victim, each, each));
    } else if (victim instanceof RegExp) {
        random(2) ? victim.compile(pick(["(?<n>a)(b)?(c)?", "", "\\b"]), pick(["", "g", "dy"])) : victim.lastIndex = pick(numbers);
    } else {
        pick([() => delete victim[pick(ownKeys(victim))], () => victim[`k${random(99)}`] = 1, () => victim.next(),
            () => victim.return(), () => victim.dispose(), () => victim.setTime(NaN), () => Object.setPrototypeOf(victim, [1])])();
    }
}
function meddle() {
    for (const victim of meddlingLeft-- > 0 ? victims : []) {
        try {
            random(3) && meddleWith(victim);
        } catch {}
    }
    return pick(random(4) ? numbers : [...texts, 1n, undefined, victims[0]]);
}

const buffer = () => new ArrayBuffer(320, random(3) ? { maxByteLength: 512 } : undefined);
const element = () => random(6) ? pick(random(3) ? numbers : texts) : meddler();
const array = () => Array.from({ length: pick([0, 3, 8, 40]) }, element);
const meddler = () => ({ valueOf: meddle, toString: meddle, toJSON: meddle, toLocaleString: meddle });
const makers = {
    Array: array,
    ArrayBuffer: buffer,
    SharedArrayBuffer: () => new SharedArrayBuffer(64, { maxByteLength: 512 }),
    TypedArray: () => new (pick(typedArrays))(buffer(), pick([0, 8]), pick([undefined, 8, 39])),
    Uint8Array: () => new Uint8Array(buffer()),
    DataView: () => new DataView(buffer(), 8),
    Map: () => new Map(array().entries()),
    Set: () => new Set(array()),
    WeakMap: () => new WeakMap(),
    RegExp: () => new RegExp(pick(["(a)|(?<n>b)", ".", "(?:)"]), pick(["", "g", "gu", "dy"])),
    String: () => pick(texts),
    Number: () => pick(numbers),
    BigInt: () => pick([0n, -5n, 2n ** 70n]),
    Date: () => new Date(0),
    Object: () => ({ a: element(), get b() { return meddle(); }, c: array(), 0: 1, length: pick([2, { valueOf: () => (meddle(), 9) }]) }),
    Function: () => pick([meddle.bind(), () => meddle(), function () { meddle(); return pick(victims); }]),
    Iterator: () => pick([() => array().values(), () => new Set(array()).values().map(meddle),
        () => makers.TypedArray().entries(), function* () { yield meddle(); yield meddle(); }])(),
    Promise: () => Promise.resolve(1),
    DisposableStack: () => { const stack = new DisposableStack(); stack.defer(meddle); return stack; },
    TextDecoder: () => new TextDecoder(pick(["utf-8", "utf-16le"])),
    TextEncoder: () => new TextEncoder(),
    arguments: () => (function (first) { return arguments; })(...array()),
    setLike: () => ({ get size() { meddle(); return pick([1, 99]); }, has: meddle, keys: makers.Iterator }),
    options: () => new Proxy({}, { get: () => (meddle(), pick([undefined, undefined, 8, true])) }),
    proxy: () => new Proxy(array(), new Proxy({}, { get() { meddle(); } })),
};
const allMakers = Object.values(makers);

function make(maker) {
    const value = maker();
    if (typeof value === "object") {
        victims.push(value);
        if (!random(8))
            value.constructor = { [Symbol.species]: function () { meddle(); return pick([value, maker()]); } };
    }
    return value;
}
const argument = () => pick([meddler, meddler, makers.Number, makers.Function, () => pick(victims), () => make(pick(allMakers))])();

const owners = [getPrototypeOf(Int8Array), Kernels, ...`Array ArrayBuffer SharedArrayBuffer Uint8Array Float64Array DataView Map
    Set WeakMap RegExp String Number BigInt Date Object Iterator Promise DisposableStack TextDecoder TextEncoder
    AggregateError JSON Math Reflect Atomics`.split(/\s+/).map(name => globalThis[name])];
const calls = [{ name: "structuredClone", method: structuredClone, receiver: () => {} }];
for (const owner of owners) {
    const kind = owner.name ?? owner[Symbol.toStringTag];
    if (owner.prototype)
        calls.push({ name: `new ${kind}`, method: (...values) => construct(owner, values), receiver: () => {} });
    for (const holder of owner.prototype ? [owner, owner.prototype] : [owner]) {
        for (const key of ownKeys(holder)) {
            const { value, get } = getOwnPropertyDescriptor(holder, key), method = value ?? get;
            const receiver = holder === owner ? () => owner : () => make(random(6) && makers[kind] || pick(allMakers));
            const first = owner === Atomics || owner === Kernels ? makers.TypedArray : undefined;
            if (typeof method === "function" && key !== "wait" && key !== "waitAsync")
                calls.push({ name: `${kind} ${String(key)}`, method, receiver, first });
        }
    }
}

// A hole or a stale value that has leaked fails to convert, or to equal itself.
function examine(value, name) {
    assert(Object.is(value, [value][0]) && [value].includes(value) && 0 in [value], name);
    if (Object(value) !== value)
        assert(typeof String(value) === "string", name);
}

let returnCount = 0;
for (let round = 0; round < rounds; round++) {
    for (const { name, method, receiver, first } of calls) {
        victims = [];
        meddlingLeft = 1 + random(6);
        const self = receiver(), values = Array.from({ length: random(Math.max(method.length, 2) + 2) }, argument);
        if (first)
            values[0] = make(first);
        let result;
        try {
            result = apply(method, self, values);
            returnCount++;
            if (result instanceof Promise)
                result.catch(() => {});
        } catch (error) {
            assert(error instanceof Error, name);
        }
        for (const each of [result, ...victims]) {
            examine(each, name);
            for (const key of Object(each) === each && !ArrayBuffer.isView(each) ? ownKeys(each).slice(0, 50) : [])
                examine(getOwnPropertyDescriptor(each, key)?.value, name);
        }
    }
}
assert(calls.length > 400 && returnCount > calls.length * rounds / 3, "most calls do some work");
