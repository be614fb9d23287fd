// Object.prototype.toString names a primitive by its type, unless its prototype has a tag.
const nameOf = value => Object.prototype.toString.call(value);

for (const [value, Type] of [["text", String], [1.5, Number], [true, Boolean]]) {
    assertSame(nameOf(value), `[object ${Type.name}]`);
    Type.prototype[Symbol.toStringTag] = "Own";
    assertSame(nameOf(value), "[object Own]");
    Object.defineProperty(Type.prototype, Symbol.toStringTag, { get() { "use strict"; return typeof this; } });
    assertSame(nameOf(value), "[object object]", "a getter sees the wrapper");
}
