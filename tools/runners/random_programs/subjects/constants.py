"""Values that optimized code takes for constants, and every route by which they can change."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "declarations": ["""var fixed = @value; let lexical = @value; globalThis.loose = @value;
const settings = { x: @value, y: 2, m: pick }, child = Object.create(settings), table = [1, 2, 3];
const [captured, recapture] = (function (held) { return [() => held, @recapture]; })(@value);
const dispatch = { x: pick, y: (a, b) => a ^ b, z() { return this === dispatch; } };
function assign(target, key, value) { target[key] = value; }
function assignInScope(target, value) { with (target) x = fixed = value; }"""],
    "recapture": ["value => held = value", "value => arguments[0] = value", 'value => eval("held = value")',
                  "value => { with ({}) held = value; }", "value => [held] = [value]", "value => held++"],
    "constant": ["fixed", "lexical", "loose", "globalThis.fixed", "settings.@name", "child.@name", "child.x",
                 "captured()", "table[1]", "new Plain(1).y", "child.m(1, 2)", "Math.PI", "Math.floor(2.5)",
                 'dispatch["xyz"[round % 3]]?.(1, round)'],
    "atom": ["@constant"],
    "holder": ["settings", "settings", "child"],
    # An object and a key, as a function's first two arguments.
    "slot": ['globalThis, "fixed"', 'globalThis, "loose"', '@holder, "@name"', 'settings, "x"', "table, 1",
             'Plain.prototype, "y"', 'dispatch, "y"'],
    "variable": ["fixed", "lexical", "loose"],
    "place": ["@variable", "@variable", "globalThis.fixed", "@holder.@name", "settings.x", "table[1]"],
    "fresh": ["@value", "effects++", "round"],
    "write": ["@place = @fresh", "@place++", "[@place] = [@fresh]", "({ x: @place } = { x: @fresh })",
              "@place &&= @fresh", "assign(@slot, @fresh)", "Reflect.set(@slot, @fresh)",
              'Reflect.set({}, "@name", @fresh, @holder)', "Reflect.defineProperty(@slot, { value: @fresh })",
              "Object.defineProperty(@slot, { value: @fresh, writable: false })",
              "Reflect.defineProperty(@slot, { get() { return effects++ & 3; }, configurable: true })",
              "Object.defineProperties(@holder, { @name: { value: @fresh, configurable: true } })",
              "Object.assign(@holder, { @name: @fresh })", "Object.assign(globalThis, { fixed: @fresh })",
              "Reflect.deleteProperty(@slot)", "delete @holder.@name", "child.__proto__ = { x: @fresh, m: rest }",
              "Reflect.setPrototypeOf(@holder, { x: @fresh, m: pick })", 'eval("@variable = effects++")',
              '(0, eval)("var fixed = effects++")', 'Function("value", "@variable = value")(@fresh)',
              '(0, eval)("function loose() {}")', "assignInScope(@holder, @fresh)", "recapture(@fresh)",
              "recapture(@fresh)", "new Proxy(@holder, {}).@name = @fresh", "table.fill(@fresh)", "table.reverse()",
              "({ m() { super.x = effects++; } }).m.call(@holder)", "Math.floor = Math.ceil",
              "new (class extends function () { return settings; } { x = @fresh; })",
              'settings.__defineGetter__("@name", () => effects++ & 3)', "settings.m = rest"],
    "change": ["@write"],
    "when": ["@rare", "(round === @moment)", "(round === @moment)", "(round > @moment)"],
    "moment": ["13", "22", "37", "50", "61"],
    "e": ["(@constant @operator @e)", "(@constant1 + (@when && (@write, 1)) + @constant1)"],
    "simple": ["if (@when) @write;", "e += @constant | 0;", "note(@constant);",
               "c = @constant1; if (@when) @write; d = @constant1;"],
    "simple/caller": ["if (@when) @change;", "if (@when) @write;", "e += @constant | 0;"],
    "s/sloppy": ["with (@holder) {\n@simple\n@v = typeof x;\n}", "arguments[@digit & 1] = short(@e);",
                 'if (@when) eval("var fixed = round");\n@v = fixed;', "@v = arguments[0];\n@s"],
}
