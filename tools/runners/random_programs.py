"""Makes programs that get hot and then change their types, shapes and prototypes."""

import random
import re

PRELUDE = """
var hash = 0, effects = 0, shared = 1;
const asDouble = new Float64Array(1), asWords = new Int32Array(asDouble.buffer);
function note(value) {
    if (typeof value === "number") {
        asDouble[0] = value;
        hash = hash * 31 + (value === value ? asWords[0] * 7 + asWords[1] : 1) | 0;
        return;
    }
    const text = typeof value === "object" || typeof value === "function" ? typeof value : String(value);
    hash = hash * 31 + (typeof value).charCodeAt(2) | 0;
    for (let i = 0; i < text.length && i < 40; i++) hash = hash * 31 + text.charCodeAt(i) | 0;
}
function short(value) {
    if (typeof value === "bigint") return BigInt.asIntN(8, value);
    return typeof value === "string" && value.length > 60 ? value.slice(-30) : value;
}
class Base { #p = 1; constructor(x) { this.x = x; this.y = 2; } m(v) { return this.#p = v; }
    get z() { effects++; return this.x; } set z(v) { this.y = v; } }
class Derived extends Base { constructor(x) { super(x); this.w = 3; } m(v) { return super.m(v) ?? super.z; } }
function Plain(x) { this.x = x; }
Plain.prototype.m = function (v) { return v; };
function pick(i) { return arguments[i & 3] ?? arguments.length; }
var rest = (() => { "use strict"; return (first, ...others) => pick(others.length, first, ...others); })();
function* twice(v) { yield v; yield v; }
function detached() { const array = new Int32Array(4); array.buffer.transfer(); return array; }
function ticks(v) { return ++effects % 97 ? v : (Plain.prototype.y = effects, v); }
function throws(v) { if (++effects % 7 === 0) throw new RangeError(); return v; }
function depth() { return new Error().stack.split("\\n").length; }
var map = new Map([[1, 2], ["x", 0.5]]);
"""

INTEGERS = "0 1 2 3 5 -1 -7 31 32 255 65536 2147483647 -2147483648".split()
DOUBLES = "0.5 -0.5 -0 1.5 2.5 NaN Infinity 2147483648 4294967295 1e21 -1e-9".split()
STRINGS = ['""', '"x"', '"y"', '"1"', '"length"', '"ab\\u0100"', '("0".repeat(30) + shared)']
ODDITIES = ["true", "false", "null", "undefined", "2n", "({ valueOf() { return ++effects & 7; } })",
            "({ valueOf() { delete o.x; o.w = 1; o.x = 2; return 1; } })",
            "({ valueOf() { if (Array.isArray(t)) t.length = 1; return 1; } })"]
OBJECTS = ["new Base(1)", "new Derived(0.5)", "new Plain(2)", "({ x: 1, y: 2 })", "({ y: 1.5, x: 2 })",
           "Object.create(Plain.prototype)", "Object.freeze(new Base(3))", "new Proxy(new Plain(1), {})",
           "({ get x() { return ++effects & 3; }, set x(v) { this.w = v; } })", "Object.create(o)"]
ARRAYS = ["[1, 2, 3, 4]", "[0.5, , 2]", "[]", "Object.freeze([1, 2])", '"abcd"', "({ 0: 1, length: 1 })",
          "detached()", "(function () { return arguments; })(1, 2, 3)"] + [
    f"new {name}Array(4)" for name in "Int8 Uint8Clamped Uint16 Int32 Uint32 Float32 Float64".split()]
CHANGES = ["Plain.prototype.{name} = {value}", "delete Plain.prototype.{name}", "delete o.{name}",
           "Object.prototype.{name} = {value}", "Plain.prototype = {{ m: pick, y: {value} }}",
           "Object.defineProperty({holder}, '{name}', {{ get() {{ return effects++ & 3; }}, configurable: true }})",
           "Object.defineProperty({holder}, '{name}', {{ value: {value}, writable: false, configurable: true }})",
           "Object.setPrototypeOf({holder}, {{ {name}: {value} }})", "Object.freeze({holder})",
           "Object.preventExtensions(t)", "Array.prototype[2] = 9", "Base.prototype.m = pick",
           "Math.abs = Math.ceil", "shared = {value}", "gc()"]
BINARY = "+ + - * / % & | ^ << >> >>> < <= > >= == != === !== && || ??".split()
FORMS = ["(- {e})", "(+ {e})", "(~{e})", "(!{e})", "(typeof {e})", "({e} ? {e} : {e})", "({v}++)", "(--{v})",
         "({v} = short({e}))", "({v} = {n} | 0)", "({v} = {n} * 0.5)", "o.{p}", "o.{p}", "o[{k}]", "({k} in o)",
         "t[{i}]", "t[{i}]", "t.length", "o.m({e})", "o?.{p}", "Math.{one}({e})", "Math.{two}({e}, {e})",
         "pick({e}, {e})", "rest({e}, {e})", "pick.call(o, {e}, {e})", "pick.apply(o, [{e}, {e}])",
         "new Derived({e}).{p}", "new Plain({e}).{p}", "({{ x: {e}, y: {e} }}).{p}", "[{e}, {e}][{i}]",
         "(o instanceof Plain)", "(o instanceof Base)", '"ab\\u0100d".charCodeAt({i})', "`${{{e}}}`",
         "map.get({e})", "({e} == null)", '(typeof {e} === "number")', "({n} ** 2)", "(() => c)()",
         "small({e}, {e}, o, t, k)", "small({e}, {n}, o, t, k)", "ticks({e})", "throws({e})", "((p, q) => {e} + p)({e})",
         "[{e}, {n}].map(p => p * {n})[{i}]", "(t.forEach?.(p => {{ {v} = p; }}))", "new Small({e}, {e}, o, t, k).x",
         "(({n} + {n} + {n}) | 0)", "(({n} >>> 0) % 7)", "({n} % 10)", "String.fromCharCode({i})", '"abc"[{i}]',
         "(effects % 50 || depth())", "o.{p}?.({e})", "(o.{p} ??= short({e}))", "(o.{p}++)", "(t[{i} & 3] += 1)",
         "pick(...[{e}, {e}])", "pick.bind(o, {e})({e})", "({{ ...o, w: {e} }}).{p}", "t.indexOf?.({e})",
         "t.at?.({i})", "Object.is({e}, {e})", "Object.hasOwn(o, {k})", "Array.isArray(t)", "isNaN({e})",
         "parseInt({e})", "Number.isInteger({e})", "String({e}).length", "k.slice({i}, {i})", "/[1x]/.test({e})",
         "({i} in Object(t))", "(({{ x = {e}, y }}) => x + y)(o)", "map.has({e})"]
SIMPLE = ["{v} = short({e});", "{v} = {n} - {n};", "{v} = {n} ^ {n};", "note({e});", "o.{p} = short({e});",
          "o[{k}] = short({e});", "t[{i} & 7] = short({e});", "shared = short({e});", "[{v}, {v}] = t;",
          "if (t.length < 9) t.push?.(short({e}));", "{v} = t.pop?.();", "if ({e}) return {e};",
          "if ({e}) return small({e}, b, o, t, k);", "box.x = short({e});", "{v} = box.x;", "box = {{ x: {n}, y: box.x }};",
          "({{ x: {v}, y: {v} = 1 }} = o);", "delete o.{p};", "map.set({e} & 3, short({e}));",
          "[a, b, d] = [b, d, a];", "{v} = {n} * 0.5 + {n};", "{v} = {n} + 1;"]
COMPOUND = ["if ({e}) {{ {s} }} else {{ {s} }}", "for (let i = 0; i < 3; i++) {{ {v} = i; {s} }}",
            "try {{ {s} }} catch (error) {{ note(error.name); {s} }}", "try {{ {s} }} finally {{ {s} }}",
            "switch ({e}) {{ case 0: {s} case 1: {s} break; case 2: case 3: {s} default: {s} }}",
            "for ({v} of [{e}, {e}]) {{ {s} if ({e}) break; }}", "for ({v} of twice({e})) {{ {s} }}",
            "for (let i = 0; i < 5; i++) {{ {s} if ({e}) continue; {s} {s} }}",
            "{{ let i = 0; do {{ const held = {{ x: {e} }}; {s} {v} = short(held.x); }} while (++i < 4); }}",
            "for (let i = 0; i < t.length; i++) {{ t[i] = t[i] * {n} + i; }} {v} = t[1]; t[0] = t[1] = 1;",
            "for (let i = 0; i < 2; i++) {{ const get = () => i + {n}; {s} {v} = short(get()); }}",
            "for (const key in o) {{ note(key); {s} }}"]


class Generator:
    """Fills templates: each field, such as {e} for an expression, is drawn afresh."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.choose = self.random.choice
        self.depth = 0

    def __getitem__(self, field):
        if field == "e":
            return self.expression()
        if field == "s":
            return self.statement()
        return self.choose({
            "v": "abcde", "n": "abcde", "p": "xxyzw", "name": "xyzwm", "k": ['"x"', '"y"', "k"],
            "i": ["0", "1", "a", "b", "(d & 3)"], "value": INTEGERS + DOUBLES + ["Plain"],
            "holder": ["o", "Plain.prototype", "Base.prototype"],
            "one": "abs floor ceil round sqrt fround trunc sign clz32".split(), "two": ["min", "max", "imul"],
        }[field])

    def fill(self, templates):
        self.depth += 1
        text = self.choose(templates).format_map(self)
        self.depth -= 1
        return text

    def expression(self):
        if self.random.random() < 0.17 * self.depth:
            return self.choose(["a", "b", "c", "d", "e", "a", "b", "shared",
                                f"({self.choose(INTEGERS)})", f"({self.choose(INTEGERS + DOUBLES)})"])
        return self.fill(FORMS if self.random.random() < 0.5 else [f"({{e}} {self.choose(BINARY)} {{e}})"])

    def statement(self):
        return self.fill(COMPOUND if self.depth < 2 and self.random.random() < 0.35 else SIMPLE)

    def start(self, name):
        strictness = self.choose(['"use strict";', ""])
        return f"function {name}(a, b, o, t, k) {{ {strictness} let c = 1, d = 2, e = 0.5, box = {{ x: a, y: 0 }};"

    def function(self, name):
        body = "\n    ".join(self.statement() for _ in range(self.random.randint(2, 7)))
        return f"{self.start(name)}\n    {body}\n    note(a); note(b); note(c); note(d); note(box.y); return e;\n}}"

    def small_functions(self):
        """They are small enough to inline, and never call themselves."""
        self.depth = 1
        text = (f"{self.start('small')} {self.statement()} return {self.expression()}; }}\n"
                f"{self.start('Small')} this.x = {self.expression()}; }}")
        self.depth = 0
        return re.sub(r"(?<!function )(new S|s)mall\(", "pick(", text)

    def phase(self, number):
        values = INTEGERS[:5] if number == 0 else self.choose([INTEGERS, DOUBLES, STRINGS, ODDITIES])
        changes = [f"a = {self.choose(values)}", f"b = {self.choose(values)}", f"o = {self.choose(OBJECTS)}",
                   f"t = {self.choose(ARRAYS)}", f"k = {self.choose(STRINGS)}", self.fill(CHANGES)]
        changes = changes[:4] if number == 0 else self.random.sample(changes, 2)
        turns = 80 if number == 0 else self.choose([2, 10, 100])
        return "".join(f"try {{ {change}; }} catch {{}}\n" for change in changes) + f"run({turns});"


def random_program(seed):
    """The same text for the same seed. It prints a line for each phase."""
    generator = Generator(seed)
    names = ["first", "second", "third"]
    calls = " ".join(f"try {{ note({name}(i & 4 ? a : b, b, o, t, k)); }} catch (error) {{ note(error.name); }}"
                     for name in names)
    run = f"function run(turns) {{ for (var i = 0; i < turns; i++) {{ {calls} }} print(hash, effects); }}"
    return "\n".join([PRELUDE, 'var a, b, o = {}, t, k = "x";', generator.small_functions(),
                      *map(generator.function, names), run, *map(generator.phase, range(10))]) + "\n"
