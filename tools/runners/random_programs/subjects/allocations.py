"""Objects that may escape, and enough garbage for collections and for a memory limit's walks."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "declarations": ["""var escaped = { x: 0 };
function tree(depth, leaf) { return depth ? { x: tree(depth - 1, leaf), y: tree(depth - 1, leaf) } : leaf; }
function grown(length) { const list = []; for (let i = 0; i < length; i++) list.push(i); return list; }
const tally = {};
function counted(key) { return tally[key] = (tally[key] | 0) + 1 & 7; }
function litter(v) { @garbage; return v; }"""],
    "allocation": ["{ x: @n, y: short(@e) }", "{ x: { x: @n }, y: @n }", "[@n, short(@e)]", "new Plain(@n)",
                   "() => @n", "tree(2, @n)", "{ ...box, y: @n }", "{ x: @n, ...@source, ...@source }",
                   "{ [@key]: @n, x: @n }", "Object.assign({ y: @n }, @source)", "Object.freeze({ x: @n, y: @n })",
                   "Object.create(escaped)", "(({ y, ...others }) => others)(box)"],
    "source": ["box", "escaped", "{ x: @n, z: @n }", "(@rare ? [1] : { y: @n })", "(@rare && { z: @n })"],
    "garbage": ["new ArrayBuffer(1 << 18)", "tree(10, v)", "grown(4000)"],
    "littering": ["(round % 16 === 15)"],
    "e": ["(@allocation).x", "tree(2, @e).x.y", "escaped.@name", "Object.keys(@allocation).length",
          'counted("k" + round)', "counted(round * 1009)", "(delete tally[round * 1009 - 1009])",
          "Object.hasOwn(@allocation, @key)", "Reflect.has(@allocation, @key)", "Reflect.ownKeys(@allocation)[1]",
          "(Object.getPrototypeOf(@allocation) === Object.prototype)", 'escaped["xyz".slice(round % 3)[0]]',
          "(@littering ? litter(@e) : @n)"],
    "simple": ["if (@littering) litter();", "if (@littering) { const v = @n; @garbage; }",
               "if (@rare) escaped = box;", "box = { x: @n, y: box.y };", "box.y = @number;",
               "{ const u = { x: @n, y: @n, z: @n }; delete u.@name; note(u.y, u.z); }"],
    "s": ["{\nconst u = @allocation;\n@s<u>\nif (@rare) escaped = u;\n@s<u>\n}",
          "{\nconst u = @allocation;\nif (@littering) litter();\n@s<u>\nnote(u.x, u[1]);\n}",
          "{\nlet u = @allocation;\nfor (let i = 0; i < 3; i++) {\n@s<u>\nif (@e) u = @allocation;\n}\nnote(u.y);\n}"],
}
