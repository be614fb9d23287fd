// yield* to another generator acts as if each one in the chain were resumed in turn.
const FINISHED = { value: undefined, done: true };
const yielded = value => ({ value, done: false });
function* wrap(inner) { return [yield* inner]; }

{
    function* walk(depth) { if (depth) { yield* walk(depth - 1); yield depth; yield* walk(depth - 1); } }
    for (let round = 0; round < 2000; round++)
        assertSame([...walk(3)].join(""), "1213121");
}

{
    function* echo() { return (yield yield "first") + "!"; }
    const outer = wrap(wrap(echo()));
    assertDeepEqual(outer.next("dropped"), yielded("first"));
    assertDeepEqual(outer.next("a"), yielded("a"));
    assertDeepEqual(outer.next("b"), { value: [["b!"]], done: true });
    assertDeepEqual(outer.next(), FINISHED);
}

{
    const log = [];
    function* guarded(name, inner) {
        try { yield* inner; } catch (error) { yield `${name} caught ${error}`; } finally { log.push(name); }
    }
    function* failing() { yield 1; throw "fault"; }
    let outer = guarded("a", guarded("b", wrap(failing())));
    assertDeepEqual([...outer], [1, "b caught fault"]);
    outer = guarded("c", guarded("d", failing()));
    outer.next();
    assertDeepEqual(outer.throw("sent"), yielded("d caught sent"));
    assertDeepEqual(outer.return(5), { value: 5, done: true });
    assertDeepEqual(log, ["b", "a", "d", "c"]);

    const inner = failing();
    inner.return = value => yielded(`own ${value}`);
    outer = wrap(wrap(inner));
    outer.next();
    assertDeepEqual(outer.return(1), yielded("own 1"), "return is looked up");
}

{
    let middle, outer;
    function* innermost() {
        yield 0;
        assertThrows(TypeError, () => outer.next(), "already running");
        assertThrows(TypeError, () => middle.return(), "already running");
        yield new Error().stack;
    }
    function* second() { yield* innermost(); }
    function* first() { yield* middle = second(); }
    (outer = first()).next();
    const stack = outer.next().value;
    assert(/innermost@[^]*second@[^]*first@/.test(stack), stack);

    function* cycle() { yield* wrap(outer); }
    assertThrows(TypeError, () => (outer = cycle()).next(), "already running");
    assertDeepEqual(outer.next(), FINISHED);
    function* endless() { yield* endless(); }
    assertThrows(RangeError, () => endless().next());
}

{
    function* count() { yield 1; yield 2; yield 3; yield 4; return 5; }
    const middle = wrap(count()), one = wrap(middle), other = wrap(middle);
    assertDeepEqual([one, other, middle, one].map(each => each.next().value), [1, 2, 3, 4], "shared");
    assertDeepEqual(other.next(), { value: [[5]], done: true });
    assertDeepEqual(one.next(), { value: [undefined], done: true }, "its delegate ended elsewhere");
}

{
    let reads = 0;
    const result = { get done() { return ++reads > 4; }, value: "v" };
    const outer = wrap(wrap(wrap({ [Symbol.iterator]: () => ({ next: () => result }) })));
    assertSame(outer.next(), result, "a foreign result is passed on");
    assertSame(reads, 3, "and each generator reads it");
    assertDeepEqual(outer.next(), { value: [["v"]], done: true });
}

// Hot code makes generators itself, from the function's current prototype.
{
    function* make() { yield 1; }
    delete make.name;
    for (let round = 0; round < 30000; round++)
        assertSame(Object.getPrototypeOf(make()), make.prototype);
    delete make.length;
    for (let index = 0; index < 600; index++)
        make[`key${index}`] = make.prototype;
    const prototype = make.prototype = {};
    assertSame(Object.getPrototypeOf(make()), prototype);
    make.prototype = null;
    assertDeepEqual(make().next(), yielded(1));
}
