// Every spelling of a key reaches the same property.
const narrow = "a fairly long property name that is no short copy";
const object = { [narrow]: 1, 7: 2, 4294967294: 3, 4294967295: 4, "": 5, "\xe9": 6, length: 7 };
assertSame(object[narrow.slice(0, 30) + narrow.slice(30)], 1, "rope");
assertSame(object[`(${narrow})`.slice(1, -1)], 1, "slice");
assertSame(object[`\u20ac${narrow}`.slice(1)], 1, "wide slice");
for (const key of [7, 7.0, "7", 7n, [7], 3.5 * 2])
    assertSame(object[key], 2);
for (const key of ["07", "7.0", "+7", " 7"])
    assertSame(object[key], undefined);
assertSame(object[2 ** 32 - 2] + object[2 ** 32 - 1], 7);
assertSame(object[[]], 5);
assertSame(object["\u20ac\xe9"[1]], 6);
assertSame(object["len" + String("gth")], 7);
assertSame({ 0: 1 }[-0], 1);
assertDeepEqual(Object.keys(object), ["7", "4294967294", narrow, "4294967295", "", "\xe9", "length"]);

const wrapper = Object.assign(Object("ab"), { name: 1, 5: 1 });
assertDeepEqual(Reflect.ownKeys(wrapper), ["0", "1", "5", "length", "name"]);
assertSame(Reflect.deleteProperty(wrapper, 1), false);
assertSame(Reflect.set(wrapper, "length", 1), false);

const kept = Symbol.for("kept");
for (let i = 0; i < 5000; i++)
    Symbol.for(`dropped ${i}`);
gc();
assertSame(Symbol.for("ke" + String("pt")), kept);
assertSame(Symbol.keyFor(Symbol.for("dropped 17")), "dropped 17");
assertSame(Symbol.keyFor(Symbol.iterator), undefined);
assertSame({ "Symbol.iterator": 1 }[Symbol.iterator.description], 1);
