"""Errors that recur until they get slow cases, above all uses before initialisation."""

from runners.random_programs.grammar import Rules

RULES: Rules = {
    "declarations": ["""function throws(v) { if (++effects % 7 === 0) throw new RangeError(); return v; }
class Early extends Plain { constructor(a, isEarly) { @locals
@construction
} }"""],
    "construction": ["if (!isEarly) super(a);\n@use<this>", "if (isEarly) { @use<this> }\nsuper(a);",
                     "try { if (!isEarly) super(a);\n@use<this>\n} catch { super(e); }",
                     "super(a); if (isEarly) super(e);\n@use<this>", "if (isEarly) return a;\nsuper(a);",
                     "const read = () => @e<this>; if (!isEarly) super(a); this.y = short(read());"],
    "initial": ["@value", "@string", "true", "a", "b", "o", "t", "s"],
    "binding": ["let u = @initial;", "let u = @initial;", "const u = @initial;", "class u { static x = 1; }"],
    "use": ["@s", "@simple", "if (@n) e++;", "e += @probe;", "for (let i = 0; i < 3; i++) e += @probe;",
            "for (let i = 0; i < 3; i++) {\n@simple\n}"],
    "probe": ["@text.length", "@o.x", "@t[0]", "(@n ? 1 : 2)", "(@n | 0)", "(typeof @n).length", "+!@n",
              "(@n === @n)", "(@n == null)", "(@e | 0)"],
    "hazard": ["switch (+@rare) {\ncase 0: @binding\ncase 1: @use<u>\n}",
               "switch (+@rare) {\ncase 0: @binding\n@use<u>\nbreak;\ncase 1: @use<u>\n}",
               "{\nif (@rare) {\n@use<u>\n}\n@binding\n@use<u>\n}",
               "{\nconst read = () => @inner<u>;\nif (@rare) note(read());\n@binding\nnote(read());\n}",
               "for (let i = 0; i < 3; i++) {\nif (i && @rare) u = @n;\n@binding\n@use<u>\n}",
               "{\nconst u = @rare ? @wrong : @initial;\n@use<u>\n}",
               "{\nconst u = @initial;\nif (@rare) u = 1;\n@use<u>\n}"],
    "wrong": ["null", "undefined", "Symbol.iterator", "1n", "Object.create(null)"],
    "failure": ["throws(@e)", "(@rare ? @wrong : @o).@p", "((@rare ? @wrong : @n) @arithmetic @n)",
                "(@rare ? @n : pick)(@e)", "new (@rare ? Math.abs : Plain)(@n).x", "(@rare ? missing : @n)",
                "(@key in (@rare ? @n : @o))", "(@o instanceof (@rare ? @n : Plain))",
                "((p = q, q = 1) => p)(@rare ? undefined : @n)", "[...(@rare ? @wrong : [@n])][0]",
                "new Array(@rare ? -1 : 2).length"],
    "failure/caller": ["@failure<-caller>", "new Early(@n, @rare).@p"],
    "e": ["@failure"],
    "simple": ["try { @v = short(@failure); } catch (error) { note(error); }", "if (@rare) throw @n;"],
    "s": ["@hazard", "try {\n@hazard\n} catch (error) {\nnote(error);\n}"],
    "s/caller": ["@hazard", "try {\n@v = short(new Early(@n, @rare).@p);\n} catch (error) {\n@simple\n}"],
}
