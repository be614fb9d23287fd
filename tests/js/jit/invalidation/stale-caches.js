// Hot code sees every change to the prototypes and globals that its caches looked through.
function assertHot(action, expected, what) {
    noInline(action);
    for (let i = 0; i < 100; i++)
        assertSame(action(), expected, what);
    assertRunsIn("baseline", action);
}

{
    const top = {}, middle = Object.create(top), object = Object.create(middle), method = () => {};
    const read = () => object.x, readComputed = (key = "x") => object[key], has = () => "x" in object;
    const changes = [
        [() => {}, undefined],
        [() => top.x = method, method],
        [() => top.x = 1, 1],
        [() => middle.x = 2, 2],
        [() => Object.defineProperty(middle, "x", { get: () => 3 }), 3],
        [() => Object.defineProperty(middle, "x", { get: () => 4 }), 4],
        [() => delete middle.x, 1],
        [() => Object.setPrototypeOf(middle, new Proxy({ x: 5 }, {})), 5],
        [() => Object.setPrototypeOf(middle, null), undefined],
        [() => object.x = 6, 6],
    ];
    for (const [change, expected] of changes) {
        change();
        assertHot(read, expected, change);
        assertHot(readComputed, expected, change);
        assertHot(has, expected !== undefined, change);
    }
}

{
    function Point() { this.x = 1; }
    const make = () => new Point().x;
    assertHot(make, 1);
    Object.defineProperty(Point.prototype, "x", { value: 2, configurable: true });
    assertHot(make, 2, "a read-only ancestor");
    Point.prototype = { set x(value) {}, get x() { return 3; } };
    assertHot(make, 3, "a new prototype");
    const point = new Point(), test = () => point instanceof Point;
    assertHot(test, true);
    Object.defineProperty(Point, Symbol.hasInstance, { value: () => false });
    assertHot(test, false);
}

{
    globalThis.changing = Object;
    const write = value => changing = value, heir = Object.create(globalThis);
    assertHot(() => write(Object), Object);
    const inherited = () => heir.changing, read = () => changing;
    assertHot(inherited, Object);
    write(Array);
    assertHot(inherited, Array, "a global read through a prototype chain");
    assertHot(read, Array);
    $262.evalScript("let changing = 7");
    assertHot(read, 7, "a lexical declaration hides the property");
}

{
    const sum = () => { let total = 0; for (const x of [1, , 3]) total += x ?? 0; return total; };
    assertHot(sum, 4);
    Object.getPrototypeOf([].values()).next = () => ({ done: true });
    assertHot(sum, 0, "a replaced iterator");
}
