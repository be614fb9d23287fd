"""Puts a program together: declarations, a function under test, and phases that call it."""

import random
from pathlib import Path

from runners.random_programs.grammar import Grammar
from runners.random_programs.subjects import BASICS, OPTIONAL

OBSERVER = Path(__file__).with_name("observer.js")

FIRST_PHASE = ("a = @digit; b = @digit;\no = @object;\nt = @array;\n"
               "exercise(subject, 6); exercise(subject, 6); exercise(subject, 20);")
CHANGES = ["try { @new_input; } catch {}", "try { @change; } catch {}"]
LATER_PHASES = 4


def random_program(seed: int) -> str:
    """The same text for the same seed. It needs the functions of the observer."""
    source = random.Random(seed)
    # A few subjects at a time meet each other far more often than all of them at once would.
    chosen = source.sample(range(len(OPTIONAL)), source.randint(1, 4))
    subjects = [BASICS, *(OPTIONAL[index] for index in sorted(chosen))]
    grammar = Grammar(subjects, source)
    parts = [source.choice(rules["declarations"]) for rules in subjects if "declarations" in rules]
    parts += ["@subject", FIRST_PHASE]
    for _ in range(LATER_PHASES):
        parts += [*source.choices(CHANGES, k=2), f"exercise(subject, {source.choice([3, 12, 30])});"]
    return "".join(grammar.fill(part) + "\n" for part in parts)


def standalone_script(program: str) -> str:
    """A script that needs no other file, and prints a line after each phase."""
    return (OBSERVER.read_text(encoding="utf-8")
            + "var { note, exercise } = observe(globalThis, print);\n\n" + program)
