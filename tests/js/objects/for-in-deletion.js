// for...in skips a key that has been deleted before its turn, through a proxy too.
function visit(object, doomed) {
    const seen = [];
    for (const key in object) {
        seen.push(key);
        delete object[doomed];
    }
    return seen.join();
}

const noHas = { has() { throw new Error("has was called"); } };
for (const wrap of [object => object, object => new Proxy(object, noHas)]) {
    assertSame(visit(wrap({ x: 1, y: 2, z: 3 }), "y"), "x,z");
    assertSame(visit(wrap([1, , 3, 4]), 2), "0,3");
    assertSame(visit(wrap({ __proto__: { inherited: 1 }, x: 1, y: 2 }), "y"), "x,inherited");
}
