"""Expands rules into random text.

A rule is a name with a list of templates. In a template:

    @e            is drawn afresh from the rule `e`.
    @v1           is drawn from the rule `v` once, and is the same at each `@v1` of that template.
    @s<+async>    is drawn with the trait `async`, and `@s<-async>` without it.
    @s<u>         is drawn with its focus on `u`: each operand in it may turn into that text.

A rule named `e/async` adds to `e` wherever the trait holds. Each subject's list for a name is as
likely as any other's, so a subject with few templates is not crowded out.
"""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

Rules = dict[str, list[str]]

HOLE = re.compile(r"@([a-z_]+)(\d?)(?:<([-+a-z ]+)>)?")
OPERANDS = {"n", "o", "t", "text"}
FOCUS_CHANCE = 0.5

# Rules that lead back to themselves: what ends them, and how much likelier each level makes that.
ENDINGS = {"e": ("atom", 0.2), "s": ("simple", 0.42), "number": ("n", 0.25)}


@dataclass(frozen=True)
class Hole:
    rule: str
    label: str
    added: frozenset[str]
    removed: frozenset[str]
    focus: str
    text_after: str


@cache
def parse(template: str) -> tuple[str, list[Hole]]:
    """The text before the first hole, and the holes."""
    first, *parts = HOLE.split(template)
    holes = []
    for rule, digit, modifiers, text_after in zip(*[iter(parts)] * 4):
        words = (modifiers or "").split()
        holes.append(Hole(rule, digit and rule + digit,
                          frozenset(word[1:] for word in words if word[0] == "+"),
                          frozenset(word[1:] for word in words if word[0] == "-"),
                          "".join(word for word in words if word.isalpha()), text_after))
    return first, holes


class Grammar:
    def __init__(self, subjects: Iterable[Rules], source: random.Random) -> None:
        self.draw = source.random
        self.lists: dict[str, list[tuple[str, list[str]]]] = {}
        self.usable: dict[tuple[str, frozenset[str]], list[list[str]]] = {}
        self.depths = dict.fromkeys(ENDINGS, 0)
        for rules in subjects:
            for key, templates in rules.items():
                name, _, trait = key.partition("/")
                self.lists.setdefault(name, []).append((trait, templates))

    def choose(self, rule: str, traits: frozenset[str]) -> str:
        lists = self.usable.get((rule, traits))
        if lists is None:
            lists = self.usable[rule, traits] = [
                templates for trait, templates in self.lists[rule] if not trait or trait in traits]
        templates: Sequence[str] = lists[int(self.draw() * len(lists))]
        return templates[int(self.draw() * len(templates))]

    def expand(self, rule: str, traits: frozenset[str], focus: str) -> str:
        if focus and rule in OPERANDS and self.draw() < FOCUS_CHANCE:
            return focus
        if rule not in ENDINGS:
            return self.fill(self.choose(rule, traits), traits, focus)
        ending, chance = ENDINGS[rule]
        self.depths[rule] += 1
        is_last = self.draw() < chance * self.depths[rule]
        text = self.fill(self.choose(ending if is_last else rule, traits), traits, focus)
        self.depths[rule] -= 1
        return text

    def fill(self, template: str, traits: frozenset[str] = frozenset(), focus: str = "") -> str:
        text, holes = parse(template)
        labelled: dict[str, str] = {}
        for hole in holes:
            drawn = labelled.get(hole.label)
            if drawn is None:
                inner = (traits - hole.removed) | hole.added if hole.added or hole.removed else traits
                drawn = self.expand(hole.rule, inner, hole.focus or focus)
                if hole.label:
                    labelled[hole.label] = drawn
            text += drawn + hole.text_after
        return text
