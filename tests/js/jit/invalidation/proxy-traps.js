// Optimized code inlines a proxy's traps, and still checks their answers against the target.
"use strict";
load("../fixtures/warm.js");

const forwarding = () => ({
    get: (target, key) => target[key],
    set(target, key, value) { target[key] = value; return true; },
    has: (target, key) => key in target,
});

// Each case gets a function that has only ever met the usual proxy.
function hot(body, proxy, second = 1) {
    const subject = freshFunction("p, x", body);
    warm(() => subject(proxy, second), subject, 14000);
    return subject;
}

{
    const calls = [], handler = { ...forwarding(), get(...list) { calls[0] = [this, ...list]; return 7; } };
    const target = { a: 1 }, proxy = new Proxy(target, handler);
    assertSame(hot("return p.a", proxy)(proxy), 7);
    [handler, target, "a", proxy].forEach((expected, index) => assertSame(calls[0][index], expected));
    const byIndex = hot("return p[x]", proxy, 3);
    for (const [key, expected] of [[4, "4"], [-0, "0"], [1.5, "1.5"], [null, "null"], [Symbol.match, Symbol.match], [["k"], "k"]]) {
        byIndex(proxy, key);
        assertSame(calls[0][2], expected);
    }
}

// The handler changes, or the base is something else.
for (const [change, expected] of [
    [handler => handler.get = () => "replaced", "replaced"],
    [handler => delete handler.get, 1],
    [handler => handler.get = null, 1],
    [handler => Object.defineProperty(handler, "get", { get: () => () => "computed" }), "computed"],
    [handler => handler.get = String.bind(null, "bound"), "bound"],
]) {
    const handler = forwarding(), proxy = new Proxy({ a: 1 }, handler), read = hot("return p.a", proxy);
    change(handler);
    assertSame(read(proxy), expected);
    assertSame(read({ a: 2 }), 2);
    assertSame(read(5), undefined);
}
{
    class Handler {}
    const proxy = new Proxy({ a: 1 }, new Handler()), read = hot("return [p.a, 'b' in p]", proxy);
    assertDeepEqual(read(proxy), [1, false]);
    assertSame(read(new Proxy({ get a() { return this; } }, new Handler()))[0] instanceof Object, true);
    Handler.prototype.get = () => 2;
    assertDeepEqual(read(proxy), [2, false]);
    const again = hot("return p.a", proxy);
    Handler.prototype.get = () => 3;
    assertSame(again(proxy), 3);
}
for (const body of ["return p.a", "p.a = x", "return 'a' in p"]) {
    const { proxy, revoke } = Proxy.revocable({ a: 1 }, forwarding()), subject = hot(body, proxy);
    revoke();
    assertThrows(TypeError, () => subject(proxy, 1), "revoked");
}

// The trap fixes the target, or revokes its proxy, just before it answers.
for (const key of ["'a'", "x"]) {
    for (const [body, trap, answer, fix] of [
        [`return p[${key}]`, "get", 2, Object.freeze],
        [`p[${key}] = 2`, "set", true, Object.freeze],
        [`return ${key} in p`, "has", false, Object.seal],
        [`return ${key} in p`, "has", false, Object.preventExtensions],
        [`return ${key} in p`, "has", false, target => Object.defineProperty(target, "a", { configurable: false })],
        [`return p[${key}]`, "get", 2, target => Object.defineProperty(target, "a", { get: undefined, configurable: false })],
    ]) {
        let isArmed = false;
        const { proxy, revoke } = Proxy.revocable({ a: 1 }, {
            [trap](target) {
                if (isArmed) {
                    fix(target);
                    revoke();
                }
                return answer;
            },
        });
        const subject = hot(body, proxy, "a");
        isArmed = true;
        assertThrows(TypeError, () => subject(proxy, "a"), `'${trap}' trap misreported property 'a'`);
    }
}
{
    const handler = { get: () => 2, has: () => false }, list = new Proxy([1], handler);
    const read = hot("return p[x]", list, 0), has = hot("return x in p", list, 0);
    assertThrows(TypeError, () => read(new Proxy(Object.freeze([1]), handler), 0), "misreported");
    assertThrows(TypeError, () => has(list, "length"), "misreported");
    assertSame(read(list, "length"), 2);
}

// Answers that are not booleans, and refusals.
{
    let answer = true;
    const proxy = new Proxy({}, { set: () => answer, has: () => answer });
    const strict = hot("'use strict'; p.a = x", proxy), sloppy = hot("p.a = x; return x", proxy);
    const has = hot("return 'a' in p", proxy);
    for (answer of ["yes", 1.5, 0, "", undefined, false]) {
        assertSame(has(proxy), !!answer);
        assertSame(sloppy(proxy, 4), 4);
        if (answer)
            strict(proxy, 1);
        else
            assertThrows(TypeError, () => strict(proxy, 1), "refused to set property 'a'");
    }
}

// A trap that throws has only its own frame in the trace.
{
    let fails = false;
    const proxy = new Proxy({}, { get() { if (fails) throw new Error(); return 1; } });
    function outer() { return proxy.a + 1; }
    warm(outer);
    fails = true;
    try {
        outer();
        assert(false);
    } catch (error) {
        assertDeepEqual(error.stack.split("\n").slice(0, 2).map(line => line.split("@")[0]), ["get", "outer"]);
    }
}

// Reflect.set defines the property on its receiver, where a handler may be watching.
{
    const handler = { set: (target, key, value, receiver) => Reflect.set(target, key, value, receiver) };
    const target = { a: 1 }, proxy = new Proxy(target, handler), seen = [];
    const named = hot("p.a = x", proxy), keyed = hot("p[x] = 5", proxy, "a");
    named(proxy, 9);
    assertSame(target.a, 9);
    keyed(proxy, "fresh");
    assertSame(target.fresh, 5);
    Object.prototype.defineProperty = (object, key, { value }) => seen.push(value);
    named(proxy, 3);
    keyed(proxy, "a");
    delete Object.prototype.defineProperty;
    assertDeepEqual([seen, target.a], [[3, 5], 9]);

    const set = hot("return Reflect.set(p, 'a', p.a + 1, x)", target, target), other = {};
    target.a = 1;
    assertDeepEqual([set(target, other), target.a, other.a], [true, 1, 2]);
    assertSame(set(target, 1), false);
    assertSame(set(Object.freeze(target), target), false);
}
