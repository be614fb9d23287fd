// Object.prototype.toString and Object(), which libraries call to tell types apart.
load("../fixtures/warm.js");

const { toString } = Object.prototype;
function tagOf(value) {
    return toString.call(value).slice(8, -1);
}
const instance = new (class {})();
const samples = [["text", "String"], [1.5, "Number"], [true, "Boolean"], [null, "Null"], [[], "Array"],
    [instance, "Object"], [tagOf, "Function"], [new Date(), "Date"], [new Map(), "Map"], [1n, "BigInt"],
    [new Proxy([], {}), "Array"], [new Uint8Array(), "Uint8Array"], [Object.create(null), "Object"]];
function check(iteration) {
    const [value, tag] = samples[iteration % samples.length];
    assertSame(tagOf(value), tag);
}
warm(check, tagOf);
Object.getPrototypeOf(instance)[Symbol.toStringTag] = samples[5][1] = "Late";
assertSame(tagOf(instance), "Late");
Number.prototype[Symbol.toStringTag] = samples[1][1] = "Digits";
assertSame(tagOf(1), "Digits");
warm(check, tagOf);
Object.defineProperty(Object.prototype, Symbol.toStringTag, { get: () => "Any", configurable: true });
assertDeepEqual(["text", true, [], tagOf].map(tagOf), ["Any", "Any", "Any", "Any"]);
delete Object.prototype[Symbol.toStringTag];

function boxed(value) {
    return Object(value);
}
warm(() => assertSame(boxed(instance), instance), boxed);
assert(boxed("text") instanceof String);
assertDeepEqual(boxed(null), {});
