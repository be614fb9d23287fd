"""Accessors and proxies: property accesses that run code, which may change what surrounds them."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "declarations": ["""const watched = { x: 1, y: 2, __proto__: Plain.prototype };
Object.defineProperty(watched, "z", { configurable: true,
get() { @locals
@simple
return short(@e); },
set(a) { @locals
@simple
} });
const handler = { @trap, @trap, @trap };
const proxy = new Proxy(@proxied, handler), callable = new Proxy(pick, { @call_trap });"""],
    "proxied": ["new Plain(1)", "{ x: 1, y: 0.5 }", "[1, 2]"],
    # These never read a property, so no trap leads to another.
    "side_effect": ["effects++", "shared = effects++", "Array.isArray(t) && t.length > 2 && t.pop()", "box = {}",
                    "++effects % 9 || Reflect.deleteProperty(Plain.prototype, 'y')", "map.set(1, effects++)"],
    "trap": ["get(target, key) { @side_effect; return target[key]; }",
             "set(target, key, value) { @side_effect; target[key] = value; return effects % 5; }",
             "get: (target, key, receiver) => Reflect.get(target, key, receiver)",
             "set: (target, key, value, receiver) => Reflect.set(target, key, value, receiver)",
             "get(target) { if (++effects % 499 === 0) Object.freeze(target); return effects & 3; }",
             "has(target) { if (++effects % 499 === 0) Object.seal(target); return effects & 1; }",
             "has(target, key) { @side_effect; return key in target; }",
             "deleteProperty(target, key) { @side_effect; return delete target[key]; }",
             "ownKeys(target) { @side_effect; return Reflect.ownKeys(target); }",
             "getPrototypeOf() { @side_effect; return Plain.prototype; }"],
    "call_trap": ["", "apply(target, self, list) { @side_effect; return list[0]; }"],
    "getter": ["@side_effect; return effects & 3;", "return shared;", "return ++effects % 9 ? 1 : 0.5;",
               "if (++effects % 7 === 0) throw new RangeError(); return 2;"],
    "object": ["watched", "Object.create(watched)", "proxy", "Object.create(proxy)",
               "({ get x() { @getter }, set x(v) { this.w = v; } })", "({ get y() { @getter }, x: 1 })"],
    "array": ["new Proxy([1, 2, 3], { @trap })", "Object.defineProperty([1, 2, 3], 1, { get() { @getter } })"],
    "oddity": ["({ [Symbol.toPrimitive]() { @getter } })", "({ toString() { @getter } })"],
    "holder": ["watched"],
    "change": ['Object.defineProperty(@holder, "@name", { get() { @getter }, configurable: true })',
               'Object.defineProperty(@holder, "@name", { set(v) { shared = v; }, configurable: true })',
               'Object.defineProperty(@holder, "z", { value: @value, writable: true })',
               "Object.assign(handler, { @trap })", "delete handler.get",
               "Object.setPrototypeOf(@holder, new Proxy({ y: 1 }, { @trap }))",
               "Object.defineProperty(Plain, Symbol.hasInstance, { value() { @getter } })"],
    "p/caller": ["@name", "z"],
    "e": ["proxy.@name", "proxy[@key]", "new Proxy(@o, handler).@name", "(@key in proxy)", "callable(@e, @n)", "Reflect.get(@o, @key, proxy)",
          "({ get x() { return @inner; } }).x", "(@o.@name1 + proxy.x + @o.@name1)", "Object.keys(@o).length"],
    "e/caller": ["watched.z", "(watched.z++)", "(@atom1 + watched.z + @atom1)"],
    "simple/caller": ["watched.z = short(@e);", "proxy.@name = short(@e);", "@v = watched.z;", "delete proxy[@key];",
                      "proxy[@key] = @n;"],
}
