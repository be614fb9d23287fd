"""Loops full of invariants, which are safe only below a test in the loop, or if the loop runs."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "trips": ["3", "3", "4", "(round & 3)", "(@rare ? 0 : 3)", "(t.length & 7)", "(b & 3)"],
    "loop": ["for (let i = 0, end = @trips; i < end; i++)", "for (let i = 0; i < @trips; i++)",
             "for (let i = @trips; i-- > 0;)", "for (const i of [0, 1, 2])"],
    "far": ["@index", "a", "b", "(a >>> 0)", "(b | 0)", "(round & 7)"],
    "varied": ["a", "b", "o", "t", "s", "(@rare ? @value : @initial_operand)", "(round & 1 ? @initial_operand : @value)"],
    "initial_operand": ["a", "o", "t", "s"],
    "invariant": ["@o.@p", "@t[@far]", "@t.length", "@text.length", "@text.charCodeAt(@far)", "@text[@far]",
                  "(@n @operator @n)", "(@n / @n)", "(@n % @n)", "Math.@math(@n)", "box.x", "@atom", "@e"],
    "guard": ["@rare", "i", "i === 2", "@n", "@n != null", 'typeof @n === "number"', 'typeof @text === "string"',
              "Array.isArray(@t)", "@o instanceof Plain", "@far < @t.length", "@e"],
    "pass": ["e += @invariant | 0;", "if (@invariant === @t[i]) d++;", "if (@guard) e += @invariant | 0;",
             "if (!(@guard)) break;\nc ^= @invariant;", "if (@guard) continue;\nd = @invariant;\nd = short(d);",
             "e += @guard ? @invariant | 0 : i;", "e += (@guard && @invariant) | 0;",
             'if (typeof @n1 === "string") e += @n1.length; else if (@n1) e += @n1.x | 0;',
             "if (@far1 >= 0 && @far1 < @t1.length) e += @t1[@far1] | 0;",
             "e += @o1.@name1 | 0; if (@guard) o.@name1 = i;", "e += @t[0] | 0; t[i & 1] = i;",
             "e += t.length; if (@guard) t.pop?.();"],
    "s": ["@loop {\n@pass\n}", "@loop {\n@pass\n@pass\n}", "@loop {\n@pass\n@s\n}",
          "{\nconst u = @varied;\n@loop {\n@pass<u>\n@pass<u>\n}\n}", "@loop {\n@loop {\n@pass\n}\n@pass\n}",
          "{ let i = 0; do {\n@pass\n} while (++i < @trips); }"],
    "simple": ["@loop {\n@pass\n}"],
}
