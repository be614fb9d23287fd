"""Operators, control flow, calls, plain objects and arrays: what every program is made of."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "declarations": ["""var effects = 0, shared = 1, round = 0, map = new Map([[1, 2], ["x", 0.5]]);
var view = new DataView(new ArrayBuffer(12));
var a = 1, b = 2, c = 3, d = 4, e = 5, i = 0, u = 1, o = {}, t = [], k = "x", s = "abcdef", box = {};
function short(value) {
if (typeof value === "bigint") return BigInt.asIntN(4, value);
return typeof value === "string" && value.length > 90 ? value.slice(-40) : value;
}
function Plain(x) { this.x = x; }
Plain.prototype.m = function (v) { return v; };
function pick(i) { return arguments[i & 3] ?? arguments.length; }
function rest(first, ...others) { return pick(others.length, first, ...others); }
function depth() { return new Error().stack.split("\\n").length; }
function small(a, b, o, t) { @strictness @locals
@simple
return @e; }
function Small(a, b, o, t) { @locals this.x = @e; }"""],
    "subject": ["function subject(@parameters) { @body }"],
    "parameters": ["a, b, o, t, k, s, round"],
    "strictness": ['"use strict";', ""],
    "locals": ["let c = 1, d = 2, e = 0.5;"],
    "body": ['"use strict"; @contents<+caller +returns>', "@contents<+caller +returns +sloppy>"],
    "contents": [f"@locals let i = 0, u = a, box = {{ x: a, y: 0 }};\n{statements}"
                 "note(a, b, c, d, box.y); return e;\n"
                 for statements in ["@s\n" * count for count in (1, 2, 2, 3, 3, 4)]],

    "integer": "0 1 2 3 5 -1 -7 31 32 255 65536 2147483647 -2147483648".split(),
    "double": "0.5 -0.5 -0 1.5 2.5 NaN Infinity 2147483648 4294967295 1e21 -1e-9".split(),
    "digit": list("01235"),
    "string": ['""', '"x"', '"y"', '"1"', '"ab\\u0100"', '"abcdefgh"', '("0".repeat(30) + effects)'],
    "oddity": ["true", "false", "null", "undefined", "2n", "({ valueOf() { return ++effects & 7; } })",
               "({ valueOf() { delete o.x; o.w = 1; o.x = 2; return 1; } })",
               "({ valueOf() { if (Array.isArray(t)) t.length = 1; return 1; } })"],
    "value": ["@integer", "@integer", "@double", "@double", "@string", "@oddity"],
    "object": ["new Plain(2)", "({ x: 1, y: 2 })", "({ y: 1.5, x: 2, m: pick })", "Object.create(o)",
               "Object.create(Plain.prototype)", "Object.freeze(new Plain(3))"],
    "array": ["[1, 2, 3, 4]", "[1, 2, 3, 4]", "[0.5, , 2]", "[]", "Object.freeze([1, 2])", '"abcd"',
              "({ 0: 1, length: 1 })", "(array => (array.buffer.transfer(), array))(new Int32Array(4))",
              "(function () { return arguments; })(1, 2, 3)", *["new @typed_array(4)"] * 4],
    "typed_array": [f"{name}Array" for name in
                    "Int8 Uint8Clamped Uint16 Int32 Uint32 Float32 Float64".split()],
    "new_input": ["a = @value", "a = @value", "b = @value", "o = @object", "o = @object", "t = @array",
                  "k = @string", "s = @string"],
    "change": ["@holder.@name = @value", "delete @holder.@name", "Object.prototype.@name = @value",
               "Plain.prototype = { m: pick, y: @value }", "Object.freeze(@holder)",
               "Object.setPrototypeOf(@holder, { @name: @value, m: pick })", "Array.prototype[2] = 9",
               "Object.preventExtensions(t)", "Math.abs = Math.ceil", "shared = @value"],
    "holder": ["o", "Plain.prototype"],
    "name": list("xxyyw"),

    "v": list("abcde"),
    "n": list("abcde"),
    "o": ["o"],
    "t": ["t"],
    "text": ["s"],
    "p": ["@name"],
    "key": ['"x"', '"y"', "k"],
    "index": ["0", "1", "a", "b", "i", "i", "(d & 3)"],
    "rare": ["(round % 3 === 2)", "(round % 5 === 4)", "(round % 8 === 7)", "(++effects % 7 === 0)"],
    "view_type": "Int8 Uint8 Int16 Uint16 Int32 Uint32 Float32 Float64".split(),
    "byte_order": ["", ", true", ", @rare"],
    "bigint": ["BigInt(@n | 0)", "BigInt(round)", "5n", "0xfedcba9876543210n", "(BigInt(round) * 0x3000000000000n)",
               "(BigInt(round) >> 2n)", "(@rare ? -(1n << 70n) : 9n)", "BigInt(3 - round)",
               "(BigInt(round) * 0x9e3779b97f4a7c15n)", "BigInt.asUintN(64, BigInt(-round))",
               "(BigInt(round) << BigInt(round & 63))", "(BigInt(round) * -0x123456789abn & 0xffffffffffffffffn)",
               "BigInt64Array.of(BigInt(-round))[0]", "((t, v) => (t[0] = v, t[0]))(new BigUint64Array(1), BigInt(-round))"],
    "library": ["view.get@view_type(@index & 3@byte_order)", "view.set@view_type(@digit, @n@byte_order)",
                "Number(BigInt.asIntN(24, @bigint @bigint_operator @bigint))", "(@bigint < @bigint)",
                "String(@bigint @bigint_operator @bigint)", "Number((@bigint @bigint_operator @bigint) >> 60n)",
                "[@n, , @n][(round & 3) - 1]", "((round & 3) in [@n, , @n])",
                "(t => (delete t[round & 3], t[1]))([@n, @n])", "(t => (t[@rare ? 5000 : 1] = @n, t[1] + t.length))([1, , 2])",
                "(t => { let sum = 0; for (const key in t) { sum += t[key] + key.length; if (@rare) delete t[2]; } return sum; })([@n, , @n])",
                "(String(round & 3) == @n)", "(@n == @string)",
                "(v => { using r = @rare ? null : { [Symbol.dispose]() { effects++; } }; return v; })(@n)",
                "((@n > @n) - (@n < @n))", "Number.isInteger(@n)", "isNaN(@n)", "Math.sign(@n)",
                "new Int16Array(@n & 3).length", "Math.trunc(@n)",
                "Math.clz32(@n)", "[@n, @n].at(@index)", "[@n, @n].slice(@digit).concat(@n)[1]"],
    "bigint_operator": "+ - * & | ^ / %".split(),
    "operator": "+ + - * / % & | ^ << >> >>> < <= > >= == != === !== && || ??".split(),
    "arithmetic": "+ + - * & | ^ >> %".split(),
    "number": ["(@number @arithmetic @digit)", "(@number - @number)", "(@number ^ @number)", "(@e | 0)",
               "(+ @e)", "((@n | 0) < @digit ? @digit : @n & 15)",
               "(((p, q) => p < q ? q : p > 99 ? 99 : p)(@n | 0, @digit))"],
    "math": "abs floor ceil round sqrt fround trunc sign clz32".split(),
    "math_of_two": ["min", "max", "imul"],

    "atom": ["@n", "@n", "@n", "@n", "@n", "shared", "(@integer)", "(@digit)", "(@double)", "@o.@p",
             "@t[@index]"],
    "inner": ["@e<-generator -async -sloppy>"],
    "e": ["(@e @operator @e)"] * 14 + [
        "@library", "@library", "(- @e)", "(+ @e)", "(~@e)", "(!@e)", "(typeof @e)", "(@e ? @e : @e)", "(@v++)", "(--@v)",
        "(@v = short(@e))", "(@v = @n | 0)", "(@v = @n * 0.5)", "@o.@p", "@o.@p", "@o[@key]",
        "(@key in @o)", "@t[@index]", "@t.length", "@o?.@p", "Math.@math(@e)", "Math.@math_of_two(@e, @e)",
        "pick(@e, @e)", "rest(@e, @e)", "pick.call(o, @e, @e)", "pick.apply(o, [@e, @e])",
        "new Plain(@e).@p", "({ x: @e, y: @e }).@p", "[@e, @e][@index]", "(@o instanceof Plain)",
        "`${@e}`", "map.get(@e)", "map.has(@e)", "(@e == null)", '(typeof @e === "number")', "(@n ** 2)",
        "(() => @n)()", "((p, q) => @inner + p)(@e)", "[@e, @n].map(p => p * @n)[@index]",
        "(@t.forEach?.(p => { @v = p; }))", "((@n + @n + @n) | 0)", "((@n >>> 0) % 7)", "(@n % 10)",
        "(round % 16 || depth())", "(o.@p ??= short(@e))", "(o.@p++)", "(t[@index & 3] += 1)",
        "pick(...[@e, @e])", "pick.bind(o, @e)(@e)", "pick.bind(@o)(@e, @n)",
        "({ ...o, w: @e }).@p", "@t.indexOf?.(@e)",
        "@t.at?.(@index)", "Object.is(@e, @e)", "Object.hasOwn(@o, @key)", "Array.isArray(@t)",
        "@t.includes?.(@e)", "Math.min(@n, @n, @n)", "Math.max(@n, @e, @n)", "(@n ** 2)",
        "Reflect.apply(pick, o, [@e, @e])",
        "isNaN(@e)", "parseInt(@e)", "Number.isInteger(@e)", "(@index in Object(@t))"],
    "e/caller": ["Reflect.construct(Small, [@e, @n, o, t]).x",
                 "small(@e, @n, o, t)", "new Small(@e, @n, o, t).x", "@o.m?.(@e)", "(@e @operator @e)",
                 "(@e @operator @e)", "@number"],
    "simple": ["@v = short(@e);", "@v = short(@e);", "@v = @number;", "@v ^= @e;", "e += @e | 0;", "note(@e);",
               "o.@p = short(@e);", "o[@key] = short(@e);", "t[@index & 7] = short(@e);",
               "shared = short(@e);", "if (t.length < 9) t.push?.(short(@e));", "@v = t.pop?.();",
               "box.x = short(@e);", "@v = box.x;", "box = { x: @n, y: box.x };", "delete o?.@p;",
               "map.set(@e & 3, short(@e));", "@v = @n * 0.5 + @n;", "@v = @n + 1;", "@leave"],
    "leave": ["if (@rare) note(@e);"],
    "leave/returns": ["if (@e) return short(@e);", "if (@rare) return pick(@e, @e);"],
    "s": ["if (@e) {\n@s\n} else {\n@s\n}", "if (@rare) {\n@s\n}",
          "for (let i = 0; i < 3; i++) {\n@v = i;\n@s\n}",
          "try {\n@s\n} catch (error) {\nnote(error);\n@s\n}", "try {\n@s\n} finally {\n@s\n}",
          "switch (@e) {\ncase 0: @s\ncase 1: @s\nbreak;\ncase 2: case 3: default: @s\n}",
          "for (@v of [@n, short(@e)]) {\n@s\nif (@e) break;\n}",
          "for (let i = 0; i < 4; i++) {\n@s\nif (@e) continue;\n@s\n}",
          "{ let i = 0; do {\nconst held = { x: @e };\n@s\n@v = short(held.x);\n} while (++i < 3); }",
          "for (let i = 0; i < t.length; i++) { t[i] = t[i] * @n + i; }\n@v = t[1]; t[0] = t[1] = 1;",
          "for (let i = 0; i < 2; i++) {\nconst get = () => i + @n;\n@s\n@v = short(get());\n}",
          "for (const key in o) {\nnote(key);\n@simple\n}"],
}
