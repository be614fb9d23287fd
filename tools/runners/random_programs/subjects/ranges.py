"""Integer arithmetic whose range is known, and lies at the edge of what needs a check."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "edge": "0 1 2 3 4 -1 -2 255 256 32767 46340 46341 65535 1073741823 1073741824 2147483646 2147483647"
            " -2147483647 -2147483648".split(),
    "whole": ["(a | 0)", "(b | 0)", "i", "round", "(@rare ? @edge : round)", "(@rare ? @edge : -round)",
              "(@t[i & 3] | 0)"],
    "bounded": ["(@whole & @edge)", "(@whole >> @integer)", "(@whole >>> @integer)", "((@whole & 255) << @integer)",
                "((@whole & @edge) ^ (@whole >> 20))", "((@whole & 7) | @edge)", "((@whole >>> 1) % 5)",
                "Math.min(@whole, @edge)", "Math.max(@whole, @edge)", "(@whole >> (@whole & 15))",
                "(@whole1 < @edge ? @whole1 : @edge)", "(@whole ? 1 : 0)", "@edge", "@whole"],
    "ranged": ["(@bounded + @bounded)", "(@bounded - @bounded)", "(@bounded * @bounded)",
               "(@bounded * @bounded + @bounded)", "(- @bounded)", "(@bounded % 3)", "@t[@bounded]",
               "@t[@bounded - 1]", "@text.charCodeAt(@bounded)"],
    "order": ["<", "<=", ">", ">=", "===", "!=="],
    "counted": ["for (let i = 0; i < @t1.length && i < 5; i++) note(@t1[i], @t1[i + 1], @ranged);",
                "for (let i = @rare ? -1 : 0; i < (t.length & 7); i++) note(t[i]);",
                "for (let i = 3; i >= 0; i--) note(@t[i], i * @whole, @t[i - 1]);",
                "for (let i = @bounded, n = 0; n < 3; n++, i += @bounded) note(i, i + 1, i * 2);",
                "for (let i = @bounded, n = 0; n < 3; n++, i = (i * 31 + n) & @edge) note(i + @edge, @t[i]);",
                "for (let i = @edge, n = 0; i @order @edge && n < 3; i++, n++) note(i + 1, i - 1);"],
    "e": ["@ranged"],
    "s": ["note(@ranged);", "@counted", "@counted",
          "{ const i = @whole; if (i @order @bounded) note(i + @edge, i * @bounded, @t[i]); else note(i - 1, @t[i]); }"],
}
