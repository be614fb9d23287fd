"""Patterns in assignments, declarations, parameters, loops and handlers, and spreading."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "declarations": ["""function counted(limit) {
let count = 0;
return { [Symbol.iterator]() { return this; }, next() { return { done: count >= limit, value: count++ }; },
return() { effects++; return {}; } };
}
function either(limit) {
const next = () => limit > 0 ? { value: limit--, done: false } : { done: true };
return { [Symbol.iterator]: () => ({ next }) };
}"""],
    "iterable": ["@t", "@t", "[@n, short(@e)]", "[@n]", "counted(@digit)", "@text", "map.keys()", "new Set([@n, @n])",
                 "map", "map.values()", "[@n, @n].entries()", "[@n, , @n].values()", "[@n].keys()",
                 "Uint32Array.of(1, -1)", "Float64Array.of(0.5, 2)", "either(@digit)",
                 "[@n, @n].values().drop(1)"],
    "record": ["@o", "@o", "box", "{ x: @n, y: short(@e) }", "{ ...@o, y: @n }", "@t"],
    "target": ["@v", "@v", "@v = short(@e)", "box.x", "o.@name", "t[@index & 3]"],
    "array_pattern": ["[@target, @target]", "[, @target]", "[@target, ...[@target]]", "[{ x: @target } = box]", "[]"],
    "object_pattern": ["{ x: @target, y: @target }", "{ [@key]: @target }", "{ @p: @target, ...box }",
                       "{ length: @target }", "{ w: [@target] = [@n] }"],
    "change": ["Array.prototype[Symbol.iterator] = function () { return counted(2); }",
               "Object.getPrototypeOf([].values()).return = () => (effects++, {})",
               "t[Symbol.iterator] = () => counted(3)",
               "Object.getPrototypeOf(''[Symbol.iterator]()).return = () => (effects++, {})"],
    "e": ["(({ x = @inner, y }) => x + y)(@record)", "(([p, q = @inner]) => p @operator q)(@iterable)",
          "pick(...@iterable)", "[@n, ...@iterable].length", "((p, q = p, ...r) => q + r.length)(...@iterable)",
          "Math.max(...@iterable)", "(({ x, ...others }) => others.y)(@record)"],
    "simple": ["@array_pattern = @iterable;", "(@object_pattern = @record);", "[a, b, d] = [b, d, a];",
               "[@v, @v] = [@n, @number];"],
    "s": ["{\nconst [u = @n, held] = @iterable;\n@s<u>\n@v = held;\n}",
          "{\nlet { @p: u = @n, ...others } = @record;\n@s<u>\n@v = others.y;\n}",
          "for (const [i, u] of [[0, @n], [1, @n]]) {\n@s<u>\n}", "for (const [, u] of map) {\n@simple<u>\n}",
          "{\nlet left = 4;\nfor (const u of @iterable) {\n@simple<u>\nif (!--left) break;\n}\n}",
          "for (const [i, u] of [@n, @n].entries()) {\n@s<u>\n}",
          "{\nconst keys = new Set([0, 1, 2, 3]);\nfor (const u of keys) {\n@simple<u>\n"
          "if (@rare && keys.delete(u + 1) && u < 2) keys.add(7).add(8);\n}\n}",
          "try {\n@s\nif (@rare) throw { x: @n };\n} catch ({ x: u = @n }) {\n@s<u>\n}"],
}
