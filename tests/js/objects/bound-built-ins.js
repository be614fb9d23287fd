// A bound built-in has the same name and length whether or not its target's have been read.
for (let round = 0; round < 2; round++) {
    const bound = Math.atan2.bind(null, 1), symbolic = RegExp.prototype[Symbol.split].bind(/a/, 1, 2, 3);
    assertDeepEqual([bound.name, bound.length], ["bound atan2", 1]);
    assertDeepEqual([symbolic.name, symbolic.length], ["bound [Symbol.split]", 0]);
    assertSame(Object.getOwnPropertyDescriptor(Map.prototype, "size").get.bind().name, "bound get size");
    assertSame(Math.atan2.bind().bind().name, "bound bound atan2");
    assertDeepEqual([Math.atan2.name, RegExp.prototype[Symbol.split].length], ["atan2", 2]);
}
Object.defineProperty(Math.hypot, "name", { value: "renamed" });
assertSame(Math.hypot.bind().name, "bound renamed");
