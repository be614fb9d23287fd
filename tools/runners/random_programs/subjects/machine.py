"""What the back end reshapes: floats, threaded jumps, masks, and loops that crowd the registers."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "declarations": ["""const singles = Float32Array.of(@single_seed, @single_seed, @single_seed, 3);
const doubles = [0.5, @single_seed, @single_seed, 2.5], Kind = { None: 0, 0: "None", Wide: 4, Last: @integer };
const anyOf = (x, y) => @flag_test || @flag_test, allOf = (x, y) => @flag_test && (@flag_test || anyOf(y, x));
const passOn = (first, ...others) => rest(first, 1, ...others);
function crowded(x, y) {
let p = x | 0, q = y | 0, r = 3, v = 5, w = 7, f = 0.5, g = 1.5, h = singles[0];
for (let j = 0; j < 4; j++) { @crowded_step @crowded_step @crowded_step @crowded_step }
return [p, q, r, v, w, f, g, h].join();
}"""],
    "single_seed": "0.1 1e-45 3e38 16777217 -0 NaN 7 -2.5".split(),
    "single": ["singles[@digit & 3]", "singles[round & 3]", "Math.fround(@n)", "@single_seed"],
    "single_sum": ["@single + @single", "@single * @single", "@single / @single", "Math.sqrt(@single)",
                   "Math.fround(@single - @single) * @single", "@single"],
    "flag_test": ["x === y", "x > 1", "(x & Kind.Wide) !== 0", "!(y & 3)", "typeof x === typeof y", "2 < y",
                  "x == null", "y === Kind.Last"],
    "whole": list("pqrvwj") + ["@digit", "Kind.Wide"],
    "crowded_step": ["[p, q, r] = [q, r, p];", "[f, g, h] = [g, h, f];", "v = (@whole + @whole) >> 1;",
                     "p = (@whole * @whole + @whole) & 0xffff;", "w = (@whole - @whole + @whole * 3) & 255;",
                     "f += doubles[j] * doubles[j ^ 1];", "g = Math.atan2(f, @whole) + g;",
                     "h = Math.fround(h * singles[j]);", "if (anyOf(@whole, @whole)) q ^= @whole;",
                     "if (allOf(@whole, x)) continue;", "for (let m = 0; m < j; m++) r = r + @whole & 1023;"],
    "e": ["Kind.Last", "Kind[0]", "Math.fround(@single_sum)",
          "anyOf(@n, @e)", "(allOf(@n, @n) ? @e : @e)", "passOn(@e, @e)"],
    "machine_change": ["Kind.Wide = @value", "Kind.Last++", "Kind[0] = @value", "delete doubles[round & 3]",
                       "doubles[round & 3] = @value", "singles[round & 3] = @single_seed"],
    "change": ["@machine_change"],
    "simple": ["singles[round & 3] = @single_sum; note(singles[round & 3]);", "note(crowded(@n, round));",
               "if (@rare) @machine_change; note(crowded(round, @n));", "if (anyOf(@n, @n)) e++;"],
}
