"""Typed-array loops that call small functions, which may be replaced or capture other values."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "declarations": ["""var bias = @lane_constant;
const lanesIn = @lane_array.from({ length: 40 }, (_, i) => i * 7 % 23), lanesOut = new @lane_array(40);
function inner(x, y = @lane_constant) { @lane_body }
const capturing = held => (x, y = held) => @lane_value + inner(held, x);
let outer = @lane_helper;
function mapLanes(helper) {
let total = 0;
for (let i = 0; i < lanesIn.length; i++) { @lane_step }
return total + " " + lanesOut.map(x => 1 / x).join();
}"""],
    "lane_array": ["Float64Array", "Float32Array", "Int32Array", "Uint8ClampedArray", "Int16Array"],
    "lane_constant": "0 1 2 7 255 (-1) (-0) 0.5 NaN 2147483647 1e300".split(),
    "lane_leaf": ["x", "x", "x", "y", "y", "bias", "@lane_constant"],
    "lane_test": ["@lane_leaf < @lane_leaf", "@lane_leaf === @lane_leaf", "x > 30", "x < 0 || y !== y", "!x"],
    "lane_value": ["(@lane_leaf + @lane_leaf)", "(@lane_leaf * @lane_leaf)", "(@lane_leaf / @lane_leaf - x)",
                   "(- @lane_leaf)", "(x * y >> 1)", "(x >>> @lane_leaf)", "Math.min(x, @lane_leaf)",
                   "Math.round(x * @lane_leaf)", "(@lane_test ? @lane_leaf : @lane_leaf)", "(y ?? x)"],
    "lane_body": ["return @lane_value;", "if (@lane_test) return @lane_value; return @lane_value;",
                  "if (@lane_test) { if (@lane_test) return y; x = @lane_value; } return @lane_value;"],
    "lane_helper": ["capturing(@lane_constant)", "capturing(@lane_constant)", "(x, y = 3) => inner(@lane_value)",
                    "function (x, y = x) { @lane_body }"],
    "lane_callee": ["helper", "outer", "inner"],
    "lane_step": ["lanesOut[i] = @lane_callee(lanesIn[i]);", "lanesOut[i] = @lane_callee(lanesIn[i], i);",
                  "total += @lane_callee(lanesIn[i], bias);",
                  "if (lanesIn[i] > 30) lanesOut[i] = @lane_callee(i, lanesIn[i]);"],
    "lane_change": ["bias = @lane_constant", "bias = @value", "outer = @lane_helper", "outer = capturing(@value)",
                    "inner = (x, y = 1) => @lane_value", "lanesIn[round & 31] = @lane_constant",
                    "lanesIn.fill(@lane_constant, 5, 9)"],
    "change": ["@lane_change"],
    "simple": ["note(mapLanes(outer));", "note(mapLanes(capturing(round)));",
               "if (@rare) @lane_change; note(mapLanes(outer));"],
}
