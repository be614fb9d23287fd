// The result of `typeof`, when it reaches its comparison through a variable.
load("../fixtures/warm.js");

const samples = [undefined, null, true, 1, 1.5, "text", Symbol(), 1n, {}, [], () => 0,
    new Proxy(class {}, {}), new Proxy({}, {})];
const expected = ["undefined", "object", "boolean", "number", "number", "string", "symbol", "bigint",
    "object", "object", "function", "function", "object"];

function classify(value) {
    const type = typeof value;
    if (type === "no such type") return "impossible";
    if (type === "undefined") return "undefined";
    if ("object" == type) return "object";
    if (type === "boolean") return "boolean";
    if (type == "number") return "number";
    if ("string" === type) return "string";
    if (type === "symbol") return "symbol";
    if (type !== "function") return type;
    return "function";
}
warm(iteration => assertSame(classify(samples[iteration % samples.length]), expected[iteration % samples.length]),
    classify);

// The comparison is about the value that `typeof` saw, not the one that its variable has by then.
function replaced(value, other) {
    const type = typeof value;
    value = other;
    return type === "number" ? value : type;
}
warm(() => assertSame(replaced(1, "other"), "other"), replaced);
assertSame(replaced("text", 1), "string");

// Two results are compared with each other.
{
    const samples = [1, 0.5, "a", "", null, {}, () => {}, undefined, true, 1n, Symbol()];
    const names = samples.map(sample => typeof sample);
    const compare = (a, b) => (typeof a === typeof b ? 1 : 0) + (typeof a != typeof b) * 2;
    warm(i => {
        const a = i % samples.length, b = Math.floor(i / samples.length) % samples.length;
        assertSame(compare(samples[a], samples[b]), names[a] === names[b] ? 1 : 2);
    }, compare);
}
