// Proxies keep their invariants, explain a breach, and survive any depth.
const fixed = Object.freeze({ value: 1 });
assertThrows(TypeError, () => new Proxy(fixed, { get: () => 2 }).value, /'get' trap.*'value'/);
assertThrows(TypeError, () => "value" in new Proxy(fixed, { has: () => false }), "'has' trap");
for (const keys of [[], ["value", "extra"], ["value", "value"], [1]])
    assertThrows(TypeError, () => Reflect.ownKeys(new Proxy(fixed, { ownKeys: () => keys })), "'ownKeys' trap");

const { proxy, revoke } = Proxy.revocable({ value: 1 }, { get get() { revoke(); } });
assertSame(proxy.value, 1, "a trap lookup that revokes its own proxy");
assertThrows(TypeError, () => proxy.value, "revoked");

const log = [];
const spy = new Proxy({ a: 1 }, new Proxy({}, { get(_, trap) { log.push(trap); } }));
({ ...spy });
assertDeepEqual(log, ["ownKeys", "getOwnPropertyDescriptor", "get"]);

class Stamp extends function (object) { return object; } { #mark = 7; static read = object => object.#mark; }
log.length = 0;
assertSame(Stamp.read(new Stamp(spy)), 7);
assertDeepEqual(log, [], "private names reach no trap");

const handler = {}, ownTrap = new Proxy(function () {}, handler);
handler.apply = ownTrap;
assertThrows(RangeError, () => ownTrap());
const looped = {};
Object.setPrototypeOf(looped, new Proxy(looped, {}));
assertThrows(RangeError, () => looped.missing);

let deep = [];
for (let depth = 0; depth < 50000; depth++)
    deep = new Proxy(deep, handler);
assert(Array.isArray(deep));
