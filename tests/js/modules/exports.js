// Namespaces, live bindings and the errors of linking.
const failureOf = promise => promise.then(() => assert(false, "imported"), error => error);

asyncTest(async () => {
    const barrel = await import("./fixtures/barrel.js");
    assertDeepEqual(Object.keys(barrel), ["10", "9", "count", "increment", "meta", "self"]);
    assertSame(barrel.self, barrel);
    assertSame(await eval('import("./fixtures/../fixtures/barrel.js")'), barrel);
    barrel.increment();
    assertDeepEqual([barrel.count, barrel[9]], [1, 1]);
    assert(!Reflect.set(barrel, "count", 5));
    assert(/^file:\/\/\/.*\/fixtures\/other\.js$/.test(barrel.meta.url));

    for (const [path, Type, message] of [
        ["./fixtures/imports-clash.js", SyntaxError, /'clash' from .*barrel\.js.*more than one/],
        ["./fixtures/imports-absent.js", SyntaxError, /'absent' from .*barrel\.js.*no export/],
        ["./fixtures/absent.js", Error, /absent\.js/],
        ["./fixtures/counter.js\0", Error, /null character/],
        ["lodash", TypeError, /"lodash" does not start with/],
    ]) {
        const error = await failureOf(import(path));
        assertThrows(Type, () => { throw error; }, message);
    }

    const asJson = { with: { type: "json" } };
    assertDeepEqual((await import("./fixtures/data.json", asJson)).default, { list: [1, 2] });
    assert((await failureOf(import("./fixtures/counter.js", asJson))).message.includes("counter.js"));
    assert(await failureOf(import("./fixtures/data.json", { with: { type: "css" } })) instanceof TypeError);
});
