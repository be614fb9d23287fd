// Built-ins that a script can chain into a loop, with no code of its own to stop in, give up.
const endless = new Proxy({}, { getPrototypeOf: () => endless });
for (const walk of [
    () => endless instanceof Array,
    () => Array.prototype.isPrototypeOf(endless),
    () => Object.prototype.__lookupGetter__.call(endless, "x"),
    () => { for (const key in endless); },
])
    assertThrows(RangeError, walk, "A prototype chain cannot have more than 100000 proxies");

const { apply, call } = Function.prototype;
for (const wrap of [f => f, f => new Proxy(f, {}), f => f.bind(null)]) {
    const forwarder = wrap(Reflect.apply), list = [forwarder, null];
    list.push(list);
    assertThrows(RangeError, () => forwarder(...list), "call stack size");
}
const pair = [apply];
pair.push(pair);
assertThrows(RangeError, () => apply.apply(apply, pair), "call stack size");

assertThrows(RangeError, () => call.apply(call, Array(400000).fill(call)), "call stack size");
assertSame(call.apply(call, [...Array(100).fill(call), Math.max, null, 4, 5]), 5);
