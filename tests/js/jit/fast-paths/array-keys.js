// Hot for...in over arrays gives string keys, skips deleted ones, and still takes any object.
load("../fixtures/warm.js");

const cases = [
    [() => [[1, , 3], -1], "string0=1 string2=3 "],
    [() => [[1, 2, 3], 1], "string0=1 string2=3 "],
    [() => [Object.assign([1], { name: 2 }), -1], "string0=1 stringname=2 "],
    [() => [Object.setPrototypeOf([1], { 4: 5 }), -1], "string0=1 string4=5 "],
    [() => [Object.assign([], { 4294967294: 1 }), -1], "string4294967294=1 "],
    [() => [{ name: 1 }, -1], "stringname=1 "],
    [() => ["a", -1], "string0=a "],
];
for (const [make, expected] of cases) {
    const list = freshFunction("object, doomed", `
        let text = "";
        for (const key in object) {
            text += typeof key + key + "=" + object[key] + " ";
            if (doomed >= 0)
                delete object[doomed];
        }
        return text;`);
    warm(() => list([1, 2], 5), list, 15000);
    assertSame(list(...make()), expected);
}

// One loop that meets both arrays and other objects.
function listKeys(value, change) {
    let keys = "";
    for (const key in value) {
        keys += key;
        change?.(value);
    }
    return keys;
}
for (let round = 0; round < 3; round++)
    warm(iteration => assertSame(listKeys(iteration & 1 ? [7, , 9] : { a: 1, b: 2 }), iteration & 1 ? "02" : "ab"), listKeys);
assertSame(listKeys([1, 2, 3], array => array.pop()), "01");
assertSame(listKeys({ a: 1, b: 2 }, object => delete object.b), "a");
assertSame(listKeys(Object.assign([1], { name: 1 })), "0name");

// Indices that are spelled as strings, at a site that also stores names.
function put(target, key, value) {
    target[key] = value;
    return target;
}
warm(iteration => {
    const list = [];
    for (let index = 0; index < 6; index++)
        put(iteration & 1 ? list : {}, index & 1 ? index : String(index), index);
    assertSame(put(list, "name", 1).length, iteration & 1 ? 6 : 0);
}, put, 5000);
assertDeepEqual(put([1], "3", 4), [1, , , 4]);
assertDeepEqual(put(Object.preventExtensions([1]), "1", 2), [1]);
let intercepted;
Object.defineProperty(Array.prototype, 1, { set(value) { intercepted = value; }, configurable: true });
assertSame(put([1], "1", 2).length, 1);
assertSame(intercepted, 2);
delete Array.prototype[1];
