"""Writes seeded random loops over typed arrays, most of which can be vectorised."""

import random

INPUTS, OUTPUTS, TABLE = ["a", "b", "c"], ["x", "y"], "table"
ARRAYS = [*INPUTS, *OUTPUTS, TABLE]
SCALARS, TOTALS = ["p", "q"], ["sum", "best"]
NAMES = [*ARRAYS, *SCALARS, *TOTALS, "start", "end", "k", "flag"]

INTEGERS = ["0", "1", "2", "3", "8", "-1", "-7", "16", "31", "77", "128", "255", "256", "32767",
            "-32768", "65535", "16777217", "2147483647", "-2147483648", "4294967295"]
REALS = ["0.5", "-0.5", "0.25", "1.5", "0.299", "-0", "255.5", "1e-40", "5e-324", "1e300", "NaN",
         "Infinity", "-Infinity", "9007199254740992", "Math.PI"]
ARITHMETIC = ["+", "+", "-", "-", "*", "*", "/"]
BITWISE = ["&", "|", "^", "<<", ">>", ">>>"]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!=", "===", "!=="]
UNARY = ["-({})", "+({})", "~{}", "({} | 0)", "({} >>> 0)", "({} & 255)", "({} ** 2)", "({} / 8)",
         "({} / 3 | 0)",
         *(f"Math.{name}({{}})" for name in "abs sqrt floor ceil trunc round fround".split())]

# `t` is a term, and `s` the total.
SUMS = ["{s} += {t};", "{s} -= {t};", "{s} = ({s} + {t}) | 0;", "{s} = ({s} + {t}) >>> 0;",
        "{s} = ({t} + {s}) & 65535;", "{s} ^= {t};", "{s} |= {t};", "{s} &= {t};", "{s}++;"]
EXTREMES = ["{s} = Math.max({s}, {t});", "{s} = Math.min({t}, {s});",
            *(form.replace("OP", comparison) for comparison in COMPARISONS[:4] for form in (
                "if ({t} OP {s}) {s} = {t};", "{s} = {s} OP {t} ? {s} : {t};"))]

# In each, `i` goes between `start` and `end` by `step`.
HEADS = ["for (let i = {start}; i < {end}; {rise}) {{ {body} }}",
         "for (let i = {start}; i < {end}; {rise}) {{ {body} }}",
         "for (var i = {start}, last = {end} - 1; i <= last; {rise}) {{ {body} }}",
         "for (let i = {start}; {end} > i && i < {a}.length; {rise}) {{ {body} }}",
         "for (let i = {start}; i !== {end}; {rise}) {{ {body} }}",
         "for (let i = {end}; i >= {start}; i -= {step}) {{ {body} }}",
         "let i = {start}; while (i < {end} + 0.5) {{ {body} {rise}; }}",
         "let i = {start}; do {{ {body} }} while ((i += {step}) < {end});",
         "for (let left = ({end} - {start}) / {step}, i = {start}; left--; {rise}) {{ {body} }}"]

# Where the variables live. Each gives a function of one object, which has them all at the start.
ALL = ", ".join(NAMES)
RESULT = "return [{sum}, {best}, typeof i === 'number' && i];"
HOMES = [("{}", "({{ {all} }}) => {{ {code} }}"),
         ("{}", "({{ {all} }}) => (() => {{ {code} }})()"),
         ("given.{}", "given => {{ {code} }}"),
         ("shared_{}", "given => {{ for (const name in given) "
          "globalThis['shared_' + name] = given[name]; {code} }}"),
         ("this.#{}", "given => new class {{ {fields} run() {{ {code} }} }}().run()")]


class Loop:
    def __init__(self, seed: int):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.spelling, self.wrapper = self.pick(HOMES)
        self.is_whole = self.chance(0.45)  # Mostly integers, whose ranges choose the lanes.
        self.step = self.pick([1, 1, 1, 1, 2, 3, 4])
        self.strides = {name: self.pick([1, 1, 1, 1, 2, 3, 4, 5]) if self.step == 1 else 1
                        for name in ARRAYS}
        self.temporaries: list[str] = []
        self.temporary_count = 0
        self.totals = list(zip(TOTALS, [SUMS, EXTREMES]))
        self.helpers: list[str] = []  # Their declarations.
        self.is_in_helper = False

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def name(self, name: str) -> str:
        return self.spelling.format(name)

    def element(self, arrays: list[str]) -> str:
        array = self.pick(arrays)
        stride = self.strides[array]
        index = "i" if stride == 1 else self.pick([f"i * {stride}", f"{stride} * i"])
        if stride in (2, 4) and self.chance(0.3):
            index = f"(i << {stride // 2})"
        if array in INPUTS and self.chance(0.15):
            index = self.pick([f"{index} + {self.name('k')}", f"{index} + 1", f"{index} - 2",
                               f"{self.name('end')} - i", self.name("k")])
        elif offset := self.random.randrange(stride * self.step):
            index = f"{index} + {offset}"
        return f"{self.name(array)}[{index}]"

    def constant(self) -> str:
        return f"({self.pick(INTEGERS if self.chance(0.9 if self.is_whole else 0.4) else REALS)})"

    def leaf(self) -> str:
        if self.is_in_helper:
            return self.pick([*self.temporaries * 3, self.constant(), *map(self.name, SCALARS)])
        if self.temporaries and self.chance(0.4):
            return self.pick(self.temporaries)
        return self.pick([*[self.element(INPUTS)] * 7, self.element(OUTPUTS), "i",
                          *[self.constant()] * 3, *map(self.name, SCALARS)])

    def condition(self, depth: int) -> str:
        kind = self.random.randrange(12)
        if kind < 2 and depth:
            return f"({self.condition(depth - 1)} {['&&', '||'][kind]} {self.condition(depth - 1)})"
        if kind == 2:
            return self.pick([self.value(depth), f"!{self.leaf()}"])
        return f"({self.value(depth)} {self.pick(COMPARISONS)} {self.value(0)})"

    def value(self, depth: int) -> str:
        if not depth or self.chance(0.15):
            return self.leaf()
        left, right = self.value(depth - 1), self.value(self.random.randrange(depth))
        if self.helpers and self.chance(0.15 if self.is_in_helper else 0.5):
            arguments = self.pick([left, f"{left}, {right}", f"{left}, {right}"])
            return f"helper{self.random.randrange(len(self.helpers))}({arguments})"
        operator = self.pick(BITWISE if self.chance(0.5 if self.is_whole else 0.1) else ARITHMETIC)
        return self.pick([
            *[lambda: f"({left} {operator} {right})"] * 9,
            *[lambda: f"({self.pick(UNARY).format(left)})"] * 5,
            *[lambda: f"Math.{self.pick(['min', 'max', 'imul'])}({left}, {right})"] * 2,
            lambda: f"Math.{self.pick(['min', 'max'])}({left}, {right}, {self.constant()})",
            lambda: f"({self.condition(depth - 1)} ? {left} : {right})",
            lambda: f"({left} {self.pick(COMPARISONS)} {right} ? {left} : {right})",
            lambda: self.pick([f"({self.name('flag')} ? {left} : {right})", f"({left} || {right})",
                               f"({left} % {right})", f"({self.condition(0)} + {right})",
                               f"{self.name(TABLE)}[{left} & 255]"]),
        ])()

    def block(self, depth: int) -> str:
        outer = list(self.temporaries)
        statements = [self.statement(depth) for _ in range(self.random.randint(1, depth + 1))]
        self.temporaries = outer
        return " ".join(statements)

    def store(self) -> str:
        operator = self.pick(["=", "=", "=", "=", "+=", "*=", "|="])
        return f"{self.element(OUTPUTS)} {operator} {self.value(self.random.randint(0, 3))};"

    def statement(self, depth: int) -> str:
        kind = self.random.randrange(10)
        if kind < 2:
            self.temporary_count += 1
            name, value = f"t{self.temporary_count}", self.value(2)
            self.temporaries.append(name)
            return f"{self.pick(['let', 'var'])} {name} = {value};"
        if kind == 2 and self.temporaries:
            return f"if ({self.condition(1)}) {self.pick(self.temporaries)} = {self.value(1)};"
        if kind < 5 and depth:
            rest = self.pick(["", "", f" else {{ {self.block(depth - 1)} }}"])
            return f"if ({self.condition(1)}) {{ {self.block(depth - 1)} }}{rest}"
        if kind < 7 and self.totals:
            total, forms = self.totals.pop(self.random.randrange(len(self.totals)))
            return self.pick(forms).format(s=self.name(total), t=self.value(self.pick([0, 1, 2])))
        return self.store()

    def helper_statement(self, depth: int) -> str:
        kind = self.random.randrange(4 if depth else 2)
        if kind < 2:
            return f"if ({self.condition(1)}) {['return', self.pick('uv') + ' ='][kind]} {self.value(1)};"
        first, second = self.helper_statement(depth - 1), self.helper_statement(depth - 1)
        return f"if ({self.condition(0)}) {{ {first} {['', '} else {'][kind - 2]} {second} }}"

    def add_helper(self) -> None:
        self.is_in_helper, self.temporaries = True, ["u", "v"]
        name, parameters = f"helper{len(self.helpers)}", f"(u, v = {self.constant()})"
        body = " ".join(self.helper_statement(1) for _ in range(self.random.randrange(3)))
        body = f"{{ {body} return {self.value(2)}; }}"
        needs_this = "this" in self.spelling
        self.helpers.append(f"const {name} = {parameters} => {body};" if needs_this or self.chance(0.5)
                            else f"function {name}{parameters} {body}")
        self.is_in_helper, self.temporaries = False, []

    def source(self) -> str:
        step = self.step
        names = {name: self.name(name) for name in NAMES}
        rise = self.pick([f"i += {step}", f"i = (i + {step}) | 0", *["i++", "++i"] * (step == 1)])
        head, body = self.pick(HEADS), self.block(2)
        if head.startswith("for") and self.chance(0.1):
            body = f"if ({self.condition(1)}) continue; {body}"
        if self.chance(0.7):
            body += f" {self.store()}"
        code = f"{head.format(rise=rise, step=step, body=body, **names)} {RESULT.format(**names)}"
        code = " ".join([*self.helpers, code])
        fields = " ".join(f"#{name} = given.{name};" for name in NAMES)
        return self.wrapper.format(all=ALL, code=code, fields=fields)


def random_loop(seed: int, calls_helpers: bool = False) -> str:
    """One line, which calls a function of loop_trials.js."""
    loop = Loop(seed)
    for _ in range(1 + seed % 2 if calls_helpers else 0):
        loop.add_helper()
    reach = max(loop.strides.values())
    return f"tryLoop({seed}, {int(loop.is_whole)}, {loop.step}, {reach}, {loop.source()});\n"
